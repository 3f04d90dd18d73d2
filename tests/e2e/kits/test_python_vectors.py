"""The Python kit against the bytes and tables of the protocol's documents."""

import random
import re
import unittest

from harness import ROOT

import muster
from muster import _commands
from muster._blocks import Blocks, MissingBaseline
from muster._codec import BitReader, read_tile
from muster._encoding import PACKET_LIMIT, Reader, message, messages, varint
from muster._receiver import Receiver
from muster._session import Handshake, Identity, Seal

GAME = (ROOT / "docs/protocol.md").read_text()
SESSION = (ROOT / "docs/protocol-session.md").read_text()
TEXTS = {name: "".join(text.split())
         for name, text in re.findall(r"^(\w+): +(\S+(?:\n {18}\S+)*)$", SESSION, re.M)}
BYTES = {name: bytes.fromhex(text)
         for name, text in [*re.findall(r"```hex (\w+)\n([^`]+)```", GAME), *TEXTS.items()]
         if name != "token_text"}
RANDOM = bytes(range(32))


def body(name):
    (_, data), = messages(BYTES[name])
    return data


def after_setup():
    receiver = Receiver()
    receiver.take(0, messages(BYTES["setup"]))
    return receiver


def snapshot(sequence):
    return messages(message(25, varint(sequence), varint(sequence), varint(0)))


class Session(unittest.TestCase):
    def test_password_handshake(self):
        identity = Identity(match="duel", team="blue", player="p1", password="swordfish")
        handshake = Handshake(identity, RANDOM)
        self.assertEqual(handshake.hello(), BYTES["hello"])
        self.assertEqual(handshake.proof(body("challenge")), BYTES["proof"])
        self.assertIsNone(handshake.seal(body("challenge")))
        self.assertEqual(identity.with_welcome(body("welcome")).credential.hex(), "aabbcc")

    def test_token_handshake(self):
        handshake = Handshake(Identity().with_token(TEXTS["token_text"] + "\r\n"), RANDOM)
        challenge = body("token_challenge")
        seal = handshake.seal(challenge)
        self.assertEqual(handshake.hello(), BYTES["token_hello"])
        self.assertEqual(seal.close(0, handshake.proof(challenge)), BYTES["sealed_proof"])
        self.assertEqual(seal.open(1, BYTES["sealed_sixth"]).hex(), "7f02abcd")

    def test_seal_refuses_what_is_altered_replayed_or_out_of_turn(self):
        ours = Seal(BYTES["client_key"], BYTES["server_key"])
        theirs = Seal(BYTES["server_key"], BYTES["client_key"])
        loose = [theirs.close(1, b"x") for _ in range(1100)]
        self.assertEqual([ours.open(1, loose[n]) for n in (5, 3, 5, 3, 1099, 75, 76, 76)],
                         [b"x", b"x", None, None, b"x", None, b"x", None])
        first, second = theirs.close(0, b"1"), theirs.close(0, b"2")
        altered = first[:-1] + bytes([first[-1] ^ 1])
        self.assertEqual([ours.open(0, packet)
                          for packet in (second, altered, first[:9], loose[0], first, first)],
                         [None, None, None, None, b"1", None])

    def test_bad_token_is_not_repeated_in_the_error(self):
        for text in "muster_", "muster_abc", TEXTS["token_text"][1:], TEXTS["token_text"] + "é":
            with self.assertRaisesRegex(ValueError, "^that is not a token[^A-Z]*$"):
                Identity().with_token(text)


class Game(unittest.TestCase):
    def test_setup(self):
        world = after_setup().world
        self.assertEqual((world.tick, world.tick_rate, world.snapshot_interval, world.width,
                          world.height, world.fog, world.role, world.team.index, world.seat),
                         (300, 30, 2, 512, 64, True, muster.Role.PLAYER, 1, 2))

    def test_events(self):
        receiver = after_setup()
        receiver.take(0, messages(BYTES["events"]))
        team = receiver.world.teams[0]
        self.assertEqual(receiver.news.events,
                         [muster.Event(301, muster.EventKind.HIT, 7, 9, 10),
                          muster.Event(301, muster.EventKind.GOLD, amount=150, team=team)])
        self.assertEqual(team.gold, 150)

    def test_ack_counts_unknown_messages_and_late_datagrams(self):
        receiver = after_setup()
        receiver.take(0, [(99, b"later")] * 11)
        for sequence in [*range(2, 197), 200, 198, 199, 1]:
            receiver.take(1, snapshot(sequence))
        self.assertEqual(receiver.ack(), BYTES["ack"])

    def test_order_and_input(self):
        order = _commands.order(1, muster.OrderKind.MOVE, [300, 7, 9, 7], point=(10.5, 2))
        self.assertEqual(b"".join(order), BYTES["order"])
        recent = [_commands.one_input((0, -1), False), _commands.one_input((3, 0), True)]
        self.assertEqual(_commands.inputs(7, 5, recent), BYTES["input"])

    def test_long_selection_is_cut_into_packets(self):
        order = _commands.order(1, muster.OrderKind.STOP, range(1, 5000))
        self.assertEqual(max(map(len, order)), PACKET_LIMIT)

    def test_codes_columns_and_tile(self):
        bits = BitReader(BYTES["codes"])
        self.assertEqual((bits.bits(3), bits.rice(2), bits.golomb(1)), (5, 9, 20))
        bits = BitReader(BYTES["columns"])
        self.assertEqual(bits.column(4), [3, 0, 5, 2])
        self.assertEqual(bits.column(40), [{6: 1, 30: 9}.get(place, 0) for place in range(40)])
        self.assertEqual(read_tile(BitReader(BYTES["tile"]), 4, 3),
                         [b"\0\1\1\0", b"\0\1\1\0", b"\0\0\0\3"])

    def test_blocks(self):
        stated = [tuple(map(int, unit.split(",")))
                  for unit in re.findall(r"\(((?:\d+, ){9}\d+)\)", GAME)]
        blocks, decoded = Blocks(), []
        for name in "first", "second", "third", "fourth":
            reader = Reader(body(name))
            _, number, tick = reader.varint(), reader.varint(), reader.varint()
            blocks.read(reader.rest(), number, tick)
            decoded += zip(*blocks.newest[3].fields)
        self.assertEqual(decoded, stated)

    def test_datagram_without_its_baseline_is_not_acknowledged(self):
        with self.assertRaises(MissingBaseline):
            Blocks().read(body("second")[3:], 12, 24)
        receiver = after_setup()
        receiver.take(1, messages(BYTES["second"]))
        self.assertEqual(receiver.ack().hex(), "3003010000")

    def test_damaged_messages_raise_nothing_but_disconnected(self):
        chance = random.Random(1)
        for _ in range(3000):
            receiver = after_setup()
            receiver.take(1, messages(BYTES["first"]))
            data = bytearray(body(chance.choice(["second", "third", "events", "setup"])))
            data[chance.randrange(len(data))] = chance.randrange(256)
            try:
                receiver.take(0, [(chance.randrange(17, 28), bytes(data))])
            except muster.Disconnected as error:
                self.assertEqual(error.reason, muster.Reason.MALFORMED)
            self.assertLessEqual(len(receiver.world.units), 128)

    def test_enums_are_those_of_the_tables(self):
        for enum, document, heading in ((muster.RefusalCode, GAME, "### 23"),
                                        (muster.EventKind, GAME, "### 24"),
                                        (muster.OrderKind, GAME, "### 52"),
                                        (muster.Reason, SESSION, "## Reasons")):
            section = document.split(heading)[1].split("\n#")[0]
            stated = {}
            for numbers, names in re.findall(r"\| ([\d, ]+) \| (`[`\w, ]+`) (?=\|)", section):
                stated |= zip(re.findall(r"\w+", names), map(int, numbers.split(",")))
            ours = {member.name.lower(): member.value for member in enum
                    if member.name not in ("ACCEPTED", "REFUSED", "MESSAGE")}  # never on the wire
            self.assertEqual(ours, stated)
        self.assertEqual(muster.Reason(99).name, "UNKNOWN_99")


if __name__ == "__main__":
    unittest.main()
