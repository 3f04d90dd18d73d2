"""Runs the examples of docs/scenarios.md and docs/maps.md.

A block that names a file after its language is written to that file. The commands of a console
block are run, and must print what it shows.
"""
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from documents import ROOT, code_blocks


class Examples(unittest.TestCase):
    def run_page(self, name):
        folder = tempfile.mkdtemp()
        self.addCleanup(shutil.rmtree, folder)
        path = os.path.dirname(os.environ["MUSTER"]) + os.pathsep + os.environ["PATH"]
        commands = 0
        for language, file, text in code_blocks(ROOT / "docs" / name):
            if file:
                pathlib.Path(folder, file).write_text(text, encoding="utf-8")
                continue
            self.assertEqual(language, "console", f"nothing checks this block:\n{text}")
            for example in ("\n" + text).split("\n$ ")[1:]:
                command, _, shown = example.partition("\n")
                run = subprocess.run(command, shell=True, cwd=folder, text=True, timeout=120,
                                     env={**os.environ, "PATH": path},
                                     stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
                self.assertEqual(run.stdout.strip(), shown.strip(), command)
                self.assertEqual(run.returncode, 2 if shown.startswith("error") else 0, command)
                commands += 1
        self.assertGreater(commands, 1)

    def test_scenarios(self):
        self.run_page("scenarios.md")

    def test_maps(self):
        self.run_page("maps.md")


if __name__ == "__main__":
    unittest.main()
