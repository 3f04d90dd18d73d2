#!/usr/bin/env python3
"""Rewrites the manual's tables of keys from scenario.schema.json. With --check, only compares.

A table follows a line such as `<!-- keys of type: hp speed -->`. One that lists no keys takes all
of that object's that no other table lists, so a new key cannot be left out of the manual.
"""
import json
import pathlib
import re
import sys
from typing import Any

Schema = dict[str, Any]

DOCS = pathlib.Path(__file__).resolve().parent
ROOT: Schema = json.loads((DOCS / "scenario.schema.json").read_text(encoding="utf-8"))
TABLE = re.compile(r"^(<!-- keys of ([\w.]+):?(.*?) -->\n)(?:\|.*\n)*", re.MULTILINE)
LARGEST_STATED = 65536  # a greater maximum is of no interest to a reader


def find_object(path: str) -> Schema:
    """The schema of `scenario`, of one of its $defs, or of a key inside: `team.commander`."""
    first, *rest = path.split(".")
    schema: Schema = ROOT if first == "scenario" else ROOT["$defs"][first]
    for key in rest:
        schema = schema["properties"][key]
    schema = schema.get("items", schema)
    return schema


def own_keys(path: str) -> list[str]:
    """Leaves out those that only refer to another object's key."""
    return [key for key, schema in find_object(path)["properties"].items()
            if "/properties/" not in schema.get("$ref", "") or "description" in schema]


def row(owner: Schema, key: str) -> str:
    schema = owner["properties"][key]
    default = "required" if key in owner.get("required", []) else ""
    if "default" in schema:
        default = "`" + json.dumps(schema["default"]).strip('"') + "`"
    meaning = schema["description"]
    if "minimum" in schema and schema.get("maximum", sys.maxsize) <= LARGEST_STATED:
        meaning += f" From {schema['minimum']:,} to {schema['maximum']:,}."
    return f"| `{key}` | {default} | {meaning} |\n".replace("|  |", "| |")


def listed_keys(pages: dict[pathlib.Path, str]) -> dict[str, list[str]]:
    listed: dict[str, list[str]] = {}
    complete = set()
    for text in pages.values():
        for _, path, keys in TABLE.findall(text):
            listed.setdefault(path, []).extend(keys.split())
            complete |= set() if keys else {path}
    for path, keys in listed.items():
        for key in own_keys(path):
            if keys.count(key) > 1 or (key not in keys and path not in complete):
                sys.exit(f"{path}.{key} is in {keys.count(key)} tables of the manual, not in one")
    return listed


def rewrite(text: str, listed: dict[str, list[str]]) -> str:
    def table(found: re.Match[str]) -> str:
        marker, path, keys = found.groups()
        chosen = keys.split() or [key for key in own_keys(path) if key not in listed[path]]
        rows = "".join(row(find_object(path), key) for key in chosen)
        return f"{marker}| Key | Default | Meaning |\n| --- | --- | --- |\n{rows}"

    return TABLE.sub(table, text)


def main() -> None:
    pages = {page: page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("*.md"))}
    listed = listed_keys(pages)
    for page, text in pages.items():
        fresh = rewrite(text, listed)
        if fresh != text and "--check" in sys.argv:
            sys.exit(f"{page.name} differs from the schema: edit that, and run ./dev generate")
        if fresh != text:
            page.write_text(fresh, encoding="utf-8")


if __name__ == "__main__":
    main()
