import os
import subprocess
import unittest
from pathlib import Path

# What runs in a memory scope. The platform's files free only what the C library gave them.
FOLDERS = ["common", "proto", "server/sim", "server/content", "server/replicate", "server/match",
           "server/store"]


class Scope(unittest.TestCase):
    def test_only_the_scope_itself_calls_the_c_library_to_free_resize_or_abort(self):
        build = Path(os.environ["MUSTER_BUILD"])
        archives = [archive for folder in FOLDERS for archive in (build / folder).rglob("*.a")
                    if archive.parent.name != "platform"]
        listing = subprocess.check_output(["nm", "--undefined-only", "-A", *archives], text=True)
        callers = {line.split(":")[1] for line in listing.splitlines()
                   if line.endswith((" free", " realloc", " abort"))}
        self.assertEqual(callers, {"memory_scope.c.o"}, "the others need common/memory.h")


if __name__ == "__main__":
    unittest.main()
