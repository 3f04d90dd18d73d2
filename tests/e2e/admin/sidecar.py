"""A stand-in for the Agones sidecar's REST interface: sidecar.py SOCKET DELAY ALLOCATION_FILE.

It inherits a socket bound to loopback, and listens after DELAY seconds. It logs each call to
standard error. Once ALLOCATION_FILE exists, the GameServer is Allocated with that metadata.
"""
import json
import os
import socket
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

descriptor, delay, allocation = int(sys.argv[1]), float(sys.argv[2]), sys.argv[3]
counters = os.environ.get("COUNTERS", "matches players").split()
# The first call to each of these fails.
flaky = set(os.environ.get("FLAKY", "").split())


def say(line):
    sys.stderr.write(line + "\n")
    sys.stderr.flush()


class Sidecar(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def fails_once(self):
        fails = self.path in flaky
        flaky.discard(self.path)
        return fails

    def answer(self, known):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = 503 if self.fails_once() else 200 if known else 404
        self.send_response(status)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"{}")
        say(f"{status} {self.command} {self.path} {json.dumps(body)}")

    def do_POST(self):
        self.answer(self.path in ("/ready", "/health", "/shutdown"))

    def do_PATCH(self):
        self.answer(self.path in [f"/v1beta1/counters/{name}" for name in counters])

    def stream(self, state, metadata):
        meta = {"name": "muster-x7", "labels": None, "annotations": {"pad": "x" * 9000}, **metadata}
        line = json.dumps({"result": {"object_meta": meta, "status": {"state": state}}}).encode()
        for chunk in (line[:50], line[50:], b"\n"):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    def do_GET(self):
        assert self.path == "/watch/gameserver"
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.stream("Ready", {})
        self.close_connection = True
        if self.fails_once():
            return
        say("watching")
        while not os.path.exists(allocation):
            time.sleep(0.05)
        with open(allocation) as file:
            metadata = json.load(file)
        self.stream("Allocated", metadata)
        self.stream("Allocated", metadata)
        self.rfile.read()


server = ThreadingHTTPServer(("127.0.0.1", 0), Sidecar, bind_and_activate=False)
server.socket = socket.socket(fileno=descriptor)
server.socket.setblocking(True)
time.sleep(delay)
server.server_activate()
server.serve_forever()
