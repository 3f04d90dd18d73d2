"""The match's rules, teams, unit types, routes and obstacles."""

from ._encoding import Reader, messages
from .model import Route, Team, UnitType
from .world import World

_RULES, _TEAM, _UNIT_TYPE, _ROUTE, _OBSTACLE = range(1, 6)


def ensure_teams(world: World, count: int) -> None:
    """The standing comes before the definitions, so either may be the first to name a team."""
    world.teams += [Team(index) for index in range(len(world.teams), count)]


def apply_definitions(world: World, data: bytes) -> None:
    world.types, world.routes, world.obstacles = [], [], []
    teams = 0
    for kind, body in messages(data):
        reader = Reader(body)
        if kind == _RULES:
            world.waves, world.time_limit = reader.varint(), reader.varint()
        elif kind == _TEAM:
            teams += 1
            ensure_teams(world, teams)
            _read_team(reader, world.teams[teams - 1])
        elif kind == _UNIT_TYPE:
            world.types.append(_read_type(reader, len(world.types), world.tick_rate))
        elif kind == _ROUTE:
            world.routes.append(
                Route(reader.string(), bool(reader.u8() & 1), reader.list_of(reader.point)))
        elif kind == _OBSTACLE:
            world.obstacles.append(reader.string())


def _read_team(reader: Reader, team: Team) -> None:
    team.name, team.seats, team.friends = reader.string(), reader.varint(), reader.varint()
    team.builds = reader.list_of(reader.varint)


def _read_type(reader: Reader, index: int, tick_rate: int) -> UnitType:
    name, user, flags = reader.string(), reader.string(), reader.varint()
    return UnitType(
        index, name, user, steerable=bool(flags & 1), armed=bool(flags & 2), hp=reader.signed(),
        radius=reader.f32(), speed=reader.f32() * tick_rate, sight=reader.f32(),
        range=reader.f32(), splash=reader.f32(), cost=reader.signed(),
        refund=refund if (refund := reader.signed()) >= 0 else None, footprint=reader.varint(),
        train_time=reader.varint(), trains=reader.list_of(reader.varint),
        states=reader.list_of(reader.string))
