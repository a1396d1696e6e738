"""The lab's screens: the run, the list of experiments, and an update that is worked by hand."""

import tutor.lab  # noqa: F401 (it limits NumPy's threads, so it must come before any picture imports NumPy)
