"""Each recipe does what its text says."""
import math
import unittest

from documents import ROOT, code_blocks
from reader import Reader, events, units

PAGE = "docs/cookbook.md"


def winners(ticks):
    return [result["winners"] for result in events(ticks, "result")]


class Cookbook(Reader):
    def setUp(self):
        super().setUp()
        list(self.follow(PAGE))

    def test_every_recipe_has_a_test(self):
        for _, file, _ in code_blocks(ROOT / PAGE):
            self.assertTrue(hasattr(self, "test_" + file.removesuffix(".json")), file)

    def test_slow(self):
        ticks = self.simulate("slow.json", 20)
        x = [units(tick, type="creep")[0]["x"] for tick in ticks[::30]]
        speeds = [round(after - before, 2) for before, after in zip(x, x[1:])]
        self.assertEqual((speeds[1], speeds[8], speeds[-1]), (2, 1, 2))

    def test_aura(self):
        ticks = self.simulate("aura.json", 6)
        for name, damage in ("near", 15), ("far", 10):
            attacker = units(ticks[0], name=name)[0]["id"]
            self.assertEqual({hit["amount"] for hit in events(ticks[30:], "hit")
                              if hit["by"] == attacker}, {damage})

    def test_pickup(self):
        ticks = self.simulate("pickup.json", 6)
        self.assertEqual([unit["hp"] for unit in ticks[-1]["units"]], [70])

    def test_respawn(self):
        self.write("+respawn.json", """
            "script": [{"time": 0.3, "do": "teleport", "units": {"type": "hero"},
                        "to": [15, 4]}],""")
        self.output_of("muster-bot local:respawn.json --idle --seconds 4 --trace trace")
        ticks = self.trace()
        heroes = {unit["id"] for tick in ticks for unit in tick["units"]}
        self.assertEqual(len(heroes), 2)
        self.assertEqual([(unit["x"], unit["hp"]) for unit in ticks[-1]["units"]], [(3, 100)])

    def test_upgrade(self):
        ticks = self.simulate("upgrade.json", 6)
        self.assertEqual([ticks[at]["units"][0]["type"] for at in (0, -1)], ["tower", "keep"])
        self.assertEqual(events(ticks, "gold")[-1]["amount"], 30)

    def test_dash(self):
        ticks = self.simulate("dash.json", 2)
        self.assertEqual([ticks[at]["units"][0]["x"] for at in (25, 35, 60)], [2, 6, 6])

    def test_flag(self):
        ticks = self.simulate("flag.json", 15)
        self.assertEqual((winners(ticks), events(ticks, "teleport")), ([["blue"]], []))
        held = [[unit["x"] for unit in tick["units"]] for tick in ticks[170:280]]
        self.assertLess(max(abs(hero - flag) for hero, flag in held), 0.2)
        self.assertAlmostEqual(held[0][0] - held[30][0], 2.5, delta=0.1)

        self.write("+flag.json", """
            "on": [{"event": "enter", "area": [9, 0, 1, 8], "units": {"tags": ["laden"]},
                    "steps": [{"do": "damage", "amount": 999}]}],""")
        flag = units(self.simulate("flag.json", 15)[-1], type="flag")[0]
        self.assertEqual((round(flag["x"]), flag.get("statuses")), (10, None))

    def test_boss(self):
        ticks = self.simulate("boss.json", 40)
        ogres = [(ogre, tick) for tick in ticks for ogre in units(tick, type="ogre")]
        called = next(ogre["hp"] for ogre, tick in ogres if units(tick, type="imp"))
        enraged = next(ogre["hp"] for ogre, _ in ogres if "statuses" in ogre)
        self.assertTrue(530 < called < 594 and 230 < enraged < 297, (called, enraged))
        self.assertEqual(len(events(ticks, "spawn")), 13 + 4)
        self.assertEqual(len(events(ticks, "say")), 1)

    def test_horde(self):
        ticks = self.simulate("horde.json", 30)
        self.assertEqual(winners(ticks), [["red"]])
        self.assertEqual(max(len(units(tick, type="zombie")) for tick in ticks), 50)

    def test_lane(self):
        ticks = self.simulate("lane.json", 90)
        deaths = {death["unit"] for death in events(ticks[:240], "death")}
        places = [(unit["x"], unit["y"]) for unit in units(ticks[120], type="minion")]
        self.assertTrue(deaths and all(math.dist(place, (20, 3)) < 8 for place in places), places)
        self.assertEqual(winners(ticks), [["blue"]])

    def test_capture(self):
        ticks = self.simulate("capture.json", 20)
        self.assertEqual([units(ticks[at], name="flag")[0]["team"] for at in (60, 180)],
                         ["red", "blue"])
        self.assertEqual(winners(ticks), [["blue"]])


if __name__ == "__main__":
    unittest.main()
