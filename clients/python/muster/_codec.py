"""The bit-level codes: columns, and the map's tiles."""

from ._encoding import Malformed

TILE_WIDTH = 32
TILE_HEIGHT = 16


class BitReader:
    """Reads the lowest bit first.

    The data is held as the text of one binary number and read from its end, so that counting
    zeros and converting digits both run inside the interpreter's own string routines.
    """

    def __init__(self, data: bytes) -> None:
        self._left = 8 * len(data)
        self._digits = f"{int.from_bytes(data, 'little'):0{self._left}b}"

    @property
    def more(self) -> bool:
        return self._left > 0

    def align(self) -> None:
        self._left -= self._left % 8

    def bits(self, count: int) -> int:
        end = self._left
        if count > end:
            raise Malformed("the bits are cut short")
        self._left = end - count
        return int(self._digits[self._left:end], 2) if count else 0

    def rice(self, k: int) -> int:
        end = self._left
        one = self._digits.rfind("1", 0, end)
        if one < k:
            raise Malformed("the bits are cut short")
        self._left = one - k
        zeros = end - 1 - one
        return zeros << k | int(self._digits[self._left:one], 2) if k else zeros

    def golomb(self, k: int) -> int:
        width = self.rice(0) + k
        if width > 32:
            raise Malformed("a number is too large")
        return (1 << width) + self.bits(width) - (1 << k)

    def column(self, count: int) -> list[int]:
        if not self.bits(1):
            return [0] * count
        sparse = self.bits(1)
        k = self.golomb(0)
        return self._sparse(count, k) if sparse else [self.rice(k) for _ in range(count)]

    def _sparse(self, count: int, k: int) -> list[int]:
        values = [0] * count
        used = self.golomb(1) + 1
        gap = 0
        while used << (gap + 1) <= count - used:
            gap += 1
        place = -1
        for _ in range(used):
            place += self.rice(gap) + 1
            if place >= count:
                raise Malformed("a column overruns")
            values[place] = self.rice(k) + 1
        return values


def read_tile(bits: BitReader, width: int, height: int) -> list[bytes]:
    """The rows of one tile."""
    numbers = bits.column(width * height)
    bits.align()
    highest = max(numbers)
    if highest > 255:
        raise Malformed("a cell is too large")
    upper = bytes(width)
    if highest == 0:
        return [upper] * height
    rows = []
    for start in range(0, width * height, width):
        row = bytearray()
        left = above_left = 0
        for above, number in zip(upper, numbers[start:start + width]):
            left = (above if left == above_left else left) ^ number
            above_left = above
            row.append(left)
        upper = bytes(row)
        rows.append(upper)
    return rows
