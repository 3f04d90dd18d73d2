# shellcheck shell=bash
# What ./dev and the scripts under tests/ share. Source it from the top of the checkout.

build_packages=(gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libenet-dev libcjson-dev
    libsodium-dev libwebsockets-dev libmicrohttpd-dev libexpat1-dev zlib1g-dev libzstd-dev
    liblua5.4-dev libsdl2-dev libsdl2-ttf-dev fonts-dejavu-core)
test_packages=(libcriterion-dev curl python3 python3-nacl)
# The tests that need more, by a pattern for their names. `./dev test --all` installs it.
declare -A optional_tests=(
    [play]="xvfb xauth xdotool"
    [web-port]="python3-websocket openssl"
    [lua-library]="lua5.4"
    [schema]="python3-jsonschema"
    [kit-python]="python3"
    [kit-love]="love xvfb xauth"
    [kit-unity]="mono-mcs mono-runtime"
    [kit-bindings]="python3-pycparser love mono-mcs mono-runtime"
)
all_tests=${CI:+yes}
clang_packages=(clang libclang-rt-dev)
bench_packages=(g++ librecast-dev)
lint_packages=(git clang-format clang-tidy shellcheck flake8 mypy lua-check mingw-w64-x86-64-dev)

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# Prints those of the named Debian packages that are not known to be installed.
missing_packages() {
    local package
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            echo "$package"
    done
}

# Installs those of the named Debian packages that are missing.
need() {
    local missing root=()
    if ! has_apt; then
        echo "there is no apt here, so install your system's equivalents of these Debian packages:" >&2
        printf '  %s\n' "$@" >&2
        return 0
    fi
    mapfile -t missing < <(missing_packages "$@" | sort -u)
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || root=(sudo)
    echo "installing with apt-get: ${missing[*]}" >&2
    "${root[@]}" apt-get update -qq >&2
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >&2
}

# Before Debian 13 it comes in a package that would also start a service, so that is only unpacked.
need_promtool() {
    PATH=$PATH:$PWD/build/tools
    if command -v promtool >/dev/null || ! has_apt; then
        return
    fi
    local root=() package=prometheus
    ((EUID == 0)) || root=(sudo)
    "${root[@]}" apt-get update -qq >&2
    [[ $(apt-cache show promtool 2>/dev/null) != Package:* ]] || package=promtool
    mkdir -p build/tools
    (cd build/tools && apt-get download -qq "$package" 2>/dev/null &&
        dpkg-deb --fsys-tarfile "$package"_*.deb | tar -x --strip-components 3 ./usr/bin/promtool &&
        rm "$package"_*.deb)
}

# Installs what a folder's package-lock.json lists, unless that is there.
need_npm() {
    command -v npm >/dev/null || need nodejs npm
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
        npm ci --prefix "$1" --no-audit --no-fund --loglevel error >&2
}

need_for_tests() {
    local more=()
    [[ ! $all_tests ]] || read -ra more <<<"${optional_tests[*]}"
    need "${build_packages[@]}" "${test_packages[@]}" "${more[@]}" "$@"
    [[ ! $all_tests ]] || need_promtool
}

configure() {
    local folder=$1
    shift
    cmake -S . -B "$folder" -G Ninja --log-level=WARNING "$@" >/dev/null
}

build_release() {
    need "${build_packages[@]}"
    configure build -DCMAKE_BUILD_TYPE=Release
    cmake --build build
}

configure_tests() {
    need_for_tests
    configure build -DCMAKE_BUILD_TYPE=Release -DMUSTER_TESTS=ON -DMUSTER_WERROR="${CI:-OFF}"
}

build_tests() {
    configure_tests
    cmake --build build
}

build_bench() {
    need "${build_packages[@]}" libcriterion-dev "${bench_packages[@]}"
    configure build -DCMAKE_BUILD_TYPE=Release -DMUSTER_TESTS=ON -DMUSTER_BENCH=ON
    cmake --build build --target muster-bench
}

# Built with clang and with assertions on, so that CI covers both compilers.
build_sanitized() {
    need_for_tests "${clang_packages[@]}"
    configure build-asan -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 \
        -DMUSTER_TESTS=ON -DMUSTER_WERROR=ON -DMUSTER_SANITIZE=address,undefined
    cmake --build build-asan
}

export MUSTER_LIBRARIES=${MUSTER_LIBRARIES:-${XDG_CACHE_HOME:-$HOME/.cache}/muster}

# build_static windows|linux [TARGET...]: builds in build-SYSTEM, with the dependencies linked in.
build_static() {
    local system=$1
    shift
    need "${build_packages[@]}" dpkg-dev make autoconf automake libtool
    [[ $system != windows ]] || need {gcc,g++}-mingw-w64-x86-64-win32
    .ci/static/libraries.sh "$system"
    configure "build-$system" --toolchain "$PWD/.ci/static/$system.cmake" -DCMAKE_BUILD_TYPE=Release
    cmake --build "build-$system" --target "${@:-all}"
}

run_tests() {
    local folder=$1 pattern missing excluded=none skipped=() status=0
    shift
    for pattern in "${!optional_tests[@]}"; do
        # shellcheck disable=SC2086 # a list of words
        missing=$(missing_packages ${optional_tests[$pattern]} | xargs)
        [[ $pattern == play ]] || python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || missing+="${missing:+, }Python 3.11"
        if [[ $missing && ! $all_tests ]]; then
            excluded+="|$pattern"
            skipped+=("${pattern/.\*/*} (needs $missing)")
        fi
    done
    command -v promtool >/dev/null || skipped+=("the check of the metrics' format (needs promtool)")
    ctest --test-dir "$folder" --output-on-failure --no-tests=error -j "$(nproc)" \
        -E "^($excluded)$" "$@" || status=$?
    if ((${#skipped[@]})); then
        echo "Skipped; \`./dev test --all\` installs what they need:"
        printf '  %s\n' "${skipped[@]}" | sort
    fi
    return $status
}

files() {
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        [[ ! -f $file ]] || echo "$file"
    done
}

c_files() {
    files '*.c' '*.h' '*.cpp'
}

# tidy [OPTION...] < FILES
tidy() {
    xargs -r -n 4 -P "$(nproc)" clang-tidy -p build-lint --quiet "$@" 2>&1 |
        sed '/warnings\? generated/d'
}

lint_c() {
    local windows='^(common/platform|tests)/windows/'
    need "${build_packages[@]}" libcriterion-dev "${bench_packages[@]}"
    configure build-lint -DCMAKE_BUILD_TYPE=Debug -DMUSTER_TESTS=ON -DMUSTER_BENCH=ON
    clang-format --dry-run --Werror "$@"
    printf '%s\n' "$@" | sed -nE "\#$windows#d; /\.c(pp)?$/p" | tidy
    # No target has these on Linux, so they take their flags from a neighbour, and these too.
    printf '%s\n' "$@" | sed -nE "\#$windows.*\.c\$#p" |
        tidy --extra-arg-before={--target=x86_64-w64-mingw32,-D_WIN32_WINNT=0x0A00} \
            --extra-arg-before=-{isystem/usr/x86_64-w64-mingw32/include,I"$PWD"/tests/{windows/include,support}}
}

lint_scripts() {
    { files '*.sh' && echo dev && echo .ci/run; } | xargs shellcheck -x
    files '*.py' | xargs -r /usr/bin/flake8 --max-line-length 100
    files '*.py' ':!tests' | xargs -r /usr/bin/mypy --strict --config-file clients/python/mypy.ini
    files '*love/*.lua' | xargs -r luacheck --quiet --std luajit+love --max-line-length 100
    # A scenario's global functions are called by name.
    files '*.lua' ':!*love/*' ':!*.d.lua' | xargs -r luacheck --quiet --std lua54 --allow-defined-top \
        --max-line-length 100 --globals state --read-globals muster --ignore 131 --
    need_npm clients/js
    npm run --prefix clients/js --silent lint
    need_npm clients/web
    npm run --prefix clients/web --silent lint
}

lint() {
    need "${lint_packages[@]}"
    if (($#)); then
        lint_c "$@"
        return
    fi
    local all
    mapfile -t all < <(c_files)
    lint_c "${all[@]}"
    lint_scripts
}

release_check() {
    local names=("$@") name
    (($#)) || mapfile -t names < <(basename -s .sh tests/release/*.sh)
    for name in "${names[@]}"; do
        echo "== $name"
        "tests/release/$name.sh"
    done
}
