"""What a client learns of a match. Distances are cells and times are ticks, unless stated."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ._encoding import Point as Point


class _OpenEnum(IntEnum):
    """Later servers may add values. Those become members named like `UNKNOWN_40`."""

    @classmethod
    def _missing_(cls, value: object) -> "_OpenEnum | None":
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_, member._value_ = f"UNKNOWN_{value}", value
        return member


class Role(_OpenEnum):
    PLAYER = 0
    SPECTATOR = 1
    DIRECTOR = 2


class Phase(_OpenEnum):
    WAITING = 0
    RUNNING = 1
    PAUSED = 2
    OVER = 3


class Stance(_OpenEnum):
    AGGRESSIVE = 0
    DEFENSIVE = 1
    HOLD_GROUND = 2
    HOLD_FIRE = 3


class Cell(_OpenEnum):
    FLOOR = 0
    WALL = 1
    VOID = 2
    OBSTACLE = 3
    BUILDING = 4


class OrderKind(_OpenEnum):
    MOVE = 0
    ATTACK_MOVE = 1
    PATROL = 2
    ATTACK = 3
    ATTACK_CELL = 4
    FOLLOW = 5
    HOLD = 6
    STOP = 7
    STANCE = 8
    STEER = 9
    BUILD = 10
    SELL = 11
    TRAIN = 12
    RALLY = 13
    CANCEL = 14
    SPAWN = 15
    DAMAGE = 16
    HEAL = 17
    GOLD = 18
    SET_CELL = 19
    END = 20


class EventKind(_OpenEnum):
    SPAWN = 0
    SWING = 1
    SHOT = 2
    CANCEL = 3
    MISS = 4
    HIT = 5
    HEAL = 6
    DEATH = 7
    GOAL = 8
    REMOVE = 9
    CELL = 10
    GOLD = 11
    LIVES = 12
    WAVE = 13
    RESULT = 14
    DEFEAT = 16


class RefusalCode(_OpenEnum):
    INVALID = 1
    FORBIDDEN = 2
    NO_UNITS = 3
    NO_TARGET = 4
    UNABLE = 5
    QUEUE_FULL = 6
    NO_GOLD = 7
    BLOCKED = 8
    ON_ROUTE = 9
    SEALS_WAY = 10
    UNIT_LIMIT = 11
    MATCH_OVER = 12
    UNSEEN = 13
    JUGGLING = 14
    MALFORMED = 48
    TOO_FAST = 49
    TOO_LARGE = 50
    NOT_STARTED = 51
    NO_SUCH_NAME = 52
    NO_LISTENER = 53


class Reason(_OpenEnum):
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
