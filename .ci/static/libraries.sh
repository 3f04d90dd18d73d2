#!/usr/bin/env bash
# usage: libraries.sh windows|linux|wasm [SOURCE_PACKAGE...]
#
# Builds static libraries from Debian's source packages, once, in $MUSTER_LIBRARIES/SYSTEM. Windows
# gets all of them, and the others those that libmuster links. To add one, list its source package
# below and write its build_ function. A library is built again when its function changes.
set -euo pipefail
system=$1
shift
toolchain=$(cd "$(dirname "$0")" && pwd)/$system.cmake
prefix=$MUSTER_LIBRARIES/$system

all=(enet libsodium cjson expat zlib libzstd lua5.4)
if [[ $system == windows ]]; then
    all+=(libuv1 mbedtls libwebsockets libmicrohttpd libsdl2 freetype libsdl2-ttf)
    host=x86_64-w64-mingw32
    sockets="-lws2_32 -lwinmm"
elif [[ $system == wasm ]]; then
    all=("${all[@]:1}") # a browser has no UDP
    host=wasm32-wasi
    # The flags are those of wasm.cmake.
    export CC="clang --target=$host -mbulk-memory -mnontrapping-fptoint -msign-ext -D_Thread_local="
    export AR=llvm-ar RANLIB=llvm-ranlib NM=llvm-nm
else
    host=$(gcc -dumpmachine)
    sockets=
fi

with_cmake() {
    cmake -S "$1" -B out -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build out --target install --parallel "$(nproc)"
}

# For a library that is just its C files: NAME SOURCES...
with_compiler() {
    if [[ $system == wasm ]]; then
        $CC -O2 -DNDEBUG -Iinclude -c "${@:2}"
        $AR rcs "$prefix/lib/lib$1.a" ./*.o
    else
        "$host-gcc" -fPIC -O2 -DNDEBUG -Iinclude -c "${@:2}"
        "$host-ar" rcs "$prefix/lib/lib$1.a" ./*.o
    fi
}

with_autotools() {
    [[ -x configure ]] || autoreconf --install
    ./configure --host="$host" --prefix="$prefix" --disable-dependency-tracking CFLAGS=-O2 "$@"
    make -C src -j "$(nproc)" install
}

# Writes a pkg-config file: NAME LINKER_FLAGS [COMPILER_FLAGS]
describe() {
    printf '%s\n' "Name: $1" "Description: $1" "Version: ${version%%[-+]*}" \
        "Libs: -L$prefix/lib $2" "Cflags: -I$prefix/include ${3-}" >"$prefix/lib/pkgconfig/$1.pc"
}

build_enet() {
    with_compiler enet -DHAS_{FCNTL,POLL,GETADDRINFO,GETNAMEINFO,INET_PTON,INET_NTOP,SOCKLEN_T} ./*.c
    cp -r include/enet "$prefix/include"
    describe libenet "-lenet $sockets"
}

build_libsodium() {
    with_autotools --disable-shared --with-pic --disable-pie --disable-ssp
    describe libsodium -lsodium -DSODIUM_STATIC
}

build_cjson() {
    with_compiler cjson -DCJSON_HIDE_SYMBOLS -DENABLE_LOCALES cJSON.c
    install -D -t "$prefix/include/cjson" cJSON.h
    describe libcjson -lcjson -DCJSON_HIDE_SYMBOLS
}

build_expat() {
    with_cmake expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF -DEXPAT_DTD=OFF
    describe expat -lexpat -DXML_STATIC
}

build_zlib() {
    with_compiler z -DHAVE_UNISTD_H ./*.c
    cp zlib.h zconf.h "$prefix/include"
    describe zlib -lz
}

build_libzstd() {
    with_cmake build/cmake -DZSTD_{BUILD_PROGRAMS,BUILD_SHARED,LEGACY_SUPPORT,MULTITHREAD_SUPPORT}=OFF
}

build_lua5.4() {
    cd src
    rm lua.c luac.c
    sed -i 's/#include "lua5.4-deb-multiarch.h"/#define DEB_HOST_MULTIARCH ""/' luaconf.h
    with_compiler lua5.4 ./*.c
    cp lua.h luaconf.h lualib.h lauxlib.h "$prefix/include"
    describe lua5.4 -llua5.4
}

# A build_NAME_for_SYSTEM takes the place of build_NAME there.
build_libsodium_for_wasm() {
    # There is nothing to pick from, and this would link 50 kB that Muster never calls.
    sed -i '/_pick_best_implementation();/d' src/libsodium/sodium/core.c
    with_autotools --disable-{shared,pie,ssp,asm} --without-pthreads --enable-minimal \
        CFLAGS=-Os CPPFLAGS=-D_WASI_EMULATED_SIGNAL
    describe libsodium -lsodium -DSODIUM_STATIC
}

# Its smallest form.
build_libzstd_for_wasm() {
    with_compiler zstd -Os -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT \
        -DZSTD_{NO_INLINE,LEGACY_SUPPORT=0} lib/{common,compress,decompress}/*.c
    cp lib/zstd{,_errors}.h "$prefix/include"
    describe libzstd -lzstd
}

build_lua5.4_for_wasm() {
    cd src
    rm lua.c luac.c linit.c l{io,os,db}lib.c loadlib.c
    touch setjmp.h
    sed -i 's/#include "lua5.4-deb-multiarch.h"/#define DEB_HOST_MULTIARCH ""/' luaconf.h
    with_compiler lua5.4 -I. -include "$(dirname "$toolchain")/lua_wasm.h" ./*.c
    cp lua.h luaconf.h lualib.h lauxlib.h "$prefix/include"
    describe lua5.4 -llua5.4
}

build_libuv1() {
    with_cmake . -DLIBUV_BUILD_TESTS=OFF
    rm "$prefix/lib/libuv.dll.a"
    mv "$prefix"/lib/libuv{_a,}.a
    describe libuv "-luv -lpsapi -liphlpapi -luserenv -lws2_32"
}

build_mbedtls() {
    with_cmake . -DENABLE_{PROGRAMS,TESTING}=OFF -DMBEDTLS_FATAL_WARNINGS=OFF
}

build_libwebsockets() {
    sed -i 's/-Werror\b//' CMakeLists.txt
    # Its own calls for TLS use read and write, which take no socket on Windows.
    sed -i 's/lws_plat_mbedtls_net_/mbedtls_net_/' lib/tls/mbedtls/wrapper/platform/ssl_pm.c
    with_cmake . -DLWS_WITH_{MBEDTLS,LIBUV,HTTP2}=ON -DLWS_WITHOUT_TESTAPPS=ON \
        -DLWS_WITH_{SHARED,EVLIB_PLUGINS,ZLIB,ZIP_FOPS}=OFF -DCMAKE_C_STANDARD_LIBRARIES=-lws2_32 \
        -DLWS_LIBUV_INCLUDE_DIRS="$prefix/include" -DLWS_LIBUV_LIBRARIES="$prefix/lib/libuv.a"
    describe libwebsockets \
        "-lwebsockets_static -lmbedtls -lmbedx509 -lmbedcrypto -luv -liphlpapi -luserenv -lws2_32"
}

# A DLL, so that users can replace it as its licence asks.
build_libmicrohttpd() {
    with_autotools --disable-{static,https,curl,doc,examples,bauth,dauth,postprocessor} \
        CC="$host-gcc -static-libgcc"
    describe libmicrohttpd -lmicrohttpd
}

build_libsdl2() {
    with_cmake . -DSDL_{SHARED,TEST,AUDIO,HIDAPI,JOYSTICK,HAPTIC,SENSOR,VULKAN,OPENGLES}=OFF
}

build_freetype() {
    with_cmake . -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
}

build_libsdl2-ttf() {
    with_compiler SDL2_ttf -I"$prefix"/include/{SDL2,freetype2} SDL_ttf.c
    cp SDL_ttf.h "$prefix/include/SDL2"
    describe SDL2_ttf "-lSDL2_ttf -lfreetype -lz"
}

# Points `apt`, a private state, at the sources of a Debian release on this machine's mirror. Their
# lists are fetched once a run.
use_release() {
    local state=$prefix/apt/$1
    apt=(-qq -o Dir::Etc::sourcelist="$state/sources.list" -o Dir::Etc::sourceparts=/dev/null
        -o Dir::State::lists="$state/lists" -o Dir::Cache="$state/cache"
        -o APT::Sandbox::User="$(id -un)")
    [[ ! -e $state/sources.list ]] || return 0
    local mirror security key='[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]'
    # shellcheck disable=SC2016 # apt's own variable
    local query=(apt-get indextargets --format '$(REPO_URI)')
    mirror=$("${query[@]}" 'Label: Debian' | sed -n 1p)
    security=$("${query[@]}" 'Label: Debian-Security' | sed -n 1p)
    mkdir -p "$state"/{lists/partial,cache}
    {
        echo "deb-src $key ${mirror:-http://deb.debian.org/debian} $1 main"
        echo "deb-src $key ${security:-http://deb.debian.org/debian-security} $1-security main"
    } >"$state/sources.list"
    apt-get "${apt[@]}" update
}

# Unpacks the newest version that the mirror has, and sets `version`. Debian 12 comes first, since
# the tests run with its libraries.
fetch() {
    local release
    for release in bookworm trixie; do
        use_release $release
        for version in $(apt-cache "${apt[@]}" showsrc --only-source "$1" |
            sed -n 's/^Version: //p' | sort -urV); do
            if apt-get "${apt[@]}" source --only-source "$1=$version"; then
                version=${version#*:}
                return
            fi
        done
    done
    return 1
}

build() {
    local work=$prefix/work
    rm -rf "$work" && mkdir "$work" && cd "$work"
    fetch "$1"
    cd ./*/
    { echo "$1 $version" && echo && cat debian/copyright; } >"$prefix/licences/$1.txt"
    "$recipe"
    rm -rf "$work"
}

mkdir -p "$prefix"/{include,lib/pkgconfig,licences,built}
exec {lock}>"$prefix/lock"
flock "$lock"
rm -f "$prefix"/apt/*/sources.list
(($#)) || set -- "${all[@]}"
for name; do
    recipe=$(declare -F "build_${name}_for_$system" || echo "build_$name")
    [[ $(declare -f "$recipe") != "$(cat "$prefix/built/$name" 2>/dev/null)" ]] || continue
    echo "building $name for ${system^}" >&2
    (build "$name") &>"$prefix/build.log" &
    wait $! || { tail -n 30 "$prefix/build.log" >&2 && exit 1; }
    declare -f "$recipe" >"$prefix/built/$name"
done
