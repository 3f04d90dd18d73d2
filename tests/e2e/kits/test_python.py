"""The Python kit against the real server."""

import json
import math
import sys
import time
import tomllib
import unittest

from harness import ARENA, HERE, ROOT, TIMEOUT, ServerTest, muster_command, examples

import muster
from muster import Cell, EventKind, OrderKind, Reason, RefusalCode, Role

BATTLE = {
    "tick_rate": 120,
    "wait_for_ready": True,
    "map": {"size": [90, 40]},
    "teams": [{"name": "blue", "seats": 1}, {"name": "red"}],
    "types": {"soldier": {"speed": 20, "hp": 30, "weapon": {"cooldown": 0.2}}},
    "units": [{"type": "soldier", "team": "blue", "count": 150, "area": [20, 10, 14, 20]},
              {"name": "foe", "type": "soldier", "team": "red", "count": 150,
               "area": [60, 10, 14, 20]}],
    "script": [{"time": 0.2, "do": "attack_move", "units": "foe", "to": [20, 20]}],
}


def one(client, type_name):
    return next((unit for unit in client.world.units.values() if unit.type.name == type_name), None)


class ClientTest(ServerTest):
    def join(self, address, **options):
        return self.enterContext(muster.Client(address, join_seconds=TIMEOUT, **options))

    def until(self, client, condition):
        """Updates until the condition holds of all the news so far, and returns what it gave."""
        deadline, news = time.monotonic() + TIMEOUT, muster.News()
        while not (outcome := condition(news)):
            self.assertLess(time.monotonic(), deadline, news)
            fresh = client.update()
            news.events += fresh.events
            news.refusals += fresh.refusals
            news.messages += fresh.messages
            news.rejoined |= fresh.rejoined
        return outcome

    def assert_refused(self, reason, address, **options):
        with self.assertRaises(muster.Disconnected) as caught:
            self.join(address, **options)
        self.assertEqual(caught.exception.reason, reason)

    def assert_obeys(self, client):
        knight = self.until(client, lambda _: one(client, "騎士"))
        goal = knight.x + 3, 5.5
        client.move(knight, goal)
        self.until(client, lambda _: math.dist(one(client, "騎士").position, goal) < 1)


class Joining(ClientTest):
    def test_password(self):
        server = self.serve(ARENA, "--password-file", self.write("password", "pässword\n"))
        self.assert_refused(Reason.PASSWORD, server.address)
        self.assert_refused(Reason.PASSWORD, server.address, password="password")
        self.assert_obeys(self.join(server.address, password="pässword", team="blue"))

    def test_token_and_rejoining_a_restarted_server(self):
        key = self.new_key()
        arguments = ARENA, "--key-file", key, "--state-folder", self.folder / "state"
        server = self.serve(*arguments)
        token = self.new_token(key, "--match", "arena", "--player", "p1", "--team", "blue")
        self.assert_refused(Reason.TOKEN_REQUIRED, server.address)
        self.assert_refused(Reason.TOKEN_INVALID, server.address,
                            token="muster_AAAAAAAA" + token[len("muster_AAAAAAAA"):])
        relay = self.relay(server)
        client = self.join(relay.address, token=token)
        self.assert_refused(Reason.TOKEN_SPENT, server.address, token=token)
        self.assert_obeys(client)

        server.stop()
        relay.port = self.serve(*arguments).port
        self.until(client, lambda news: news.rejoined)
        self.assertEqual(client.world.players[0, 1].name, "p1")
        self.assert_obeys(client)

    def test_failures_say_why(self):
        server = self.serve(ARENA)
        self.assert_refused(Reason.NO_SUCH_TEAM, server.address, team="green")
        self.assert_refused(Reason.NO_SUCH_MATCH, server.address, match="other")
        self.assert_refused(Reason.ROLE_FORBIDDEN, server.address, role=Role.DIRECTOR)
        self.assert_refused(Reason.BAD_ADDRESS, "127.0.0.1:70000")
        client = self.join(server.address)
        server.stop()
        with self.assertRaisesRegex(muster.Disconnected, "^shutdown"):
            self.until(client, lambda _: False)
        self.assertRaises(muster.Disconnected, client.stop, 1)

    def test_closing_frees_the_seat(self):
        server = self.serve(ARENA)
        with self.join(server.address, team="red"):
            self.assert_refused(Reason.MATCH_FULL, server.address, team="red")
        server.await_log("player 1 .*left")
        self.assertEqual(self.join(server.address, team="red").world.seat, 1)

    def test_the_last_order_before_closing_arrives(self):
        server = self.serve(ARENA, "--director")
        player = self.join(server.address)
        self.until(player, lambda _: player.world.tick > 0)
        with self.join(server.address, role="director") as director:
            director.end("red")
        self.until(player, lambda _: player.world.result)
        player.close()
        self.assertEqual(len(player.world.units), 4)

    def test_mistaken_arguments_are_named(self):
        self.assertRaisesRegex(ValueError, "spectator, director", muster.Client, role="boss")
        self.assertRaisesRegex(ValueError, "token", muster.Client, token="muster_abc")
        self.assertRaisesRegex(ValueError, "63 bytes", muster.Client, name="x" * 64)
        client = self.join(self.serve(ARENA).address)
        self.assertRaisesRegex(TypeError, "'vlaue'", client.order, "stance", 1, vlaue=1)
        self.assertRaisesRegex(ValueError, "out of range", client.damage, 1, 1 << 31)
        self.assertRaisesRegex(ValueError, "too long a name", client.stop, "x" * 200)

    def test_waits_until_ready(self):
        scenario = self.write("wait.json", json.dumps(BATTLE))
        client = self.join(self.serve(scenario).address)
        self.assertEqual((client.world.phase, client.world.players_needed),
                         (muster.Phase.WAITING, 1))
        client.ready()
        self.until(client, lambda _: client.world.phase == muster.Phase.RUNNING)

    def test_version_is_the_servers(self):
        project = tomllib.loads((ROOT / "clients/python/pyproject.toml").read_text())["project"]
        self.assertIn(project["version"], self.run_program(*muster_command("--version")).split())

    def test_documented_bot_wins(self):
        bot = examples("python.md", "python")[1]
        server = self.serve(self.arena_won_by_a_kill())
        self.run_program(sys.executable, "-Bc", bot.replace("127.0.0.1:7777", server.address))
        server.await_log("over at tick")

    def test_sample_wins(self):
        output = self.run_program(sys.executable, "-B", ROOT / "clients/python/sample.py",
                                  self.serve(self.arena_won_by_a_kill()).address)
        self.assertIn("3 of mine, 1 enemies", output)
        self.assertTrue(output.endswith("won by blue\n"), output)


class Playing(ClientTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve(ARENA, "--debug", "--director")
        self.client = self.join(self.server.address, name="ana", team="blue")
        self.world = self.client.world
        self.wait(lambda _: len(self.world.units) == 4 and self.world.tick > 0)
        self.knight, self.dummy = one(self.client, "騎士"), one(self.client, "dummy")

    def wait(self, condition):
        return self.until(self.client, condition)

    def event(self, kind):
        return self.wait(lambda news: next((e for e in news.events if e.kind == kind), None))

    def test_definitions_and_map(self):
        world, kind = self.world, self.knight.type
        self.assertEqual((kind.hp, kind.speed, kind.radius, kind.sight, kind.range, kind.armed,
                          json.loads(kind.user)), (80, 30, 0.25, 3, 2, True, {"sprite": 4}))
        self.assertEqual([(team.name, team.seats, team.gold, team.lives) for team in world.teams],
                         [("blue", 2, 500, 7), ("red", 1, None, None)])
        self.assertEqual(world.team.builds, (world.type_named("tower").index,))
        self.assertEqual(world.routes, [muster.Route("beat", False, ((20.5, 16.5), (30.5, 16.5)))])
        self.assertEqual([world.cell(*at) for at in ((0, 0), (34, 0), (1, 17), (4, 12), (-1, 0))],
                         [Cell.FLOOR, Cell.WALL, Cell.VOID, Cell.BUILDING, Cell.VOID])
        self.assertEqual([world.obstacle(*at) for at in ((10, 2), (39, 17), (0, 0))],
                         ["obstacle", "mushroom", None])
        self.assertEqual((len(world.mine()), world.enemies()), (3, [self.dummy]))
        self.assertEqual((self.client.match, world.players[0, 1].name), ("arena", "ana"))

    def test_queued_orders_reach_the_unit(self):
        client, hero = self.client, one(self.client, "hero")
        client.inspect(self.knight)
        client.follow(self.knight, hero)
        client.move([self.knight], (5, 6), queue=True)
        client.attack_move(self.knight.id, (7, 8), queue=True)
        client.attack_cell(self.knight, (10.5, 2.5), queue=True)
        client.attack(self.knight, self.dummy, queue=True)
        client.patrol(self.knight, (9, 9), queue=True)
        client.hold(self.knight, queue=True)
        self.wait(lambda _: self.world.inspection and len(self.world.inspection.orders) == 7)
        seen = self.world.inspection
        self.assertEqual([order.kind.name for order in seen.orders],
                         "FOLLOW MOVE ATTACK_MOVE ATTACK_CELL ATTACK PATROL HOLD".split())
        self.assertEqual((seen.name, seen.sight, seen.orders[1], seen.orders[4].target),
                         ("champion", 3, (OrderKind.MOVE, 0, (5, 6)), self.dummy.id))
        client.stop(self.knight)
        client.stance(self.knight, muster.Stance.HOLD_FIRE)
        self.wait(lambda _: not self.world.inspection.orders
                  and one(client, "騎士").stance == muster.Stance.HOLD_FIRE)

    def test_fighting(self):
        self.client.attack_cell(self.knight, (10.5, 2.5))
        self.wait(lambda _: self.world.cell(10, 2) == Cell.FLOOR)
        self.client.attack(self.knight, self.dummy)
        death = self.event(EventKind.DEATH)
        self.assertEqual((death.unit, death.other), (self.dummy.id, self.knight.id))
        self.wait(lambda _: not self.world.enemies())

    def test_building_and_training(self):
        client, world, barracks = self.client, self.world, one(self.client, "barracks")
        client.build("tower", (20.5, 8.5))
        tower = self.wait(lambda _: world.team.gold == 460 and one(client, "tower"))
        client.sell(tower)
        self.wait(lambda _: world.team.gold == 480 and world.cell(20, 8) == Cell.FLOOR)
        client.train(barracks, "soldier", 3)
        client.cancel(barracks)
        client.rally(barracks, (8, 9))
        self.wait(lambda _: barracks.id in world.training and world.training[barracks.id].rally)
        training = world.training[barracks.id]
        self.assertEqual((training.rally, training.queue),
                         ((8, 9), (world.type_named("soldier"),) * 2))

    def test_hero(self):
        hero = one(self.client, "hero")
        last = [self.client.send_input(hero, (1, 0)) for _ in range(6)][-1]
        self.wait(lambda _: self.world.hero and self.world.hero.sequence == last)
        self.assertAlmostEqual(self.world.hero.position[0], 12.5 + 6 * hero.type.speed / 120, 3)
        self.client.steer(hero, (0, -5))
        self.wait(lambda _: one(self.client, "hero").y < 11.5)
        self.assertAlmostEqual(one(self.client, "hero").facing, 1.5 * math.pi, delta=0.1)

    def test_refusals_carry_the_tag(self):
        client = self.client
        expected = {client.stop(self.dummy): RefusalCode.NO_UNITS,
                    client.build("tower", (34.5, 0.5)): RefusalCode.BLOCKED,
                    client.end("blue"): RefusalCode.FORBIDDEN,
                    client.send_message(1): RefusalCode.NO_LISTENER}
        refusals = self.wait(lambda news: len(news.refusals) == 4 and news.refusals)
        self.assertEqual({refusal.tag: refusal.code for refusal in refusals}, expected)
        self.assertRaisesRegex(ValueError, "towr", client.build, "towr", (1, 1))
        self.assertRaises(ValueError, client.move, self.knight, (math.nan, 1))
        client.move(range(1, 4000), (2.5, 8.5))
        self.wait(lambda _: one(client, "騎士").y > 7)

    def test_director(self):
        world, director = self.world, self.join(self.server.address, role=Role.DIRECTOR)
        self.client.send_message(-3, b"help")
        message, = self.until(director, lambda news: news.messages)
        self.assertEqual((message.team.name, message.seat, message.topic, message.data),
                         ("blue", 1, -3, b"help"))
        director.send_message(4, b"coming", team=message.team, seat=message.seat)
        self.assertEqual(self.wait(lambda news: news.messages)[0].data, b"coming")

        director.spawn("dummy", "blue", (20, 4), area=(4, 4), count=5, seat=2, name="recruit")
        director.damage("recruit", 30)
        director.heal("recruit", 5)
        director.give_gold("blue", -100)
        director.build("tower", (14.5, 6.5), team="blue")
        director.set_cell((30, 10), "mushroom", area=(2, 2))
        director.set_cell((34, 0), Cell.FLOOR)
        self.wait(lambda _: [(unit.hp, unit.owner) for unit in world.units.values() if unit.owner]
                  == [(45, 2)] * 5 and world.cell(34, 0) == Cell.FLOOR)
        self.assertEqual((world.team.gold, world.obstacle(31, 11)), (360, "mushroom"))
        director.attack("champion", "straw")
        self.assertEqual(self.event(EventKind.DEATH).unit, self.dummy.id)
        director.end("red")
        self.assertEqual(self.wait(lambda _: world.result).winners, (world.teams[1],))


class Offline(ServerTest):
    def test_casting_from_memory_and_from_a_save(self):
        files = {name: (HERE / name).read_bytes() for name in ("spells.json", "spells.map")}
        client = self.enterContext(muster.LocalClient("spells.json", files=files))
        world, mage, dummy = client.world, one(client, "mage"), one(client, "dummy")
        self.assertEqual((world.tick, world.cell(7, 0)), (0, Cell.WALL))
        self.assertEqual((mage.type.abilities, world.abilities[0].costs),
                         (("frost",), {"mana": 20}))
        self.assertIn("wise", mage.type.tags)
        self.assertTrue(world.can_cast(mage, "frost") and not world.can_afford("tower"))
        self.assertRaisesRegex(ValueError, "frots", client.cast, mage, "frots")
        client.cast(mage, "frost", target=dummy)
        said = [event.text for event in client.step(30).events if event.kind == EventKind.SAY]
        self.assertEqual((world.tick, said, world.said), (30, ["Brr, зима"], "Brr, зима"))

        resumed = self.enterContext(muster.LocalClient(client.save()))
        resumed.step(2)
        chilled, caster = resumed.world.details(dummy), resumed.world.details(mage)
        self.assertEqual((chilled.speed, chilled.statuses, caster.vars, caster.max_hp),
                         (1, {"chill": 2}, {"mana": 30}, mage.hp))
        self.assertEqual(resumed.world.team_details().vars, {"score": 7, "wood": 3, "gold": 10})
        self.assertGreaterEqual(caster.cooldowns["frost"], 300)
        resumed.cast(mage, "frost", target=dummy)
        self.assertEqual([refusal.code for refusal in resumed.update().refusals],
                         [RefusalCode.NOT_READY])

    def test_gathering_and_building(self):
        client = self.enterContext(muster.LocalClient(HERE / "village.json"))
        world, peon = client.world, one(client, "peon")
        self.assertEqual((world.economy("peon").gathers, world.economy("hut").depot,
                          world.economy("farm").research, world.enemies()),
                         ({"wood": 7}, ("wood",), None, []))
        self.assertEqual(world.lack("farm"), (RefusalCode.CANNOT_PAY, "wood"))
        client.gather(peon, at=(8.5, 0.5))
        client.step(70)
        self.assertEqual(world.details(peon).loads, {"wood": 7})
        client.step(80)
        self.assertIsNone(world.lack("farm"))
        client.build("farm", (4.5, 2.5), builders=peon)
        client.step(30)
        client.repair(peon, one(client, "farm"))
        self.assertLess(world.details(one(client, "farm")).progress, 0.5)
        client.step(150)
        self.assertEqual(world.team_details().supplies, {"food": 4})

    def test_terrain_and_a_remembered_building(self):
        client = self.enterContext(muster.LocalClient(HERE / "shore.json"))
        client.step(60)
        world, ship = client.world, one(client, "ship").type
        self.assertEqual([world.terrain(x, 1) for x in (0, 4, 9, 99)],
                         ["floor", "swamp", "water", "floor"])
        self.assertEqual((ship.moves, ship.terrain_speeds), ("sea", {"water": 2}))
        self.assertEqual([(seen.type.name, seen.team.name, seen.x)
                          for seen in world.remembered.values()], [("barracks", "red", 1.5)])

    def test_stepping_gives_the_simulators_hash(self):
        scenario = BATTLE | {"teams": [{"name": "blue"}, {"name": "red"}], "min_players": 0}
        path = self.write("бой.json", json.dumps(scenario))
        summary = self.run_program(*muster_command("sim", path, "--seconds", 2, "--json"))
        for source, steps in (scenario, [240]), (path, [1] * 200 + [40]):
            with muster.LocalClient(source, role="spectator") as client:
                deaths = sum(event.kind == EventKind.DEATH
                             for ticks in steps for event in client.step(ticks).events)
                self.assertEqual(client.state_hash(), json.loads(summary)["hash"])
                self.assertGreater(deaths, 0)

    def test_a_mistake_in_the_scenario_is_named(self):
        with self.assertRaisesRegex(muster.Disconnected, "scenario.json:.*tick_rat") as caught:
            muster.LocalClient(BATTLE | {"tick_rat": 1})
        self.assertEqual(caught.exception.reason, Reason.BAD_SCENARIO)

    def test_a_local_address_runs_in_real_time(self):
        with muster.Client(f"local:{ARENA}") as client:
            client.move(one(client, "騎士"), (2.5, 6.5))
            while one(client, "騎士").y < 6:
                self.assertLess(client.update() and client.world.tick, 1200)

    def test_documented_training_loop(self):
        loop = examples("python.md", "python")[0]
        self.assertEqual(self.run_program(sys.executable, "-Bc", loop).split()[0], "blue")

    def test_a_missing_or_mismatched_library_is_explained(self):
        for library, message in ((self.folder / "none.so", "Cannot load Muster's library"),
                                 (self.library_of_another_version(), "it has no muster_connect")):
            with self.assertRaisesRegex(AssertionError, f"LibraryError: .*{message}.* Install the"):
                self.run_program(sys.executable, "-Bc", "import muster; muster.LocalClient('a')",
                                 MUSTER_LIBRARY=str(library))


class Decoding(ClientTest):
    def watch_battle(self, loss=0.0, view=(), **scenario):
        """Checks every unit that was ever shown against the server's trace, and returns them."""
        trace = self.folder / "trace"
        server = self.serve(self.write("battle.json", json.dumps(BATTLE | scenario)),
                            "--trace", trace)
        client = self.join(self.relay(server, loss).address)
        client.set_view(*view)
        self.until(client, lambda _: len(client.world.units) == (150 if client.world.fog else 300))
        client.ready()
        shown = set()

        def many_have_died(news):
            shown.update(client.world.units.values())
            return sum(event.kind == EventKind.DEATH for event in news.events) >= 40

        self.until(client, many_have_died)
        server.stop()
        wanted = {unit.as_of for unit in shown}
        truth = {(line["tick"], unit["id"]): unit
                 for line in map(json.loads, trace.read_text().splitlines())
                 if line["tick"] in wanted for unit in line["units"]}
        for unit in shown:
            true = truth[unit.as_of, unit.id]
            self.assertEqual((unit.type.name, unit.team.name, unit.hp, unit.state),
                             (true["type"], true["team"], true["hp"], true["state"]))
            error = max(abs(unit.x - true["x"]), abs(unit.y - true["y"]))
            self.assertLessEqual(error, (0.5 if unit.coarse else 0) + 1 / 16 + 0.001, (unit, true))
        return shown

    def test_map_equals_the_servers(self):
        rows = self.run_program(*muster_command("check", "battle", "--grid")).split()
        world = self.join(self.serve("battle").address).world
        self.assertEqual(["".join(".#_o."[world.cell(x, y)] for x in range(world.width))
                          for y in range(world.height)], rows)

    def test_live_reload_replaces_the_types(self):
        scenario = self.write("live.json", ARENA.read_text())
        client = self.join(self.serve(scenario, "--watch").address)
        self.assertEqual(self.until(client, lambda _: one(client, "騎士")).type.sight, 3)
        scenario.write_text(ARENA.read_text().replace('"sight": 3', '"sight": 4'))
        self.until(client, lambda _: one(client, "騎士").type.sight == 4)

    def test_units_equal_the_trace_on_a_bad_link(self):
        self.assertGreater(len(self.watch_battle(loss=0.1)), 1000)

    def test_units_beyond_the_view_are_coarse(self):
        self.assertTrue(any(unit.coarse for unit in self.watch_battle(view=(0, 0, 40, 14))))

    def test_fog_hides_the_far_army(self):
        enemies = [unit.x for unit in self.watch_battle(fog=True) if unit.team.name == "red"]
        self.assertLess(max(enemies), 60)


if __name__ == "__main__":
    unittest.main()
