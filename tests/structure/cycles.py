"""Finds cycles of includes or calls among the files and folders of a built project.

usage: cycles.py SOURCE_FOLDER BUILD_FOLDER [PATH...]

With paths, it reports only the cycles that touch them. A library's include/ counts as the folder
that holds it. Folders are compared at every depth, each together with all that lies deeper.
"""
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict, namedtuple
from pathlib import Path

Unit = namedtuple("Unit", "source object include_folders")
Use = namedtuple("Use", "user used reason")


def compiled_units(root, build):
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        source = Path(entry["file"]).resolve()
        if root in source.parents and build not in source.parents:
            folders = [Path(entry["directory"], word[2:]) for word in words if word[:2] == "-I"]
            yield Unit(source, Path(entry["directory"], words[words.index("-o") + 1]), folders)


def includes(units):
    names, seen = {}, set()
    waiting = [(unit.source, tuple(unit.include_folders)) for unit in units]
    while waiting:
        file, folders = visit = waiting.pop()
        if visit in seen:
            continue
        seen.add(visit)
        if file not in names:
            names[file] = re.findall(r'^\s*#\s*include\s*"(.+?)"', file.read_text(), re.MULTILINE)
        for name in names[file]:
            places = (folder / name for folder in (file.parent, *folders))
            header = next((place.resolve() for place in places if place.is_file()), None)
            if header:
                yield Use(file, header, "includes")
                waiting.append((header, folders))


def target_of(unit):
    return next(part for part in unit.object.parts if part.endswith(".dir"))


def calls(units, tests):
    by_object = {str(unit.object): unit for unit in units if unit.object.exists()}
    if not by_object:
        sys.exit("nothing is built")
    listing = subprocess.check_output(["nm", "-g", "-P", "-A", *by_object], text=True)
    definers, wanted = defaultdict(list), []
    for path, symbol, kind in re.findall(r"^(.+): (\S+) (\w)", listing, re.MULTILINE):
        if kind == "U":
            wanted.append((by_object[path], symbol))
        elif kind in "TDRB":
            definers[symbol].append(by_object[path])
    for user, symbol in wanted:
        own = [unit for unit in definers[symbol] if target_of(unit) == target_of(user)]
        # Only libraries can be called from outside. Those of the tests stand in for system
        # functions, which is no call from the product to them.
        linked = [unit for unit in definers[symbol] if target_of(unit).startswith("muster_")
                  and (tests not in unit.source.parents or tests in user.source.parents)]
        for used in own or linked:
            yield Use(user.source, used.source, f"uses {symbol} of")


def folder_of(file, depth):
    parts = file.parent.parts
    if "include" in parts:
        parts = parts[:parts.index("include")]
    return "/".join(parts[:depth]) + "/"


def reachable(graph, start):
    found, waiting = set(), [start]
    while waiting:
        new = graph.get(waiting.pop(), {}).keys() - found
        found |= new
        waiting += new
    return found


def cycles_among(uses, node_of):
    """Yields each group of nodes that all reach one another, with the uses that join them."""
    graph = defaultdict(lambda: defaultdict(list))
    for use in uses:
        user, used = node_of(use.user), node_of(use.used)
        if user != used:
            graph[user][used].append(use)
    reach = {node: reachable(graph, node) for node in graph}
    groups = {tuple(sorted(other for other in reach[node] if node in reach.get(other, ())))
              for node in graph if node in reach[node]}
    for group in groups:
        yield group, [graph[user][used] for user in group for used in group if used in graph[user]]


def find_cycles(root, build):
    root, build = root.resolve(), build.resolve()
    units = list(compiled_units(root, build))
    uses = sorted({Use(use.user.relative_to(root), use.used.relative_to(root), use.reason)
                   for use in (*includes(units), *calls(units, root / "tests"))
                   if root in use.user.parents and root in use.used.parents})
    cycles = dict(cycles_among(uses, str))
    for depth in range(1, max((len(use.user.parts) for use in uses), default=0)):
        cycles.update(cycles_among(uses, lambda file: folder_of(file, depth)))
    return cycles


def describe(cycles):
    lines = []
    for group, edges in sorted(cycles.items()):
        lines.append("a cycle: " + " ".join(group))
        for first, *others in edges:
            more = f" (and {len(others)} more)" if others else ""
            lines.append(f"    {first.user} {first.reason} {first.used}{more}")
    return "\n".join([*lines, f"{len(cycles)} cycles"])


def main(root, build, *paths):
    cycles = {group: edges for group, edges in find_cycles(Path(root), Path(build)).items()
              if not paths or any(node.startswith(paths) for node in group)}
    print(describe(cycles))
    return 1 if cycles else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
