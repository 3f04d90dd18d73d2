"""A client for bots that play on a Muster server. Start with `Client`."""

from ._library import LibraryError
from .client import Client
from .model import (Cell, Disconnected, Event, EventKind, Hero, Inspection, Message, News,
                    OrderKind, Phase, Player, Point, QueuedOrder, Reason, Refusal, RefusalCode,
                    Result, Role, Route, Stance, Team, Training, Unit, UnitType)
from .world import World

__all__ = [
    "Cell", "Client", "Disconnected", "Event", "EventKind", "Hero", "Inspection", "Message", "News",
    "OrderKind", "Phase", "Player", "Point", "QueuedOrder", "Reason", "Refusal", "RefusalCode",
    "Result", "Role", "Route", "Stance", "Team", "Training", "Unit", "UnitType", "World",
    "LibraryError",
]
