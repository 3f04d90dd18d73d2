"""One ENet connection, from the hello to the goodbye."""

import os
import select
import socket
import time
from collections.abc import Iterable

import enet

from ._encoding import PACKET_LIMIT, Malformed, Reader, message, messages, pack
from ._session import (CHALLENGE, CONFIRM, FIRST_GAME_MESSAGE, GOODBYE, RELIABLE, UNRELIABLE,
                       WELCOME, Handshake, Identity, Seal)
from .model import Disconnected, Reason

DEFAULT_PORT = 7777
_ANSWER_SECONDS = 3
_SILENCE_SECONDS = 10
_LEAVE_SECONDS = 1
_SERVICE_SECONDS = 0.02  # ENet resends only while it is being serviced

Packet = tuple[int, list[tuple[int, bytes]]]


def resolve(address: str) -> tuple[str, int]:
    host, colon, port = address.partition(":")
    if colon and not (port.isdecimal() and 0 < int(port) < 65536):
        raise Disconnected(Reason.BAD_ADDRESS, f"{address!r} is not HOST or HOST:PORT")
    try:
        return socket.gethostbyname(host or "127.0.0.1"), int(port or DEFAULT_PORT)
    except (OSError, ValueError) as error:
        raise Disconnected(Reason.BAD_ADDRESS, f"cannot resolve {host!r}: {error}") from error


class Link:
    def __init__(self, address: tuple[str, int], identity: Identity) -> None:
        self.identity = identity  # holds the newest ticket once welcomed
        self._handshake = Handshake(identity, os.urandom(32))
        self._seal: Seal | None = None
        self._answered = self._challenged = self._welcomed = False
        self._heard = time.monotonic()
        self._host = enet.Host(None, 1, 2, 0, 0)
        self._peer = self._host.connect(enet.Address(address[0].encode(), address[1]), 2)

    @property
    def round_trip(self) -> float:
        return float(self._peer.roundTripTime) / 1000

    def send(self, channel: int, outgoing: Iterable[bytes]) -> None:
        flag = enet.PACKET_FLAG_RELIABLE if channel == RELIABLE else enet.PACKET_FLAG_UNSEQUENCED
        for data in pack(outgoing, PACKET_LIMIT):
            if self._seal:
                data = self._seal.close(channel, data)
            try:
                self._peer.send(channel, enet.Packet(data, flag))
            except OSError:
                return  # the connection has ended, and receive() will say why
        self._host.flush()

    def receive(self) -> Packet | None:
        """The channel and game messages of the next packet that has arrived."""
        while (event := self._host.service(0)).type != enet.EVENT_TYPE_NONE:
            self._heard = time.monotonic()
            if event.type == enet.EVENT_TYPE_CONNECT:
                self._answered = True
                self.send(RELIABLE, [self._handshake.hello()])
            elif event.type == enet.EVENT_TYPE_DISCONNECT:
                raise Disconnected(Reason(event.data)) if event.data else self._silence()
            else:
                return event.channelID, self._unwrap(event.channelID, event.packet.data)
        if time.monotonic() - self._heard > (_SILENCE_SECONDS if self._answered
                                             else _ANSWER_SECONDS):
            raise self._silence()
        return None

    def wait(self, seconds: float) -> None:
        """Sleeps until a datagram comes, or for a moment. Other threads run meanwhile."""
        select.select([self._host.socket.fileno()], [], [], max(0, min(seconds, _SERVICE_SECONDS)))

    def drop(self, reason: Reason) -> None:
        """Ends the connection at once. The server holds the seat, unless the reason is LEFT."""
        self._peer.disconnect_now(int(reason))

    def leave(self) -> None:
        """Gives up the seat, once what was sent has arrived."""
        self._peer.disconnect_later(int(Reason.LEFT))
        deadline = time.monotonic() + _LEAVE_SECONDS
        try:
            while self._welcomed and time.monotonic() < deadline:
                if self.receive() is None:
                    self.wait(_LEAVE_SECONDS)
        except Disconnected:
            pass
        self.drop(Reason.LEFT)

    def _silence(self) -> Disconnected:
        if self._answered:
            return Disconnected(Reason.TIMED_OUT, "the server stopped answering")
        return Disconnected(Reason.UNREACHABLE, "no server answered at that address")

    def _unwrap(self, channel: int, data: bytes) -> list[tuple[int, bytes]]:
        if channel == UNRELIABLE and not self._welcomed:
            return []
        plain = self._seal.open(channel, data) if self._seal else data
        if plain is None and channel == RELIABLE and self._welcomed:
            raise Disconnected(Reason.TAMPERED, "a packet could not be opened")
        game = []
        try:
            for kind, body in messages(plain or b""):
                if kind >= FIRST_GAME_MESSAGE and self._welcomed:
                    game.append((kind, body))
                elif channel == RELIABLE:
                    self._on_session_message(kind, body)
        except Malformed as error:
            if channel == RELIABLE:
                raise Disconnected(Reason.MALFORMED, str(error)) from error
        return game

    def _on_session_message(self, kind: int, body: bytes) -> None:
        if kind == CHALLENGE and not self._challenged:
            self._challenged = True
            self._seal = self._handshake.seal(body)
            self.send(RELIABLE, [self._handshake.proof(body)])
        elif kind == WELCOME and self._challenged and not self._welcomed:
            self._welcomed = True
            self.identity = self.identity.with_welcome(body)
            self.send(RELIABLE, [message(CONFIRM)])
        elif kind == GOODBYE:
            reader = Reader(body)
            raise Disconnected(Reason(reader.varint()), reader.string())
