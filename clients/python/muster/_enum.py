from enum import IntEnum
from typing import TypeVar

Member = TypeVar("Member", bound="OpenEnum")


class OpenEnum(IntEnum):
    """Later servers may add values. Those become members named like `UNKNOWN_40`."""

    @classmethod
    def of(cls: type[Member], value: int | str) -> Member:
        """From a number, or from a name in either case."""
        if not isinstance(value, str):
            return cls(value)
        if value.upper() not in cls.__members__:
            names = ", ".join(cls.__members__).lower()
            raise ValueError(f"{value!r} is no {cls.__name__}: give one of {names}")
        return cls[value.upper()]

    @classmethod
    def _missing_(cls, value: object) -> "OpenEnum | None":
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_, member._value_ = f"UNKNOWN_{value}", value
        return member
