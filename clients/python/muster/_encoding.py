"""The protocol's byte-level types, and its framing of messages."""

import math
import struct
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
Point = tuple[float, float]

PACKET_LIMIT = 1148
NAME_LIMIT = 63


class Malformed(Exception):
    """Bytes that the protocol does not allow."""


def unzigzag(number: int) -> int:
    return (number >> 1) ^ -(number & 1)


class Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    @property
    def more(self) -> bool:
        return self._at < len(self._data)

    def take(self, count: int) -> bytes:
        start, self._at = self._at, self._at + count
        if self._at > len(self._data):
            raise Malformed("a message is cut short")
        return self._data[start:self._at]

    def rest(self) -> bytes:
        return self.take(len(self._data) - self._at)

    def u8(self) -> int:
        return self.take(1)[0]

    def varint(self) -> int:
        value = 0
        for shift in range(0, 35, 7):
            byte = self.u8()
            value |= (byte & 0x7F) << shift
            if byte < 0x80 and value < 1 << 32:
                return value
        raise Malformed("a number is too large")

    def signed(self) -> int:
        return unzigzag(self.varint())

    def f32(self) -> float:
        value: float = struct.unpack("<f", self.take(4))[0]
        if not math.isfinite(value):
            raise Malformed("a number is not finite")
        return value

    def point(self) -> Point:
        return self.f32(), self.f32()

    def blob(self) -> bytes:
        return self.take(self.varint())

    def string(self) -> str:
        return self.blob().decode(errors="replace")

    def list_of(self, item: Callable[[], T]) -> tuple[T, ...]:
        return tuple(item() for _ in range(self.varint()))


def messages(packet: bytes) -> Iterator[tuple[int, bytes]]:
    """The type and body of each message."""
    reader = Reader(packet)
    while reader.more:
        yield reader.varint(), reader.blob()


def varint(value: int, bits: int = 32) -> bytes:
    if not 0 <= value < 1 << bits:
        raise ValueError(f"{value} is not from 0 to {(1 << bits) - 1}")
    out = bytearray()
    while value >= 0x80:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    out.append(value)
    return bytes(out)


def signed(value: int) -> bytes:
    if not -(1 << 31) <= value < 1 << 31:
        raise ValueError(f"{value} does not fit in 32 bits")
    return varint((value << 1) ^ (value >> 31))


def point(value: Point) -> bytes:
    if not all(abs(part) < 1e38 for part in value):
        raise ValueError(f"{value} is not a finite point")
    return struct.pack("<ff", *value)


def blob(data: bytes) -> bytes:
    return varint(len(data)) + data


def string(text: str, limit: int) -> bytes:
    data = text.encode()
    if len(data) > limit or 0 in data:
        raise ValueError(f"{text!r} must be at most {limit} bytes, with no NUL")
    return blob(data)


def message(kind: int, *fields: bytes) -> bytes:
    return varint(kind) + blob(b"".join(fields))


def pack(pieces: Iterable[bytes], limit: int) -> Iterator[bytes]:
    """Joins the pieces, in order, into runs of at most `limit` bytes."""
    run = bytearray()
    for piece in pieces:
        if len(run) + len(piece) > limit:
            yield bytes(run)
            run.clear()
        run += piece
    if run:
        yield bytes(run)
