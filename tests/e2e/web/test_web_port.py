"""`muster serve --web-port`, as players, browsers and proxies meet it."""

import gzip
import http.client
import json
import os
import resource
import shutil
import socket
import subprocess
import time
import unittest
from unittest import mock

import websocket

from harness import ARENA, TIMEOUT, ServerTest, muster_command
from session import ECHO, Closed, Session

ADMIN_TOKEN = "a-token-for-the-tests"
LEFT, TIMED_OUT, KICKED, RESTARTING, MALFORMED, FLOODING = 1, 2, 4, 7, 11, 13
SERVER_FULL, ADDRESS_FULL, TOKEN_REQUIRED, TOKEN_SPENT, TICKET_INVALID = 15, 16, 22, 25, 28
TOO_LARGE = 33


def fetch(port, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


class WebTest(ServerTest):
    def start(self, *arguments):
        self.server = self.serve("--web-port", 0, "--admin-port", 0, "--admin-token-file",
                                 self.write("admin-token", ADMIN_TOKEN), *arguments)
        self.server.await_log("listening on")
        self.port = int(self.server.await_log(r"web port at https?://127.0.0.1:(\d+)")[1])
        self.admin_port = int(self.server.await_log(r"admin port at http://.*:(\d+)")[1])

    def connect(self, url=None, **options):
        session = Session(url or f"ws://127.0.0.1:{self.port}/ws", **options)
        self.addCleanup(session.socket.shutdown)
        return session

    def admin(self, path, body=None):
        response = fetch(self.admin_port, f"/v1/matches/{path}", "GET" if body is None else "POST",
                         body and json.dumps(body), Authorization=f"Bearer {ADMIN_TOKEN}")
        self.assertEqual(response.status, 200, response.body)
        return json.loads(response.body)

    def await_clients(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition(clients := self.admin("arena")["clients"]):
            self.assertLess(time.monotonic(), deadline, clients)
            time.sleep(0.02)
        return clients

    def refusal(self, session, **terms):
        with self.assertRaises(Closed) as caught:
            session.join(**terms)
        self.assertEqual(caught.exception.args[0], session.goodbye)
        return session.goodbye


class Players(WebTest):
    def test_one_match_takes_both_transports(self):
        self.start(ARENA)
        bot = self.enterContext(subprocess.Popen(
            [os.environ["MUSTER_BOT"], self.server.address, "--seconds", "60"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        self.addCleanup(bot.terminate)
        self.await_clients(lambda clients: len(clients) == 1)
        session = self.connect().join("ana")
        session.await_snapshots(40)
        _, ana = self.await_clients(lambda clients: clients[-1]["round_trip_ms"] > 0)
        self.assertEqual(ana["address"], "127.0.0.1:%d" % session.socket.sock.getsockname()[1])

        self.admin("arena/kick", {"id": ana["id"]})
        self.assertEqual((session.await_end(), session.goodbye), (KICKED, KICKED))

    def test_tokens_sealing_and_rejoining_after_a_restart(self):
        key = self.new_key()
        token = self.new_token(key, "--match", "arena", "--player", "ana")
        settings = ARENA, "--key-file", key, "--state-folder", self.folder / "state"
        self.start(*settings)
        self.assertEqual(self.refusal(self.connect()), TOKEN_REQUIRED)
        first = self.connect().join(token=token)
        first.await_snapshots(3)
        self.assertEqual(self.refusal(self.connect(), token=token), TOKEN_SPENT)
        self.server.process.terminate()
        self.assertEqual(first.await_end(), RESTARTING)
        self.assertEqual(self.server.process.wait(TIMEOUT), 0)

        self.start(*settings, "--web-port", self.port)
        self.connect().join(resume=first).await_snapshots(3)
        self.assertEqual([client["name"] for client in self.admin("arena")["clients"]], ["ana"])

    def test_only_leaving_gives_up_the_seat(self):
        self.start(ARENA)
        session = self.connect().join()
        for end in websocket.WebSocket.shutdown, websocket.WebSocket.close:
            end(session.socket)
            self.await_clients(lambda clients: not clients[0]["connected"])
            session = self.connect().join(resume=session)
        session.socket.close(4000 + LEFT)
        self.await_clients(lambda clients: not clients)
        self.assertEqual(self.refusal(self.connect(), resume=session), TICKET_INVALID)

    def test_echoes_fragments_and_unknown_kinds(self):
        self.start(ARENA)
        session = self.connect()
        session.send_raw(b"\x07later")
        frame = websocket.ABNF.create_frame
        session.socket.send_frame(frame(bytes([ECHO]) + b"ab", websocket.ABNF.OPCODE_BINARY, 0))
        session.socket.send_frame(frame(b"cd", websocket.ABNF.OPCODE_CONT, 1))
        self.assertEqual(session.receive_raw(), bytes([ECHO]) + b"abcd")
        session.join()

    def test_bad_messages_end_the_connection(self):
        self.start(ARENA, "--max-packet-rate", 100, "--hold", 0)
        for reason, messages in [(MALFORMED, [b""]), (MALFORMED, ["text"]), (MALFORMED, [b"\0"]),
                                 (TOO_LARGE, [bytes(1150)]), (TOO_LARGE, [b"\1" * 100_000]),
                                 (FLOODING, [b"\1\x7f\0"] * 2000)]:
            with self.subTest(size=len(messages[0]), count=len(messages)):
                session = self.connect().join(role=1)
                for message in messages:
                    (session.socket.send if message == "text" else session.send_raw)(message)
                self.assertEqual(session.await_end(), reason)

    def test_the_silent_are_dropped_but_pongs_count(self):
        self.start(ARENA, "--timeout", 2)
        mute, frozen, reader = self.connect(), self.connect().join("frozen"), self.connect().join()
        while self.admin("arena")["clients"][0]["connected"]:
            reader.await_snapshots(10)
        reader.await_snapshots(30)
        self.assertTrue(self.admin("arena")["clients"][1]["connected"])
        self.assertIn(mute.await_end(), [TIMED_OUT, None])
        self.assertIn(frozen.await_end(), [TIMED_OUT, None])

    def test_a_slow_reader_gets_fewer_snapshots(self):
        self.start("battle", "--timeout", 60)
        slow, fast = self.connect().join(), self.connect().join()
        slow.await_snapshots(5)

        def count_missed(seconds):
            deadline = time.monotonic() + seconds
            while time.monotonic() < deadline:
                fast.receive()
            slow.send_raw(bytes([ECHO]))
            return sum(message[0] for message in iter(slow.receive_raw, bytes([ECHO])))

        # At most 0.65 s of snapshots queue up, however long it does not read.
        brief = count_missed(0.7)
        slow.await_snapshots(5)
        self.assertLess(count_missed(3), 2 * max(brief, 40))
        slow.await_snapshots(5)

    def test_newcomers_and_idle_sockets_lock_nobody_out(self):
        self.start(ARENA, "--max-newcomers", 2, "--max-clients", 1)
        idle = [self.enterContext(socket.create_connection(("127.0.0.1", self.port), TIMEOUT))
                for _ in range(400)]
        newcomers = [self.connect() for _ in range(3)]
        self.connect().join().await_snapshots()
        self.assertEqual(newcomers[0].await_end(), SERVER_FULL)
        self.assertEqual(idle[0].recv(1), b"")
        self.assertEqual(self.refusal(self.connect()), SERVER_FULL)

    def test_sockets_leave_files_for_saving(self):
        self.start(ARENA, "--state-folder", self.folder / "state")
        self.connect().join().await_snapshots()
        resource.prlimit(self.server.process.pid, resource.RLIMIT_NOFILE, (128, 128))
        for _ in range(200):
            self.enterContext(socket.create_connection(("127.0.0.1", self.port), TIMEOUT))
        self.server.await_log("raise the limit on open files")
        self.assertTrue(self.admin("arena/save", {})["file"])


class Access(WebTest):
    def admits(self, origin, **options):
        try:
            return bool(self.connect(origin=origin, **options))
        except websocket.WebSocketBadStatusException as refusal:
            self.assertEqual(refusal.status_code, 403)
            return False

    def address_behind(self, *hops):
        session = self.connect(header=[f"X-Forwarded-For: {hop}" for hop in hops]).join(role=1)
        address = self.admin("arena")["clients"][-1]["address"]
        session.socket.close(4000 + LEFT)
        self.await_clients(lambda clients: not clients)
        return address

    def test_origins(self):
        self.start(ARENA, "--web-origin", "HTTPS://Game.example:443/")
        for origin in "https://game.example", "http://localhost:5173", "http://127.0.0.1":
            self.assertTrue(self.admits(origin), origin)
        for origin in ("http://game.example", "https://game.example.org", "https://game.exam",
                       "https://game.example:8443", "http://localhost.example", "null"):
            self.assertFalse(self.admits(origin), origin)
        self.assertFalse(self.admits("http://rebound.example", host="rebound.example"))
        self.server.await_log("from http://game.example, which --web-origin does not list")

        self.start(ARENA, "--web-origin", "*")
        self.assertTrue(self.admits("https://any.example"))

    def test_a_trusted_proxy_names_the_client(self):
        self.start(ARENA, "--web-proxy", "127.0.0.1", "--web-proxy", "10.0.0.0/9",
                   "--max-per-address", 1)
        self.assertTrue(self.admits("https://game.example", host="game.example"))
        self.assertFalse(self.admits("https://other.example", host="game.example"))
        for address, *hops in [("192.0.2.7", "192.0.2.7"),
                               ("192.0.2.7", "198.51.100.1, 192.0.2.7:5000 ,10.127.0.1"),
                               ("192.0.2.7", "198.51.100.1", "192.0.2.7"),
                               ("10.128.0.1", "192.0.2.7, 10.128.0.1"),
                               ("192.0.2.7", "::ffff:192.0.2.7"),
                               ("2001:db8::1", "[2001:db8::1]:5000")]:
            self.assertEqual(self.address_behind(*hops), address)
        self.assertRegex(self.address_behind("192.0.2.7, unknown"), r"^127\.0\.0\.1:")

        self.connect(header=["X-Forwarded-For: 2001:db8::1"]).join()
        self.connect(header=["X-Forwarded-For: 2001:db8:0:1::1"]).join()
        self.assertEqual(self.refusal(self.connect(header=["X-Forwarded-For: 2001:db8::2"])),
                         ADDRESS_FULL)

    def test_anybody_else_is_not_believed(self):
        self.start(ARENA, "--web-proxy", "10.0.0.0/8")
        self.assertRegex(self.address_behind("192.0.2.7"), r"^127\.0\.0\.1:")

    def new_certificate(self, name):
        certificate, key = self.folder / f"{name}.crt", self.folder / f"{name}.key"
        self.run_program("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                         "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=localhost", "-addext",
                         "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key)
        return certificate, key

    def test_tls(self):
        certificate, key = self.new_certificate("server")
        self.start(ARENA, "--web-cert", certificate, "--web-key", key)
        with self.assertRaises((websocket.WebSocketException, ConnectionError)):
            self.connect()
        session = self.connect(f"wss://localhost:{self.port}/ws", sslopt={"ca_certs": certificate})
        session.join().await_snapshots(30)

    def test_bad_settings_name_their_cause(self):
        (certificate, _), (_, other_key) = self.new_certificate("a"), self.new_certificate("b")
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        for status, cause, *flags in [
                (2, "--web-origin: expected", "--web-origin", "example.com"),
                (2, "--web-origin: expected", "--web-origin", "https://example.com/game"),
                (2, "--web-proxy: expected", "--web-proxy", "10.0.0.0/33"),
                (2, "not a folder", "--web-folder", certificate),
                (2, "needs both", "--web-cert", certificate),
                (2, "No such file", "--web-cert", certificate, "--web-key", "missing"),
                (1, "not a PEM certificate and its key", "--web-cert", certificate, "--web-key",
                 other_key),
                (1, "the port is in use", "--web-port", taken)]:
            done = subprocess.run(muster_command("serve", "--port", 0, "--web-port", 0, *flags),
                                  capture_output=True, text=True, timeout=TIMEOUT)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.returncode, status, done.stderr)


class Files(WebTest):
    def test_a_folder_is_served_and_nothing_else(self):
        (self.folder / "site/immutable").mkdir(parents=True)
        self.write("site/index.html", "<p>hello")
        self.write("site/.secret", "secret")
        module = os.urandom(1 << 20)
        (self.folder / "site/immutable/a.wasm").write_bytes(module)
        (self.folder / "site/immutable/a.wasm.gz").write_bytes(gzip.compress(module))
        self.start(ARENA, "--web-folder", self.folder / "site")

        self.assertEqual(fetch(self.port, "/?match=arena").body, b"<p>hello")
        self.assertEqual(fetch(self.port, "/", "HEAD").headers["content-length"], "8")
        plain = fetch(self.port, "/immutable/a.wasm")
        self.assertEqual((plain.headers["content-type"], plain.body), ("application/wasm", module))
        packed = fetch(self.port, "/immutable/a.wasm", Accept_Encoding="gzip, br")
        self.assertEqual(packed.headers["content-encoding"], "gzip")
        self.assertEqual(gzip.decompress(packed.body), module)

        for path in ("/../admin-token", "/%2e%2e/admin-token", "/..%2fadmin-token", "/.secret",
                     "/immutable", "/v1/matches", "/metrics", "/healthz", "/console"):
            answer = fetch(self.port, path, Authorization=f"Bearer {ADMIN_TOKEN}")
            self.assertIn(answer.status, [403, 404], path)
        self.assertEqual(fetch(self.port, "/v1/drain", "POST").status, 405)
        self.assertEqual(fetch(self.port, "/ws").status, 426)
        with self.assertRaises(websocket.WebSocketBadStatusException):
            self.connect(f"ws://127.0.0.1:{self.port}/other")

    def test_it_says_how_to_build_the_pages(self):
        (self.folder / "bin").mkdir()
        program = shutil.copy(os.environ["MUSTER"], self.folder / "bin")
        with mock.patch.dict(os.environ, MUSTER=program):
            self.start(ARENA)
        for page, port in ("web", self.port), ("console", self.admin_port):
            self.assertIn(b"./dev web", fetch(port, "/").body)
            (self.folder / "share/muster" / page).mkdir(parents=True)
            self.write(f"share/muster/{page}/index.html", page)
            self.assertEqual(fetch(port, "/").body, page.encode())
        self.assertIn("frame-ancestors", fetch(port, "/").headers["content-security-policy"])


if __name__ == "__main__":
    unittest.main()
