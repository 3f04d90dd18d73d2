# shellcheck shell=bash
# What ./dev and the scripts under tests/ share. Source it from the top of the checkout.

build_packages=(gcc libc6-dev cmake ninja-build pkg-config libuv1-dev libenet-dev libcjson-dev
    libsodium-dev libwebsockets-dev libexpat1-dev zlib1g-dev libzstd-dev libsdl2-dev
    libsdl2-ttf-dev fonts-dejavu-core)
test_packages=(libcriterion-dev xvfb xauth xdotool curl python3 python3-enet python3-nacl
    python3-pycparser python3-jsonschema python3-yaml mono-mcs mono-runtime love prometheus)
clang_packages=(clang libclang-rt-dev)
bench_packages=(g++ librecast-dev)
lint_packages=(git clang-format clang-tidy shellcheck flake8 mypy lua-check)

# Installs those of the named Debian packages that are missing.
need() {
    local missing=() package root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "not a Debian system; install the equivalents of: $*" >&2
        return 0
    fi
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || root=(sudo)
    echo "installing ${missing[*]}" >&2
    "${root[@]}" apt-get update -qq >&2
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >&2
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
    need "${build_packages[@]}" "${test_packages[@]}"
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
    need "${build_packages[@]}" "${test_packages[@]}" "${clang_packages[@]}"
    configure build-asan -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 \
        -DMUSTER_TESTS=ON -DMUSTER_WERROR=ON -DMUSTER_SANITIZE=address,undefined
    cmake --build build-asan
}

run_tests() {
    local folder=$1
    shift
    ctest --test-dir "$folder" --output-on-failure --no-tests=error -j "$(nproc)" "$@"
}

files() {
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        [[ ! -f $file ]] || echo "$file"
    done
}

c_files() {
    files '*.c' '*.h' '*.cpp'
}

lint_c() {
    need "${build_packages[@]}" libcriterion-dev "${bench_packages[@]}"
    configure build-lint -DCMAKE_BUILD_TYPE=Debug -DMUSTER_TESTS=ON -DMUSTER_BENCH=ON
    clang-format --dry-run --Werror "$@"
    printf '%s\n' "$@" | sed -n '/\.c\(pp\)\?$/p' |
        xargs -r -n 4 -P "$(nproc)" clang-tidy -p build-lint --quiet 2>&1 |
        sed '/warnings\? generated/d'
}

lint_scripts() {
    { files '*.sh' && echo dev && echo .ci/run; } | xargs shellcheck -x
    files '*.py' | xargs -r /usr/bin/flake8 --max-line-length 100
    files '*.py' ':!tests' | xargs -r /usr/bin/mypy --strict --config-file clients/python/mypy.ini
    files '*.lua' | xargs -r luacheck --quiet --std luajit+love --max-line-length 100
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
