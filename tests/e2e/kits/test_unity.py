"""The Unity kit, under Mono, against the real server."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ARENA, HERE, ROOT, BindingChecks, ServerTest, examples

KIT = ROOT / "clients/unity"


class Unity(BindingChecks, ServerTest):
    @classmethod
    def setUpClass(cls):
        """The binding is an assembly of its own, with no reference to even the stand-in Unity."""
        cls.built = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        mcs = ["mcs", "-warnaserror", "-warn:4", "-debug"]
        subprocess.run([*mcs, "-unsafe", "-target:library", f"-out:{cls.built}/Muster.dll",
                        *KIT.glob("Runtime/*.cs")], check=True)
        game = cls.built / "Battle.cs"
        game.write_text(examples("unity.md", "csharp")[0].replace("local:battle", f"local:{ARENA}"))
        subprocess.run([*mcs, f"-r:{cls.built}/Muster.dll", f"-out:{cls.built}/Test.exe",
                        *HERE.glob("unity/*.cs"), *KIT.glob("Samples~/*/*.cs"), game], check=True)
        (cls.built / "libmuster.so").symlink_to(os.environ["MUSTER_LIBRARY"])

    def play(self, *arguments):
        return self.run_program("mono", "--debug", self.built / "Test.exe", *arguments)

    def test_a_missing_or_mismatched_library_is_explained(self):
        for assembly in "Test.exe", "Muster.dll":
            shutil.copy(self.built / assembly, self.folder)
        command = "mono", self.folder / "Test.exe", "replay", "unused"
        with self.assertRaisesRegex(AssertionError, "Cannot load Muster's library. Add the"):
            self.run_program(*command)
        self.library_of_another_version()
        with self.assertRaisesRegex(AssertionError, "does not match .*muster_connect.* Add the"):
            self.run_program(*command)

    def test_frames_allocate_nothing(self):
        self.play("garbage", self.serve(ARENA, "--debug").address)

    def test_sample_draws_and_a_click_wins(self):
        server = self.serve(self.arena_won_by_a_kill())
        self.play("sample", server.address)
        server.await_log("over at tick")

    def test_quick_start_draws_and_a_click_moves(self):
        self.play("quick-start")

    def test_every_asset_has_a_meta_file_with_its_own_guid(self):
        """Unity ignores an asset without one in a package that it may not write to."""
        paths = set(KIT.rglob("*"))
        metas = {path for path in paths if path.suffix == ".meta"}
        hidden = {KIT / "Samples~", *KIT.glob("Samples~/*")}
        self.assertEqual({path.with_suffix("") for path in metas}, paths - metas - hidden)
        guids = {re.search(r"^guid: ([0-9a-f]{32})$", path.read_text(), re.M)[1] for path in metas}
        self.assertEqual(len(guids), len(metas))

    def test_manifest(self):
        manifest = json.loads((KIT / "package.json").read_text())
        self.assertEqual(manifest["version"], self.play("version").strip())
        self.assertEqual([KIT / sample["path"] for sample in manifest["samples"]],
                         list(KIT.glob("Samples~/*")))
        self.assertTrue(json.loads((KIT / "Runtime/Muster.asmdef").read_text())["allowUnsafeCode"])


if __name__ == "__main__":
    unittest.main()
