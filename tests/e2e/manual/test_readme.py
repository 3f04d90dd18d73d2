"""The README's commands work from a checkout, with nothing of Muster on the PATH."""
import unittest

from documents import ROOT
from reader import Reader


class Readme(Reader):
    programs_on_path = False

    def run_command(self, command):
        if command == "./dev test":  # which is running this
            self.assertIn("\n./dev test\n", (ROOT / ".ci/run").read_text())
        else:
            super().run_command(command)

    def test_every_command(self):
        self.write("dev", f'#!/bin/sh\nexec "{ROOT}/dev" "$@"\n')
        (self.folder / "dev").chmod(0o755)
        (self.folder / "build").symlink_to(ROOT / "build")
        for block in self.follow("README.md"):
            if block.startswith("./dev run"):
                self.output_of("build/bin/muster-bot 127.0.0.1:7777 --seconds 0.5")
                self.wait_for(" joined ")
        self.assertTrue((self.folder / "my-game/game.json").exists())


if __name__ == "__main__":
    unittest.main()
