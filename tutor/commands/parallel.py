"""Does two slow things at once, where the system can fork."""

import os
import pickle
import sys
from collections.abc import Callable
from typing import TypeVar, cast

Result = TypeVar("Result")


def in_parallel(work: Callable[[], Result], meanwhile: Callable[[], object]) -> Result:
    """Returns the result of `work`, which a second process does while this one does `meanwhile`.

    `work` must have no side effects, and no thread may have been started. If the second process can't be made, or
    fails, the work is done here, so any error is raised in the usual way.
    """
    if sys.platform == "win32":
        return work()
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as from_child, os.fdopen(writing, "wb") as to_parent:
        try:
            child = os.fork()
        except OSError:  # a host may limit each learner's processes
            return work()
        if not child:
            try:
                from_child.close()  # or it could wait for ever on a parent that has gone
                to_parent.write(pickle.dumps(work()))
                to_parent.close()
                os._exit(0)
            finally:
                os._exit(1)
        to_parent.close()
        meanwhile()
        result = from_child.read()
    _, status = os.waitpid(child, 0)
    return work() if status else cast("Result", pickle.loads(result))
