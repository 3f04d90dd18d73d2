"""usage: compile.py ZIG BUILD_FOLDER

Compiles what a configured Linux build would, for Apple's processors.
"""
import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Only the dependencies' headers, so that none of Linux's can stand in for one that macOS lacks.
HEADERS = ("cjson enet expat*.h libwebsockets* lws_config.h lua5.4* microhttpd.h openssl sodium* "
           "uv uv.h zconf.h zlib.h zstd*.h").split()


def gather_headers(folder):
    (folder / "openssl").mkdir()
    for top in Path("/usr/include"), *Path("/usr/include").glob("*-linux-gnu"):
        for found in (path for pattern in HEADERS for path in top.glob(pattern)):
            for file in found.iterdir() if found.name == "openssl" else [found]:
                link = folder / file.relative_to(top)
                if not link.exists():
                    link.symlink_to(file)
    # These two describe the system that their library was built for.
    (folder / "SDL2").mkdir()
    (folder / "SDL2/_real_SDL_config.h").write_text(
        "".join(f"#define HAVE_{name}_H 1\n" for name in "STDINT STDIO STDLIB STRING MATH".split()))
    config = (folder / "lws_config.h").read_text()
    (folder / "lws_config.h").unlink()
    (folder / "lws_config.h").write_text(
        config + "\n#undef LWS_HAVE_SYS_CAPABILITY_H\n#undef LWS_HAVE_LIBCAP\n")


def compile_one(zig, headers, entry):
    words = shlex.split(entry["command"])[1:]
    words[words.index("-o") + 1] = str(headers / f"{abs(hash(entry['command']))}.o")
    done = subprocess.run([zig, "cc", "-target", "aarch64-macos", "-isystem", headers, *words,
                           "-O0", "-g0"], cwd=entry["directory"])
    return done.returncode == 0


def main(zig, build):
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        gather_headers(Path(folder))
        compiled = sum(pool.map(lambda entry: compile_one(zig, Path(folder), entry), entries))
    print(f"{compiled} of {len(entries)} files compile for macOS")
    sys.exit(not entries or compiled < len(entries))


if __name__ == "__main__":
    main(*sys.argv[1:])
