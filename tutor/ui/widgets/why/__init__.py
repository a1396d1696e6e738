"""The parts of "Why?", each as lines of text: the formula, the lit figure, the chain rule's paths and the nudge."""
