// The pages. The document arrives as JSON, in the shape that document.py gives.

#import "blocks.typ": draw-block, grey

#let doc = json(bytes(sys.inputs.document))
#let code-font = "DejaVu Sans Mono"

#set document(title: doc.title)
#set text(font: ("New Computer Modern", "New Computer Modern Math"), size: 10pt, ligatures: false)
#set par(justify: true, leading: 0.6em, spacing: 0.8em)
#set page(paper: "a4", margin: (x: 20mm, top: 18mm, bottom: 20mm))
#show heading: set text(size: 10pt, weight: "regular")
#show heading: it => it.body
// An equation takes its true height, so that a tall fraction never touches the line above.
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")

#let item-heading(item) = block(sticky: true, width: 100%, inset: (bottom: 4pt), stroke: (bottom: 0.4pt), {
  set par(justify: false)
  let note = text(size: 0.85em, fill: grey, item.note)
  grid(
    columns: (auto, 1fr, auto),
    column-gutter: 0.8em,
    align: bottom,
    strong(item.number),
    if item.title == "" { note } else { strong(item.title) + h(0.8em) + note },
    text(font: code-font, size: 0.88em, item.code),
  )
})

// A problem stays on one page unless it is longer than `most`.
#let draw-item(item, most, gap) = {
  let body = item-heading(item) + item.blocks.map(draw-block).join()
  context block(above: gap, width: 100%, breakable: measure(width: 170mm, body).height > most, body)
}

#let masthead(part) = block(width: 100%, below: 1em, inset: (bottom: 7pt), stroke: (bottom: 1.1pt), {
  set par(justify: false)
  let field(name, width) = [#name #box(width: width, stroke: (bottom: 0.4pt))]
  block(below: 13pt, text(size: 17pt, weight: "bold", part.heading))
  heading(part.about) // the PDF's bookmarks are made from these
  if part.layout == "questions" { h(1fr) + field([Name], 150pt) + h(1em) + field([Date], 60pt) }
})

#let footer(part) = {
  set text(size: 8pt, fill: grey)
  part.about + h(1fr) + doc.maker + h(1.5em) + context counter(page).display()
}

#let formula-sheet(part) = page(margin: 9mm, columns: 3, {
  set text(size: 7.6pt)
  set par(justify: false, leading: 0.42em, spacing: 0.5em)
  place(top, scope: "parent", float: true, clearance: 7pt, block(width: 100%, {
    text(size: 13pt, weight: "bold", part.heading) + h(1fr) + part.about + h(1.5em) + doc.maker
  }))
  for item in part.items {
    let title = strong(text(size: 1.1em, item.number + h(0.6em) + item.title))
    block(sticky: true, width: 100%, above: 0.9em, inset: 3pt, fill: luma(225), title)
    item.blocks.map(draw-block).join()
  }
})

#set columns(gutter: 4mm)
#for part in doc.parts {
  if part.layout == "formulas" {
    formula-sheet(part)
    continue
  }
  if part.on_a_new_sheet { pagebreak(weak: true, to: "odd") }
  page(footer: footer(part), {
    masthead(part)
    part.opening.map(draw-block).join()
    let (most, gap) = if part.layout == "questions" { (610pt, 1.9em) } else { (220pt, 1.5em) }
    for item in part.items { draw-item(item, most, gap) }
  })
}
