"""The Godot add-on: its methods in C, and its enumerations, records and signals in GDScript."""

import re
from collections.abc import Iterator

from header import Header, Value, wrap

PACKED = {"char": "BYTES", "void": "BYTES", "uint8_t": "BYTES", "float": "FLOAT32S",
          "uint32_t": "INT32S", "int32_t": "INT32S"}
SCRIPT_TYPES = {"BYTES": "PackedByteArray", "FLOAT32S": "PackedFloat32Array",
                "INT32S": "PackedInt32Array", "VECTOR2S": "PackedVector2Array"}
VERBS = "STOPS", "HIDES"  # flags that read well without "is_"


def snake(name: str) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", name).lower()


def packed(value: Value) -> str:
    return "VECTOR2S" if value.meaning == "points" else PACKED[value.type]


def scalar(value: Value) -> str:
    if value.pointer:
        return "text"
    return "float" if value.type in ("float", "double") else "int"


def shown(fields: list[Value]) -> list[Value]:
    hidden = ["reserved", *(value.count for value in fields)]
    return [value for value in fields if value.meaning != "size" and value.name not in hidden]


def is_bound(header: Header, name: str) -> bool:
    """Those that fill a caller's array, or return bytes of no stated length, are in bulk.c."""
    result, parameters = header.functions[name]
    return name != "muster_close" and (not result.pointer or result.type in ("char", "Client")) \
        and not any(one.name in ("capacity", "unit_size") for one in parameters) \
        and all(one.const or one.type[0].isupper() for one in parameters if one.pointer)


def put_function(name: str, fields: list[Value]) -> Iterator[str]:
    yield (f"\n{'static ' * (name != 'Unit')}void put_{snake(name)}(const Variant *to, "
           f"const Muster{name} *from)\n{{")
    for value in shown(fields):
        source, count = f"from->{value.name}", f"from->{value.count}"
        if value.type[0].isupper():
            resize = f'"_resize_{value.name}"'
            yield f"    Variant {value.name} = call_with_count(to, {resize}, {count});"
            yield f"    for (uint32_t i = 0; i < {count}; i++) {{"
            yield f"        Variant item = item_at(&{value.name}, i);"
            yield f"        put_{snake(value.type)}(&item, &{source}[i]);"
            yield "        engine.variant_destroy(&item);\n    }"
            yield f"    engine.variant_destroy(&{value.name});"
            continue
        made = (f"from_items(VARIANT_{packed(value)}, {source}, {count})" if value.count else
                f"from_{'bool' if value.meaning == 'boolean' else scalar(value)}({source})")
        yield f'    set_property(to, "{value.name}", {made});'
    yield "}"


def taken(value: Value, source: str, count: str) -> str:
    if count:
        return f"to_items(in, {source}, VARIANT_{packed(value)}, &{count})"
    return f"({value.type})" * (not value.pointer) + f"to_{scalar(value)}(in, {source})"


def get_function(name: str, fields: list[Value]) -> Iterator[str]:
    yield f"\nstatic Muster{name} get_{snake(name)}(ArgumentReader *in, const Variant *from)\n{{"
    yield f"    Muster{name} to = {{.size = sizeof to}};"
    for value in shown(fields):
        source = f'get_property(in, from, "{value.name}")'
        yield f"    to.{value.name} = {taken(value, source, value.count and 'to.' + value.count)};"
    yield "    return to;\n}"


def method(name: str, result: Value, parameters: list[Value]) -> Iterator[str]:
    """A struct is an object, which is read or filled. An array brings its own length."""
    yield f"\nstatic Variant call_{name}(NativeClient *self, ArgumentReader *in)\n{{"
    names, passed, filled = [one.name for one in parameters], [], []
    counts = {one.name: count for one in parameters if one.pointer
              for count in (one.name + "_size", one.name.removesuffix("s") + "_count")
              if count in names}
    yield from (f"    uint32_t {count} = 0;" for count in counts.values())
    for one in parameters:
        is_struct = one.type[0].isupper()
        passed.append("self->client" if one.type == "Client" else "&" * is_struct + one.name)
        if one.type == "Client" or one.name in counts.values():
            continue
        if not is_struct:
            value = taken(one, "next_argument(in)", counts.get(one.name, ""))
            yield f"    {'const ' * one.const}{one.type} {'*' * one.pointer}{one.name} = {value};"
        elif one.const:
            yield f"    Muster{one.type} {one.name} = get_{snake(one.type)}(in, next_argument(in));"
        else:
            yield f"    Muster{one.type} {one.name} = {{.size = sizeof {one.name}}};"
            filled.append(f"put_{snake(one.type)}(next_argument(in), &{one.name});")
    yield "    if (in->failed) {\n        return (Variant){0};\n    }"
    changes = any(one.type == "Client" and not one.const for one in [result, *parameters])
    yield "    self->has_units = false;" if changes else "    (void)self;"
    call = f"{name}({', '.join(passed)})"
    if result.type == "void":
        yield f"    {call};\n    Variant result = {{0}};"
    elif result.type == "Client":
        yield f"    Variant result = from_bool(native_replace_client(self, {call}));"
    else:
        yield f"    Variant result = from_{scalar(result)}({call});"
    yield from (f"    {line}" for line in filled)
    yield "    return result;\n}"


def c_lines(header: Header) -> Iterator[str]:
    yield '// clang-format off\n#include "generated.h"\n'
    yield from (f"#include <{name}>" for name in header.files)
    bound = {name: function for name, function in header.functions.items()
             if is_bound(header, name)}
    used = {one.type for _, parameters in bound.values() for one in parameters}
    used |= {one.type for name in used for one in header.structs.get(name, [])} | {"Unit"}
    for name, fields in header.structs.items():
        if name in used:
            yield from (get_function if name in header.inputs else put_function)(name, fields)
    for name, (result, parameters) in bound.items():
        yield from method(name, result, parameters)
    yield "\nconst NativeMethod GENERATED_METHODS[] = {"
    for name, (_, parameters) in bound.items():
        needs_client = any(one.type == "Client" for one in parameters)
        yield f'    {{"{name}", call_{name}, {str(needs_client).lower()}}},'
    yield "    {0},\n};"


def help_text(comment: str) -> str:
    return f" ## {comment.replace('[', '[lb]')}" if comment else ""


def script_type(value: Value) -> str:
    if value.type[0].isupper():
        return f"Array[{value.type}]"
    if value.count:
        return SCRIPT_TYPES[packed(value)]
    types = {"boolean": "bool", "text": "String", "enum": value.enum}
    return types.get(value.meaning, scalar(value))


def record(header: Header, name: str) -> Iterator[str]:
    yield f"\n\n## Muster{name} of muster.h.\nclass {name}:"
    fields = shown(header.structs[name])
    for value in fields:
        comment = f"Bits of [enum {value.enum}]." if value.meaning == "flags" else ""
        hint = " ## " + comment if comment else help_text("" if value.enum else value.comment)
        yield f"\tvar {value.name}: {script_type(value)}{hint}"
    for value in fields:
        if found := re.fullmatch(r"(?:(\w+)_)?x", value.name):
            x, y = value.name, value.name[:-1] + "y"
            yield f"\tvar {found[1] or 'position'}: Vector2:"
            yield f"\t\tget:\n\t\t\treturn Vector2({x}, {y})"
            yield f"\t\tset(point):\n\t\t\t{x} = point.x\n\t\t\t{y} = point.y"
        elif value.meaning == "flags" and name not in header.inputs:
            for flag in header.enums[value.enum]:
                start = "has_" if flag in ("FOG", "DEBUG") else "is_" * (flag[:5] not in VERBS)
                yield f"\tvar {start}{flag.lower()}: bool:"
                yield f"\t\tget:\n\t\t\treturn {value.name} & {value.enum}.{flag} != 0"
        elif value.meaning == "bytes" and name not in header.inputs:
            yield f"\tvar text: String: ## [member {value.name}] as text."
            yield f"\t\tget:\n\t\t\treturn {value.name}.get_string_from_utf8()"
        elif value.type[0].isupper():
            yield f"\n\tfunc _resize_{value.name}(length: int) -> Array:"
            yield f"\t\t{value.name}.clear()\n\t\tfor i in length:"
            yield f"\t\t\t{value.name}.append({value.type}.new())\n\t\treturn {value.name}"


def script_lines(header: Header) -> Iterator[str]:
    yield "class_name Muster\n## The enumerations and records of [MusterClient]."
    yield "##\n## Distances are cells, x to the right and y down. Times are ticks unless said.\n"
    yield from (f"const {name} = {value}" for name, value in header.enums["Limits"].items())
    names = [f'"{name}",' for name in header.functions if is_bound(header, name)]
    yield "const _NATIVE_METHODS = [\n" + wrap(names, 4).replace("    ", "\t") + "\n]"
    for name, members in header.enums.items():
        if name != "Limits":
            yield f"\nenum {name} {{"
            for member, value in members.items():
                yield f"\t{member} = {value},{help_text(header.comments[name, member])}"
            yield "}"
    for name in header.structs:
        yield from record(header, name)


def signal_lines(header: Header) -> Iterator[str]:
    yield "class_name MusterSignals\nextends Node"
    yield "## The base of [MusterClient], with a signal for each kind of event.\n"
    for kind in header.enums["EventKind"]:
        comment = help_text(header.comments["EventKind", kind])
        yield f"signal event_{kind.lower()}(event: Muster.Event){comment}"
