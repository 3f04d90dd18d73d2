"""A client's copy of the match."""

import math
from collections.abc import Iterator, Mapping

from ._blocks import Blocks, Copy
from .model import (Cell, Hero, Inspection, Phase, Player, Result, Role, Route, Stance, Team,
                    Training, Unit, UnitType)

_STANCES = tuple(Stance)


class World:
    """The newest state that has arrived. `Client.update` keeps it up to date."""

    def __init__(self, blocks: Blocks) -> None:
        self.tick = 0
        self.tick_rate = 0
        self.snapshot_interval = 0
        self.fog = False
        self.can_inspect = False

        self.role = Role.PLAYER
        self.team: Team | None = None
        self.seat = 0

        self.width = 0
        self.height = 0
        self.cells = bytearray()  # row by row; see cell() and obstacle()

        self.teams: list[Team] = []
        self.types: list[UnitType] = []
        self.routes: list[Route] = []
        self.obstacles: list[str] = []
        self.waves = 0
        self.time_limit = 0

        self.phase = Phase.WAITING
        self.players_needed = 0
        self.players: dict[tuple[int, int], Player] = {}  # by team index and seat
        self.wave = 0
        self.result: Result | None = None
        self.training: dict[int, Training] = {}  # by unit
        self.hero: Hero | None = None
        self.inspection: Inspection | None = None

        self._blocks = blocks
        self._units: dict[int, Unit] = {}
        self._units_of: dict[Copy, list[Unit]] = {}
        self._units_made_with = self.types

    @property
    def units(self) -> Mapping[int, Unit]:
        """Every known unit by its id, the dead included until they are removed."""
        if self._units_made_with is not self.types:
            self._units_made_with, self._units_of = self.types, {}
        copies = self._blocks.newest.values()
        if any(copy not in self._units_of for copy in copies):
            # A unit that is changing blocks is in both, and the later copy must win.
            self._units_of = {copy: self._units_of.get(copy) or list(self._make_units(copy))
                              for copy in sorted(copies, key=lambda copy: copy.number)}
            self._units = {unit.id: unit for units in self._units_of.values() for unit in units}
        return self._units

    def mine(self) -> list[Unit]:
        """The living units that this player commands."""
        return [unit for unit in self.units.values()
                if unit.team is self.team and unit.owner in (0, self.seat) and not unit.dead]

    def enemies(self) -> list[Unit]:
        """The living units that are hostile to this player."""
        team = self.team
        return [unit for unit in self.units.values()
                if team and not team.is_friend(unit.team) and not unit.dead]

    def cell(self, x: float, y: float) -> Cell:
        """What is at a point. Beyond the map there is no ground."""
        return Cell(self._byte(x, y) & 7)

    def obstacle(self, x: float, y: float) -> str | None:
        """The name of the obstacle at a point."""
        index = self._byte(x, y) >> 3
        if self.cell(x, y) != Cell.OBSTACLE or index >= len(self.obstacles):
            return None
        return self.obstacles[index]

    def type_named(self, name: str) -> UnitType:
        for unit_type in self.types:
            if unit_type.name == name:
                return unit_type
        raise ValueError(f"the match has no unit type called {name!r}")

    def type_at(self, index: int) -> UnitType:
        """A type that is not defined yet has an empty name."""
        return self.types[index] if index < len(self.types) else UnitType(index)

    def team_at(self, index: int) -> Team:
        """A team that is not defined yet has an empty name."""
        return self.teams[index] if index < len(self.teams) else Team(index)

    def _byte(self, x: float, y: float) -> int:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return self.cells[int(y) * self.width + int(x)] if inside else Cell.VOID

    def _make_units(self, copy: Copy) -> Iterator[Unit]:
        for x, y, facing, state, hp, flags, type_index, team, owner, unit in zip(*copy.fields):
            unit_type = self.type_at(type_index)
            yield Unit(unit, unit_type, self.team_at(team), owner, x / 8, y / 8,
                       facing * math.tau / 64, hp - (hp >> 31 << 32),
                       unit_type.states[state] if state < len(unit_type.states) else "",
                       _STANCES[flags >> 1 & 3], bool(flags & 1), copy.coarse, copy.tick)
