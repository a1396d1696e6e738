// The blocks that a problem or a solution is made of.

#import "maths.typ": prose
#import "figures.typ": figures, ruled-table

#let grey = luma(70) // dark enough for a photocopy

#let paragraph(it) = {
  set text(size: 0.9em, fill: grey) if it.quiet
  par(if it.lead != "" { strong(it.lead) + h(0.7em) } + prose(it.words))
}

#let options(it) = {
  set par(justify: false)
  let cells(option) = {
    let reason = if option.reason != () { h(0.8em, weak: true) + text(fill: grey, size: 0.92em, prose(option.reason)) }
    let letter = "(" + option.letter + ")"
    let lead = box(width: 1.2em, if option.is_right [✓]) + box(width: 2.2em, if option.is_right { strong(letter) } else [#letter])
    par(hanging-indent: 3.4em, lead + prose(option.words) + reason)
  }
  grid(columns: (1fr,) * it.columns, row-gutter: 0.75em, align: horizon, ..it.options.map(cells))
}

#let blank(it) = block(breakable: false, above: if it.meaning == () { 8pt } else { 4pt }, below: 0pt, {
  set par(justify: false, leading: 0.4em)
  let answer-box = rect(width: 100%, height: 19pt, radius: 2pt, stroke: if it.is_final { 1.2pt } else { 0.45pt })
  let box-width = if it.is_wide { 150pt } else { 72pt }
  if it.meaning == () {
    let name = if it.name == () { text(size: 0.9em)[Answer] } else { prose(it.name) }
    grid(columns: (1fr, box-width), gutter: 6pt, align: (right + horizon, top), name, answer-box)
  } else {
    let line = block(width: 100%, height: 17pt, stroke: (bottom: (paint: luma(110), thickness: 0.5pt, dash: "dotted")))
    grid(
      columns: (76pt, 1fr, box-width),
      column-gutter: 6pt,
      align: (right + horizon, top, top),
      prose(it.name) + [ $=$],
      stack(spacing: 2.5pt, line, text(size: 7pt, fill: grey, prose(it.meaning))),
      answer-box,
    )
  }
})

#let lines(it) = {
  set par(justify: false)
  if it.style == "working" {
    show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
    for (name, words) in it.rows {
      block(above: 0.7em, below: 0.7em, par(hanging-indent: 86pt, {
        context box(width: calc.max(72pt, measure(prose(name)).width), align(right, prose(name)))
        h(0.28em) + prose(words)
      }))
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

#let draw-block(it) = {
  let draw = (
    paragraph: paragraph,
    figures: figures,
    table: it => align(center, ruled-table(it)),
    options: options,
    blank: blank,
    room: it => v(it.height * 1pt),
    stage: it => block(sticky: true, above: 0.9em, below: 0.5em, text(size: 0.9em, emph(prose(it.title)))),
    lines: lines,
  )
  draw.at(it.kind)(it)
}
