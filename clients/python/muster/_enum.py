from enum import IntEnum


class OpenEnum(IntEnum):
    """Later servers may add values. Those become members named like `UNKNOWN_40`."""

    @classmethod
    def _missing_(cls, value: object) -> "OpenEnum | None":
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_, member._value_ = f"UNKNOWN_{value}", value
        return member
