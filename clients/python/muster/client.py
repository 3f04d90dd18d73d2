"""A seat at a match, kept through dropped connections."""

import ctypes
import time

from ._generated import (EventKind, Limits, MatchFlags, MusterEvent, MusterMatch, MusterOptions,
                         MusterStatus, OptionFlags, RefusalCode, Role, State)
from ._library import Handle, library, new, text
from .model import Disconnected, Event, Message, News, Point, Reason, Refusal, Team, Unit
from .orders import Orders, unit_id
from .world import World

_WAIT_MS = 20  # short, because Ctrl-C is noticed only between calls
_CATCH_UP_SECONDS = 0.25


def _milliseconds(seconds: float) -> int:
    return int(min(max(seconds * 1000, 1), 0xFFFFFFFF))


class Client(Orders):
    """Joins a match, and returns once its definitions and map have arrived.

    `address` is HOST, HOST:PORT or local:SCENARIO. Joining is tried for `join_seconds`, and
    retaking the seat after a drop for `rejoin_seconds`. Failure raises `Disconnected`.
    """

    def __init__(self, address: str = "127.0.0.1", *, name: str = "", team: str = "",
                 match: str = "", role: Role | str = Role.PLAYER, password: str = "",
                 token: str = "", join_seconds: float = 10, rejoin_seconds: float = 120) -> None:
        flags = OptionFlags.RAW | OptionFlags.MANUAL_READY
        options = new(MusterOptions, address=address, name=name, team=team, match=match,
                      role=Role.of(role), password=password, token=token.strip(),
                      flags=flags if rejoin_seconds > 0 else flags | OptionFlags.NO_REJOIN,
                      connect_timeout_ms=_milliseconds(join_seconds),
                      rejoin_timeout_ms=_milliseconds(rejoin_seconds))
        self._open(Handle(library().muster_connect(options)))

    def _open(self, handle: Handle) -> None:
        self._handle, self._world = handle, World(handle)
        self._status, self._match = new(MusterStatus), new(MusterMatch)
        self._ended: Disconnected | None = None
        self._dropped = False
        self._sent_at = -1e9
        handle.call("status", self._status)
        if self._status.reason_name in (b"token_invalid", b"malformed"):  # before anything was sent
            raise ValueError(text(self._status.reason_text))
        self._await_match()
        if self._status.state == State.CLOSED and not self._is_loaded():
            raise self._reason()
        self._match_name = text(self._match.name)
        self._world._refresh(self._match)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    @property
    def world(self) -> World:
        return self._world

    @property
    def match(self) -> str:
        return self._match_name

    @property
    def round_trip(self) -> float:
        """In seconds."""
        return float(self._status.round_trip_ms) / 1000

    def update(self, timeout: float = 1) -> News:
        """Reads what has arrived, waiting up to `timeout` seconds for a new snapshot.

        Call it at least every few seconds, or the server drops the connection. After a drop it
        returns only once the seat has been retaken.
        """
        self._check_open()
        deadline = time.monotonic() + timeout
        self._receive()
        while self._is_joined() and not self._dropped:
            if self._match.snapshots != self._world._match.snapshots:
                break
            if (left := deadline - time.monotonic()) <= 0:
                break
            self._receive(min(_milliseconds(left), _WAIT_MS))
        return self._take_news()

    def close(self) -> None:
        """Gives up the seat, once the last orders have had time to arrive."""
        if not self._handle.close.alive:
            return
        self._linger()
        self._ended = self._ended or Disconnected(Reason.LEFT, "the client is closed")
        self._handle.close()

    def ready(self, is_ready: bool = True) -> None:
        """For scenarios that wait until their players are ready."""
        self._set("set_ready", is_ready)

    def set_view(self, x: float = 0, y: float = 0, width: float = 0, height: float = 0) -> None:
        """Units elsewhere come once a second. With no arguments it is the whole map again."""
        self._set("set_view", x, y, width, height)

    def inspect(self, unit: Unit | int) -> None:
        """Keeps `World.inspection` on a unit, if the server has debugging on. 0 stops it."""
        self._set("inspect", unit_id(unit))

    def send_input(self, hero: Unit | int, direction: Point, *, attack: bool = False) -> int:
        """Steers a hero for exactly one tick. Returns the sequence that `World.hero` confirms."""
        return self._send("input", unit_id(hero), *direction, attack)

    def send_message(self, topic: int, data: bytes = b"", *, team: Team | None = None,
                     seat: int = 0) -> int:
        """A player's goes to the directors. A director's goes to a seat, a team or everyone."""
        if len(data) > Limits.MAX_MESSAGE:
            raise ValueError(f"a message holds at most {Limits.MAX_MESSAGE} bytes, not {len(data)}")
        return self._send("send", team.index if team else Limits.NO_TEAM, seat, topic, bytes(data),
                          len(data))

    def _linger(self) -> None:
        deadline = self._sent_at + min(2 * self.round_trip + 0.05, 1)
        while self._is_joined() and time.monotonic() < deadline:
            self._receive(_WAIT_MS)

    def _check_open(self) -> None:
        if self._ended:
            raise Disconnected(self._ended.reason, self._ended.text)

    def _reason(self) -> Disconnected:
        name = text(self._status.reason_name).upper()
        reason = Reason.__members__.get(name, Reason.LOCAL_FAILURE)
        return Disconnected(reason, text(self._status.reason_text))

    def _send(self, function: str, *arguments: object) -> int:
        self._check_open()
        self._sent_at = time.monotonic()
        return int(self._handle.call(function, *arguments))

    def _set(self, function: str, *arguments: object) -> None:
        """The library sends a setting with its next update, so that is made at once."""
        self._check_open()
        self._sent_at = time.monotonic()
        self._handle.call(function, *arguments)
        self._receive()

    def _receive(self, wait_ms: int = 0) -> None:
        if wait_ms:
            self._handle.call("wait", wait_ms)
        # The time limit gives the caller its turn when datagrams come as fast as they are read.
        deadline = time.monotonic() + _CATCH_UP_SECONDS
        while self._handle.call("update", time.monotonic()) and time.monotonic() < deadline:
            pass
        self._read_state()

    def _read_state(self) -> None:
        self._handle.call("status", self._status)
        self._match = self._handle.read("match", MusterMatch) or self._match
        self._dropped |= self._status.state == State.REJOINING

    def _is_joined(self) -> bool:
        return bool(self._status.state == State.JOINED)

    def _is_loaded(self) -> bool:
        return bool(self._match.flags & MatchFlags.LOADED and self._match.snapshots)

    def _await_match(self) -> None:
        self._receive()
        while self._status.state != State.CLOSED and not (self._is_joined() and self._is_loaded()):
            self._receive(_WAIT_MS)
        self._dropped = False

    def _take_news(self) -> News:
        news = News()
        self._read_events(news)  # a new connection would discard them
        if self._dropped:
            self._await_match()
            if self._is_joined():
                news.rejoined, self._world = True, World(self._handle)
        if self._is_loaded():
            self._world._refresh(self._match)
        if self._status.state == State.CLOSED:
            self._ended = self._reason()
            if news == News():  # or else the last news, such as the result, goes first
                self._check_open()
        return news

    def _read_events(self, news: News) -> None:
        while raw := self._handle.read("next_event", MusterEvent):
            team, data = self._world._team(raw.team), ctypes.string_at(raw.data, raw.data_size)
            if raw.kind == EventKind.REFUSED:
                news.refusals.append(
                    Refusal(raw.tick, raw.other, RefusalCode(raw.amount), text(data)))
            elif raw.kind == EventKind.MESSAGE:
                news.messages.append(Message(raw.tick, team, raw.seat, raw.amount, data))
            else:
                news.events.append(Event(raw.tick, EventKind(raw.kind), raw.unit, raw.other,
                                         raw.amount, team, (raw.x, raw.y) if raw.x >= 0 else None,
                                         text(data), raw.index))
