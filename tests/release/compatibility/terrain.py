"""Watches terrain.json through the released Python kit."""
import sys
import time

import muster

FLOOR, VOID = muster.Cell.FLOOR, muster.Cell.VOID
EXPECTED = [[VOID] + [FLOOR] * 6 + [VOID], [FLOOR] * 6 + [VOID] * 2]

with muster.Client(sys.argv[1]) as client:
    deadline = time.monotonic() + 30
    while not client.world.units or EXPECTED != [
            [client.world.cell(x, y) for x in range(8)] for y in range(2)]:
        assert time.monotonic() < deadline, "timed out"
        client.update()
