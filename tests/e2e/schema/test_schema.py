"""docs/scenario.schema.json accepts our scenarios, and says what the loader does."""
import json
import os
import re
import subprocess
import unittest

import jsonschema

from documents import HERE, ROOT, code_blocks

SCHEMA = json.loads((ROOT / "docs/scenario.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
SMALLEST = {"map": {"size": [4, 4]}, "teams": [{"name": "a"}]}
EVERYTHING = HERE / "everything.json"


def parse(text):
    """JSON that may have comments and trailing commas."""
    for unwanted in r"//.*|/\*[\s\S]*?\*/", r",(?=\s*[}\]])":
        text = re.sub(r'("(?:[^"\\]|\\.)*")|' + unwanted, lambda found: found[1] or "", text)
    return json.loads(text)


def alternatives(schema):
    """The schema, and all that it refers to or offers as a choice."""
    if not isinstance(schema, dict):
        return
    yield schema
    if "$ref" in schema:
        yield from alternatives(VALIDATOR.resolver.resolve(schema["$ref"])[1])
    for choice in schema.get("anyOf", []):
        yield from alternatives(choice)


def schemas_at(path):
    found = [SCHEMA]
    for step in path:
        inner = [
            schema.get("items") if step == 0
            else schema.get("properties", {}).get(step, schema.get("additionalProperties"))
            for schema in found
        ]
        found = [schema for each in inner for schema in alternatives(each)]
    return found


def walk(value, path=()):
    """Yields every value inside, with its path as list-keys spells it."""
    yield path, value
    if isinstance(value, dict):
        for key, member in value.items():
            yield from walk(member, path + (key,))
    elif isinstance(value, list):
        for item in value:
            yield from walk(item, path + (0,))


def schemas_with(keyword):
    """Leaves out the conditional part, which adds no key."""
    main = {key: value for key, value in SCHEMA.items() if key not in ("if", "then")}
    return [(path, SCHEMA if not path else schema) for path, schema in walk(main)
            if isinstance(schema, dict) and keyword in schema]


class Scenarios(unittest.TestCase):
    def check(self, name, scenario):
        with self.subTest(name):
            VALIDATOR.validate(scenario)

    def test_the_schema_is_one(self):
        VALIDATOR.check_schema(SCHEMA)

    def test_demos_and_built_in_types_are_valid(self):
        folder = ROOT / "server/scenarios"
        demos = list(folder.glob("demos/*.json"))
        self.assertGreaterEqual(len(demos), 5)
        for path in demos + [EVERYTHING]:
            self.check(path.name, parse(path.read_text()))
        built_in = parse((folder / "types.json").read_text())
        built_in["types"].update(built_in.pop("newer_types"))
        self.check("types", {**SMALLEST, **built_in})

    def test_the_docs_scenarios_are_valid(self):
        examples = [(page.name, text)
                    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if page.exists()
                    for language, _, text in code_blocks(page)
                    if language in ("json", "jsonc") and '"map"' in text and '"teams"' in text]
        self.assertGreater(len(examples), 3)
        for name, text in examples:
            self.check(name, parse(text))

    def test_mistakes_are_invalid(self):
        for mistake in [{"tickrate": 30}, {"teams": []}, {"map": {}}, {"units": [{"type": "a"}]},
                        {"types": {"a": {"sped": 1}}}, {"types": {"a": {"radius": 5}}},
                        {"types": {"a": {"weapon": {"rnage": 1}}}}, {"script": [{"do": "dance"}]}]:
            self.assertFalse(VALIDATOR.is_valid({**SMALLEST, **mistake}), mistake)


class Loader(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        output = subprocess.check_output([os.environ["LIST_KEYS"], EVERYTHING])
        lines = output.replace(b'"newer_types"', b'"types"').splitlines()  # of the built-in file
        cls.reports = [json.loads(line) for line in set(lines)]
        cls.asked = [(path, words[0]) for what, path, *words in cls.reports if what == "key"]

    def test_every_key_that_it_asks_for_is_in_the_schema(self):
        for path, key in self.asked:
            tables = [schema["properties"] for schema in schemas_at(path) if "properties" in schema]
            own_parameter = path[-1:] == ["parameters"] or key == "nerve"
            self.assertTrue(own_parameter or any(key in table for table in tables), (path, key))

    def test_it_takes_every_key_in_the_schema(self):
        used = [(path[:-1], path[-1]) for path, _ in walk(parse(EVERYTHING.read_text())) if path]
        known = {(id(schema), key) for path, key in self.asked + used
                 for schema in schemas_at(path)}
        for path, schema in schemas_with("properties"):
            unknown = [key for key in schema["properties"] if (id(schema), key) not in known]
            self.assertEqual(unknown, [], path)

    def test_each_set_of_words_is_the_same_in_both(self):
        chosen = {id(schema): set(words) for what, path, *words in self.reports if what == "words"
                  for schema in schemas_at(path)}
        for path, schema in schemas_with("enum"):
            self.assertEqual(chosen.get(id(schema)), set(schema["enum"]) - {None}, path)


if __name__ == "__main__":
    unittest.main()
