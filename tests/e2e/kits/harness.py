"""A real server for one test, and a loopback relay that loses and delays datagrams."""

import json
import os
import random
import re
import select
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
ARENA = HERE / "arena.json"
TIMEOUT = 60


def muster_command(*arguments):
    return [os.environ["MUSTER"], *map(str, arguments)]


def examples(page, language):
    """The manual's blocks of code."""
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


class Server:
    def __init__(self, log, arguments):
        self.log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                muster_command("serve", "--port", 0, "--threads", 1, "--snapshot-rate", 60,
                               *arguments), stderr=output)

    def await_log(self, pattern):
        deadline = time.monotonic() + TIMEOUT
        while True:
            running = self.process.poll() is None and time.monotonic() < deadline
            if found := re.search(pattern, self.log.read_text()):
                return found
            assert running, f"no {pattern!r} in:\n{self.log.read_text()}"
            time.sleep(0.01)

    @property
    def port(self):
        return int(self.await_log(r"listening on [\d.]+:(\d+)\n")[1])

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def stop(self):
        self.process.terminate()
        assert self.process.wait(TIMEOUT) == 0, self.log.read_text()


class Relay:
    """Carries one client's datagrams. It loses `loss` of them, and holds as many back."""

    def __init__(self, port, loss=0.0):
        self.port, self.loss = port, loss
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self._running = True
        self._thread = threading.Thread(target=self._carry)
        self._thread.start()

    def _carry(self):
        chance, client, late = random.Random(1), None, []
        while self._running:
            if not select.select([self._socket], [], [], 0.02)[0]:
                continue
            data, source = self._socket.recvfrom(2048)
            server = ("127.0.0.1", self.port)
            if source != server:
                client = source
            datagram, roll = (data, client if source == server else server), chance.random()
            if roll < self.loss:
                late.append(datagram)
            elif roll >= 2 * self.loss:
                self._socket.sendto(*datagram)
            if len(late) > 2:
                self._socket.sendto(*late.pop(0))

    def stop(self):
        self._running = False
        self._thread.join()
        self._socket.close()


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def serve(self, *arguments):
        server = Server(self.folder / f"{len(os.listdir(self.folder))}.log", arguments)
        self.addCleanup(server.stop)
        return server

    def relay(self, server, loss=0.0):
        relay = Relay(server.port, loss)
        self.addCleanup(relay.stop)
        return relay

    def run_program(self, *command, **environment):
        """Its standard output, once it has succeeded."""
        done = subprocess.run(list(map(str, command)), env=os.environ | environment, text=True,
                              capture_output=True, timeout=2 * TIMEOUT)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def arena_with(self, **keys):
        added = json.dumps(keys)[1:-1] + ', "routes"'
        return self.write("arena.json", ARENA.read_text().replace('"routes"', added))

    def arena_won_by_a_kill(self):
        return self.arena_with(endings=[{"when": "unit_dies", "unit": "straw"}])

    def library_of_another_version(self, name="libmuster.so"):
        source = self.write("old.c", 'const char *muster_version(void) { return "0.0.1"; }')
        self.run_program("cc", "-shared", "-fPIC", source, "-o", self.folder / name)
        return self.folder / name

    def new_key(self):
        self.run_program(*muster_command("token", "--new-key", "--key-file", self.folder / "key"))
        return self.folder / "key"

    def new_token(self, key, *arguments):
        return self.run_program(*muster_command("token", "--key-file", key, *arguments))


class BindingChecks:
    """What each binding over libmuster must pass. `self.play` runs one scene of its own test."""

    def test_playing(self):
        self.play("playing", self.serve(ARENA, "--debug", "--director").address)

    def test_token_and_fog(self):
        key = self.new_key()
        token = self.new_token(key, "--match", "arena", "--player", "p1", "--team", "blue")
        server = self.serve(self.arena_with(fog=True, wait_for_ready=True), "--key-file", key)
        self.play("fog", server.address, token.strip())

    def test_casting_offline_from_memory_and_from_a_save(self):
        self.play("offline", HERE)

    def test_terrain_and_a_remembered_building(self):
        self.play("shore", HERE / "shore.json")

    def test_gathering_and_building(self):
        self.play("village", HERE / "village.json")

    def test_password(self):
        server = self.serve(ARENA, "--password-file", self.write("password", "swordfish"))
        self.play("password", server.address, "swordfish")

    def test_replay(self):
        replay = self.folder / "a.replay"
        self.run_program(*muster_command("sim", ARENA, "--seconds", 2, "--record", replay))
        self.play("replay", replay)
