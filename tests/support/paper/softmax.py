"""Softmax probabilities, their cross-entropy and their slopes."""

import math

from tests.support.paper import losses
from tests.support.paper.activations import activate


def is_logarithm(logit):
    """Returns whether a logit is given as text such as "ln 3"."""
    return isinstance(logit, str)


def real(logit):
    return math.log(float(logit[3:])) if is_logarithm(logit) else logit


def exponential(page, logit, shift=0):
    if is_logarithm(logit) and not shift:
        return float(logit[3:])
    return page.exp(real(logit) - shift)


def shift_for(page, logits):
    """Returns what the learner subtracts from every logit. Nobody shifts logarithms, which cancel as they are."""
    plain = not any(map(is_logarithm, logits))
    return max(logits) if plain and page.takes("largest-logit-subtracted") else 0


def loss_from_logits(page, logit, exponential_sum):
    return page.note(page.ln(exponential_sum)) - logit


def softmax(page, keys):
    logits = keys["logits"]
    zs = list(map(real, logits))
    shift = max(zs) if keys["kind"] == "softmax.shifted" else shift_for(page, logits)
    exps, ps = [], []
    for k, z in enumerate(zs):
        page.start(f"exp.{k + 1}")
        negated = page.errs("exponent-negated")
        exps.append(page.write(page.exp(shift - z) if negated else exponential(page, page.read(logits, k), shift)))
    page.start("sum")
    total = page.write(page.add(*(exps[:-1] if page.errs("term-missed") else exps)))
    for k, z in enumerate(zs):
        page.start(f"p.{k + 1}")
        if page.errs("not-exponentiated", sum(zs) != 0):
            ps.append(page.write(z / sum(zs)))
        elif k == len(zs) - 1 and page.takes("last-probability-by-subtraction"):
            ps.append(page.write(1 - sum(ps)))
        else:
            ps.append(page.write(page.divide(page.read(exps, k), total)))
    if "class" not in keys:
        return
    ts = [int(k == keys["class"]) for k in range(1, len(zs) + 1)]
    page.start("loss")
    if page.takes("loss-from-logits"):
        page.write(loss_from_logits(page, zs[ts.index(1)] - shift, total))
    else:
        page.write(losses.loss(page, "cross-entropy", ps, ts))
    for k, t in enumerate(ts):
        page.start(f"delta.{k + 1}").write(losses.cancelled_delta(page, page.read(ps, k), t))


def two_class(page, keys):
    first, second = keys["first"], keys["second"]
    if keys.get("backwards"):
        logit_from_probability(page, first, second)
        return
    page.start("gap")
    sign = -1 if page.errs("difference-reversed") else 1
    if is_logarithm(first) and not page.takes("ln-difference"):
        gap = page.write(sign * page.ln(exponential(page, first) / exponential(page, second)))
    else:
        one, other = (page.note(real(logit)) for logit in (first, second))
        gap = page.write(sign * page.add(one, -other))
    page.start("p.1")
    if page.takes("two-exponentials"):
        one, other = (page.note(exponential(page, logit)) for logit in (first, second))
        p = page.write(page.divide(one, page.add(one, other)))
    else:
        p = page.write(activate(page, "sigmoid", real(first) if page.errs("other-logit-ignored") else gap))
    page.start("p.2").write(page.add(1, -p))


def logit_from_probability(page, p, other_logit):
    rest = page.start("p.2").write(page.add(1, -p))
    page.start("gap")
    top, bottom = (rest, p) if page.errs("difference-reversed") else (p, rest)
    if page.errs("log-base"):
        gap = page.write(math.log10(top / bottom))
    elif page.takes("ln-difference"):
        gap = page.write(page.note(page.ln(top)) - page.note(page.ln(bottom)))
    else:
        gap = page.write(page.ln(page.aside(page.divide(top, bottom))))
    page.start("z.1").write(page.add(other_logit, gap))


def jacobian(page, keys):
    for i, j in keys["entries"]:
        page.start(f"jacobian.{i}.{j}")
        own = page.read(keys["p"], i - 1)
        if (i == j) == page.errs("diagonal-confused"):
            page.write(-own * page.read(keys["p"], j - 1))
        elif page.takes("slope-rearranged"):
            page.write(own - page.note(own * own))
        else:
            page.write(own * page.add(1, -own))
