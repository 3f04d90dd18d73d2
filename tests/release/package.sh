#!/usr/bin/env bash
# Builds the server without SDL2 and the library without the server. Then installs Muster from a
# clone into another prefix, and from the .deb, and uses each copy from outside the checkout.
set -Eeuo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

need "${build_packages[@]}" git dpkg-dev file xvfb curl
if dpkg-query -W -f '${Status}' muster 2>/dev/null | grep -q 'ok installed'; then
    echo "a package named muster is installed, and this check would remove it" >&2
    exit 1
fi
root=()
((EUID == 0)) || root=(sudo)
folder=$(mktemp -d)
children=()
packaged=
clean_up() {
    ((${#children[@]} == 0)) || kill "${children[@]}" || true
    [[ ! $packaged ]] || "${root[@]}" apt-get purge -y -qq -o DPkg::Lock::Timeout=300 muster >/dev/null
    rm -rf "$folder"
}
trap clean_up EXIT
trap 'echo "failed: $BASH_COMMAND" >&2' ERR

fail() {
    echo "$*" >&2
    exit 1
}

# Builds the clone where pkg-config knows nothing of the libraries that the first word matches.
build_without() {
    local hidden=$1 places place file
    shift
    rm -rf "$folder/pc" && mkdir "$folder/pc"
    IFS=: read -ra places <<<"$(pkg-config --variable pc_path pkg-config)"
    for place in "${places[@]}"; do
        for file in "$place"/*.pc; do
            [[ ! -e $file || ${file##*/} =~ ^($hidden)\.pc$ ]] || ln -sf "$file" "$folder/pc"
        done
    done
    rm -rf "$folder/build/"{CMakeCache.txt,bin,lib}
    PKG_CONFIG_LIBDIR=$folder/pc cmake -S "$folder/source" -B "$folder/build" -G Ninja "$@" >/dev/null
    cmake --build "$folder/build" >"$folder/build.log" || fail "$(tail -30 "$folder/build.log")"
}

# The first example of the library's manual, as a project of its own.
write_game() {
    mkdir "$folder/game"
    awk '/^```c$/ { inside = 1; next } inside && /^```$/ { exit } inside' docs/client-library.md \
        >"$folder/game/game.c"
    cat >"$folder/game/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.22)
project(game C)
find_package(muster 0.1 REQUIRED)
add_executable(game game.c)
target_link_libraries(game PRIVATE muster::muster)
END
}

await_log() {
    for _ in $(seq 600); do
        ! grep -s -m 1 -o "$1" log || return 0
        sleep 0.1
    done
    fail "nothing said $1: $(cat log)"
}

start() {
    "$@" 2>>log &
    children=($! "${children[@]}")
}

stop_children() {
    local child
    for child in "${children[@]}"; do
        kill "$child"
        wait "$child" || fail "a program did not stop cleanly: $(cat log)"
    done
    children=()
    rm log
}

# Sets `address`. The admin port is what needs libwebsockets' plugin.
serve_demo() {
    start "$1/bin/muster" serve --port 0 --admin-port 0 --web-port 0
    address=$(await_log 'listening on [0-9.:]*')
    address=${address##* }
}

build_game() {
    local prefix=$1 flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs muster)"
    cc -o by-pkg-config "$folder/game/game.c" "${flags[@]}" -Wl,-rpath,"$prefix/lib"
    cmake -S "$folder/game" -B by-cmake -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    cmake --build by-cmake >/dev/null
}

use_installed() {
    local prefix=$1 program page
    cd "$(mktemp -d -p "$folder")"
    test -s "$prefix/share/muster/scenario.schema.json"
    "$prefix/bin/muster" check "$prefix/share/muster/demos/towers.json"
    test -s "$prefix/share/doc/muster/README.md" -a -s "$prefix/share/doc/muster/docs/tutorial.md"
    "$prefix/bin/muster" new mine >/dev/null
    "$prefix/bin/muster" sim mine/game.json --seconds 300 | grep '^won by'
    build_game "$prefix"
    for program in "$prefix"/bin/muster-{bot,play} by-pkg-config by-cmake/game; do
        [[ $(realpath "$(ldd "$program" | awk '$1 == "libmuster.so.0" { print $3 }')") == "$prefix"/lib/* ]] ||
            fail "$program does not use the library in $prefix"
    done

    for program in ./by-pkg-config by-cmake/game; do
        serve_demo "$prefix"
        "$program" "$address" >/dev/null
        stop_children
    done
    ./by-pkg-config local:battle >/dev/null
    serve_demo "$prefix"
    for page in "$(await_log 'web port at .*')" "$(await_log 'admin port at .*')"; do
        curl -fsS --noproxy '*' "${page##* }" | grep -c '<title>Muster' >/dev/null
    done
    "$prefix/bin/muster-bot" "$address" --seconds 2
    start Xvfb -displayfd 1 -nolisten tcp >>log
    start env DISPLAY=":$(await_log '^[0-9]*[0-9]$')" "$prefix/bin/muster-play" "$address" --stats
    await_log '[1-9][0-9]* units in view' >/dev/null
    stop_children
    echo "works from $prefix"
}

git clone -q "file://$PWD" "$folder/source"
write_game

build_without 'sdl2|libuv|libcjson|libwebsockets|expat|zlib|libzstd' -DMUSTER_SERVER=OFF -DMUSTER_PLAY=OFF
[[ -e $folder/build/lib/libmuster.so && ! -e $folder/build/bin/muster ]] ||
    fail "the library did not build alone"
build_without sdl2
[[ -x $folder/build/bin/muster && ! -e $folder/build/bin/muster-play ]] ||
    fail "the server did not build without SDL2"
build_without nothing
"$folder/source/clients/web/build.sh" >/dev/null

cmake -S tests/e2e/subproject/game -B "$folder/fetched" -G Ninja -DMUSTER_URL="file://$folder/source" \
    -DGAME_SOURCE="$folder/game/game.c" >/dev/null
cmake --build "$folder/fetched" --target game >/dev/null
pushd "$folder" >/dev/null
serve_demo "$folder/build"
fetched/game "$address" >/dev/null
stop_children
popd >/dev/null
echo "works through FetchContent"

cmake --install "$folder/build" --prefix "$folder/first" >/dev/null
(cd "$folder/build" && cpack -B "$folder/package" >/dev/null)
mv "$folder/first" "$folder/moved"
rm -rf "$folder/source" "$folder/build"
use_installed "$(realpath "$folder/moved")"
rm -rf "$folder/moved"

package=$(echo "$folder"/package/muster_*.deb)
depends=$(dpkg-deb --field "$package" Depends)
echo "Depends: $depends"
for name in libwebsockets-evlib-uv libuv1 libenet7 libsodium23 libcjson1 libsdl2; do
    [[ $depends == *$name* ]] || fail "the package does not depend on $name"
done
packaged=yes
"${root[@]}" apt-get install -y -qq -o DPkg::Lock::Timeout=300 "$package" >/dev/null
use_installed /usr
