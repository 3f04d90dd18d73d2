"""The Windows zip under Wine, unpacked and used in a folder with spaces and non-Latin letters."""
import base64
import json
import os
import re
import signal
import socket
import ssl
import struct
import subprocess
import tempfile
import time
import unittest
import urllib.request
import zipfile
from pathlib import Path

from PIL import Image

PATIENCE = 180
ADMIN_TOKEN = "a-token-for-these-tests"
SYSTEM_DLLS = ("advapi32 bcrypt crypt32 gdi32 imm32 iphlpapi kernel32 msvcrt ole32 oleaut32 psapi "
               "setupapi shell32 user32 userenv version winmm ws2_32").split()
FIELD = "type octile\nheight 12\nwidth 20\nmap\n" + ("." * 20 + "\n") * 12
GAME = {"map": {"file": "地図 1\\поле.map"},
        "teams": [{"name": "blue", "seats": 4}],
        "types": {"runner": {"base": "soldier", "speed": 3}},
        "units": [{"type": "runner", "team": "blue", "count": 9, "at": [5, 5]}]}


def setUpModule():
    global top, programs
    folder = tempfile.TemporaryDirectory(prefix="мой 游戏 ")
    unittest.addModuleCleanup(folder.cleanup)
    top = Path(folder.name)
    zipfile.ZipFile(os.environ["MUSTER_ZIP"]).extractall(top)
    programs = top / "muster"


def windows(name):
    return ["wine", str(programs / f"{name}.exe")]


def linux(name):
    return [str(Path(os.environ["MUSTER_BIN"], name))]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def wait_for(find, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > deadline:
            raise AssertionError(f"this never came: {what()}")
        time.sleep(0.05)
    return found


class Server:
    def __init__(self, test, system, *arguments):
        self.log = tempfile.NamedTemporaryFile()
        test.addCleanup(self.log.close)
        self.process = subprocess.Popen(
            [*system("muster"), "serve", "--port", "0", "--admin-port", "0", *arguments],
            cwd=test.folder, stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log,
            env={**os.environ, "MUSTER_ADMIN_TOKEN": ADMIN_TOKEN},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        test.addCleanup(self.stop, signal.SIGKILL)
        self.address = self.logged(r"listening on (\S+)")
        self.admin = self.logged(r"admin port at (\S+)")

    def logged(self, pattern):
        text = Path(self.log.name).read_text
        return wait_for(lambda: re.search(pattern, text()), lambda: f"{pattern} in {text()}")[1]

    def stop(self, how=signal.SIGINT):
        """Wine hands SIGINT to the program as Ctrl-C."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def call(self, path, body=None):
        request = urllib.request.Request(
            self.admin + path, None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Bearer {ADMIN_TOKEN}"})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as answer:
            return json.load(answer) if path.startswith("/v1") else answer.read().decode()

    def matches(self):
        return {match["name"]: match for match in self.call("/v1/matches")["matches"]}


class Zip(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=top))
        (self.folder / "地図 1").mkdir()
        (self.folder / "地図 1/поле.map").write_text(FIELD)
        self.game = self.folder / "игра 1.json"
        self.game.write_text(json.dumps(GAME), encoding="utf-16")

    def run_program(self, command, *arguments, status=0):
        done = subprocess.run([*command, *arguments], cwd=self.folder, capture_output=True,
                              encoding="utf-8", stdin=subprocess.DEVNULL, timeout=PATIENCE)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def hash_of(self, system, source, seconds, *arguments):
        return json.loads(self.run_program(system("muster"), "sim", source, "--json", "--seconds",
                                           str(seconds), *arguments))["hash"]

    def play(self, system, address, *arguments):
        summary = self.run_program(system("muster-bot"), address, "--seconds", "3", *arguments)
        self.assertRegex(summary, r"1 of 1 joined, 0 failed; [1-9]\d* orders, 0 refused")

    def test_it_needs_nothing_else_and_holds_the_licences(self):
        allowed = {f"{name}.dll" for name in SYSTEM_DLLS} | {p.name for p in programs.iterdir()}
        for file in [*programs.glob("*.exe"), *programs.glob("*.dll")]:
            headers = self.run_program(["x86_64-w64-mingw32-objdump", "-p"], file)
            imports = {name.lower() for name in re.findall(r"DLL Name: (\S+)", headers)}
            self.assertLessEqual(imports, allowed, file.name)
            if file.name == "muster.dll":
                self.assertLessEqual(imports, {f"{name}.dll" for name in SYSTEM_DLLS})
                exports = re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE)
                self.assertIn("muster_connect", exports)
                self.assertEqual([name for name in exports if not name.startswith("muster_")], [])
        for licence in "enet", "libsodium", "libmicrohttpd", "common-licenses/LGPL-2.1":
            self.assertIn("copyright", (programs / f"licences/{licence}.txt").read_text().lower())

    def test_every_demo_has_the_hash_that_it_has_on_linux(self):
        demos = sorted(path.stem for path in (programs / "share/muster/demos").glob("*.json"))
        self.assertGreaterEqual(len(demos), 5)
        for demo in demos:
            self.assertEqual(self.hash_of(windows, demo, 120, "--threads", "2"),
                             self.hash_of(linux, demo, 120, "--threads", "1"), demo)

    def test_saves_replays_and_traces_are_the_same_on_both(self):
        whole = self.hash_of(linux, "battle", 10)
        for first, second in (windows, linux), (linux, windows):
            self.hash_of(first, "battle", 5, "--save", "бой 1.save", "--record", "бой 1.replay",
                         "--trace", f"{first.__name__}.jsonl", "--trace-every", "30")
            self.assertEqual(self.hash_of(second, "бой 1.save", 5), whole)
            self.assertIn("verified", self.run_program(second("muster"), "replay", "бой 1.replay",
                                                       "--verify"))
        self.assertTrue((self.folder / "windows.jsonl").read_bytes() ==
                        (self.folder / "linux.jsonl").read_bytes())

    def test_the_tools_take_windows_paths(self):
        muster, game = windows("muster"), windows_path(self.game)
        self.assertIn("игра 1.json: ok: 20 by 12", self.run_program(muster, "check", game))
        self.assertIn("baseline", self.run_program(muster, "sweep", game, "--seeds", "2",
                                                   "--seconds", "1", "--vary", "types.runner.hp=5"))
        (self.folder / "a.scen").write_text("version 1\n0 a 20 12 0 0 3 0 3\n")
        self.assertEqual(self.run_program(muster, "path", game, "--scen", "a.scen"), "3.0000\n")
        self.assertIn("this is the input", self.run_program(
            muster, "sim", game, "--seconds", "1", "--save", self.game.name.upper(), status=2))

    def test_clients_play_on_the_other_system_s_server_with_tokens(self):
        for serving, playing in (windows, linux), (linux, windows):
            key = f"ключ {serving.__name__}"
            self.run_program(serving("muster"), "token", "--new-key", "--key-file", key)
            # Wine gives the user's rights to the user's group too.
            self.assertEqual((self.folder / key).stat().st_mode & 0o007, 0)
            self.assertIn("never overwritten", self.run_program(
                serving("muster"), "token", "--new-key", "--key-file", key, status=2))
            server = Server(self, serving, self.game.name, "--key-file", key)
            token = self.run_program(playing("muster"), "token", "--key-file", key)
            (self.folder / "token").write_text(token)
            self.play(playing, server.address, "--token-file", "token")
            self.assertEqual(server.stop(), 0)

    def test_the_library_plays_offline(self):
        self.play(windows, "local:" + windows_path(self.game))

    def test_a_server_stopped_by_ctrl_c_resumes_its_match(self):
        arguments = self.game.name, "--state-folder", windows_path(self.folder / "保存 1")
        server = Server(self, windows, *arguments)
        self.play(linux, server.address)
        tick = server.matches()["игра 1"]["tick"]
        self.assertGreater(tick, 0)
        self.assertIn("in use by another server", self.run_program(
            windows("muster"), "serve", "--port", "0", *arguments, status=1))
        self.assertEqual(server.stop(), 0)
        server = Server(self, windows, *arguments)
        self.assertGreaterEqual(int(server.logged(r"resumed at tick (\d+)")), tick)
        self.play(windows, server.address)

    def test_created_matches_outlive_a_kill_whatever_their_names(self):
        arguments = "--empty", "--state-folder", "state", "--scenario-folder", "."
        server = Server(self, windows, *arguments)
        names = {"con", "Friday", "a:b?", "金曜"}
        for name in names:
            server.call("/v1/matches", {"name": name, "scenario": self.game.name})
        with self.assertRaisesRegex(OSError, "409"):
            server.call("/v1/matches", {"name": "friday", "scenario": "guards"})
        for outside in "..\\muster\\share\\muster\\demos\\guards.json", "C:\\windows\\win.ini":
            with self.assertRaises(OSError) as refusal:
                server.call("/v1/matches", {"scenario": outside})
            self.assertIn("inside the scenario folder", refusal.exception.read().decode())
        server.stop(signal.SIGKILL)
        self.assertEqual(set(Server(self, windows, *arguments).matches()), names)

    def test_an_edit_is_applied_however_it_is_saved(self):
        server = Server(self, windows, windows_path(self.game), "--watch")
        self.game.write_text(json.dumps(GAME).replace('"speed": 3', '"speed": 4'))
        server.logged("(reloaded at tick)")
        (self.folder / "draft").write_text(json.dumps(GAME).replace("speed", "sped"))
        (self.folder / "draft").replace(self.game)
        self.assertIn("sped", server.logged("not reloaded(.*)"))

    def test_a_busy_port_is_named(self):
        server = Server(self, windows, "guards", "--web-port", "0")
        ports = {"--port": server.address, "--admin-port": server.admin,
                 "--web-port": server.logged(r"web port at (\S+)")}
        for flag, address in ports.items():
            self.assertRegex(self.run_program(
                windows("muster"), "serve", "guards", "--port", "0", flag,
                re.search(r":(\d+)", address)[1], status=1), "port is (already )?in use")

    def test_the_tick_keeps_its_rate(self):
        server = Server(self, windows, self.game.name)
        bot = subprocess.Popen([*linux("muster-bot"), server.address, "--seconds", "600"])
        self.addCleanup(bot.wait)
        self.addCleanup(bot.kill)
        first = wait_for(lambda: server.matches()["игра 1"]["tick"], lambda: "the first tick")
        began = time.monotonic()
        time.sleep(10)
        match = server.matches()["игра 1"]
        rate = (match["tick"] - first) / (time.monotonic() - began)
        print(f"{rate:.2f} ticks a second, {match['late_ticks']} late")
        self.assertAlmostEqual(rate, 30, delta=1.5)
        self.assertIn("process_cpu_seconds_total", server.call("/metrics"))

    def echo_over_websocket(self, connection):
        connection.sendall(b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                           b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                           b"Sec-WebSocket-Key: " + base64.b64encode(bytes(16)) + b"\r\n\r\n")
        with connection, connection.makefile("rb") as answer:
            self.assertIn(b" 101 ", answer.readline())
            while answer.readline().strip():
                pass
            connection.sendall(b"\x82\x83\0\0\0\0\x02hi")  # a message that starts with 2 is echoed
            while (frame := answer.read(2))[0] != 0x82:
                answer.read(frame[1])
            self.assertEqual(answer.read(frame[1]), b"\x02hi")

    def test_the_web_port_serves_files_and_websockets_with_and_without_tls(self):
        self.run_program(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj",
                          "/CN=localhost", "-keyout", "ключ.pem", "-out", "cert.pem"])
        tls = ssl.create_default_context(cafile=self.folder / "cert.pem")
        (self.folder / "地図 1/index.html").write_text("<p>" + "x" * 300000)
        for secure in [], ["--web-cert", "cert.pem", "--web-key", "ключ.pem"]:
            server = Server(self, windows, "guards", "--web-port", "0", "--web-folder", "地図 1",
                            *secure)
            port = int(server.logged(r"web port at \S+:(\d+)"))
            plain = socket.create_connection(("127.0.0.1", port), PATIENCE)
            self.echo_over_websocket(
                tls.wrap_socket(plain, server_hostname="localhost") if secure else plain)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}),
                                                 urllib.request.HTTPSHandler(context=tls))
            site = f"http{'s' if secure else ''}://localhost:{port}/"
            with direct.open(site, timeout=PATIENCE) as page:
                self.assertEqual(len(page.read()), 300003)
            for outside in "..%5Ccert.pem", "a%5C..%5C..%5Ccert.pem":
                with self.assertRaisesRegex(OSError, "40[034]"):
                    direct.open(site + outside, timeout=PATIENCE)
            self.assertEqual(server.stop(), 0)

    def test_the_page_and_the_console_are_in_it(self):
        server = Server(self, windows, "guards", "--web-port", "0")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(server.logged(r"web port at (\S+)"), timeout=PATIENCE) as page:
            self.assertIn(b"<script", page.read())
        self.assertIn("<script", server.call("/"))

    def screenshot(self):
        dump = subprocess.check_output(["xwd", "-root", "-silent"])
        header = struct.unpack(">25I", dump[:100])
        pixels = dump[header[0] + 12 * header[19]:]
        return Image.frombytes("RGB", header[4:6], pixels, "raw", "BGRX", header[12])

    def shows_a_map(self):
        """Until then, nearly all of the window has one colour."""
        pixels = 1280 * 800
        return max(self.screenshot().getcolors(pixels))[0] < 0.7 * pixels

    def test_muster_play_joins_a_linux_server_and_draws(self):
        server = Server(self, linux, "battle")
        window = subprocess.Popen([*windows("muster-play"), server.address, "--name", "Зоя"],
                                  stdin=subprocess.DEVNULL)
        self.addCleanup(window.wait)
        self.addCleanup(window.kill)
        server.logged('(Зоя)')
        wait_for(lambda: server.matches()["battle"]["tick"] > 60, lambda: "a running match")
        wait_for(self.shows_a_map, lambda: "a drawn map")
        self.screenshot().save(Path(os.environ["MUSTER_BIN"]).with_name("windows-play.png"))


if __name__ == "__main__":
    unittest.main()
