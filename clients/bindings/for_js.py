"""The JavaScript kit's enumerations, structs and calls, for the library as 32-bit WebAssembly."""

from collections.abc import Iterator

from header import Header, Value, wrap

NAMES = {"CellKind": "Cell", "Refusal": "RefusalCode"}

# Each kind of number's name in DataView, and its width.
NUMBERS = {"uint8_t": ("Uint8", 1), "uint16_t": ("Uint16", 2), "uint32_t": ("Uint32", 4),
           "int32_t": ("Int32", 4), "uint64_t": ("BigUint64", 8), "float": ("Float32", 4),
           "double": ("Float64", 8)}

# Those that src/client.ts and src/index.ts wrap in a way of their own, or leave out.
BY_HAND = {"connect", "close", "update", "now", "wait", "cells", "terrain", "fog", "units",
           "unit", "can_build", "replay_open"}
BOOLEAN_PARAMETERS = {"ready", "attack", "paused"}


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def width(value: Value) -> int:
    return 4 if value.pointer else NUMBERS[value.type][1]


def layout(fields: list[Value]) -> tuple[dict[str, int], int]:
    """Each field's offset, and the struct's size."""
    offsets, end = {}, 0
    for value in fields:
        offsets[value.name] = end + -end % width(value)
        end = offsets[value.name] + width(value)
    return offsets, end + -end % max(map(width, fields))


def visible(fields: list[Value]) -> list[Value]:
    counts = {value.count for value in fields}
    return [value for value in fields
            if value.meaning != "size" and value.name not in {"reserved", *counts}]


def field_type(value: Value) -> str:
    item = "number" if value.type in NUMBERS else value.type
    types = {"boolean": "boolean", "optional": "number | undefined", "text": "string",
             "enum": "enums." + NAMES.get(value.enum, value.enum), "bytes": "Uint8Array",
             "list": item + "[]", "points": "number[]"}
    return types.get(value.meaning, "bigint" if value.name == "hash" else "number")


def read_number(kind: str, at: str) -> str:
    return f"heap.view.get{NUMBERS[kind][0]}({at}{', true' * (NUMBERS[kind][1] > 1)})"


def read_field(header: Header, value: Value, offsets: dict[str, int]) -> str:
    at = f"at + {offsets[value.name]}"
    if not value.pointer:
        number = read_number(value.type, at)
        if value.type == "uint64_t" and field_type(value) == "number":
            return f"Number({number})"
        forms = {"boolean": f"{number} !== 0", "optional": f"unlessNegative({number})"}
        return forms.get(value.meaning, number)
    if value.meaning == "text":
        return f"heap.text(heap.word({at}))"
    span = f"heap.word({at}), heap.word(at + {offsets[value.count]})"
    if value.meaning == "bytes":
        return f"heap.bytes({span}).slice()"
    if value.type in NUMBERS:
        pairs = " * 2" * (value.meaning == "points")
        return f"heap.numbers({NUMBERS[value.type][0]}Array, {span}{pairs})"
    return f"heap.list(read{value.type}, {layout(header.structs[value.type])[1]}, {span})"


def write_field(value: Value, offsets: dict[str, int]) -> Iterator[str]:
    given, at = f"given.{camel(value.name)}", f"at + {offsets[value.name]}"
    if value.meaning == "text":
        yield f"heap.setWord({at}, heap.putText({given}));"
    elif value.pointer:
        yield f"heap.setWord({at}, heap.put({NUMBERS[value.type][0]}Array.from({given} ?? [])));"
        yield f"heap.setWord(at + {offsets[value.count]}, {given}?.length ?? 0);"
    else:
        number = f"{given} ? 1 : 0" if value.meaning == "boolean" else f"{given} ?? 0"
        yield f"heap.view.set{NUMBERS[value.type][0]}({at}, {number}, true);"


def struct_lines(header: Header, name: str) -> Iterator[str]:
    offsets, size = layout(header.structs[name])
    fields = visible(header.structs[name])
    yield f"\nexport interface {name} {{"
    for value in fields:
        if value.comment:
            yield f"  /** {value.comment.removeprefix('Muster')} */"
        takes_list = name in header.inputs and value.meaning == "list"
        yield f"  {camel(value.name)}: {'ArrayLike<number>' if takes_list else field_type(value)};"
    yield f"}}\n\n/** @internal */\nexport const {name.upper()}_SIZE = {size};\n\n/** @internal */"
    if name in header.inputs:
        yield f"export function put{name}(heap: Heap, given: Partial<{name}>): number {{"
        yield f"  const at = heap.struct({name.upper()}_SIZE);"
        yield from ("  " + line for value in fields for line in write_field(value, offsets))
        yield "  return at;\n}"
    else:
        yield f"export function read{name}(heap: Heap, at: number): {name} {{\n  return {{"
        yield from (f"    {camel(one.name)}: {read_field(header, one, offsets)}," for one in fields)
        yield "  };\n}"


def unit_lines(fields: list[Value]) -> Iterator[str]:
    offsets, _ = layout(fields)
    arrays = {camel(value.name): NUMBERS[value.type][0] + "Array" for value in fields}
    yield "\n/** A column for each field of Unit. Only the first `count` entries are in use. */"
    yield "export interface Units {\n  count: number;"
    yield from (f"  {name}: {array};" for name, array in arrays.items())
    yield "}\n\n/** @internal */\nexport function makeUnits(capacity: number): Units {"
    yield "  return {\n    count: 0,"
    yield from (f"    {name}: new {array}(capacity)," for name, array in arrays.items())
    yield "  };\n}\n\n/** @internal */"
    yield "export function fillUnits(units: Units, view: DataView, at: number): void {"
    yield "  for (let i = 0; i < units.count; i++, at += UNIT_SIZE) {"
    for value in fields:
        number = read_number(value.type, f"at + {offsets[value.name]}").removeprefix("heap.")
        yield f"    units.{camel(value.name)}[i] = {number};"
    yield "  }\n}"


def argument(value: Value, previous: str) -> tuple[str, str]:
    """Its declaration in the method, if it has one, and what is passed for it."""
    name = camel(value.name)
    if value.type == "Client":
        return "", "this.handle"
    if value.name == previous + "_size":
        return "", f"{camel(previous)}Bytes.length"
    if not value.pointer:
        is_boolean = name in BOOLEAN_PARAMETERS
        return (f"{name}: boolean", f"{name} ? 1 : 0") if is_boolean else (f"{name}: number", name)
    if value.type == "char":
        return f"{name}: string", f"heap.putText({name})"
    if value.type == "void":
        return f"{name}: string | Uint8Array", f"heap.put({name}Bytes)"
    if value.const:
        return f"{name}: Partial<{value.type}>", f"put{value.type}(heap, {name})"
    return "", "out"


def method_lines(name: str, result: Value, parameters: list[Value]) -> Iterator[str]:
    previous = ["", *(value.name for value in parameters)]
    pairs = [argument(*pair) for pair in zip(parameters, previous)]
    call = f"this.c.{name}({', '.join(passed for _, passed in pairs)})"
    body = [f"const {camel(one.name)}Bytes = toBytes({camel(one.name)});"
            for one in parameters if one.type == "void"]
    if pairs and pairs[-1][1] == "out":
        returned = parameters[-1].type
        body.append(f"const out = heap.struct({returned.upper()}_SIZE);")
        if result.type == "void":
            body += [call + ";", f"return read{returned}(heap, out);"]
        else:
            body.append(f"return {call} ? read{returned}(heap, out) : undefined;")
            returned += " | undefined"
    else:
        returned, form = {"void": ("void", "{};"), "int32_t": ("boolean", "return {} !== 0;"),
                          "char": ("string", "return heap.text({});"),
                          "uint32_t": ("number", "return {} >>> 0;")}[result.type]
        body.append(form.format(call))
    declared = ", ".join(declaration for declaration, _ in pairs if declaration)
    yield f"\n  {camel(name.removeprefix('muster_'))}({declared}): {returned} {{"
    if any("heap" in line for line in body):
        yield "    const heap = this.heap.reset();"
    yield from ("    " + line for line in body)
    yield "  }"


def enum_lines(header: Header) -> Iterator[str]:
    for name, members in header.enums.items():
        yield f"\nexport enum {NAMES.get(name, name)} {{"
        for member, value in members.items():
            if header.comments[name, member]:
                yield f"  /** {header.comments[name, member]} */"
            yield f"  {member} = {value},"
        yield "}"


def lines(header: Header) -> Iterator[str]:
    yield 'import type * as enums from "./enums.js";'
    yield 'import { type Heap, toBytes, unlessNegative } from "./heap.js";'
    for name in header.structs:
        yield from struct_lines(header, name)
    yield from unit_lines(header.structs["Unit"])
    yield "\n/** @internal */\nexport type Functions = Record<"
    yield wrap([f'| "{name}"' for name in header.functions], 2) + ","
    yield "  (...numbers: number[]) => number\n>;"
    yield "\n/** The library's functions that need no more than their arguments converted. */"
    yield "export abstract class Calls {"
    for member in "readonly c: Functions", "readonly heap: Heap", "get handle(): number":
        yield f"  /** @internal */\n  protected abstract {member};"
    for name, (result, parameters) in header.functions.items():
        if name.removeprefix("muster_") not in BY_HAND:
            yield from method_lines(name, result, parameters)
    yield "}"
