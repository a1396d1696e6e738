"""Writes the files that a user asks for, without harming any that they have."""

import os
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from tutor.errors import InputError

if TYPE_CHECKING:  # `--help` imports this module, and pathlib is slow to load
    from pathlib import Path


def write(path: str | os.PathLike[str], data: bytes, *, private: bool = False) -> None:
    """Writes the whole file or leaves none, and never overwrites. A failure is an InputError."""
    if not path:
        raise InputError("the name of the file to write is empty.")
    unfinished = False
    try:
        with open(path, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            unfinished = True
            file.write(data)
        unfinished = False  # only now, since a full disk may not show until the file is closed
    except FileExistsError:
        raise InputError(f"{path} already exists, and is left as it is. Choose another name.") from None
    except FileNotFoundError:
        raise InputError(f"{path} can't be written, because its folder does not exist.") from None
    except OSError as error:
        raise InputError(f"{path} can't be written ({error.strerror}).") from None
    finally:
        if unfinished:
            with suppress(OSError):
                os.unlink(path)  # noqa: PTH108


def overwrite(path: "Path", data: bytes) -> None:
    """The old file stays whole until the new one is. A failure is an InputError."""
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} can't be written ({error.strerror}).") from None
    finally:
        with suppress(OSError):
            draft.unlink()
