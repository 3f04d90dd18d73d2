"""The blocks that units travel in, and the copies that later snapshots are coded against."""

from dataclasses import dataclass
from itertools import compress

from ._codec import BitReader
from ._encoding import Malformed, unzigzag

X, Y, FACING = 0, 1, 2
FIELDS = 10
BLOCK_LIMIT = 64
COPIES_KEPT = 32

Columns = list[list[int]]


class MissingBaseline(Exception):
    """The datagram was overtaken, and must not be acknowledged."""


@dataclass(eq=False)
class Copy:
    """One block at one snapshot, with a list for each field."""

    number: int
    tick: int
    span: int
    coarse: bool
    fields: Columns
    steps: Columns


class _History:
    def __init__(self) -> None:
        self.copies: dict[int, Copy] = {}
        self.baseline = -1

    def keep(self, copy: Copy) -> None:
        self.copies[copy.number] = copy
        if copy.span:
            self.baseline = max(self.baseline, copy.number - copy.span)
        for rank, number in enumerate(sorted(self.copies, reverse=True)):
            if number < self.baseline or (rank >= COPIES_KEPT and number != self.baseline):
                del self.copies[number]


class Blocks:
    def __init__(self) -> None:
        self.newest: dict[int, Copy] = {}
        self._histories: dict[int, _History] = {}

    def read(self, data: bytes, number: int, tick: int) -> None:
        """Takes in the blocks of one datagram."""
        bits = BitReader(data)
        while bits.more:
            index = bits.golomb(5)
            history = self._histories.setdefault(index, _History())
            copy = _read_copy(bits, history, number, tick)
            history.keep(copy)
            if number >= self.newest.get(index, copy).number:
                self.newest[index] = copy


def _read_copy(bits: BitReader, history: _History, number: int, tick: int) -> Copy:
    age = bits.golomb(1)
    copy = Copy(number, tick, age, bool(bits.bits(1)), [[] for _ in range(FIELDS)], [[], []])
    if age:
        if number - age not in history.copies:
            raise MissingBaseline
        _read_kept(bits, history.copies[number - age], copy)
    _read_arrivals(bits, copy)
    bits.align()
    return copy


def _read_kept(bits: BitReader, base: Copy, copy: Copy) -> None:
    ratio = 0
    if bits.bits(1):
        if not base.span:
            raise Malformed("a block predicts from one that has no steps")
        ratio = (256 * copy.span + base.span // 2) // base.span
    kept = [not left for left in bits.column(len(base.fields[X]))]
    for field, numbers in enumerate(_read_columns(bits, sum(kept))):
        old = list(compress(base.fields[field], kept))
        if field in (X, Y):
            guesses = (max(0, 256 * place + ratio * step + 128) >> 8
                       for place, step in zip(old, compress(base.steps[field], kept)))
            new = [_restore(field, copy.coarse, *pair) for pair in zip(guesses, numbers)]
            copy.steps[field] = [now - before for now, before in zip(new, old)]
        elif any(numbers):
            new = [_restore(field, copy.coarse, *pair) for pair in zip(old, numbers)]
        else:
            new = old
        copy.fields[field] = new


def _read_arrivals(bits: BitReader, copy: Copy) -> None:
    arrivals = bits.golomb(0)
    if len(copy.fields[X]) + arrivals > BLOCK_LIMIT:
        raise Malformed("a block is too large")
    if not arrivals:
        return
    for field, numbers in enumerate(_read_columns(bits, arrivals)):
        values = copy.fields[field]
        for number in numbers:
            values.append(_restore(field, copy.coarse, values[-1] if values else 0, number))
    for steps in copy.steps:
        steps += [0] * arrivals


def _read_columns(bits: BitReader, rows: int) -> Columns:
    columns = [bits.column(rows) for _ in range(bits.golomb(2))]
    return (columns + [[0] * rows] * FIELDS)[:FIELDS]


def _restore(field: int, coarse: bool, guess: int, number: int) -> int:
    change = unzigzag(number)
    if coarse and field in (X, Y):
        return (guess // 8 + change) * 8 + 4
    return (guess + change) & (63 if field == FACING else 0xFFFFFFFF)
