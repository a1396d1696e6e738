// Sets the mathematics and the prose of document.py. Text is only ever placed, and is never evaluated.

#let blank = "____" // as in figures/givens.py
#let word(text) = if text == blank { box(width: 2.3em, height: 0.7em, stroke: (bottom: 0.4pt + luma(130))) } else [#text]

#let nodes(list) = {
  for node in list {
    if type(node) == str {
      if node == " " { h(0.25em) } else { word(node) }
    } else if node.kind == "symbol" {
      let char = [#symbol(if node.char == "·" { "⋅" } else { node.char })]
      if node.tight { math.class("normal", char) } else { char }
    } else if node.kind == "brackets" {
      if node.opening == "" {
        nodes(node.body)
      } else {
        math.lr([#symbol(node.opening)] + nodes(node.body) + [#symbol(node.closing)])
      }
    } else if node.kind == "scripts" {
      let base = [#nodes(node.base)]
      if node.primes > 0 { base = math.attach(base, tr: math.primes(node.primes)) }
      math.attach(base, br: nodes(node.low), tr: nodes(node.high))
    } else if node.kind == "fraction" {
      let fraction = math.frac([#nodes(node.above)], [#nodes(node.below)])
      if node.small { math.inline(fraction) } else { fraction }
    } else if node.kind == "root" {
      math.sqrt([#nodes(node.body)])
    } else if node.kind == "hat" {
      math.accent([#nodes(node.body)], sym.hat)
    }
  }
}

#let prose(pieces) = {
  for piece in pieces {
    if type(piece) == str {
      word(piece)
    } else {
      let body = [#nodes(piece.nodes)]
      // It takes its true height, so that a tall fraction never touches the line above.
      set text(top-edge: "bounds", bottom-edge: "bounds") if piece.tall
      let equation = math.equation(if piece.tall { math.display(body) } else { body })
      if piece.unbroken { box(equation) } else { equation }
    }
  }
}
