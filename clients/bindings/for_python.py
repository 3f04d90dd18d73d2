"""The Python kit's enumerations, and its structs and functions for ctypes."""

from collections.abc import Iterator

from header import Header, Value, wrap

NAMES = {"CellKind": "Cell", "Refusal": "RefusalCode"}


def ctype(value: Value) -> str:
    if value.type in ("void", "Client"):
        return "c.c_void_p" if value.pointer else "None"
    if value.type == "char":
        return "c.c_void_p" if value.meaning == "bytes" else "c.c_char_p"
    base = "Muster" + value.type if value.type[0].isupper() else "c.c_" + value.type
    return f"c.POINTER({base.removesuffix('_t')})" if value.pointer else base.removesuffix("_t")


def listed(start: str, items: list[str], end: str, indent: int) -> str:
    return " " * indent + start + "\n" + wrap(items, indent + 4) + "\n" + " " * indent + end


def lines(header: Header) -> Iterator[str]:
    yield "import ctypes as c\nfrom enum import IntFlag\nfrom typing import Any"
    yield "\nfrom ._enum import OpenEnum"
    for name, members in header.enums.items():
        base = "IntFlag" if name.endswith("Flags") else "OpenEnum"
        yield f"\n\nclass {NAMES.get(name, name)}({base}):"
        yield from (f"    {member} = {value}" for member, value in members.items())
    for name, fields in header.structs.items():
        yield f"\n\nclass Muster{name}(c.Structure):"
        yield listed("_fields_ = [", [f'("{one.name}", {ctype(one)}),' for one in fields], "]", 4)
    yield "\n\n# The type of the result, and then of each parameter."
    yield "FUNCTIONS: dict[str, list[Any]] = {"
    for name, (result, parameters) in header.functions.items():
        types = [ctype(one) + "," for one in [result, *parameters]]
        short = f'    "{name}": [{" ".join(types)[:-1]}],'
        yield short if len(short) <= 100 else listed(f'"{name}": [', types, "],", 4)
    yield "}"
