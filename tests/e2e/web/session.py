"""A WebSocket client written from docs/protocol-session.md, with none of the project's code."""

import base64
import hashlib
import io
import os
import struct

import websocket
from nacl import bindings

from harness import TIMEOUT

HELLO, CHALLENGE, PROOF, WELCOME, CONFIRM, GOODBYE = range(1, 7)
ECHO = 2


class Closed(Exception):
    """Its argument is the close code less 4000, or None if the socket just ended."""


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def blob(data):
    return varint(len(data)) + data


def read_varint(stream):
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte & 127 | read_varint(stream) << 7


def read_blob(stream):
    return stream.read(read_varint(stream))


class Session:
    def __init__(self, url, **options):
        options.setdefault("suppress_origin", "origin" not in options)
        self.socket = websocket.create_connection(url, TIMEOUT, http_no_proxy=["*"], **options)
        self.keys, self.sent, self.goodbye = None, [0, 0], None

    def send_raw(self, message):
        self.socket.send_binary(message)

    def send(self, kind, body, channel=0):
        packet = varint(kind) + blob(body)
        if self.keys:
            nonce = struct.pack("<IQ", channel, self.sent[channel])
            self.sent[channel] += 1
            packet = nonce[4:] + bindings.crypto_aead_chacha20poly1305_ietf_encrypt(
                packet, None, nonce, self.keys[:32])
        self.send_raw(bytes([channel]) + packet)

    def receive_raw(self):
        """The next message. Pings are answered on the way, and only here."""
        try:
            opcode, data = self.socket.recv_data()
        except (websocket.WebSocketConnectionClosedException, ConnectionError):
            raise Closed(None) from None
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise Closed(int.from_bytes(data[:2], "big") - 4000)
        assert opcode == websocket.ABNF.OPCODE_BINARY
        return data

    def receive(self):
        """The channel, and the type and body of the packet's first message."""
        message = self.receive_raw()
        channel, packet = message[0], message[1:]
        if self.keys:
            packet = bindings.crypto_aead_chacha20poly1305_ietf_decrypt(
                packet[8:], None, struct.pack("<I", channel) + packet[:8], self.keys[32:])
        stream = io.BytesIO(packet)
        kind, body = read_varint(stream), read_blob(stream)
        if kind == GOODBYE:
            self.goodbye = body[0]
        return channel, kind, body

    def expect(self, wanted):
        while True:
            _, kind, body = self.receive()
            if kind == wanted:
                return body

    def await_snapshots(self, count=1):
        while count > 0:
            count -= self.receive()[0]

    def await_end(self):
        try:
            self.expect(None)
        except Closed as closed:
            return closed.args[0]

    def join(self, player="", token=None, resume=None, role=0):
        kind, credential, secret = 0, b"", b""
        if token:
            data = base64.urlsafe_b64decode(token.strip().removeprefix("muster_") + "==")
            kind, credential, secret = 1, data[32:], data[:32]
        if resume:
            kind, credential, secret = 2, resume.ticket, resume.secret
        hello = (bytes([1, 0]) + os.urandom(32) + bytes([role])
                 + blob(resume.match if resume else b"") + blob(b"") + blob(player.encode())
                 + bytes([kind]) + blob(credential))
        self.send(HELLO, hello)
        challenge = self.expect(CHALLENGE)
        if secret:
            self.keys = hashlib.blake2b(b"muster keys" + hello + challenge, key=secret).digest()
        self.send(PROOF, challenge[1:33] + blob(b""))
        welcome = io.BytesIO(self.expect(WELCOME)[1:])
        self.match, self.ticket, self.secret = (read_blob(welcome) for _ in range(3))
        self.send(CONFIRM, b"")
        return self
