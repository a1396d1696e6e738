"""The lab: real networks that train in NumPy, in floats. Nothing here knows the screen.

`setup` and `experiments` do not import NumPy, so other screens can list the experiments at no cost.
"""

import os

# NumPy reads these when it is first imported. Its threads would only slow such small matrices, and a host is shared.
for _name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[_name] = "1"
