"""A client for bots. `Client` plays on a Muster server, and `LocalClient` without one."""

from ._generated import AbilityFlags, EffectFlags, VarScope
from ._library import LibraryError
from .client import Client
from .local import LocalClient
from .model import (Ability, Cell, Details, Disconnected, Economy, Event, EventKind, Hero,
                    Inspection, Lack, Message, News, OrderKind, Phase, Player, Point, QueuedOrder,
                    Reason, Refusal, RefusalCode, Remembered, Result, Role, Route, Stance, Status,
                    Team, Training, Unit, UnitType, Var)
from .world import World

__all__ = [
    "Ability", "AbilityFlags", "Cell", "Client", "Details", "Disconnected", "Economy",
    "EffectFlags", "Event", "EventKind", "Hero", "Inspection", "Lack", "LibraryError",
    "LocalClient", "Message", "News", "OrderKind", "Phase", "Player", "Point", "QueuedOrder",
    "Reason", "Refusal", "RefusalCode", "Remembered", "Result", "Role", "Route", "Stance",
    "Status", "Team", "Training", "Unit", "UnitType", "Var", "VarScope", "World",
]
