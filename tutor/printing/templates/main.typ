// The pages. The document arrives as JSON, in the shape that document.py gives.

#import "blocks.typ": draw-blocks, grey

#let doc = json(bytes(sys.inputs.document))
#let code-font = "DejaVu Sans Mono"
#let most-blocks-a-page = 24

#set document(title: doc.title)
#set text(font: ("New Computer Modern", "New Computer Modern Math"), size: 10pt, ligatures: false)
#set par(justify: true, leading: 0.6em, spacing: 0.8em)
#set page(paper: "a4", margin: (x: 20mm, top: 18mm, bottom: 20mm))
#show heading: set text(size: 10pt, weight: "regular")
#show heading: it => it.body
#show regex("[●○]"): set text(font: code-font) // where the two are of one size

// A user's title can have a word that is longer than a line.
#let breakable(title) = title.replace(regex("\\S{25,}"), long => long.text.clusters().join(sym.zws))

#let item-heading(item) = block(sticky: true, width: 100%, above: 2em, inset: (bottom: 4pt), stroke: (bottom: 0.4pt), {
  set par(justify: false)
  let note = text(size: 0.85em, fill: grey, item.note)
  if item.title != "" { note = text(font: code-font, size: 0.85em, note) } // it is to be typed in a command
  [#metadata(item.number) <starts>]
  grid(
    columns: (auto, 1fr, auto),
    column-gutter: 0.8em,
    align: bottom,
    strong(item.number),
    if item.title == "" { note } else { strong(breakable(item.title)) + h(0.8em) + note },
    text(font: code-font, size: 0.88em, item.code),
  )
})

#let masthead(part) = block(width: 100%, below: 1em, inset: (bottom: 7pt), stroke: (bottom: 1.1pt), {
  set par(justify: false)
  let field(name, width) = [#name #box(width: width, stroke: (bottom: 0.4pt))]
  block(below: 13pt, text(size: 17pt, weight: "bold", breakable(part.heading)))
  heading(part.about) // the PDF's bookmarks are made from these
  if part.layout == "questions" { h(1fr) + field([Name], 150pt) + h(1em) + field([Date], 60pt) }
})

#let header = context {
  let (started, ended) = (<starts>, <ends>).map(label => query(selector(label).before(here())))
  if started.len() > ended.len() { text(size: 8pt, fill: grey, started.last().value + [ (continued)]) }
}

#let footer(part) = {
  set text(size: 8pt, fill: grey)
  part.about + h(1fr) + doc.maker + h(1.5em) + context counter(page).display()
}

#let formula-sheet(part) = page(margin: 10mm, columns: 2, footer: footer(part), {
  set text(size: 8pt)
  set par(justify: false, leading: 0.42em, spacing: 0.5em)
  place(top, scope: "parent", float: true, clearance: 7pt, block(width: 100%, {
    text(size: 13pt, weight: "bold", breakable(part.heading))
  }))
  for item in part.items {
    let title = strong(text(size: 1.1em, item.number + h(0.6em) + item.title))
    block(sticky: true, width: 100%, above: 0.9em, inset: 3pt, fill: luma(225), title)
    draw-blocks(item.blocks, 0)
  }
})

#set columns(gutter: 6mm)
#for part in doc.parts {
  if part.layout == "formulas" {
    formula-sheet(part)
    continue
  }
  if part.on_a_new_sheet { pagebreak(weak: true, to: "odd") }
  page(header: header, footer: footer(part), {
    masthead(part)
    counter(page).update(1)
    draw-blocks(part.opening, 0)
    for (index, item) in part.items.enumerate() {
      // A question is kept on one page if it fits. The first need not be, or it could leave the masthead alone.
      let is-kept-whole = part.layout == "questions" and index > 0 and item.blocks.len() <= most-blocks-a-page
      item-heading(item)
      draw-blocks(item.blocks, if is-kept-whole { item.blocks.len() } else { 2 }, end: [#metadata(none) <ends>])
    }
  })
}
