"""Every order. Each returns a tag, which comes back in a `Refusal` if the server refuses it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from . import _commands
from ._commands import Direction
from .model import Cell, OrderKind, Point, Stance, Unit, UnitType
from .world import World

# A unit or its id. A director may also give a name from the scenario, which selects all that
# carry it.
Target = Unit | int | str
Units = Target | Iterable[Unit | int]


def unit_id(unit: Unit | int) -> int:
    return unit.id if isinstance(unit, Unit) else unit


class Orders(ABC):
    """With `queue`, an order waits until the units have carried out their others."""

    def __init__(self) -> None:
        self._tag = 0

    @property
    @abstractmethod
    def world(self) -> World:
        ...

    @abstractmethod
    def _send(self, outgoing: list[bytes]) -> None:
        ...

    def move(self, units: Units, to: Point, *, queue: bool = False) -> int:
        return self._order(OrderKind.MOVE, units, point=to, queue=queue)

    def attack_move(self, units: Units, to: Point, *, queue: bool = False) -> int:
        return self._order(OrderKind.ATTACK_MOVE, units, point=to, queue=queue)

    def patrol(self, units: Units, to: Point, *, queue: bool = False) -> int:
        return self._order(OrderKind.PATROL, units, point=to, queue=queue)

    def attack(self, units: Units, target: Target, *, queue: bool = False) -> int:
        return self._order(OrderKind.ATTACK, units, target=target, queue=queue)

    def attack_cell(self, units: Units, cell: Point, *, queue: bool = False) -> int:
        return self._order(OrderKind.ATTACK_CELL, units, point=cell, queue=queue)

    def follow(self, units: Units, target: Target, *, queue: bool = False) -> int:
        return self._order(OrderKind.FOLLOW, units, target=target, queue=queue)

    def hold(self, units: Units, *, queue: bool = False) -> int:
        return self._order(OrderKind.HOLD, units, queue=queue)

    def stop(self, units: Units, *, queue: bool = False) -> int:
        return self._order(OrderKind.STOP, units, queue=queue)

    def stance(self, units: Units, stance: Stance, *, queue: bool = False) -> int:
        return self._order(OrderKind.STANCE, units, value=stance, queue=queue)

    def steer(self, units: Units, direction: Point, *, attack: bool = False) -> int:
        """Holds a hero's direction and button until the next order."""
        return self._order(OrderKind.STEER, units, point=_commands.shortened(direction),
                           value=attack)

    def build(self, unit_type: UnitType | str, at: Point, *, team: str = "", seat: int = 0) -> int:
        """Only a director gives a team and a seat."""
        return self._order(OrderKind.BUILD, unit_type=unit_type, point=at,
                           direction=Direction(team=team, seat=seat))

    def sell(self, units: Units) -> int:
        return self._order(OrderKind.SELL, units)

    def train(self, units: Units, unit_type: UnitType | str, count: int = 1) -> int:
        return self._order(OrderKind.TRAIN, units, unit_type=unit_type, value=count)

    def rally(self, units: Units, to: Point) -> int:
        return self._order(OrderKind.RALLY, units, point=to)

    def cancel(self, units: Units) -> int:
        """Each drops the last in its training queue."""
        return self._order(OrderKind.CANCEL, units)

    # The rest are for directors.

    def spawn(self, unit_type: UnitType | str, team: str, at: Point, *, count: int = 1,
              area: Point = (0, 0), seat: int = 0, name: str = "", route: str = "",
              against: str = "") -> int:
        """`area` is a width and a height from `at`. Names must be known to the scenario."""
        return self._order(OrderKind.SPAWN, unit_type=unit_type, point=at, value=count,
                           direction=Direction(area, seat, team, against, route, name))

    def damage(self, units: Units, amount: int) -> int:
        return self._order(OrderKind.DAMAGE, units, value=amount)

    def heal(self, units: Units, amount: int) -> int:
        return self._order(OrderKind.HEAL, units, value=amount)

    def give_gold(self, team: str, amount: int) -> int:
        return self._order(OrderKind.GOLD, value=amount, direction=Direction(team=team))

    def set_cell(self, at: Point, to: Cell | str, *, area: Point = (0, 0)) -> int:
        """`to` is a kind of cell, or the name of an obstacle."""
        if isinstance(to, str) and to not in self.world.obstacles:
            raise ValueError(f"the match has no obstacle called {to!r}")
        value = Cell.OBSTACLE | self.world.obstacles.index(to) << 3 if isinstance(to, str) else to
        return self._order(OrderKind.SET_CELL, point=at, value=value, direction=Direction(area))

    def end(self, winner: str = "") -> int:
        """Without a winner it is a draw."""
        return self._order(OrderKind.END, direction=Direction(team=winner))

    def _next_tag(self) -> int:
        self._tag = self._tag % 0xFFFFFFFF + 1
        return self._tag

    def _order(self, kind: OrderKind, units: Units = (), *, queue: bool = False,
               point: Point = (0, 0), target: Target = 0, value: int = 0,
               unit_type: UnitType | str = UnitType(0), direction: Direction = Direction()) -> int:
        if isinstance(units, str):
            units, direction = (), replace(direction, name=units)
        elif isinstance(units, (Unit, int)):
            units = [units]
        if isinstance(target, str):
            target, direction = 0, replace(direction, target_name=target)
        if isinstance(unit_type, str):
            unit_type = self.world.type_named(unit_type)
        tag = self._next_tag()
        self._send(_commands.order(tag, kind, map(unit_id, units), queue=queue, point=point,
                                   target=unit_id(target), value=value, unit_type=unit_type.index,
                                   direction=direction))
        return tag
