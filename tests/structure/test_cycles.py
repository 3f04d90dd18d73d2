import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from cycles import describe, find_cycles


class Project(unittest.TestCase):
    def test_no_file_or_folder_is_in_a_cycle(self):
        cycles = find_cycles(Path(__file__).parents[2], Path(os.environ["MUSTER_BUILD"]))
        self.assertFalse(bool(cycles), "\n" + describe(cycles))


def calling(name, *others):
    declarations = "".join(f"void {other}(void);" for other in others)
    return f"{declarations} void {name}(void) {{ {''.join(f'{other}();' for other in others)} }}"


class Finder(unittest.TestCase):
    def cycles_in(self, files):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            for name, text in files.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_text(text)
            (root / "build/all.dir").mkdir(parents=True)
            commands = [{"directory": folder, "file": str(source),
                         "command": f"cc -I. -o build/all.dir/{index}.o -c {source}"}
                        for index, source in enumerate(root.rglob("*.c"))]
            for entry in commands:
                subprocess.run(entry["command"].split(), cwd=root, check=True)
            (root / "build/compile_commands.json").write_text(json.dumps(commands))
            return set(find_cycles(root, root / "build"))

    def test_it_accepts_calls_that_go_one_way(self):
        files = {"a/f.c": calling("f", "g", "h"), "b/g.c": calling("g", "h"), "b/h.c": calling("h")}
        self.assertEqual(self.cycles_in(files), set())

    def test_it_finds_files_that_call_each_other(self):
        files = {"a/f.c": calling("f", "g"), "a/g.c": calling("g", "f")}
        self.assertEqual(self.cycles_in(files), {("a/f.c", "a/g.c")})

    def test_it_finds_subfolders_that_call_each_other_through_different_files(self):
        files = {"s/a/f.c": calling("f", "g"), "s/b/g.c": calling("g", "h"),
                 "s/a/h.c": calling("h")}
        self.assertEqual(self.cycles_in(files), {("s/a/", "s/b/")})

    def test_it_finds_a_folder_that_is_called_by_one_whose_header_it_includes(self):
        files = {"a/f.c": calling("f", "g"), "a/include/a/types.h": "",
                 "b/g.c": '#include "a/include/a/types.h"\n' + calling("g")}
        self.assertEqual(self.cycles_in(files), {("a/", "b/")})


if __name__ == "__main__":
    unittest.main()
