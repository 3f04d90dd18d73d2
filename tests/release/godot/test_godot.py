"""The Godot add-on and its sample, as packaged, in a real Godot."""

import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, TIMEOUT, BindingChecks, ServerTest, examples

HERE = Path(__file__).resolve().parent
PICTURES = ROOT / "build"
SCREEN = "xvfb-run", "--auto-servernum", "--server-args=-screen 0 1152x720x24"


class Godot(BindingChecks, ServerTest):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.project = cls.home / "Игра 1"
        shutil.unpack_archive(os.environ["MUSTER_GODOT_SAMPLE"], cls.project)
        shutil.copy(HERE / "scenes.gd", cls.project)
        # Godot crashes on exit if a headless import is the first to find an extension, any one.
        (cls.project / ".godot").mkdir()
        (cls.project / ".godot/extension_list.cfg").write_text(
            "res://addons/muster/muster.gdextension\n")
        cls.godot(cls.project, "--headless", "--import")

    @classmethod
    def godot(cls, project, *arguments, errors_expected=False):
        done = subprocess.run(
            [*SCREEN, "timeout", str(2 * TIMEOUT), os.environ["GODOT"], "--path", project,
             "--audio-driver", "Dummy", *map(str, arguments)],
            env=os.environ | {"HOME": str(cls.home)}, text=True, capture_output=True)
        output = done.stdout + done.stderr
        assert done.returncode == 0 and (errors_expected or "ERROR" not in output), output
        return done.stdout

    def play(self, *arguments):
        output = self.godot(self.project, "--script", "scenes.gd", "--", *arguments)
        self.assertIn("passed", output)
        return output

    def test_sample_is_played_online(self):
        server = self.serve(self.project / "sample/outpost.json")
        self.play("sample", "Online", server.address, PICTURES / "godot-online.png")

    def test_sample_is_played_offline(self):
        self.play("sample", "Offline", "", PICTURES / "godot-offline.png")

    def test_documented_script_sees_a_hit(self):
        (self.project / "manual.gd").write_text(examples("godot.md", "gdscript")[0])
        self.assertRegex(self.play("manual"), r"unit \d+ lost \d+")

    def test_sample_scenario_is_current(self):
        self.play("save_scenario", self.folder / "made.json")
        self.assertEqual((self.folder / "made.json").read_text(),
                         (self.project / "sample/outpost.json").read_text())

    def test_ten_thousand_units_reach_a_multimesh_in_a_millisecond(self):
        scenario = self.write("crowd.json", json.dumps({
            "map": {"size": [300, 200]}, "teams": [{"name": "blue", "seats": 1}],
            "units": [{"type": "soldier", "team": "blue", "count": 10000, "area": [0, 0, 150, 200]}]
        }))
        output = self.play("speed", self.serve(scenario, "--snapshot-rate", 15).address)
        times = json.loads(re.search(r"times (.*)", output)[1])
        print(f"\n10,000 units to a MultiMesh: median {statistics.median(times):.0f} µs, "
              f"90% within {sorted(times)[len(times) * 9 // 10]} µs")
        self.assertLess(statistics.median(times), 1000)

    def test_a_missing_or_mismatched_library_is_explained(self):
        project = shutil.copytree(self.project, self.folder / "broken")
        arguments = "--headless", "--script", "scenes.gd", "--", "missing"
        script = project / "addons/muster/muster.gd"
        script.write_text(script.read_text().replace('"muster_now"', '"muster_later"'))
        self.assertRegex(self.godot(project, *arguments, errors_expected=True),
                         "does not match .* muster_later. Copy the whole")
        (project / "addons/muster/bin/libmuster.so.0").unlink()
        self.assertRegex(self.godot(project, *arguments, errors_expected=True),
                         "did not load.* Copy the whole")


if __name__ == "__main__":
    unittest.main()
