"""Runs `muster` on a small scenario with a script."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
FIELD = {
    "map": {"size": [20, 20]}, "teams": [{"name": "blue"}, {"name": "red"}], "lua": "rules.lua",
    "units": [{"name": "a", "type": "dummy", "team": "blue", "at": [5, 5]},
              {"name": "r", "type": "dummy", "team": "red", "at": [15, 5]}],
    "script": [{"do": "call", "function": "f"}],
}


class ScriptTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def game(self, lua, **keys):
        (self.folder / "rules.lua").write_text(lua, encoding="utf-8")
        (self.folder / "game.json").write_text(json.dumps({**FIELD, **keys}))
        return self.folder / "game.json"

    def muster(self, *arguments, status=0):
        done = subprocess.run([os.environ["MUSTER"], *map(str, arguments)], encoding="utf-8",
                              capture_output=True, timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def events(self, *arguments, kinds=("print", "warning")):
        trace = self.folder / "trace.jsonl"
        self.muster("sim", *arguments, "--trace", trace)
        return [event for line in trace.read_text(encoding="utf-8").splitlines()
                for event in json.loads(line)["events"] if event["event"] in kinds]
