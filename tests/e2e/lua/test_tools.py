"""Lua in the command line's tools, in the manual, and in an editor."""
import json
import os
import re
import shlex
import subprocess
import unittest

import lua_annotations
from harness import FIELD, ROOT, ScriptTest

ANNOTATIONS = (ROOT / "docs/muster.d.lua").read_text(encoding="utf-8")
EVERY_SECOND = [{"event": "every", "interval": 1, "steps": [{"do": "call", "function": "f"}]}]


class Tools(ScriptTest):
    def test_check_gives_the_file_and_the_line(self):
        game = self.game("function f()\n  x = = 1\nend")
        self.assertIn(f"{self.folder}/rules.lua:2: unexpected symbol",
                      self.muster("check", game, status=2).stderr)

    def test_check_warns_of_a_call_that_fails_as_the_match_starts(self):
        game = self.game("function f() error('no') end",
                         on=[{"event": "spawn", "steps": FIELD["script"]}])
        self.assertIn("rules.lua:1: no (the call of f was dropped)",
                      self.muster("check", game, "--strict", status=2).stderr)

    def test_what_is_printed_stays_text(self):
        game = self.game(r"""function f() print('a\n"b"\27[0m', '\xff') end""")
        self.assertEqual(self.events(game, "--seconds", 1), [
            {"tick": 1, "event": "print", "unit": None, "text": 'a\n"b"\x1b[0m \ufffd'}])
        log = self.muster("sim", game, "--seconds", 1).stderr
        self.assertRegex(log, r'(?m)^print: at tick 1: a\\.*"b".*\[0m')
        self.assertNotIn("\x1b", log)

    def test_a_refusal_says_where_its_step_was_given_and_lines_do_not_change_the_hash(self):
        tower = "muster.build{type = 'tower', team = 'red', at = {9, 9}"
        (self.folder / "more.lua").write_text(f"\n\nreturn function() return {tower}}} end")
        script = f"function f()\n{tower}}} require 'more'() {tower}, delay = 0.5}} end"
        teams = [{"name": "blue"}, {"name": "red", "gold": 0}]
        events = self.events(self.game(script, teams=teams), "--seconds", 1, kinds=["refused"])
        self.assertEqual([(event["do"], event.get("file"), event.get("line")) for event in events],
                         [("build", "rules.lua", 2), ("build", "more.lua", 3),
                          ("build", None, None)])
        hashes = {json.loads(self.muster("sim", self.game(text, teams=teams), "--seconds", 0.04,
                                         "--json").stdout)["hash"]
                  for text in [script, "-- A comment\n" + script]}
        self.assertEqual(len(hashes), 1)

    def test_a_unit_has_the_cooldowns_of_its_abilities(self):
        game = self.game(
            "function f() muster.cast{units = 'a', ability = 'zap'} muster.after(0.5, 'g') end\n"
            "function g() local left = muster.unit('a').cooldowns\n"
            "  print(('%.1f'):format(left.zap), left.rest, left.other) end",
            abilities={name: {"cooldown": 2, "steps": []} for name in ["other", "zap", "rest"]},
            types={"dummy": {"abilities": ["zap", "rest"]}})
        self.assertEqual(self.events(game, "--seconds", 1)[0]["text"], "1.5 0.0 nil")

    def test_a_save_and_a_replay_carry_the_source_and_the_state(self):
        (self.folder / "step.lua").write_text("return 5")
        game = self.game("state.n = 0\n"
                         "function f() state.n = state.n + require 'step' print(state.n) end",
                         script=[], on=EVERY_SECOND)
        save, replay = self.folder / "a.save", self.folder / "a.replay"
        self.muster("sim", game, "--seconds", 2, "--save", save, "--record", replay)
        for file in self.folder.glob("*.lua"):
            file.unlink()
        self.assertEqual([event["text"] for event in self.events(save, "--seconds", 1)], ["15"])
        self.assertIn("verified", self.muster("replay", replay, "--verify").stdout)

    def test_a_sweep_runs_it_with_each_seed(self):
        game = self.game("function f() muster.finish{winner = muster.teams()[math.random(2)]} end")
        arguments = "sweep", game, "--vary", "types.dummy.hp=5", "--seeds", 40, "--threads"
        table = self.muster(*arguments, 1).stdout
        self.assertEqual(table, self.muster(*arguments, 3).stdout)
        self.assertTrue(20 < int(re.search(r"baseline +(\d+)", table)[1]) < 80, table)

    def test_the_manual_s_examples_print_what_it_shows(self):
        page = (ROOT / "docs/lua.md").read_text(encoding="utf-8")
        blocks = re.findall(r"(?ms)^```(?:json|lua|console) *(.*?)\n(.*?)^```$", page)
        self.assertGreater(len(blocks), 4)
        for file, text in blocks:
            if file:
                (self.folder / file).write_text(text, encoding="utf-8")
                continue
            command, shown = text.split("\n", 1)
            _, _, verb, scenario, *options, _ = command.split()
            log = self.muster(verb, self.folder / scenario, *options).stderr
            self.assertEqual(re.sub(r"tick \d+", "", log), re.sub(r"tick \d+", "", shown))

    def test_the_manual_s_build_order_attacks_and_beats_a_side_that_does_nothing(self):
        page = (ROOT / "docs/lua.md").read_text(encoding="utf-8")
        command = re.search(r"(?ms)^muster (sim skirmish.*?)^```", page)[1].replace("\\\n", "")
        arguments = [word.replace("=docs/", f"={ROOT}/docs/") for word in shlex.split(command)]
        for more in [], ["--set", "teams.blue.commander=false"]:
            done = self.muster(*arguments, *more, "--threads", 1)
            self.assertRegex(done.stderr, r"\A(print: at tick \d+: \d+ attack at \d+ s\n)+\Z")
        self.assertIn("won by red", done.stdout)
        # The order's 47 units and 8 buildings, and the hall.
        self.assertIn("red: 56 alive", self.muster(*arguments, *more, "--set", "endings=[]").stdout)


class Annotations(ScriptTest):
    def test_they_are_up_to_date(self):
        self.assertTrue(ANNOTATIONS.endswith(lua_annotations.annotations()), "run ./dev generate")

    def test_they_have_every_function_and_field(self):
        game = self.game("""function f()
          local unit, team, hero = muster.unit('a'), muster.team('red'), muster.type('hero')
          for _, table in ipairs{muster, unit, team, hero} do
            local keys = ''
            for key in pairs(table) do keys = keys .. ' ' .. key end
            print(keys)
          end
        end""")
        functions, *tables = [set(event["text"].split())
                              for event in self.events(game, "--seconds", 1)]
        self.assertEqual(functions, {"end", *re.findall(r"function muster\.(\w+)", ANNOTATIONS)})
        for name, keys in zip(["Unit", "Team", "Type"], tables):
            fields = re.search(rf"@class muster\.{name}\n(.*?)\n\n", ANNOTATIONS, re.DOTALL)[1]
            self.assertLessEqual(set(re.findall(r"@field (\w+) ", fields)), keys)
            self.assertLessEqual(keys, set(re.findall(r"@field (\w+)", fields)))

    def test_each_verb_has_the_keys_that_the_loader_asks_for(self):
        for verb, keys in lua_annotations.keys_by_verb().items():
            own = {"cast": {"ability": "a"}, "add": {"var": "gold"}, "set": {"var": "gold"}}
            game = self.game("", abilities={"a": {"steps": []}}, script=[], on=[
                {"event": "spawn", "steps": [{"do": verb, **own.get(verb, {})}]}])
            lines = subprocess.run([os.environ["LIST_KEYS"], game], capture_output=True).stdout
            asked = {report[2] for report in map(json.loads, lines.splitlines())
                     if report[:2] == ["key", ["on", 0, "steps", 0]]}
            self.assertEqual(asked - {"do", "if", "delay"}, set(keys), verb)


if __name__ == "__main__":
    unittest.main()
