"""Turns the game messages of one connection into a world, news and acknowledgements."""

from collections.abc import Callable, Iterable

from ._blocks import Blocks, MissingBaseline
from ._codec import TILE_HEIGHT, TILE_WIDTH, BitReader, read_tile
from ._definitions import apply_definitions, ensure_teams
from ._encoding import Malformed, Reader, message, unzigzag, varint
from ._session import RELIABLE
from .model import (Disconnected, Event, EventKind, Hero, Inspection, Message, News, OrderKind,
                    Phase, Player, QueuedOrder, Reason, Refusal, RefusalCode, Result, Role, Team,
                    Training)
from .world import World

CUSTOM, ACK = 47, 48
NO_TEAM = 255
_MAP_LIMIT = 4096
_DEFINITIONS_LIMIT = 1 << 27
_ACK_BITS = 64


class Receiver:
    def __init__(self) -> None:
        self._blocks = Blocks()
        self.world = World(self._blocks)
        self.news = News()
        self.snapshot = -1  # the highest number so far
        self._definitions = bytearray()
        self._defined = self._mapped = False
        self._reliable = 0
        self._newest = 0
        self._decoded = 0  # bit n stands for the sequence n below the newest
        self._handlers: dict[int, Callable[[Reader], None]] = {
            16: self._on_setup, 17: self._on_definitions, 18: self._on_map, 19: self._on_standing,
            20: self._on_phase, 21: self._on_player, 22: self._on_training, 23: self._on_refusal,
            24: self._on_events, 25: self._on_snapshot, 26: self._on_hero, 27: self._on_inspection,
            CUSTOM: self._on_custom,
        }

    @property
    def loaded(self) -> bool:
        return self._defined and self._mapped and self.snapshot >= 0

    def take(self, channel: int, packet: Iterable[tuple[int, bytes]]) -> None:
        if channel != RELIABLE and not self.world.width:
            return
        try:
            for kind, body in packet:
                self._reliable += channel == RELIABLE
                if kind in self._handlers:
                    self._handlers[kind](Reader(body))
        except (Malformed, MissingBaseline) as error:
            # A datagram may be dropped, since the server repeats what is not acknowledged.
            if channel == RELIABLE:
                raise Disconnected(Reason.MALFORMED, str(error)) from error

    def ack(self) -> bytes:
        below = min(max(self._newest - 1, 0), _ACK_BITS)
        missing = ~self._decoded >> 1 & ((1 << below) - 1)
        return message(ACK, varint(self._reliable), varint(self._newest),
                       varint(missing, _ACK_BITS))

    def _team(self, index: int) -> Team | None:
        if index >= NO_TEAM:
            return None
        ensure_teams(self.world, index + 1)
        return self.world.teams[index]

    def _on_setup(self, reader: Reader) -> None:
        world = self.world
        world.tick, world.tick_rate, world.snapshot_interval, world.width, world.height, flags = (
            reader.varint() for _ in range(6))
        if not (0 < world.width <= _MAP_LIMIT and 0 < world.height <= _MAP_LIMIT):
            raise Malformed("the map's size is out of range")
        world.fog, world.can_inspect = bool(flags & 1), bool(flags & 2)
        world.role, world.team, world.seat = Role(reader.u8()), self._team(reader.u8()), reader.u8()
        world.cells = bytearray(world.width * world.height)

    def _on_definitions(self, reader: Reader) -> None:
        total, offset = reader.varint(), reader.varint()
        if offset == 0:
            self._definitions.clear()
        if total > _DEFINITIONS_LIMIT or offset != len(self._definitions):
            raise Malformed("a part of the definitions is out of place")
        self._definitions += reader.rest()
        if len(self._definitions) >= total:
            apply_definitions(self.world, bytes(self._definitions))
            self._definitions.clear()
            self._defined = True

    def _on_map(self, reader: Reader) -> None:
        world = self.world
        across = -(-world.width // TILE_WIDTH)
        count = across * -(-world.height // TILE_HEIGHT)
        tile, bits = reader.varint(), BitReader(reader.rest())
        while bits.more:
            if tile >= count:
                raise Malformed("a tile is off the map")
            left, top = tile % across * TILE_WIDTH, tile // across * TILE_HEIGHT
            width = min(TILE_WIDTH, world.width - left)
            rows = read_tile(bits, width, min(TILE_HEIGHT, world.height - top))
            for y, row in enumerate(rows, top):
                start = y * world.width + left
                world.cells[start:start + width] = row
            tile += 1
            self._mapped |= tile == count

    def _on_standing(self, reader: Reader) -> None:
        world = self.world
        world.wave, winners, tick = reader.varint(), reader.varint(), reader.varint()
        ending = reader.string()
        rows = reader.list_of(lambda: (reader.signed(), reader.signed(), reader.u8()))
        ensure_teams(world, len(rows))
        for team, (gold, lives, defeated) in zip(world.teams, rows):
            team.gold = gold if gold >= 0 else None
            team.lives = lives if lives >= 0 else None
            team.defeated = defeated == 1
        if ending:
            world.result = Result(tick, ending,
                                  tuple(team for team in world.teams if winners >> team.index & 1))

    def _on_phase(self, reader: Reader) -> None:
        self.world.phase, self.world.players_needed = Phase(reader.varint()), reader.varint()

    def _on_player(self, reader: Reader) -> None:
        team, seat, flags, name = self._team(reader.u8()), reader.u8(), reader.u8(), reader.string()
        if team and flags & 1:
            self.world.players[team.index, seat] = Player(team, seat, name, bool(flags & 2),
                                                          bool(flags & 4))
        elif team:
            self.world.players.pop((team.index, seat), None)

    def _on_training(self, reader: Reader) -> None:
        unit, began, rallied, rally = reader.varint(), reader.varint(), reader.u8(), reader.point()
        queue = reader.list_of(lambda: self.world.type_at(reader.varint()))
        if queue or rallied:
            self.world.training[unit] = Training(began, rally if rallied else None, queue)
        else:
            self.world.training.pop(unit, None)

    def _on_refusal(self, reader: Reader) -> None:
        self.news.refusals.append(
            Refusal(reader.varint(), reader.varint(), RefusalCode(reader.varint()),
                    reader.string()))

    def _on_events(self, reader: Reader) -> None:
        tick = reader.varint()
        while reader.more:
            kind, mask = reader.u8(), reader.u8()
            parts = {bit: reader.varint() for bit in range(8) if mask >> bit & 1}
            event = Event(tick, EventKind(kind), parts.get(0, 0), parts.get(1, 0),
                          unzigzag(parts.get(2, 0)), self._team(parts.get(3, NO_TEAM)),
                          (parts[4] / 8, parts[5] / 8) if 4 in parts and 5 in parts else None)
            self._apply(event)
            self.news.events.append(event)

    def _apply(self, event: Event) -> None:
        world = self.world
        if event.kind == EventKind.CELL and event.position:
            x, y = map(int, event.position)
            if x >= world.width or y >= world.height or not 0 <= event.amount <= 255:
                raise Malformed("a changed cell is out of range")
            world.cells[y * world.width + x] = event.amount
        elif event.kind == EventKind.GOLD and event.team:
            event.team.gold = event.amount
        elif event.kind == EventKind.LIVES and event.team:
            event.team.lives = event.amount
        elif event.kind == EventKind.DEFEAT and event.team:
            event.team.defeated = True
        elif event.kind == EventKind.WAVE:
            world.wave = event.amount

    def _on_snapshot(self, reader: Reader) -> None:
        sequence, number, tick = reader.varint(), reader.varint(), reader.varint()
        self._blocks.read(reader.rest(), number, tick)
        self.snapshot = max(self.snapshot, number)
        self.world.tick = max(self.world.tick, tick)
        if sequence > self._newest:
            self._decoded <<= min(sequence - self._newest, _ACK_BITS + 1)
            self._newest = sequence
        self._decoded |= 1 << min(self._newest - sequence, _ACK_BITS + 1)
        self._decoded &= (2 << _ACK_BITS) - 1

    def _on_hero(self, reader: Reader) -> None:
        hero = Hero(reader.varint(), reader.varint(), reader.point(), reader.u8() == 1)
        if not self.world.hero or hero.sequence >= self.world.hero.sequence:
            self.world.hero = hero

    def _on_inspection(self, reader: Reader) -> None:
        def order() -> QueuedOrder:
            return QueuedOrder(OrderKind(reader.varint()), reader.varint(), reader.point())

        inspection = Inspection(
            tick=reader.varint(), unit=reader.varint(), target=reader.varint(),
            since=reader.varint(), sight=reader.f32(), lose_sight=reader.f32(), range=reader.f32(),
            reach=reader.f32(), leash=reader.f32(), post=reader.point(), name=reader.string(),
            state=reader.string(), transition=reader.string(), orders=reader.list_of(order),
            route=reader.list_of(reader.point))
        if not self.world.inspection or inspection.tick >= self.world.inspection.tick:
            self.world.inspection = inspection

    def _on_custom(self, reader: Reader) -> None:
        self.news.messages.append(
            Message(reader.varint(), self._team(reader.u8()), reader.u8(), reader.signed(),
                    reader.blob()))
