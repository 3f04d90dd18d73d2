"""The LÖVE kit's declarations for the FFI, its enumerations, and how records.lua copies fields."""

from collections.abc import Iterator

from header import Header, Value, wrap


def declaration(value: Value) -> str:
    base = "Muster" * value.type[0].isupper() + value.type
    return f"{'const ' * value.const}{base} {'*' * value.pointer}{value.name}"


def field_entry(value: Value) -> str:
    return f'{value.name} = "{value.meaning} {value.enum}{value.count}'.rstrip() + '",'


def lines(header: Header) -> Iterator[str]:
    yield 'require("ffi").cdef([[\ntypedef struct MusterClient MusterClient;'
    for name, fields in header.structs.items():
        members = [declaration(value) + ";" for value in fields]
        yield wrap([f"typedef struct Muster{name} {{", *members, f"}} Muster{name};"], 0, 4)
    for result, parameters in header.functions.values():
        taken = ", ".join(map(declaration, parameters)) or "void"
        yield wrap(f"{declaration(result)}({taken});".split(), 0, 4)
    yield "]])\n\nlocal enums = {"
    for name, numbers in header.enums.items():
        members = [f'["{member.lower()}"] = {number},' for member, number in numbers.items()]
        yield wrap([name + " = {", *members, "},"], 4, 4)
    yield "}\n\nlocal fields = {"
    for name, fields in header.structs.items():
        entries = [field_entry(value) for value in fields if value.meaning != "size"]
        yield wrap([name + " = {", *entries, "},"], 4, 4)
    yield "}\n\nlocal functions = {\n" + wrap([f'"{name}",' for name in header.functions], 4)
    yield "}\n\nreturn { enums = enums, fields = fields, functions = functions }"
