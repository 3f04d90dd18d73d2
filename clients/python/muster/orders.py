"""Every order. Each returns a tag, which comes back in a `Refusal` if the server refuses it."""

import ctypes
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable

from ._generated import MusterOrder
from ._library import new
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

    @property
    @abstractmethod
    def world(self) -> World:
        ...

    @abstractmethod
    def _send(self, function: str, *arguments: object) -> int:
        ...

    @abstractmethod
    def _is_joined(self) -> bool:
        ...

    def order(self, kind: OrderKind | str, units: Units = (), *, point: Point = (0, 0),
              area: Point = (0, 0), target: Target = 0, unit_type: UnitType | str = UnitType(0),
              **fields: object) -> int:
        """Any order. The other `fields` are those of MusterOrder in muster.h."""
        if not all(abs(part) < 1e38 for part in (*point, *area)):
            raise ValueError(f"{point} and {area} must be finite")
        if isinstance(units, str):
            units, fields["name"] = (), units
        if isinstance(target, str):
            target, fields["target_name"] = 0, target
        if isinstance(unit_type, str):
            unit_type = self.world.type_named(unit_type)
        ids = list(map(unit_id, [units] if isinstance(units, (Unit, int)) else units))
        tag = self._send("order", new(
            MusterOrder, kind=OrderKind.of(kind), units=(ctypes.c_uint32 * len(ids))(*ids),
            unit_count=len(ids), x=point[0], y=point[1], width=area[0], height=area[1],
            target=unit_id(target), type=unit_type.index, **fields))
        if not tag and self._is_joined():
            raise ValueError("the order has too many units or too long a name, or too many wait")
        return tag

    def move(self, units: Units, to: Point, *, queue: bool = False) -> int:
        return self.order(OrderKind.MOVE, units, point=to, queue=queue)

    def attack_move(self, units: Units, to: Point, *, queue: bool = False) -> int:
        return self.order(OrderKind.ATTACK_MOVE, units, point=to, queue=queue)

    def patrol(self, units: Units, to: Point, *, queue: bool = False) -> int:
        return self.order(OrderKind.PATROL, units, point=to, queue=queue)

    def attack(self, units: Units, target: Target, *, queue: bool = False) -> int:
        return self.order(OrderKind.ATTACK, units, target=target, queue=queue)

    def attack_cell(self, units: Units, cell: Point, *, queue: bool = False) -> int:
        return self.order(OrderKind.ATTACK_CELL, units, point=cell, queue=queue)

    def follow(self, units: Units, target: Target, *, queue: bool = False) -> int:
        return self.order(OrderKind.FOLLOW, units, target=target, queue=queue)

    def hold(self, units: Units, *, queue: bool = False) -> int:
        return self.order(OrderKind.HOLD, units, queue=queue)

    def stop(self, units: Units, *, queue: bool = False) -> int:
        return self.order(OrderKind.STOP, units, queue=queue)

    def stance(self, units: Units, stance: Stance | str, *, queue: bool = False) -> int:
        return self.order(OrderKind.STANCE, units, value=Stance.of(stance), queue=queue)

    def steer(self, units: Units, direction: Point, *, attack: bool = False) -> int:
        """Holds a hero's direction and button until the next order."""
        x, y = (part / max(1, math.hypot(*direction)) for part in direction)
        return self.order(OrderKind.STEER, units, point=(x, y), value=attack)

    def build(self, unit_type: UnitType | str, at: Point, *, builders: Units = (), team: str = "",
              seat: int = 0, queue: bool = False) -> int:
        """`builders` are workers, if the type needs them. Only a director gives a team or seat."""
        return self.order(OrderKind.BUILD, builders, unit_type=unit_type, point=at, team=team,
                          seat=seat, queue=queue)

    def gather(self, units: Units, target: Target = 0, *, at: Point = (0, 0),
               queue: bool = False) -> int:
        """From the target, or else from the tree or mine at a point."""
        return self.order(OrderKind.GATHER, units, target=target, point=at, queue=queue)

    def repair(self, units: Units, target: Target, *, queue: bool = False) -> int:
        """Also to work on a site."""
        return self.order(OrderKind.REPAIR, units, target=target, queue=queue)

    def cast(self, units: Units, ability: str, *, at: Point = (0, 0), target: Target = 0,
             queue: bool = False) -> int:
        """At the point or the target, whichever the ability takes."""
        return self.order(OrderKind.CAST, units, point=at, target=target, queue=queue,
                          index=self.world.ability_index(ability))

    def sell(self, units: Units) -> int:
        return self.order(OrderKind.SELL, units)

    def train(self, units: Units, unit_type: UnitType | str, count: int = 1) -> int:
        return self.order(OrderKind.TRAIN, units, unit_type=unit_type, value=count)

    def rally(self, units: Units, to: Point) -> int:
        return self.order(OrderKind.RALLY, units, point=to)

    def cancel(self, units: Units) -> int:
        """Each drops the last in its training queue. A site is taken down."""
        return self.order(OrderKind.CANCEL, units)

    # The rest are for directors.

    def spawn(self, unit_type: UnitType | str, team: str, at: Point, *, count: int = 1,
              area: Point = (0, 0), seat: int = 0, name: str = "", route: str = "",
              against: str = "") -> int:
        """`area` is a width and a height from `at`. Names must be known to the scenario."""
        return self.order(OrderKind.SPAWN, unit_type=unit_type, point=at, value=count,
                          area=area, seat=seat, team=team, against=against, route=route, name=name)

    def damage(self, units: Units, amount: int) -> int:
        return self.order(OrderKind.DAMAGE, units, value=amount)

    def heal(self, units: Units, amount: int) -> int:
        return self.order(OrderKind.HEAL, units, value=amount)

    def give_gold(self, team: str, amount: int) -> int:
        return self.order(OrderKind.GOLD, value=amount, team=team)

    def set_cell(self, at: Point, to: Cell | str, *, area: Point = (0, 0)) -> int:
        """`to` is a kind of cell, or the name of an obstacle."""
        if isinstance(to, str) and to not in self.world.obstacles:
            raise ValueError(f"the match has no obstacle called {to!r}")
        value = Cell.OBSTACLE | self.world.obstacles.index(to) << 3 if isinstance(to, str) else to
        return self.order(OrderKind.SET_CELL, point=at, value=value, area=area)

    def end(self, winner: str = "") -> int:
        """Without a winner it is a draw."""
        return self.order(OrderKind.END, team=winner)
