#!/usr/bin/env bash
# Uses the Python, LÖVE and Unity packages as a user would: outside the checkout, with nothing but
# the library that each carries. godot.sh does the same for Godot.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

need python3-venv love mono-mcs mono-runtime wine wine64
./dev kits
checkout=$PWD
dist=$PWD/build/dist
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
unset MUSTER_LIBRARY PYTHONPATH LD_LIBRARY_PATH
export XDG_DATA_HOME=$folder/data

expect() {
    [[ $2 == "$3" ]] || { echo "$1: got '$2', not '$3'" >&2 && exit 1; }
    echo "$1: ok"
}

step='import muster; c = muster.LocalClient("brawl"); c.step(90); print(c.world.tick)'
/usr/bin/python3 -m venv --system-site-packages venv
venv/bin/pip install -q --no-index --find-links "$dist" muster-client
expect "the wheel" "$(venv/bin/python -c "$step")" 90
venv/bin/pip uninstall -qy muster-client
cp -r "$checkout/clients/python" source
MUSTER_LIBRARY=$checkout/build-linux/lib/libmuster.so.0 \
    venv/bin/pip install -q --no-index --no-build-isolation ./source
expect "pip install of the source" "$(venv/bin/python -c "$step")" 90

/usr/bin/python3 -m zipfile -e "$dist/muster-love.zip" game
cat >game/conf.lua <<'END'
local client = require("muster").connect({ address = "local:brawl" })
client:step_match(90)
print(client.match.tick)
os.exit()
END
expect "a LÖVE game's folder" "$(love game)" 90
(cd game && /usr/bin/python3 -m zipfile -c ../game.love ./*)
expect "a .love file" "$(love game.love)" 90

tar -xf "$dist"/org.muster.client-*.tgz
cat >Game.cs <<'END'
class Game {
    static void Main() {
        var client = Muster.Client.Connect(new Muster.Options { Address = "local:brawl" });
        client.StepMatch(90);
        System.Console.Write(client.Match.Tick);
    }
}
END
mcs -unsafe -out:package/Plugins/Game.exe Game.cs package/Runtime/*.cs
expect "the Unity package, under Mono" "$(mono package/Plugins/Game.exe)" 90

expect "what libmuster.so needs beyond glibc" "$(objdump -p game/muster/libmuster.so.0 |
    awk '$1 == "NEEDED" && $2 !~ /^(libc|libm|ld-linux-x86-64)\.so/ { print $2 }')" ""

# Debian has no engine for Windows, so a program loads each library as the engine would.
/usr/bin/python3 -m zipfile -e "$dist/muster-godot.zip" godot
/usr/bin/python3 -m zipfile -e "$dist"/muster_client-*-win_amd64.whl wheel
cat >load.c <<'END'
#include <windows.h>
int main(int argc, char **argv)
{
    HMODULE library = LoadLibraryExA(argv[1], NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    return argc != 3 || !library || !GetProcAddress(library, argv[2]);
}
END
x86_64-w64-mingw32-gcc load.c -o load.exe
export WINEPREFIX=${WINEPREFIX:-$MUSTER_LIBRARIES/wine} WINEDEBUG=-all
for library in game/muster/muster.dll wheel/muster/muster.dll package/Plugins/libmuster.dll; do
    wine load.exe "$(winepath -w "$library")" muster_local_step
done
wine load.exe "$(winepath -w godot/addons/muster/bin/muster_godot.dll)" muster_godot_init
echo "the Windows libraries load under Wine: ok"

python=$MUSTER_LIBRARIES/windows-python
if [[ ! -e $python/python.exe ]] && command -v micromamba >/dev/null; then
    micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.11
fi
if [[ -e $python/python.exe ]]; then
    expect "the Windows wheel, in Python under Wine" \
        "$(cd wheel && : | wine "$python/python.exe" -c "$step" 2>&1 | tr -d '\r')" 90
else
    echo "the Windows wheel, in Python under Wine: skipped, for lack of micromamba"
fi
