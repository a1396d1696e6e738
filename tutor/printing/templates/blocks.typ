// The blocks that a problem or a solution is made of.

#import "maths.typ": prose
#import "figures.typ": figures, ruled-table

#let grey = luma(55) // dark enough for a photocopy

#let paragraph(it) = {
  set text(size: 0.9em, fill: grey) if it.quiet
  set par(leading: 0.85em) if it.lead != "" // a list of values has many raised and lowered indices
  let words = par(if it.lead != "" { strong(it.lead) + h(0.7em) } + prose(it.words))
  if it.shaded { block(width: 100%, inset: 6pt, radius: 2pt, fill: luma(232), words) } else { words }
}

#let options(it) = {
  set par(justify: false)
  let cells(option) = {
    let reason = if option.reason != () { h(0.8em, weak: true) + text(fill: grey, size: 0.92em, prose(option.reason)) }
    let letter = "(" + option.letter + ")"
    let lead = box(width: 1.2em, if option.is_right [✓]) + box(width: 2.2em, if option.is_right { strong(letter) } else [#letter])
    par(hanging-indent: 3.4em, lead + prose(option.words) + reason)
  }
  let all = grid(columns: (1fr,) * it.columns, row-gutter: 0.75em, align: horizon, ..it.options.map(cells))
  block(breakable: false, all)
}

#let blank(it) = block(breakable: false, {
  set par(justify: false, leading: 0.4em)
  let answer-box = rect(width: 100%, height: 19pt, radius: 2pt, stroke: if it.is_final { 1.2pt } else { 0.45pt })
  let box-width = if it.is_wide { 150pt } else { 72pt }
  if it.meaning == () {
    let name = if it.name == () { text(size: 0.9em)[Answer] } else { prose(it.name) }
    grid(columns: (1fr, box-width), gutter: 6pt, align: (right + horizon, top), name, answer-box)
  } else {
    let line = block(width: 100%, height: 17pt, stroke: (bottom: (paint: luma(110), thickness: 0.5pt, dash: "dotted")))
    grid(
      columns: (it.name_width * 1pt + 14pt, 1fr, box-width),
      column-gutter: 6pt,
      align: (right + horizon, top, top),
      prose(it.name) + [ $=$],
      stack(spacing: 2.5pt, line, text(size: 7.5pt, fill: grey, prose(it.meaning))),
      answer-box,
    )
  }
})

#let lines(it) = {
  set par(justify: false)
  if it.style == "working" {
    show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
    for (name, words) in it.rows {
      let lead = box(width: it.name_width * 1pt, align(right, prose(name)))
      par(hanging-indent: it.name_width * 1pt + 14pt, lead + h(0.28em) + prose(words))
    }
  } else if it.style == "terms" {
    for (name, words) in it.rows {
      let lead = box(width: 7.6em, text(size: 0.9em, strong(prose(name))))
      par(hanging-indent: 7.6em, lead + prose(words))
    }
  } else {
    list(..it.rows.map(((_, words)) => prose(words)))
  }
}

// For each kind: its function, and the space above and below it.
#let kinds = (
  paragraph: (paragraph, 0.8em, 0.8em),
  figures: (figures, 1.2em, 1.2em),
  table: (it => align(center, ruled-table(it)), 1.2em, 1.2em),
  options: (options, 0.8em, 0.9em),
  blank: (blank, 7pt, 0pt),
  room: (it => box(height: it.height * 1pt), 0pt, 0pt),
  stage: (it => text(size: 0.9em, emph(prose(it.title))), 0.9em, 0.5em),
  lines: (lines, 0.7em, 0.8em),
)

// The first `together` of them go on one page if they fit on one. This is far quicker than measuring them.
// `end` goes inside the last one, so that it is on the page where they end.
#let draw-blocks(blocks, together, end: none) = {
  for (number, it) in blocks.enumerate(start: 1) {
    let sticky = it.kind == "stage" or number < calc.min(together, blocks.len())
    let mark = if number == blocks.len() { place(end) }
    if it.kind == "group" {
      let (above, below) = (kinds.at(it.blocks.first().kind).at(1), kinds.at(it.blocks.last().kind).at(2))
      block(width: 100%, above: above, below: below, sticky: sticky, breakable: false, draw-blocks(it.blocks, 0) + mark)
    } else {
      let (draw, above, below) = kinds.at(it.kind)
      block(width: 100%, above: above, below: below, sticky: sticky, draw(it) + mark)
    }
  }
}
