"""The client library's public headers as plain data, with the `Muster` prefixes taken off."""

import re
import subprocess
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pycparser import CParser, c_ast, c_generator

Meaning = Literal["number", "boolean", "optional", "enum", "flags", "text", "bytes", "list",
                  "points", "size"]

# What neither a field's type nor its name tells. An optional one is negative when it is absent.
MEANINGS: dict[str, Meaning] = {
    "Team.gold": "optional", "Team.lives": "optional", "Type.refund": "optional",
    "Team.defeated": "boolean", "Player.connected": "boolean", "Player.ready": "boolean",
    "Order.queue": "boolean", "Economy.research": "optional",
}


@dataclass
class Value:
    """A field, a parameter, or a function's result."""

    name: str
    type: str  # "uint32_t", "char", "void", or a struct such as "Unit"
    pointer: bool
    const: bool
    comment: str  # at the end of its line, if it has the line to itself
    meaning: Meaning = "number"  # this and the rest are for fields; see `explain`
    enum: str = ""
    count: str = ""  # the field that has its length


@dataclass
class Header:
    enums: dict[str, dict[str, int]] = field(default_factory=dict)  # the nameless are "Limits"
    structs: dict[str, list[Value]] = field(default_factory=dict)
    functions: dict[str, tuple[Value, list[Value]]] = field(default_factory=dict)
    comments: dict[tuple[str, str], str] = field(default_factory=dict)  # by enumeration and member
    files: list[str] = field(default_factory=list)

    @property
    def inputs(self) -> set[str]:
        """The structs that a caller fills, rather than the library."""
        return {one.type for _, taken in self.functions.values() for one in taken if one.const}


def trailing_comment(node: Any) -> str:
    rest = Path(node.coord.file).read_text().split("\n", node.coord.line - 1)[-1]
    comment = re.match(r"[^\n,]*?[;,]? */\*(.*?)\*/", rest, re.S)
    return " ".join(comment[1].split()) if comment else ""


def read_value(node: Any) -> Value:
    pointer = isinstance(node.type, c_ast.PtrDecl)
    base = node.type.type if pointer else node.type
    if not isinstance(base, c_ast.TypeDecl) or not isinstance(base.type, c_ast.IdentifierType):
        raise SystemExit(f"{node.coord}: the kits take only numbers and plain pointers")
    return Value(base.declname, base.type.names[0].removeprefix("Muster"), pointer,
                 "const" in base.quals, trailing_comment(node))


def read_enum(header: Header, name: str, enumerators: list[Any]) -> None:
    """A member loses its enumeration's first word: MUSTER_EVENT_HIT of EventKind is HIT."""
    prefix = "REFUSED_" if name == "Refusal" else re.findall("[A-Z][a-z]*", name)[0].upper() + "_"
    value = -1
    for member in enumerators:
        value = eval(c_generator.CGenerator().visit(member.value)) if member.value else value + 1
        short = member.name.removeprefix("MUSTER_").removeprefix(prefix)
        header.enums.setdefault(name, {})[short] = value
        header.comments[name, short] = trailing_comment(member)


def explain(header: Header, struct: str, value: Value) -> None:
    """Works out what a field means, from its name and from a comment that names an enumeration."""
    names = [other.name for other in header.structs[struct]]
    named = re.match(r"Muster(\w+)", value.comment)
    if value.pointer:
        counts = [re.sub("ies$", "y", value.name).removesuffix("s") + "_count"]
        counts += [value.name + "_size"]
        counts += ["count"] * (value.type != "char")
        value.count = next((name for name in counts if name in names), "")
        kinds: dict[str, Meaning] = {"char": "bytes" if value.count else "text"}
        value.meaning = kinds.get(value.type, "points" if "x, y" in value.comment else "list")
    elif named and named[1] in header.enums:
        value.enum, value.meaning = named[1], "flags" if named[1].endswith("Flags") else "enum"
    elif value.name.startswith(("is_", "has_")):
        value.meaning = "boolean"
    elif value.name == "size":
        value.meaning = "size"
    else:
        value.meaning = MEANINGS.get(f"{struct}.{value.name}", "number")


def read_header(folder: Path) -> Header:
    header = Header(files=sorted(path.name for path in folder.glob("*.h")))
    includes = "".join(f'#include "{folder / name}"\n' for name in header.files)
    source = subprocess.check_output(["cc", "-E", "-U__GNUC__", "-"], input=includes, text=True)
    for node in CParser().parse(source).ext:
        if Path(node.coord.file).parent != folder:
            continue
        if isinstance(node.type, c_ast.Enum):
            name = (node.type.name or "Limits").removeprefix("Muster")
            read_enum(header, name, node.type.values.enumerators)
        elif isinstance(node.type, c_ast.FuncDecl):
            parameters = [read_value(one) for one in node.type.args.params if one.name]
            header.functions[node.name] = read_value(node.type), parameters
        elif node.type.type.decls:
            header.structs[node.name.removeprefix("Muster")] = list(
                map(read_value, node.type.type.decls))
    for struct, fields in header.structs.items():
        for value in fields:
            explain(header, struct, value)
    return header


def wrap(items: list[str], indent: int, hanging: int = 0) -> str:
    """As many items on each line as fit."""
    text = " ".join(item.replace(" ", "\0") for item in items)
    return textwrap.fill(text, 100, initial_indent=" " * indent, break_long_words=False,
                         subsequent_indent=" " * (indent + hanging)).replace("\0", " ")
