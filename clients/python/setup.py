"""Puts the native library into the package: MUSTER_LIBRARY, or else the checkout's own build."""

import os
import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

BUILT = Path(__file__).parent / "../../build/lib/libmuster.so.0"
LIBRARY = Path(os.environ.get("MUSTER_LIBRARY") or BUILT)


class BuildWithLibrary(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        if LIBRARY.exists():
            names = {".dll": "muster.dll", ".dylib": "libmuster.0.dylib"}
            name = names.get(LIBRARY.suffix, BUILT.name)
            shutil.copy(LIBRARY, Path(self.build_lib, "muster", name))


setup(cmdclass={"build_py": BuildWithLibrary})
