#!/usr/bin/python3
"""Packs each kit with the libraries from build-linux and build-windows. ./dev kits runs it."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CLIENTS = Path(__file__).resolve().parent
ROOT = CLIENTS.parent
DIST = ROOT / "build/dist"
# By the names under which the kits look for them.
LIBRARIES = {"libmuster.so.0": "build-linux/lib/libmuster.so.0",
             "muster.dll": "build-windows/bin/muster.dll"}
GODOT_LIBRARIES = {"libmuster_godot.so": "build-linux/lib/libmuster_godot.so",
                   "muster_godot.dll": "build-windows/lib/muster_godot.dll"}
LINKED_IN = "cjson", "enet", "expat", "libsodium", "libzstd", "lua5.4", "zlib"
IGNORED = shutil.ignore_patterns(".*", "__pycache__", "bin", "build", "*.egg-info", "*.uid")

UNITY_PLUGIN = """PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def add_library(built: str, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    strip = "x86_64-w64-mingw32-strip" if built.endswith(".dll") else "strip"
    subprocess.run([strip, "--strip-unneeded", "-o", to, ROOT / built], check=True)


def add_licences(folder: Path) -> None:
    texts = {"Muster": ROOT / "LICENSE",
             "MinGW-w64, in the Windows library": Path("/usr/share/doc/mingw-w64-common/copyright")}
    texts |= {name: Path(os.environ["MUSTER_LIBRARIES"], f"linux/licences/{name}.txt")
              for name in LINKED_IN}
    (folder / "LICENSES.txt").write_text("\n".join(
        f"{name}\n{'=' * len(name)}\n\n{path.read_text()}" for name, path in texts.items()))


def pack_godot(work: Path) -> None:
    shutil.copytree(CLIENTS / "godot/addons", work / "addons", ignore=IGNORED)
    for name, built in (LIBRARIES | GODOT_LIBRARIES).items():
        add_library(built, work / "addons/muster/bin" / name)
    add_licences(work / "addons/muster")
    shutil.make_archive(str(DIST / "muster-godot"), "zip", work)
    shutil.copytree(CLIENTS / "godot/sample", work / "sample", ignore=IGNORED)
    shutil.copy(CLIENTS / "godot/project.godot", work)
    shutil.make_archive(str(DIST / "muster-godot-sample"), "zip", work)


def pack_love(work: Path) -> None:
    shutil.copytree(CLIENTS / "love", work, ignore=IGNORED)
    for name, built in LIBRARIES.items():
        add_library(built, work / "muster" / name)
    add_licences(work / "muster")
    shutil.make_archive(str(DIST / "muster-love"), "zip", work)


def add_unity_meta(package: Path, asset: str, importer: str) -> None:
    """The guid follows from the name, so that it is the same in each release."""
    guid = hashlib.md5(f"org.muster.client/{asset}".encode()).hexdigest()
    (package / f"{asset}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer}")


def pack_unity(work: Path) -> None:
    package = shutil.copytree(CLIENTS / "unity", work / "package", ignore=IGNORED)
    for asset, built, system, player in (
            ("Plugins/libmuster.so", LIBRARIES["libmuster.so.0"], "Linux", "Linux64"),
            ("Plugins/libmuster.dll", LIBRARIES["muster.dll"], "Windows", "Win64")):
        add_library(built, package / asset)
        add_unity_meta(package, asset, UNITY_PLUGIN.format(system=system, player=player))
    add_unity_meta(package, "Plugins", "folderAsset: yes\n")
    add_licences(package)
    add_unity_meta(package, "LICENSES.txt", "TextScriptImporter:\n  userData:\n")
    manifest = json.loads((package / "package.json").read_text())
    archive = shutil.make_archive(str(work / "unity"), "gztar", work, "package")
    shutil.move(archive, DIST / f"{manifest['name']}-{manifest['version']}.tgz")


def linux_platform() -> str:
    """A wheel's tag names the newest version of glibc that its library asks for."""
    library = ROOT / LIBRARIES["libmuster.so.0"]
    symbols = subprocess.check_output(["objdump", "-p", library], text=True)
    return f"manylinux_2_{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', symbols)))}_x86_64"


def pack_python(work: Path) -> None:
    for platform, name in (linux_platform(), "libmuster.so.0"), ("win_amd64", "muster.dll"):
        source = shutil.copytree(CLIENTS / "python", work / platform, ignore=IGNORED)
        add_library(LIBRARIES[name], work / name)
        add_licences(source)
        subprocess.run([sys.executable, "setup.py", "--quiet", "bdist_wheel", "--dist-dir", DIST,
                        "--plat-name", platform], cwd=source, check=True,
                       env=os.environ | {"MUSTER_LIBRARY": str(work / name),
                                         "PYTHONDONTWRITEBYTECODE": "",
                                         "PYTHONWARNINGS": "ignore"})


if __name__ == "__main__":
    DIST.mkdir(parents=True, exist_ok=True)
    for pack in pack_godot, pack_love, pack_python, pack_unity:
        with tempfile.TemporaryDirectory() as folder:
            pack(Path(folder, "kit"))
    print(f"the kits are in {DIST}")
