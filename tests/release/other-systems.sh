#!/usr/bin/env bash
# Runs ./dev test on Debian 11, whose libraries are as old as Ubuntu 22.04's or older, and ./dev test
# and ./dev sanitize on Debian 13. Each is a chroot, kept in a cache for the next run. It needs root.
#
#   other-systems.sh [bullseye | trixie [./dev ARGUMENTS]]
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

fail() {
    echo "other-systems: $*" >&2
    exit 1
}

((EUID == 0)) || fail "debootstrap and chroot need root"
need debootstrap git
cache=${XDG_CACHE_HOME:-$HOME/.cache}/muster/systems
mkdir -p "$cache"

make_system() {
    local system=$cache/$1 mirror
    [[ ! -e $system/etc/debian_version || -e $system/debootstrap ]] || return 0
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ $mirror ]] || fail "apt knows no Debian mirror; run apt-get update"
    debootstrap --variant=minbase "$1" "$system" "$mirror" >/dev/null
    apt-config dump --no-empty | grep -E '^Acquire::(https?::Proxy|Check-)' \
        >"$system/etc/apt/apt.conf.d/90host" || true
}

# Debian 11's own is too old, so this is Ubuntu 22.04's version, the oldest that we accept.
add_cmake() {
    [[ ! -x $cache/cmake/bin/cmake ]] || return 0
    command -v micromamba >/dev/null || fail "it needs micromamba, to fetch CMake 3.22"
    micromamba create -q -y -p "$cache/cmake" -c conda-forge cmake=3.22
}

# Runs ./dev in that system, on a copy of the checkout. The mounts end with it.
dev_in() {
    local system=$cache/$1 path=/usr/sbin:/usr/bin:/sbin:/bin
    make_system "$1"
    cp /etc/hosts "$system/etc/hosts"
    mkdir -p "$system/muster" "$system/opt/cmake" "$cache/cmake"
    if [[ $1 == bullseye ]]; then
        add_cmake
        path=/opt/cmake/bin:$path
    fi
    find "$system/muster" -mindepth 1 -maxdepth 1 ! -name 'build*' -exec rm -rf {} +
    # With new times, or a file older than the last build there would count as unchanged.
    files . | tar -c -T - | tar -x -m -C "$system/muster"
    echo "== $1: ./dev ${*:2}"
    shift
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount sh -ec '
        mount --rbind /dev "$0/dev" && mount --rbind /proc "$0/proc"
        mount --bind "$1" "$0/opt/cmake"
        shift
        exec chroot "$0" "$@"' "$system" "$cache/cmake" \
        env -i HOME=/root PATH="$path" LANG=C.UTF-8 CFLAGS=-Werror /muster/dev "$@"
}

if (($# > 1)); then
    dev_in "$@"
    exit
fi
[[ ${1:-bullseye} != bullseye ]] || dev_in bullseye test
[[ ${1:-trixie} != trixie ]] || { dev_in trixie test && dev_in trixie sanitize; }
