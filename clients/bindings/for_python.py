"""The Python kit's enumerations."""

from collections.abc import Iterator

from header import Header

NAMES = {"Role": "Role", "Phase": "Phase", "Stance": "Stance", "CellKind": "Cell",
         "OrderKind": "OrderKind", "EventKind": "EventKind", "Refusal": "RefusalCode"}


def lines(header: Header) -> Iterator[str]:
    yield "from ._enum import OpenEnum"
    for enum, name in NAMES.items():
        yield f"\n\nclass {name}(OpenEnum):"
        yield from (f"    {member} = {value}" for member, value in header.enums[enum].items())
