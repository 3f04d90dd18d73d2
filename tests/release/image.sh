#!/usr/bin/env bash
# Builds the image with no container engine or registry, and plays a bot against the server in it.
# The base is a fresh Debian from the mirror that apt uses. It needs root.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

fail() {
    echo "image: $*" >&2
    exit 1
}

((EUID == 0)) || fail "debootstrap and buildah need root"
need buildah debootstrap curl
command -v npm >/dev/null || need nodejs npm
folder=$(mktemp -d)
chmod 755 "$folder"
log=$folder/server.log
runner=

buildah() {
    command buildah --root "$folder/storage" --runroot "$folder/run" --storage-driver vfs "$@"
}

# The server is the last descendant of what this script started.
server_id() {
    local id=$runner child
    while child=$(pgrep -n -P "$id"); do id=$child; done
    echo "$id"
}

clean_up() {
    [[ -z $runner ]] || { kill -KILL "$(server_id)" && wait "$runner"; } || true
    rm -rf --one-file-system "$folder"
}
trap clean_up EXIT

quietly() {
    "$@" >"$folder/step.log" 2>&1 || { tail -40 "$folder/step.log" >&2 && fail "$1 failed"; }
}

make_base() {
    local mirror container
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ $mirror ]] || fail "apt knows no Debian mirror; run apt-get update"
    container=$(buildah from scratch)
    quietly debootstrap --variant=minbase bookworm "$folder/base" "$mirror"
    rm -f "$folder"/base/var/cache/apt/archives/*.deb
    apt-config dump --no-empty | grep -E '^Acquire::(https?::Proxy|Check-)' \
        >"$folder/base/etc/apt/apt.conf.d/90host" || true
    quietly buildah add "$container" "$folder/base" /
    # A mirror of npm's registry may have a private authority, so trust what this machine's Node does.
    if [[ ${NODE_EXTRA_CA_CERTS:-} ]]; then
        quietly buildah add "$container" "$NODE_EXTRA_CA_CERTS" /etc/host-authorities.pem
        quietly buildah config --env NODE_EXTRA_CA_CERTS=/etc/host-authorities.pem "$container"
    fi
    quietly buildah commit --rm "$container" base
}

# Prints the port that follows these words in the server's log.
await_port() {
    for _ in $(seq 600); do
        sed -n "s|.*$1[0-9.]*:\([0-9]*\).*|\1|p" "$log" | grep . && return
        kill -0 "$runner" || break
        sleep 0.2
    done
    fail "the server never said \"$1\": $(cat "$log")"
}

echo "making a Debian base" >&2
make_base
echo "building the image" >&2
quietly buildah bud --isolation chroot --format docker --pull-never \
    --build-arg BASE=localhost/base --build-arg "NPM_CONFIG_REGISTRY=$(npm config get registry)" \
    -f docker/Dockerfile -t muster .
container=$(buildah from --pull-never localhost/muster)
inside=(buildah run --isolation chroot)
build_release >&2

[[ $("${inside[@]}" "$container" id -u) != 0 ]] || fail "it runs as root"
! "${inside[@]}" "$container" sh -c 'command -v gcc' 2>/dev/null || fail "the compiler is in the image"
buildah inspect --type image muster | grep -c muster-healthcheck >/dev/null ||
    fail "it has no health check"

# The container shares this machine's network, so it is kept to loopback and to free ports.
token=$(build/bin/muster token --new-key)
"${inside[@]}" --env "MUSTER_ADMIN_TOKEN=$token" "$container" muster serve --bind 127.0.0.1 \
    --port 0 --admin-port 0 --web-port 0 --state-folder /var/lib/muster 2>"$log" </dev/null &
runner=$!
port=$(await_port 'listening on ')
admin_port=$(await_port 'admin port at http://')
admin=(curl -fsS --noproxy '*' --max-time 60 -H "Authorization: Bearer $token")
health_check=("${inside[@]}" --env "MUSTER_ADMIN_PORT=$admin_port" "$container" muster-healthcheck)

"${health_check[@]}" || fail "the health check fails"
for page in "$(await_port 'web port at http://')" "$admin_port"; do
    curl -fsS --noproxy '*' "127.0.0.1:$page" | grep '<title>Muster' || fail "a page is missing"
done
"${admin[@]}" -d '{"name": "trial", "scenario": "towers"}' "127.0.0.1:$admin_port/v1/matches"
build/bin/muster-bot "127.0.0.1:$port" --match trial --seconds 5
"${admin[@]}" "127.0.0.1:$admin_port/metrics" | grep '^muster_commands_total [1-9]' ||
    fail "the bot's orders never arrived"

kill -TERM "$(server_id)"
wait "$runner" || fail "it did not exit with 0 on SIGTERM: $(cat "$log")"
runner=
"${inside[@]}" "$container" test -s /var/lib/muster/trial.save || fail "it saved nothing"
! "${health_check[@]}" 2>/dev/null || fail "the health check passes with no server"
echo "image: a bot played against the server in it"
