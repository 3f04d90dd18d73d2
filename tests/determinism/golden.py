#!/usr/bin/python3 -B
"""Rewrites golden.txt, which holds what muster-hashes prints today.

usage: golden.py MUSTER_HASHES

released.txt is golden.txt as it was at the latest release.
"""
import subprocess
import sys
from pathlib import Path

GOLDEN = Path(__file__).with_name("golden.txt")
RELEASED = Path(__file__).with_name("released.txt")


def measure(program):
    return subprocess.check_output([program, "1"], text=True)


def parse(text):
    """The revision, and each scene's state hash and visible hash."""
    head, *lines = (line.split() for line in text.splitlines() if line)
    return int(head[1]), {name: (state, visible) for name, _, state, _, visible in lines}


def changes(old_text, new_text):
    old, new = parse(old_text)[1], parse(new_text)[1]
    return [f"{name}: " + ("units or events differ" if old[name][1] != new[name][1]
                           else "only the stored state differs")
            for name in new if name in old and old[name] != new[name]]


def needs_new_revision(released_text, text):
    released, revision = parse(released_text)[0], parse(text)[0]
    return revision < released or revision == released and bool(changes(released_text, text))


def rewrite(program):
    text = measure(program)
    if needs_new_revision(RELEASED.read_text(), text):
        sys.exit("results differ from the release's, so raise SIM_REVISION first")
    old_text = GOLDEN.read_text()
    GOLDEN.write_text(text)
    if "<<<<<<<" not in old_text:
        print("\n".join(changes(old_text, text)) or "no result has changed")


if __name__ == "__main__":
    sys.exit(rewrite(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
