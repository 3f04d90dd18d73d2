"""What a client learns of a match. Distances are cells and times are ticks, unless stated."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ._enum import OpenEnum
from ._generated import (Cell as Cell, EventKind as EventKind, Phase as Phase,  # noqa: F401
                         OrderKind as OrderKind, RefusalCode as RefusalCode, Role as Role,
                         Stance as Stance, AbilityFlags, EffectFlags, VarScope)

Point = tuple[float, float]


class Reason(OpenEnum):
    """Why a connection ended."""

    LEFT = 1
    TIMED_OUT = 2
    MATCH_OVER = 3
    KICKED = 4
    REPLACED = 5
    SHUTDOWN = 6
    RESTARTING = 7
    VERSION = 8
    CHANNELS = 9
    MTU = 10
    MALFORMED = 11
    SLOW_HANDSHAKE = 12
    FLOODING = 13
    BACKLOG = 14
    SERVER_FULL = 15
    ADDRESS_FULL = 16
    NO_SUCH_MATCH = 17
    NO_SUCH_TEAM = 18
    MATCH_FULL = 19
    ROLE_FORBIDDEN = 20
    PASSWORD = 21
    TOKEN_REQUIRED = 22
    TOKEN_INVALID = 23
    TOKEN_EXPIRED = 24
    TOKEN_SPENT = 25
    WRONG_MATCH = 26
    WRONG_SERVER = 27
    TICKET_INVALID = 28
    NOT_SEALED = 29
    BAD_ADDRESS = 30
    UNREACHABLE = 31
    LOCAL_FAILURE = 32
    TOO_LARGE = 33
    TAMPERED = 34
    # These are only for a match inside the client, and are never sent.
    BAD_SCENARIO = -1
    OUT_OF_MEMORY = -2
    NO_OFFLINE = -3


class Disconnected(ConnectionError):
    """The client was refused or sent away, or could not get back in."""

    def __init__(self, reason: Reason, text: str = "") -> None:
        super().__init__(f"{reason.name.lower()}: {text}" if text else reason.name.lower())
        self.reason = reason
        self.text = text


@dataclass(frozen=True)
class UnitType:
    index: int
    name: str = ""
    user: str = ""  # the game's own JSON
    steerable: bool = False
    armed: bool = False
    hp: int = 0
    radius: float = 0
    speed: float = 0  # cells a second
    sight: float = 0
    range: float = 0
    splash: float = 0
    cost: int = 0
    refund: int | None = None  # None if it cannot be sold
    footprint: int = 0
    train_time: int = 0
    trains: tuple[int, ...] = ()  # indices into World.types
    states: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    costs: dict[str, int] = field(default_factory=dict, hash=False)  # by var; `cost` is the gold
    refunds: dict[str, int] = field(default_factory=dict, hash=False)
    fov: float = 360
    moves: str = "ground"  # its movement class
    terrain_speeds: dict[str, float] = field(default_factory=dict, hash=False)  # those it can enter


@dataclass(frozen=True)
class Var:
    name: str
    scope: VarScope
    min: int
    max: int
    is_supply: bool = False  # its value is what types provide less what they use


@dataclass(frozen=True)
class Economy:
    """A type's part in the economy. The keys are the names of vars."""

    yields: dict[str, int]
    gathers: dict[str, int]  # the size of a load
    depot: tuple[str, ...]
    builds: tuple[UnitType, ...]
    build_time: int
    provides: dict[str, int]
    uses: dict[str, int]
    research: str | None  # the status that training it gives the team


class Lack(NamedTuple):
    code: RefusalCode
    name: str  # of the var, type or status


@dataclass(frozen=True)
class Status:
    name: str
    flags: EffectFlags
    duration: int  # 0 if it is permanent
    max_stacks: int


@dataclass(frozen=True)
class Ability:
    name: str
    flags: AbilityFlags
    costs: dict[str, int] = field(hash=False)  # by var
    range: float
    cast_time: int
    cooldown: int
    button: int  # of a hero, from 1; 0 for none


@dataclass(frozen=True)
class Details:
    """What the scenario's rules have made of a unit or a team. The keys are names."""

    vars: dict[str, int]
    statuses: dict[str, int]  # the stacks
    cooldowns: dict[str, int]  # the tick at which each ability is ready
    max_hp: int  # this and the rest are for a unit, with its statuses applied
    speed: float
    sight: float
    range: float
    progress: float  # of a site, from 0; 1 for any other unit
    loads: dict[str, int]  # what a worker carries
    yields: dict[str, int]  # what a source has left
    supplies: dict[str, int]  # for a team: how much of each supply is provided


@dataclass(eq=False)
class Team:
    index: int
    name: str = ""
    seats: int = 0
    friends: int = 0  # a bit for itself and each ally
    builds: tuple[int, ...] = ()  # indices into World.types
    gold: int | None = None  # None if it has none, or fog hides it
    lives: int | None = None
    defeated: bool = False
    neutral: bool = False  # it is nobody's enemy

    def is_friend(self, other: "Team") -> bool:
        return bool(self.friends >> other.index & 1)


class Unit(NamedTuple):
    id: int
    type: UnitType
    team: Team
    owner: int  # a seat, or 0 for the whole team
    x: float
    y: float
    facing: float  # radians from +x toward +y
    hp: int
    state: str
    stance: Stance
    dead: bool
    coarse: bool  # outside the view, so placed only to the cell
    as_of: int  # the tick that these values are for

    @property
    def position(self) -> Point:
        return self.x, self.y


@dataclass(frozen=True)
class Route:
    name: str
    lane: bool  # nothing may be built on it
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Player:
    team: Team
    seat: int
    name: str
    connected: bool
    ready: bool


@dataclass(frozen=True)
class Remembered:
    """An enemy building under fog, as it was last seen."""

    id: int
    type: UnitType
    team: Team
    x: float
    y: float
    hp: int


@dataclass(frozen=True)
class Training:
    began: int
    rally: Point | None
    queue: tuple[UnitType, ...]


@dataclass(frozen=True)
class Result:
    tick: int
    ending: str
    winners: tuple[Team, ...]


@dataclass(frozen=True)
class Hero:
    unit: int
    sequence: int  # of the last input that the server used
    position: Point
    can_move: bool


class QueuedOrder(NamedTuple):
    kind: OrderKind
    target: int
    point: Point


@dataclass(frozen=True)
class Inspection:
    tick: int
    unit: int  # 0 if it is gone or hidden
    target: int
    since: int
    sight: float
    lose_sight: float
    range: float
    reach: float
    leash: float
    post: Point
    name: str
    state: str
    transition: str
    orders: tuple[QueuedOrder, ...]
    route: tuple[Point, ...]


@dataclass(frozen=True)
class Event:
    tick: int
    kind: EventKind
    unit: int = 0
    other: int = 0
    amount: int = 0
    team: Team | None = None
    position: Point | None = None
    text: str = ""
    index: int = 0  # of the ability, status, var or type that it is about


@dataclass(frozen=True)
class Refusal:
    tick: int
    tag: int  # what the order's method returned
    code: RefusalCode
    text: str


@dataclass(frozen=True)
class Message:
    """One of the game's own messages."""

    tick: int
    team: Team | None  # None from a director
    seat: int
    topic: int
    data: bytes


@dataclass
class News:
    """What happened during one `Client.update`."""

    events: list[Event] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    rejoined: bool = False  # the connection was lost and retaken, so the world is a new one
