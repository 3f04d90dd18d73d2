"""A client's copy of the match."""

import ctypes
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, takewhile
from typing import Any

from ._generated import (AbilityFlags, Cell, EffectFlags, Limits, MatchFlags, MusterAbility,
                         MusterDetails, MusterEconomy, MusterEffect, MusterHero, MusterInspection,
                         MusterLack, MusterMatch, MusterMoveClass, MusterPlayer, MusterRemembered,
                         MusterRoute, MusterTeam, MusterTraining, MusterType, MusterUnit, MusterVar,
                         OrderKind, Phase, RefusalCode, Role, Stance, TypeFlags, UnitFlags,
                         VarScope)
from ._library import Handle, text
from .model import (Ability, Details, Economy, Hero, Inspection, Lack, Player, Point, QueuedOrder,
                    Remembered, Result, Route, Status, Team, Training, Unit, UnitType, Var)

_STANCES = tuple(Stance)
_DEAD, _COARSE = int(UnitFlags.DEAD), int(UnitFlags.COARSE)  # a flag's own operators are slow


def _points(pairs: Any, length: int) -> tuple[Point, ...]:
    numbers = pairs[:2 * length]
    return tuple(zip(numbers[::2], numbers[1::2]))


def _by_name(values: Any, named: Sequence[Var | Status | Ability]) -> dict[str, int]:
    return {named[one.index].name: one.amount for one in values if one.index < len(named)}


def _unless_negative(value: int) -> int | None:
    return value if value >= 0 else None


class World:
    """The newest state that has arrived. `Client.update` keeps it up to date."""

    def __init__(self, handle: Handle) -> None:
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
        self.terrains = ["floor"]
        self.vars: list[Var] = []
        self.statuses: list[Status] = []
        self.abilities: list[Ability] = []
        self.waves = 0
        self.time_limit = 0

        self.phase = Phase.WAITING
        self.players_needed = 0
        self.players: dict[tuple[int, int], Player] = {}  # by team index and seat
        self.wave = 0
        self.said = ""  # the latest text that the scenario showed
        self.result: Result | None = None
        self.hero: Hero | None = None
        self.inspection: Inspection | None = None

        # Every MusterUnit of muster.h, in one buffer that numpy can take without a copy.
        self.unit_array = (MusterUnit * 0)()

        self._handle = handle
        self._match = MusterMatch()
        self._terrain = b""

    @cached_property
    def units(self) -> Mapping[int, Unit]:
        """Every known unit by its id, the dead included until they are removed."""
        return {unit.id: self._make_unit(unit) for unit in self.unit_array}

    @cached_property
    def training(self) -> dict[int, Training]:
        """By unit."""
        found = ((unit.id, self._handle.read("training", MusterTraining, unit.id))
                 for unit in self.unit_array if self.types[unit.type].trains)
        return {unit: Training(raw.started, (raw.rally_x, raw.rally_y) if raw.has_rally else None,
                               tuple(map(self.type_at, raw.queue[:raw.count])))
                for unit, raw in found if raw}

    @cached_property
    def remembered(self) -> dict[int, Remembered]:
        """The enemy buildings under fog, by id. They can be attacked."""
        return {raw.id: Remembered(raw.id, self.type_at(raw.type), self.team_at(raw.team), raw.x,
                                   raw.y, raw.hp)
                for raw in self._handle.each("remembered", MusterRemembered)}

    def mine(self) -> list[Unit]:
        """The living units that this player commands."""
        return [unit for unit in self.units.values()
                if unit.team is self.team and unit.owner in (0, self.seat) and not unit.dead]

    def enemies(self) -> list[Unit]:
        """The living units that are hostile to this player."""
        team = self.team
        return [unit for unit in self.units.values()
                if team and not (team.is_friend(unit.team) or team.neutral or unit.team.neutral
                                 or unit.dead)]

    def cell(self, x: float, y: float) -> Cell:
        """What is at a point. Beyond the map there is no ground."""
        return Cell(self._byte(x, y) & 7)

    def obstacle(self, x: float, y: float) -> str | None:
        """The name of the obstacle at a point."""
        index = self._byte(x, y) >> 3
        if self.cell(x, y) != Cell.OBSTACLE or index >= len(self.obstacles):
            return None
        return self.obstacles[index]

    def terrain(self, x: float, y: float) -> str:
        """The name of the terrain at a point, which is "floor" where there is no other."""
        known = self._terrain and 0 <= x < self.width and 0 <= y < self.height
        index = self._terrain[int(y) * self.width + int(x)] if known else 0
        return self.terrains[index if index < len(self.terrains) else 0]

    def details(self, unit: Unit | int) -> Details | None:
        """None if the unit is not known. Under fog, an enemy has no vars or cooldowns."""
        unit_id, shown = unit.id if isinstance(unit, Unit) else unit, MusterUnit()
        if not (raw := self._handle.read("details", MusterDetails, unit_id)):
            return None
        self._handle.call("unit", unit_id, shown, ctypes.sizeof(shown))
        return self._make_details(raw, shown.max_hp)

    def team_details(self, team: Team | None = None, seat: int = 0) -> Details:
        """The vars of the match, a team and a seat, and the team's statuses. By default, ours."""
        index = team.index if team else self._match.team
        raw = self._handle.read("team_details", MusterDetails, index, seat if team else self.seat)
        return self._make_details(raw or MusterDetails(), 0)

    def can_cast(self, unit: Unit | int, ability: str) -> bool:
        """Whether it has the ability, and that is ready, paid for and not disabled."""
        unit_id = unit.id if isinstance(unit, Unit) else unit
        return bool(self._handle.call("can_cast", unit_id, self.ability_index(ability)))

    def can_afford(self, unit_type: UnitType | str) -> bool:
        wanted = self.type_named(unit_type) if isinstance(unit_type, str) else unit_type
        return bool(self._handle.call("can_afford", wanted.index))

    def economy(self, unit_type: UnitType | str) -> Economy:
        wanted = self.type_named(unit_type) if isinstance(unit_type, str) else unit_type
        raw = self._handle.read("economy", MusterEconomy, wanted.index) or MusterEconomy()
        depot = (self.vars[var].name for var in raw.deposits[:raw.deposit_count]
                 if var < len(self.vars))
        return Economy(_by_name(raw.yields[:raw.yield_count], self.vars),
                       _by_name(raw.gathers[:raw.gather_count], self.vars), tuple(depot),
                       tuple(map(self.type_at, raw.builds[:raw.build_count])), raw.build_time,
                       _by_name(raw.provides[:raw.provide_count], self.vars),
                       _by_name(raw.uses[:raw.use_count], self.vars),
                       self.statuses[raw.research].name if raw.size and raw.research >= 0 else None)

    def lack(self, unit_type: UnitType | str) -> Lack | None:
        """The requirement, price or supply that keeps this player from building or training it."""
        wanted = self.type_named(unit_type) if isinstance(unit_type, str) else unit_type
        if not (raw := self._handle.read("lack", MusterLack, wanted.index)):
            return None
        code = RefusalCode(raw.refusal)
        if code in (RefusalCode.NEEDS_STATUS, RefusalCode.RESEARCHED):
            return Lack(code, self.statuses[raw.index].name)
        if code in (RefusalCode.NEEDS_TYPE, RefusalCode.INVALID):
            return Lack(code, self.type_at(raw.index).name)
        return Lack(code, self.vars[raw.index].name)

    def ability_index(self, name: str) -> int:
        for index, ability in enumerate(self.abilities):
            if ability.name == name:
                return index
        raise ValueError(f"the match has no ability called {name!r}")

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

    def _team(self, index: int) -> Team | None:
        return None if index == Limits.NO_TEAM else self.team_at(index)

    def _make_unit(self, raw: MusterUnit) -> Unit:
        unit_type = self.types[raw.type]
        state = unit_type.states[raw.state] if raw.state < len(unit_type.states) else ""
        return Unit(raw.id, unit_type, self.teams[raw.team], raw.owner, raw.x, raw.y, raw.facing,
                    raw.hp, state, _STANCES[raw.stance], bool(raw.flags & _DEAD),
                    bool(raw.flags & _COARSE), raw.as_of)

    def _make_details(self, raw: MusterDetails, max_hp: int) -> Details:
        return Details(_by_name(raw.vars[:raw.var_count], self.vars),
                       _by_name(raw.effects[:raw.effect_count], self.statuses),
                       _by_name(raw.cooldowns[:raw.cooldown_count], self.abilities),
                       max_hp, raw.speed, raw.sight, raw.range, raw.progress,
                       _by_name(raw.loads[:raw.load_count], self.vars),
                       _by_name(raw.yields[:raw.yield_count], self.vars),
                       _by_name(raw.supplies[:raw.supply_count], self.vars))

    def _refresh(self, match: MusterMatch) -> None:
        if match.definitions != self._match.definitions:
            self._read_definitions()
        if match.map_revision != self._match.map_revision:
            self.cells[:] = ctypes.string_at(self._handle.call("cells"), match.width * match.height)
            terrain = self._handle.call("terrain")
            self._terrain = ctypes.string_at(terrain, len(self.cells)) if terrain else b""
        self._match = match
        self._read_teams()
        self._read_match(match)
        self._read_units()
        self._read_reports()

    def _read_definitions(self) -> None:
        handle = self._handle
        self.vars = [Var(text(raw.name), VarScope(raw.scope), raw.min, raw.max, bool(raw.is_supply))
                     for raw in handle.each("var", MusterVar)]
        self.statuses = [Status(text(raw.name), EffectFlags(raw.flags), raw.duration,
                                raw.max_stacks) for raw in handle.each("effect", MusterEffect)]
        self.abilities = [Ability(text(raw.name), AbilityFlags(raw.flags),
                                  _by_name(raw.costs[:raw.cost_count], self.vars), raw.range,
                                  raw.cast_time, raw.cooldown, raw.button)
                          for raw in handle.each("ability", MusterAbility)]
        self.terrains = self._names("terrain_name")
        self.types = [self._make_type(index, raw)
                      for index, raw in enumerate(handle.each("type", MusterType))]
        self.routes = [Route(text(raw.name), bool(raw.is_lane),
                             _points(raw.points, raw.point_count))
                       for raw in handle.each("route", MusterRoute)]
        self.obstacles = self._names("obstacle_name")

    def _names(self, function: str) -> list[str]:
        return list(takewhile(bool, (text(self._handle.call(function, i)) for i in count())))

    def _make_type(self, index: int, raw: MusterType) -> UnitType:
        moves = self._handle.read("move_class", MusterMoveClass, raw.moves) or MusterMoveClass()
        speeds = zip(self.terrains, moves.speeds[:moves.speed_count])
        return UnitType(
            index, text(raw.name), text(raw.user), steerable=bool(raw.flags & TypeFlags.STEERED),
            armed=bool(raw.flags & TypeFlags.ARMED), hp=raw.hp, radius=raw.radius, speed=raw.speed,
            sight=raw.sight, range=raw.range, splash=raw.splash, cost=raw.cost,
            refund=_unless_negative(raw.refund), footprint=raw.footprint,
            train_time=raw.train_time, trains=tuple(raw.trains[:raw.train_count]),
            states=tuple(text(self._handle.call("state_name", index, state))
                         for state in range(raw.state_count)),
            tags=tuple(text(raw.tags).split()), fov=raw.fov, moves=text(moves.name),
            terrain_speeds={name: speed or 1 for name, speed in speeds if speed or moves.is_flying},
            abilities=tuple(self.abilities[one].name for one in raw.abilities[:raw.ability_count]),
            costs=_by_name(raw.costs[:raw.cost_count], self.vars),
            refunds=_by_name(raw.refunds[:raw.refund_count], self.vars))

    def _read_teams(self) -> None:
        """A team stays the same object, so that `unit.team is world.team` holds."""
        self.teams += map(Team, range(len(self.teams), self._match.team_count))
        for team, raw in zip(self.teams, self._handle.each("team", MusterTeam)):
            team.name, team.seats, team.friends = text(raw.name), raw.seats, raw.friends
            team.builds, team.defeated = tuple(raw.builds[:raw.build_count]), bool(raw.defeated)
            team.gold, team.lives = _unless_negative(raw.gold), _unless_negative(raw.lives)
            team.neutral = bool(raw.is_neutral)
        self.players = {(raw.team, raw.seat): Player(self.team_at(raw.team), raw.seat,
                                                     text(raw.name), bool(raw.connected),
                                                     bool(raw.ready))
                        for raw in self._handle.each("player", MusterPlayer)}

    def _read_match(self, match: MusterMatch) -> None:
        self.tick, self.tick_rate = match.tick, match.tick_rate
        self.snapshot_interval = match.snapshot_interval
        self.fog = bool(match.flags & MatchFlags.FOG)
        self.can_inspect = bool(match.flags & MatchFlags.DEBUG)
        self.role, self.team, self.seat = Role(match.role), self._team(match.team), match.seat
        self.width, self.height = match.width, match.height
        self.wave, self.waves, self.time_limit = match.wave, match.wave_count, match.time_limit
        self.phase, self.players_needed = Phase(match.phase), match.players_needed
        self.said = text(match.said)
        winners = tuple(team for team in self.teams if match.winners >> team.index & 1)
        ending = text(match.ending)
        self.result = Result(match.result_tick, ending, winners) if ending else None

    def _read_units(self) -> None:
        size = ctypes.sizeof(MusterUnit)
        self.unit_array = (MusterUnit * self._handle.call("units", None, 0, size))()
        self._handle.call("units", self.unit_array, len(self.unit_array), size)
        for cached in "units", "training", "remembered":
            vars(self).pop(cached, None)

    def _read_reports(self) -> None:
        hero = self._handle.read("hero", MusterHero)
        self.hero = Hero(hero.unit, hero.sequence, (hero.x, hero.y),
                         bool(hero.is_mobile)) if hero else None
        if raw := self._handle.read("inspection", MusterInspection):
            orders = (QueuedOrder(OrderKind(order.kind), order.target, (order.x, order.y))
                      for order in raw.orders[:raw.order_count])
            self.inspection = Inspection(
                raw.tick, raw.unit, raw.target, raw.since, raw.sight, raw.lose_sight, raw.range,
                raw.reach, raw.leash, (raw.post_x, raw.post_y), text(raw.name), text(raw.state),
                text(raw.transition), tuple(orders), _points(raw.route, raw.route_count))
        elif self.inspection:
            self.inspection = replace(self.inspection, unit=0)
