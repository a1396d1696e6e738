// Pictures, tables and matrices, in black and grey.

#import "maths.typ": nodes, prose

#let pens = (
  thin: 0.5pt + black,
  faint: 0.35pt + luma(165),
  level: 0.5pt + luma(140),
  bold: stroke(thickness: 1.1pt, join: "round", cap: "round"),
  dashed: stroke(thickness: 0.8pt, dash: "dashed"),
  dotted: stroke(thickness: 1.3pt, cap: "round", dash: (0pt, 2.8pt)),
)
#let shades = (white: white, pale: luma(220), grey: luma(150), black: black)
#let sides = (center: (center, -0.5), left: (left, 0), right: (right, -1))
#let label-room = 480pt // wider than any label

#let point((x, y)) = (x * 1pt, y * 1pt)
#let centred(at, width, height, body) = place(dx: at.at(0) - width / 2, dy: at.at(1) - height / 2, body)

#let mark(it) = {
  if it.kind == "label" {
    let (side, shift) = sides.at(it.side)
    let (x, y) = point(it.at)
    let words = prose(it.words)
    // Without an outline, the line that leads up to a 2 would read as a minus sign.
    if it.covers { words = box(fill: white, stroke: pens.faint, radius: 3pt, outset: (x: 2.5pt, y: 2pt), words) }
    place(dx: x + shift * label-room, dy: y - 10pt, block(width: label-room, height: 20pt, align(side + horizon, words)))
  } else if it.kind == "path" {
    let moves = it.runs.map(run => (curve.move(point(run.first())), ..run.slice(1).map(to => curve.line(point(to)))))
    place(curve(stroke: pens.at(it.pen), ..moves.flatten()))
  } else if it.kind == "disc" {
    let width = 2pt * it.radius
    centred(point(it.at), width, width, circle(width: width, fill: shades.at(it.shade), stroke: 0.7pt))
  } else if it.kind == "plate" {
    let (width, height) = (it.width * 1pt, it.height * 1pt)
    centred(point(it.at), width, height, rect(width: width, height: height, radius: 9pt, fill: white, stroke: 0.7pt))
  } else if it.kind == "area" {
    place(polygon(fill: shades.at(it.shade), ..it.corners.map(point)))
  }
}

#let picture(it) = box(width: it.width * 1pt, height: it.height * 1pt, {
  set text(size: 9pt) // as in figures/sizes.py
  set align(top + left)
  it.marks.map(mark).join()
})

#let ruled-table(it) = {
  set text(size: 9pt)
  let header = if it.headings != () { (table.header(..it.headings.map(prose), table.hline(stroke: 0.4pt)),) }
  table(
    columns: it.rows.first().len(),
    align: center + horizon,
    stroke: none,
    inset: (x: 8pt, y: 4.5pt),
    table.hline(stroke: 0.7pt),
    ..header,
    ..it.rows.map(row => row.map(prose)).join(),
    table.hline(stroke: 0.7pt),
  )
}

#let matrix(it) = {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  let entries = math.mat(delim: "[", align: right, column-gap: 0.9em, ..it.rows.map(row => row.map(nodes)))
  grid(columns: 2, gutter: 0.3em, align: horizon, prose(it.name), math.equation(math.display($= entries$)))
}

#let figures(it) = align(center, {
  set par(justify: false, leading: 0.9em)
  let draw = (picture: picture, table: ruled-table, matrix: matrix)
  it.parts.map(part => box(baseline: 50%, draw.at(part.kind)(part))).join(h(1.4em, weak: true))
})
