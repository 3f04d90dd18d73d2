"""The handshake and the sealing of one connection, apart from any socket."""

import base64
import hashlib
import hmac
import struct
from dataclasses import dataclass, field, replace

from nacl.bindings import (crypto_aead_chacha20poly1305_ietf_decrypt,
                           crypto_aead_chacha20poly1305_ietf_encrypt)
from nacl.exceptions import CryptoError

from ._encoding import NAME_LIMIT, Reader, blob, message, string, varint
from .model import Role

VERSION = 1
HELLO, CHALLENGE, PROOF, WELCOME, CONFIRM, GOODBYE = range(1, 7)
FIRST_GAME_MESSAGE = 16
RELIABLE, UNRELIABLE = 0, 1
NO_CREDENTIAL, TOKEN, TICKET = range(3)

_TOKEN_PREFIX = "muster_"
_CREDENTIAL_LIMIT = 512
_KEY_SIZE = 32
_COUNTER_SIZE = 8
_TAG_SIZE = 16
_REPLAY_WINDOW = 1024


@dataclass(frozen=True)
class Identity:
    """Who is asking for which seat, and with what right."""

    role: Role = Role.PLAYER
    match: str = ""
    team: str = ""
    player: str = ""
    password: str = field(default="", repr=False)
    kind: int = NO_CREDENTIAL
    credential: bytes = field(default=b"", repr=False)
    secret: bytes = field(default=b"", repr=False)

    def with_token(self, text: str) -> "Identity":
        prefix, _, digits = text.strip().partition("_")
        try:
            data = base64.b64decode(digits + "=" * (-len(digits) % 4), b"-_", validate=True)
        except ValueError:
            data = b""
        if prefix + "_" != _TOKEN_PREFIX or not 0 < len(data) - _KEY_SIZE <= _CREDENTIAL_LIMIT:
            raise ValueError(f"that is not a token: one line that starts with {_TOKEN_PREFIX}")
        return replace(self, kind=TOKEN, secret=data[:_KEY_SIZE], credential=data[_KEY_SIZE:])

    def with_welcome(self, body: bytes) -> "Identity":
        reader = Reader(body)
        return replace(self, role=Role(reader.varint()), match=reader.string(), kind=TICKET,
                       credential=reader.blob(), secret=reader.blob())


class Seal:
    def __init__(self, sending_key: bytes, receiving_key: bytes) -> None:
        self._sending_key = sending_key
        self._receiving_key = receiving_key
        self._sent = [0, 0]
        self._highest = [-1, -1]
        self._seen = 0  # on channel 1: bit n stands for the counter n below the highest

    def close(self, channel: int, plain: bytes) -> bytes:
        counter = struct.pack("<Q", self._sent[channel])
        self._sent[channel] += 1
        nonce = struct.pack("<I", channel) + counter
        return counter + crypto_aead_chacha20poly1305_ietf_encrypt(
            plain, None, nonce, self._sending_key)

    def open(self, channel: int, packet: bytes) -> bytes | None:
        """The packet's messages, or None if it is forged, replayed or out of turn."""
        if len(packet) < _COUNTER_SIZE + _TAG_SIZE:
            return None
        counter = packet[:_COUNTER_SIZE]
        ahead = int.from_bytes(counter, "little") - self._highest[channel]
        if not self._is_fresh(channel, ahead):
            return None
        try:
            plain = crypto_aead_chacha20poly1305_ietf_decrypt(
                packet[_COUNTER_SIZE:], None, struct.pack("<I", channel) + counter,
                self._receiving_key)
        except CryptoError:
            return None
        self._note(channel, ahead)
        return plain

    def _is_fresh(self, channel: int, ahead: int) -> bool:
        if channel == RELIABLE:
            return ahead == 1
        return ahead > 0 or (-ahead < _REPLAY_WINDOW and not self._seen >> -ahead & 1)

    def _note(self, channel: int, ahead: int) -> None:
        self._highest[channel] += max(ahead, 0)
        if channel == UNRELIABLE and ahead > 0:
            self._seen = (self._seen << min(ahead, _REPLAY_WINDOW) | 1) % (1 << _REPLAY_WINDOW)
        elif channel == UNRELIABLE:
            self._seen |= 1 << -ahead


class Handshake:
    def __init__(self, identity: Identity, random: bytes) -> None:
        self._identity = identity
        names = (string(name, NAME_LIMIT)
                 for name in (identity.match, identity.team, identity.player))
        self._hello = b"".join((varint(VERSION), varint(0), random, varint(identity.role), *names,
                                varint(identity.kind), blob(identity.credential)))

    def hello(self) -> bytes:
        return message(HELLO, self._hello)

    def proof(self, challenge: bytes) -> bytes:
        reader = Reader(challenge)
        reader.varint()  # capabilities
        echo, flags = reader.take(32), reader.varint()
        digest = b""
        if flags & 1:
            digest = hmac.digest(self._identity.password.encode(),
                                 b"muster password" + self._hello + challenge, "sha256")
        return message(PROOF, echo, blob(digest))

    def seal(self, challenge: bytes) -> Seal | None:
        if not self._identity.secret:
            return None
        keys = hashlib.blake2b(b"muster keys" + self._hello + challenge,
                               key=self._identity.secret).digest()
        return Seal(keys[:_KEY_SIZE], keys[_KEY_SIZE:])
