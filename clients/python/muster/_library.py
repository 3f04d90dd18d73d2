"""Finds libmuster, and calls it for one client."""

import ctypes
import os
import sys
import weakref
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from ._generated import FUNCTIONS

Struct = TypeVar("Struct", bound=ctypes.Structure)

_FILE = {"win32": "muster.dll", "darwin": "libmuster.0.dylib"}.get(sys.platform, "libmuster.so.0")
_ADVICE = ("Install the wheel that `./dev kits` builds, which carries the library, or build Muster "
           f"and set MUSTER_LIBRARY to the path of its {_FILE}.")


class LibraryError(OSError):
    """The native library is missing, or is older than this package."""


def _library_path() -> str:
    package = Path(__file__).resolve().parent
    places = package / _FILE, package / "../../../build/lib" / _FILE  # the second, in a checkout
    return os.environ.get("MUSTER_LIBRARY") or str(next(filter(Path.exists, places), _FILE))


@cache
def library() -> ctypes.CDLL:
    path = _library_path()
    try:
        loaded = ctypes.CDLL(path)
    except OSError as error:
        raise LibraryError(f"Cannot load Muster's library: {error}. {_ADVICE}") from None
    for name, (result, *parameters) in FUNCTIONS.items():
        if not hasattr(loaded, name):
            raise LibraryError(f"{path} does not match this package: it has no {name}. {_ADVICE}")
        getattr(loaded, name).restype, getattr(loaded, name).argtypes = result, parameters
    return loaded


def new(struct: type[Struct], **fields: object) -> Struct:
    """Sets its size and encodes its texts. ctypes alone would ignore a misspelt field."""
    made = struct(size=ctypes.sizeof(struct))
    for name, value in fields.items():
        if not hasattr(made, name):
            raise TypeError(f"{struct.__name__} has no field {name!r}")
        if isinstance(value, str):
            if "\0" in value:
                raise ValueError(f"the {name} must have no NUL in it")
            value = value.encode() or None
        setattr(made, name, value)
        kept = getattr(made, name)
        if isinstance(value, int) and isinstance(kept, int) and kept != value:
            raise ValueError(f"{value} is out of range for the {name}")
    return made


def text(data: bytes | None) -> str:
    return (data or b"").decode(errors="replace")


class Handle:
    """A MusterClient. Its functions are named without `muster_`."""

    def __init__(self, pointer: int | None) -> None:
        if not pointer:
            raise MemoryError
        self._pointer = pointer
        self.close = weakref.finalize(self, library().muster_close, pointer)

    def call(self, function: str, *arguments: object) -> Any:
        if not self.close.alive:
            raise ValueError("the client is closed")
        return getattr(library(), "muster_" + function)(self._pointer, *arguments)

    def read(self, function: str, struct: type[Struct], *arguments: object) -> Struct | None:
        """The struct that the function fills, or None if it has nothing or the client is closed."""
        filled = new(struct)
        return filled if self.close.alive and self.call(function, *arguments, filled) != 0 else None

    def each(self, function: str, struct: type[Struct], *arguments: object) -> Iterator[Struct]:
        """Reads with the indices 0, 1, 2... until there is no more."""
        for index in count():
            if not (found := self.read(function, struct, *arguments, index)):
                return
            yield found
