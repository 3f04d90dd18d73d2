"""Each step of the tutorial loads, and does what its text says."""
import unittest

from reader import Reader, events, units


class Tutorial(Reader):
    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))

    def check_the_wolves_lurk_and_then_bite(self):
        ticks = self.simulate("game.json", 15)
        first = events(ticks, "spawn")[8]["unit"]
        states = [unit["state"] for tick in ticks for unit in units(tick, id=first)]
        self.assertEqual([state for state in dict.fromkeys(states) if state != "stagger"][:3],
                         ["stalk", "lurk", "bite"])

    def check_the_whistle_and_the_respawn(self):
        self.write("trial.json", (self.folder / "game.json").read_text())
        self.write("+trial.json", """
            "script": [
              {"time": 0, "do": "spawn", "type": "wolf", "team": "red", "at": [10, 6]},
              {"time": 0, "do": "cast", "ability": "whistle", "units": {"owner": 1}},
              {"time": 1, "do": "damage", "amount": 999, "units": {"owner": 1}}],""")
        ticks = self.simulate("trial.json", 6.5)
        self.assertEqual(units(ticks[10], type="wolf")[0]["statuses"], {"scared": 1})
        self.assertIn("five seconds", events(ticks, "say")[0]["text"])
        self.assertEqual([len(units(ticks[at], type="shepherd")) for at in (170, 190)], [1, 2])

    def check_live_edits(self):
        self.edit("wolves.json", '"speed": 5', '"speed": 4')
        self.wait_for("reloaded")
        self.edit("game.json", '".....', '"#....')
        self.wait_for("restarted")
        for name in "ana", "ben":
            self.wait_for(f'"{name}" rejoined')

    def test_from_start_to_end(self):
        checks = {'"brains"': self.check_the_wolves_lurk_and_then_bite,
                  '"whistle"': self.check_the_whistle_and_the_respawn,
                  "muster serve": self.check_live_edits}
        for block in self.follow("docs/tutorial.md"):
            for words in [words for words in checks if words in block]:
                checks.pop(words)()
        self.assertEqual(checks, {})


if __name__ == "__main__":
    unittest.main()
