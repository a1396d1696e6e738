"""The mistakes that any pass can show."""

IN_A_PASS = ("bias-dropped", "weights-transposed", "activation-skipped", "bias-after-activation")
