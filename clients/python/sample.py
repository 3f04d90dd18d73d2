"""A bot that draws the match in the terminal, and sends idle soldiers at the nearest enemy.

    python3 sample.py [HOST[:PORT]]
"""

import math
import sys

import muster

COLUMNS, ROWS = 78, 22


def draw(world: muster.World) -> None:
    scale = max(world.width / COLUMNS, world.height / ROWS / 2, 1)
    rows = [[" " if world.cell(x * scale, y * scale * 2) == muster.Cell.FLOOR else "#"
             for x in range(math.ceil(world.width / scale))]
            for y in range(math.ceil(world.height / scale / 2))]
    mine, enemies = world.mine(), world.enemies()
    for letter, units in (("x", enemies), ("o", mine)):
        for unit in units:
            row = rows[min(int(unit.y / scale / 2), len(rows) - 1)]
            row[min(int(unit.x / scale), len(row) - 1)] = letter
    print(*map("".join, rows), sep="\n")
    print(f"tick {world.tick}: {len(mine)} of mine, {len(enemies)} enemies", flush=True)


def think(client: muster.Client) -> None:
    idle = [unit for unit in client.world.mine()
            if unit.state == "idle" and unit.type.armed and unit.type.speed > 0]
    enemies = client.world.enemies()
    if idle and enemies:
        nearest = min(enemies, key=lambda enemy: math.dist(enemy.position, idle[0].position))
        client.attack_move(idle, nearest.position)


def play(address: str) -> None:
    with muster.Client(address, name="sample") as client:
        client.ready()
        next_turn = 0
        while not client.world.result:
            for refusal in client.update().refusals:
                print("refused:", refusal.text)
            if client.world.tick >= next_turn:
                next_turn = client.world.tick + client.world.tick_rate
                draw(client.world)
                think(client)
        print("won by", ", ".join(team.name for team in client.world.result.winners) or "nobody")


if __name__ == "__main__":
    try:
        play(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1")
    except muster.Disconnected as error:
        sys.exit(f"disconnected: {error}")
