"""The messages that a client sends to play."""

import math
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from . import _encoding as put
from ._encoding import Point, message, varint
from ._receiver import CUSTOM
from .model import OrderKind

_VIEW, _READY, _SELECT, _ORDER, _INPUT, _INSPECT = range(49, 55)
_SELECT_LIMIT = put.PACKET_LIMIT - 3  # less the message's type and length
_NAME_LIMIT = 127
_CUSTOM_LIMIT = 1024
_VIEW_LIMIT = 4096
INPUTS_REPEATED = 8


@dataclass(frozen=True)
class Direction:
    """The fields that only a director's order has."""

    area: Point = (0, 0)
    seat: int = 0
    team: str = ""
    against: str = ""
    route: str = ""
    name: str = ""
    target_name: str = ""

    def encode(self) -> bytes:
        names = self.team, self.against, self.route, self.name, self.target_name
        return b"".join((put.point(self.area), bytes([self.seat]),
                         *(put.string(name, _NAME_LIMIT) for name in names)))


def order(tag: int, kind: OrderKind, ids: Iterable[int], *, queue: bool = False,
          point: Point = (0, 0), target: int = 0, value: int = 0, unit_type: int = 0,
          direction: Direction = Direction()) -> list[bytes]:
    """The selects, and then the order."""
    ascending = sorted(set(ids) - {0})
    gaps = (varint(unit - before) for before, unit in zip([0, *ascending], ascending))
    extra = direction.encode() if direction != Direction() else b""
    return [*(message(_SELECT, run) for run in put.pack(gaps, _SELECT_LIMIT)),
            message(_ORDER, varint(tag), varint(kind), bytes([queue | bool(extra) << 1]),
                    put.point(point), varint(target), put.signed(value), varint(unit_type), extra)]


def view(x: float, y: float, width: float, height: float) -> bytes:
    left, top, right, bottom = (min(max(edge, 0), _VIEW_LIMIT) for edge in (
        math.floor(x), math.floor(y), math.ceil(x + width), math.ceil(y + height)))
    # A view that is off the map must not shrink to a width of 0, which means all of it.
    sizes = (max(right - left, 1), max(bottom - top, 1)) if width > 0 else (0, 0)
    return message(_VIEW, *map(varint, (left, top, *sizes)))


def ready(is_ready: bool) -> bytes:
    return message(_READY, varint(is_ready))


def inspect(unit: int) -> bytes:
    return message(_INSPECT, varint(unit))


def shortened(direction: Point) -> Point:
    length = max(1, math.hypot(*direction))
    return direction[0] / length, direction[1] / length


def one_input(direction: Point, attack: bool) -> bytes:
    x, y = shortened(direction)
    return struct.pack("<bbB", round(127 * x), round(127 * y), attack)


def inputs(unit: int, newest: int, recent: Sequence[bytes]) -> bytes:
    return message(_INPUT, varint(unit), varint(newest), varint(len(recent)), *recent)


def custom(tag: int, team: int, seat: int, topic: int, data: bytes) -> bytes:
    if len(data) > _CUSTOM_LIMIT:
        raise ValueError(f"a message holds at most {_CUSTOM_LIMIT} bytes, not {len(data)}")
    return message(CUSTOM, varint(tag), bytes([team, seat]), put.signed(topic), put.blob(data))
