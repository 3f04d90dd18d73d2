"""A seat at a match, kept through dropped connections."""

import time
from collections import deque

from . import _commands
from ._link import Link, resolve
from ._receiver import NO_TEAM, Receiver
from ._session import RELIABLE, UNRELIABLE, Identity
from .model import Disconnected, News, Point, Reason, Role, Team, Unit
from .orders import Orders, unit_id
from .world import World

_RETRIED = {Reason.TIMED_OUT, Reason.RESTARTING, Reason.SLOW_HANDSHAKE, Reason.BACKLOG,
            Reason.UNREACHABLE, Reason.TAMPERED}
_RETRY_SECONDS = 0.5
_PACKETS_BETWEEN_ACKS = 32
_CATCH_UP_SECONDS = 0.25


class Client(Orders):
    """Joins a match, and returns once its definitions and map have arrived.

    `address` is HOST or HOST:PORT. Joining is tried for `join_seconds`, and retaking the seat
    after a drop for `rejoin_seconds`. Failure raises `Disconnected`, with the reason.
    """

    def __init__(self, address: str = "127.0.0.1", *, name: str = "", team: str = "",
                 match: str = "", role: Role = Role.PLAYER, password: str = "", token: str = "",
                 join_seconds: float = 10, rejoin_seconds: float = 120) -> None:
        super().__init__()
        identity = Identity(role, match, team, name, password)
        self._address = resolve(address)
        self._rejoin_seconds = rejoin_seconds
        self._ended: Disconnected | None = None
        self._settings: dict[str, bytes] = {}  # what a new connection must be told again
        self._inputs: deque[bytes] = deque(maxlen=_commands.INPUTS_REPEATED)
        self._input_sequence = self._input_unit = 0
        self._join(identity.with_token(token) if token else identity, join_seconds)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    @property
    def world(self) -> World:
        return self._receiver.world

    @property
    def match(self) -> str:
        return self._link.identity.match

    @property
    def round_trip(self) -> float:
        """In seconds."""
        return self._link.round_trip

    def update(self, timeout: float = 1) -> News:
        """Reads what has arrived, waiting up to `timeout` seconds for a new snapshot.

        Call it at least every few seconds, or the server drops the connection. After a drop it
        returns only once the seat has been retaken.
        """
        self._check_open()
        try:
            self._read_snapshot(timeout)
        except Disconnected as cause:
            self._recover(cause)
        news, self._receiver.news = self._receiver.news, News()
        return news

    def close(self) -> None:
        """Gives up the seat."""
        if not self._ended:
            self._ended = Disconnected(Reason.LEFT, "the client is closed")
            self._link.leave()

    def ready(self, is_ready: bool = True) -> None:
        """For scenarios that wait until their players are ready."""
        self._set("ready", _commands.ready(is_ready))

    def set_view(self, x: float = 0, y: float = 0, width: float = 0, height: float = 0) -> None:
        """Units elsewhere come once a second. With no arguments it is the whole map again."""
        self._set("view", _commands.view(x, y, width, height))

    def inspect(self, unit: Unit | int) -> None:
        """Keeps `World.inspection` on a unit, if the server has debugging on. 0 stops it."""
        self._set("inspect", _commands.inspect(unit_id(unit)))

    def send_input(self, hero: Unit | int, direction: Point, *, attack: bool = False) -> int:
        """Steers a hero for exactly one tick. Returns the sequence that `World.hero` confirms."""
        self._check_open()
        if unit_id(hero) != self._input_unit:
            self._input_unit = unit_id(hero)
            self._inputs.clear()
        self._inputs.append(_commands.one_input(direction, attack))
        self._input_sequence += 1
        self._send_inputs()
        return self._input_sequence

    def send_message(self, topic: int, data: bytes = b"", *, team: Team | None = None,
                     seat: int = 0) -> int:
        """A player's goes to the directors. A director's goes to a seat, a team or everyone."""
        tag = self._next_tag()
        self._send([_commands.custom(tag, team.index if team else NO_TEAM, seat, topic, data)])
        return tag

    def _check_open(self) -> None:
        if self._ended:
            raise Disconnected(self._ended.reason, self._ended.text)

    def _send(self, outgoing: list[bytes]) -> None:
        self._check_open()
        self._link.send(RELIABLE, outgoing)

    def _set(self, setting: str, outgoing: bytes) -> None:
        self._settings[setting] = outgoing
        self._send([outgoing])

    def _send_inputs(self) -> None:
        confirmed = self.world.hero.sequence if self.world.hero else 0
        while self._inputs and len(self._inputs) > self._input_sequence - confirmed:
            self._inputs.popleft()
        if self._inputs:
            self._link.send(UNRELIABLE, [
                _commands.inputs(self._input_unit, self._input_sequence, self._inputs)])

    def _join(self, identity: Identity, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while True:
            self._link, self._receiver = Link(self._address, identity), Receiver()
            try:
                while not self._receiver.loaded:
                    self._read_snapshot(0.1)
                return
            except Disconnected as cause:
                self._link.drop(cause.reason)
                if cause.reason not in _RETRIED or time.monotonic() >= deadline:
                    raise
            identity = self._link.identity
            time.sleep(_RETRY_SECONDS)

    def _recover(self, cause: Disconnected) -> None:
        self._link.drop(cause.reason)
        last = self._receiver
        try:
            if cause.reason not in _RETRIED or self._rejoin_seconds <= 0:
                raise cause
            self._join(self._link.identity, self._rejoin_seconds)
        except Disconnected as final:
            self._receiver, self._ended = last, final
            if last.news == News():
                raise
            return  # the last news, such as the result, goes first; the next call raises
        self._inputs.clear()
        self._input_sequence = 0
        self._send(list(self._settings.values()))
        fresh, old = self._receiver.news, last.news
        self._receiver.news = News(old.events + fresh.events, old.refusals + fresh.refusals,
                                   old.messages + fresh.messages, rejoined=True)

    def _read_snapshot(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        before = self._receiver.snapshot
        self._read_arrived()
        while self._receiver.snapshot == before and time.monotonic() < deadline:
            self._link.wait(deadline - time.monotonic())
            self._read_arrived()
        self._send_inputs()

    def _read_arrived(self) -> None:
        # The time limit gives the caller its turn when datagrams come as fast as they are read.
        deadline = time.monotonic() + _CATCH_UP_SECONDS
        count = 0
        while time.monotonic() < deadline and (packet := self._link.receive()):
            self._receiver.take(*packet)
            count += 1
            if count % _PACKETS_BETWEEN_ACKS == 0:
                self._acknowledge()
        if count % _PACKETS_BETWEEN_ACKS:
            self._acknowledge()

    def _acknowledge(self) -> None:
        if self.world.width:  # nothing may be sent during the handshake
            self._link.send(UNRELIABLE, [self._receiver.ack()])
