"""The Unity kit's enumerations, native declarations, and managed copy of each struct."""

import html
from collections.abc import Iterator

from header import Header, Value, wrap

TYPES = {"char": "byte", "uint8_t": "byte", "uint16_t": "ushort", "int16_t": "short",
         "uint32_t": "uint", "int32_t": "int", "uint64_t": "ulong", "int64_t": "long"}
NAMES = {"Match": "MatchInfo", "Type": "UnitType", "Event": "MatchEvent"}
ENUM_TYPES = {"CellKind": "byte", "Fog": "byte", "Stance": "byte", "UnitFlags": "ushort"}
# Unsigned in C, but used as indices and sizes, which are int in C#.
INDICES = "team seat seats type width height side footprint players_needed wave wave_count".split()
# Copied whole. The rest are classes that are refilled in place, so that a frame allocates nothing.
STRUCTS = "Event", "Site", "Replay"


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def native_type(value: Value) -> str:
    if value.type == "Client":
        return "ClientHandle"
    return value.enum or TYPES.get(value.type, value.type) + "*" * value.pointer


def managed_type(value: Value) -> str:
    item = value.type if value.type[0].isupper() else "float" if value.type == "float" else "int"
    plain = "int" if value.type == "uint32_t" and value.name in INDICES else native_type(value)
    return {"boolean": "bool", "optional": "int?", "text": "string", "bytes": "byte[]",
            "list": f"IReadOnlyList<{item}>", "points": "IReadOnlyList<Point>"
            }.get(value.meaning, plain)


def to_managed(value: Value, in_place: bool) -> str:
    name, kind = pascal(value.name), managed_type(value)
    if value.meaning == "text":
        return f"cached{name}.Read(raw.{name})" if in_place else f"Utf8.Decode(raw.{name})"
    if value.pointer:
        items = f"raw.{name}, raw.{pascal(value.count)}"
        return f"Lists.Copy({items})" if kind == "byte[]" else f"Lists.Fill({name}, {items})"
    return {"bool": f"raw.{name} != 0", "int?": f"Lists.UnlessNegative(raw.{name})"}.get(
        kind, f"({kind})" * (kind != native_type(value)) + f"raw.{name}")


def to_native(value: Value) -> str:
    name = pascal(value.name)
    return {"text": f"pins.Add({name})", "boolean": f"{name} ? 1u : 0u"}.get(
        value.meaning, f"({native_type(value)})" * (managed_type(value) == "int") + name)


def members(fields: list[Value], is_class: bool) -> Iterator[str]:
    for value in fields:
        if value.comment and not value.enum:
            yield f"        /// <summary>{html.escape(value.comment, False)}</summary>"
        kind = managed_type(value)
        empty = {"string": '""', "byte[]": "Array.Empty<byte>()"}.get(
            kind, f"new {kind.replace('IReadOnly', '')}()")
        ending = " { get; private set; }" + f" = {empty};" * value.pointer if is_class else ";"
        yield f"        public {kind} {pascal(value.name)}{ending}"


def managed(name: str, fields: list[Value], is_input: bool) -> Iterator[str]:
    """A struct with no `size` is used as it is. Any other is copied from or to its native twin."""
    hidden = ["reserved", *(value.count for value in fields)]
    shown = [value for value in fields if value.meaning != "size" and value.name not in hidden
             and not (is_input and value.count)]
    is_class = fields[0].meaning == "size" and not is_input and name not in STRUCTS
    kind = "sealed unsafe partial class" if is_class else "unsafe partial struct"
    yield f"    public {kind} {NAMES.get(name, name)} {{"
    yield from members(shown, is_class)
    texts = [f"cached{pascal(value.name)}," for value in shown if value.meaning == "text"]
    if is_class and texts:
        yield wrap(["private CachedText", *texts], 8, 4)[:-1] + ";"
    if is_input:
        copies = [f"{pascal(value.name)} = {to_native(value)}," for value in shown]
        yield wrap([f"internal Native.{name} ToNative(PinnedTexts pins) => new Native.{name} {{",
                    f"Size = (uint)sizeof(Native.{name}),", *copies, "};"], 8, 4)
    elif fields[0].meaning == "size":
        copies = [f"{pascal(value.name)} = {to_managed(value, is_class)};" for value in shown]
        yield wrap([f"internal void Read(Native.{name} raw) {{", *copies, "}"], 8, 4)
    yield "    }"


def native(header: Header) -> Iterator[str]:
    yield "    internal static unsafe partial class Native {"
    for name, fields in header.structs.items():
        if fields[0].meaning == "size":
            declared = [f"public {native_type(value)} {pascal(value.name)};" for value in fields]
            empty = f"public static {name} Empty => new {name} {{ Size = (uint)sizeof({name}) }};"
            yield wrap([f"internal struct {name} {{", *declared, empty, "}"], 8, 4)
    for name, (result, parameters) in header.functions.items():
        taken = ", ".join(f"{native_type(value)} @{value.name}" for value in parameters)
        if name == "muster_close":  # called by the handle itself, when it can no longer be passed
            taken = "IntPtr client"
        yield wrap(["[DllImport(Library, CallingConvention = Cdecl)]", "internal static extern",
                    *f"{native_type(result)} {name}({taken});".split()], 8, 4)
    yield "    }"


def lines(header: Header) -> Iterator[str]:
    yield "using System;\nusing System.Collections.Generic;\nusing System.Runtime.InteropServices;"
    yield "#pragma warning disable 649 // the library fills the structs\n\nnamespace Muster {"
    for name, numbers in header.enums.items():
        values = [f"{pascal(member)} = {number}," for member, number in numbers.items()]
        if name == "Limits":
            start = "public static class Limits { public const int"
            yield wrap([start, *values], 4, 4)[:-1] + "; }"
        else:
            start = f"public enum {name} : {ENUM_TYPES.get(name, 'uint')} {{"
            yield wrap(["[Flags] " * name.endswith("Flags") + start, *values, "}"], 4, 4)
    for name, fields in header.structs.items():
        yield from managed(name, fields, name in header.inputs)
    yield from native(header)
    yield "}"
