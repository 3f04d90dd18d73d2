"""Plays duel.json through whichever Python kit is on the path. It uses only the released API."""
import math
import sys
import time

import muster

with muster.Client(sys.argv[1]) as client:
    events, refusals = [], []

    def play_until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            news = client.update()
            events.extend(news.events)
            refusals.extend(news.refusals)

    play_until(lambda: len(client.world.units) == 2)
    [soldier], [post] = client.world.mine(), client.world.enemies()
    assert (soldier.type.name, soldier.hp, post.type.name, post.hp) == ("soldier", 100, "post", 30)

    client.move([soldier], (10.5, 2.5))
    play_until(lambda: math.dist(client.world.units[soldier.id].position, (10.5, 2.5)) < 0.6)
    client.move([post], (1, 1))
    play_until(lambda: refusals)
    client.attack([soldier], post)
    play_until(lambda: post.id not in client.world.units)
    assert [event.amount for event in events if event.kind == muster.EventKind.HIT] == [10] * 3
    client.build("tower", (5.5, 9.5))
    play_until(lambda: client.world.cell(5, 9) == muster.Cell.BUILDING)
