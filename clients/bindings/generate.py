#!/usr/bin/python3 -B
"""Writes the parts of the kits that follow from the client library's headers."""

import argparse
import sys
from pathlib import Path

import for_godot
import for_js
import for_love
import for_python
import for_unity
from header import read_header

CLIENTS = Path(__file__).resolve().parents[1]

# Each file, how a comment starts in it, and the function that yields its lines.
OUTPUTS = [
    ("godot/addons/muster/muster.gd", "#", for_godot.script_lines),
    ("godot/addons/muster/muster_signals.gd", "#", for_godot.signal_lines),
    ("godot/extension/generated.c", "//", for_godot.c_lines),
    ("js/src/enums.ts", "//", for_js.enum_lines),
    ("js/src/generated.ts", "//", for_js.lines),
    ("love/muster/generated.lua", "--", for_love.lines),
    ("python/muster/_generated.py", "#", for_python.lines),
    ("unity/Runtime/Generated.cs", "//", for_unity.lines),
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is out of date")
    checking = parser.parse_args().check
    header = read_header(CLIENTS / "lib/include")
    for name, comment, lines in OUTPUTS:
        notice = f"{comment} Made from muster.h by ./dev generate. Do not edit."
        text = "\n".join([notice, *lines(header), ""])
        if not checking:
            (CLIENTS / name).write_text(text)
        elif (CLIENTS / name).read_text() != text:
            sys.exit(f"clients/{name} is out of date: run ./dev generate")
