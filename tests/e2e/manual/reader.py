"""Does what a page of the manual says, in an empty folder.

| Block            | Is                                                                     |
| `json game.json` | written to that file; with `+game.json`, added after its first brace   |
| `console`        | run, and must print what it shows. `...` stands for any text           |
| `sh`             | run. A server or a window stays open until the end of the block        |
"""
import json
import os
import pathlib
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest

from documents import ROOT, code_blocks

STAYS_OPEN = re.compile(r"muster serve|muster-play|\./dev (run|play)")


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return str(probe.getsockname()[1])


class Reader(unittest.TestCase):
    programs_on_path = True

    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.addCleanup(self.close_all)
        self.open, self.exports = [], ""
        self.env = {**os.environ, "MUSTER_PORT": free_port(), "SDL_VIDEODRIVER": "dummy"}
        if self.programs_on_path:
            self.env["PATH"] = os.path.dirname(os.environ["MUSTER"]) + ":" + os.environ["PATH"]

    def start(self, command, output):
        command = self.exports + command.replace(":7777", ":" + self.env["MUSTER_PORT"])
        return subprocess.Popen(["bash", "-c", command], cwd=self.folder, env=self.env, text=True,
                                stdout=output, stderr=subprocess.STDOUT, start_new_session=True)

    def output_of(self, command, status=0):
        with self.start(command, subprocess.PIPE) as process:
            output = process.communicate(timeout=300)[0]
        self.assertEqual(process.returncode, status, f"{command}\n{output}")
        return output

    def log(self):
        return (self.folder / "log").read_text()

    def wait_for(self, words, times=1):
        deadline = time.monotonic() + 120
        while self.log().count(words) < times:
            alive = all(process.poll() is None for process in self.open)
            self.assertTrue(alive and time.monotonic() < deadline, f"{words}\n{self.log()}")
            time.sleep(0.05)

    def keep_open(self, command):
        with open(self.folder / "log", "a" if self.open else "w") as log:
            self.open.append(self.start(command, log))
        if "./dev play" in command:
            self.wait_for(" joined ")
        elif "muster-play" not in command:
            self.wait_for("listening on")
        elif ":7777" in command:
            self.wait_for(" joined ", times=len(self.open) - 1)
        else:
            self.assertRaises(subprocess.TimeoutExpired, self.open[-1].wait, 1.5)
            self.assertNotIn("error", self.log())

    def close_all(self):
        while self.open:
            process = self.open.pop()
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()

    def write(self, name, text):
        path = self.folder / name.lstrip("+")
        if name.startswith("+"):
            text = path.read_text(encoding="utf-8").replace("{", "{\n" + text, 1)
        path.write_text(text, encoding="utf-8")

    def run_console(self, text):
        for example in ("\n" + text).split("\n$ ")[1:]:
            command, _, shown = example.partition("\n")
            output = self.output_of(command, 2 if shown.startswith("error") else 0)
            pattern = ".*".join(r"\s+".join(map(re.escape, part.split()))
                                for part in shown.split("..."))
            self.assertRegex(output.strip(), re.compile(f"^{pattern}$", re.DOTALL), command)

    def run_command(self, command):
        if command.startswith("export "):
            self.exports += command + "\n"
        elif STAYS_OPEN.match(command):
            self.keep_open(command)
        else:
            self.output_of(command)

    def follow(self, page):
        """Yields each block's text once it is done, while its programs are still open."""
        for language, file, text in code_blocks(ROOT / page):
            if file:
                self.write(file, text)
            elif language == "console":
                self.run_console(text)
            else:
                self.assertEqual(language, "sh", f"nothing checks this block:\n{text}")
                for line in text.splitlines():
                    self.run_command(line.partition(" #")[0].strip())
            yield text
            self.close_all()

    def simulate(self, scenario, seconds):
        """Every tick of its trace. It must load with no warning."""
        self.output_of(f"muster check --strict {scenario}")
        self.output_of(f"muster sim {scenario} --seconds {seconds} --trace trace")
        return self.trace()

    def trace(self):
        return [json.loads(line) for line in (self.folder / "trace").read_text().splitlines()]


def events(ticks, kind):
    return [event for tick in ticks for event in tick["events"] if event["event"] == kind]


def units(tick, **wanted):
    return [unit for unit in tick["units"] if wanted.items() <= unit.items()]
