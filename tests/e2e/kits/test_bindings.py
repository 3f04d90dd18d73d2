"""The generator of the kits' declarations."""

import shutil
import subprocess
import unittest

from harness import ROOT, ServerTest


class Bindings(ServerTest):
    def test_committed_output_is_current(self):
        self.run_program(ROOT / "clients/bindings/generate.py", "--check")

    def test_additions_to_the_header_reach_every_kit(self):
        clients = shutil.copytree(ROOT / "clients", self.folder / "clients")
        header = clients / "lib/include/muster.h"
        header.write_text(header.read_text()
                          .replace("MUSTER_MOVE,", "MUSTER_DANCE = 99, MUSTER_MOVE = 0,")
                          .replace("EVENT_MESSAGE =", "EVENT_BOW = 98, MUSTER_EVENT_MESSAGE =")
                          .replace("} MusterUnit;", "float mood; } MusterUnit;"))
        generate = clients / "bindings/generate.py"
        self.assertIn("out of date", subprocess.getoutput(f"'{generate}' --check"))
        self.run_program(generate)

        python = "import muster; print(+muster.OrderKind.DANCE, +muster.EventKind.BOW)"
        self.assertEqual(self.run_program("/usr/bin/python3", "-c", python,
                                          PYTHONPATH=str(clients / "python")), "99 98\n")
        (clients / "love/conf.lua").write_text("""local enums = require("muster.enums")
            print(enums.OrderKind.dance, enums.EventKind.bow, require("ffi").new("MusterUnit").mood)
            os.exit()""")
        self.assertEqual(self.run_program("love", clients / "love"), "99\t98\t0\n")
        program = self.write("Use.cs", """using Muster; class Use { static void Main() =>
            System.Console.Write($"{OrderKind.Dance:D} {EventKind.Bow:D} {new Unit().Mood}"); }""")
        self.run_program("mcs", "-unsafe", program, *clients.glob("unity/Runtime/*.cs"))
        self.assertEqual(self.run_program("mono", self.folder / "Use.exe"), "99 98 0")


if __name__ == "__main__":
    unittest.main()
