#!/usr/bin/env python3
"""Rewrites the filter and the steps in muster.d.lua. With --check, only compares."""
import json
import pathlib
import re
import sys
from typing import Any

Schema = dict[str, Any]

DOCS = pathlib.Path(__file__).resolve().parent
DEFS: Schema = json.loads((DOCS / "scenario.schema.json").read_text(encoding="utf-8"))["$defs"]
COMMANDS = (DOCS.parent / "common/include/common/commands.h").read_text(encoding="utf-8")
MARK = "from the table of commands and the schema.\n"

# The keys that each flag of a command stands for.
FLAG_KEYS = {
    "UNITS": "units", "TO": "to", "CELL": "cell", "DIRECTION": "direction attack",
    "TARGET": "target", "TYPE": "type", "COUNT": "count", "AMOUNT": "amount", "STANCE": "to",
    "QUEUE": "queue", "NEW_UNIT": "type team owner at name route against", "AREA": "area",
    "STACKS": "stacks", "TEXT": "text",
}
# Those that the loader reads for one verb alone. The test `lua-tools` checks both against it.
OWN_KEYS = {
    "attack": "cell", "spawn": "radius facing statuses goal", "damage": "kind",
    "gold": "team owner", "set_cell": "cell to", "end": "winner", "cast": "ability target to",
    "add": "var team owner", "set": "var team owner", "apply": "status team",
    "clear": "status team", "push": "from distance", "convert": "team owner",
    "signal": "name at", "say": "team owner", "call": "function",
    "build": "units queue", "gather": "target cell", "repair": "target cell",
}
NAMED_TYPES = {
    "units": "muster.Units", "place": "muster.Place", "point": "muster.Point", "area": "number[]",
    "amount": "muster.Amount", "bounds": "muster.Comparison", "conditions": "table",
    "words": "string|string[]", "names": "string[]", "quantity": "number", "flag": "boolean",
}
PLAIN_TYPES = {"array": "any[]", "object": "table", "null": "false"}
LUA_WORDS = {"if", "function", "end"}


def resolve(reference: str) -> Schema:
    schema = DEFS
    for part in reference.split("/")[2:]:
        schema = schema[part]
    return schema


def lua_types(schema: Schema) -> list[str]:
    if "$ref" in schema:
        named = NAMED_TYPES.get(schema["$ref"].removeprefix("#/$defs/"))
        return named.split("|") if named else lua_types(resolve(schema["$ref"]))
    if "enum" in schema:
        return [json.dumps(word) for word in schema["enum"]]
    if "anyOf" in schema:
        return [each for choice in schema["anyOf"] for each in lua_types(choice)]
    kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return [PLAIN_TYPES.get(kind, kind) for kind in kinds]


def description(schema: Schema) -> str:
    if "description" in schema or "$ref" not in schema:
        return str(schema.get("description", ""))
    return description(resolve(schema["$ref"]))


def field(key: str, schema: Schema) -> str:
    types = "|".join(dict.fromkeys(lua_types(schema)))
    if key in LUA_WORDS:
        return f'---@field ["{key}"]? {types}\n'
    return f"---@field {key}? {types} {description(schema)}".rstrip() + "\n"


def keys_by_verb() -> dict[str, list[str]]:
    row = r'X\(SIM_COMMAND_\w+, +"(\w+)", +FROM_(?!MATCH).*NEEDS_\w+, +(.*)\)'
    rows = re.findall(row, COMMANDS)
    flags = {verb: arguments for verb, arguments in [*rows, ("call", "")] if verb != "attack_cell"}
    return {
        verb: list(dict.fromkeys(" ".join(
            [FLAG_KEYS.get(flag, "") for flag in re.findall(r"ARG_(\w+)", flags[verb])]
            + [OWN_KEYS.get(verb, "")]).split()))
        for verb in flags
    }


def annotations() -> str:
    step = DEFS["step"]["properties"]
    text = "\n---@class muster.Filter\n"
    text += "".join(field(key, schema) for key, schema in DEFS["filter"]["properties"].items())
    text += "\n---@class muster.Step\n" + field("if", step["if"]) + field("delay", step["delay"])
    for verb, keys in keys_by_verb().items():
        name = "finish" if verb == "end" else verb
        text += f"\n---@class muster.Step.{name}: muster.Step\n"
        text += "".join(field(key, step[key]) for key in keys)
        text += f"\n---The step `{verb}`.\n---@param step? muster.Step.{name}\n"
        text += f"function muster.{name}(step) end\n"
    return text + '\nmuster["end"] = muster.finish\n'


def main() -> None:
    path = DOCS / "muster.d.lua"
    text = path.read_text(encoding="utf-8")
    fresh = text[:text.index(MARK)] + MARK + annotations()
    if fresh != text and "--check" in sys.argv:
        sys.exit(f"{path.name} differs from the steps: run ./dev generate")
    if fresh != text:
        path.write_text(fresh, encoding="utf-8")


if __name__ == "__main__":
    main()
