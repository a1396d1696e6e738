// Sets the mathematics and the prose of document.py. Text is only ever placed, and is never evaluated.

#let nodes(list) = {
  for node in list {
    if type(node) == str {
      if node == " " { h(0.25em) } else { [#node] }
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
      [#piece]
    } else {
      let body = [#nodes(piece.nodes)]
      let equation = math.equation(if piece.large { math.display(body) } else { body })
      if piece.unbroken { box(equation) } else { equation }
    }
  }
}
