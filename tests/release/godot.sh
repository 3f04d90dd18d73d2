#!/usr/bin/env bash
# Runs the packaged Godot add-on and its sample in a real Godot 4: GODOT if that is set, or else
# Debian sid's, which is unpacked into the cache (550 MB) and leaves the system as it is.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

fetch_godot() {
    local folder=$1 mirror package
    # shellcheck disable=SC2016 # apt's own variable
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf "$folder"
    mkdir -p "$folder"/{lists,cache/archives}/partial
    touch "$folder/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" \
        >"$folder/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$folder/sources.list" -o Dir::Etc::sourceparts=-
        -o "Dir::State::lists=$folder/lists" -o "Dir::State::status=$folder/status"
        -o "Dir::Cache=$folder/cache" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends godot libgl1 libgl1-mesa-dri
    for package in "$folder"/cache/archives/*.deb; do
        dpkg-deb -x "$package" "$folder/root"
    done
    rm -r "$folder"/{lists,cache}
    cat >"$folder/godot" <<'END'
#!/bin/sh
root=$(dirname "$0")/root
lib=$root/usr/lib/x86_64-linux-gnu
LIBGL_DRIVERS_PATH=$lib/dri exec "$lib/ld-linux-x86-64.so.2" \
    --library-path "$lib:$lib/pulseaudio" "$root/usr/bin/godot" "$@"
END
    chmod +x "$folder/godot"
}

need xvfb xauth
build_release
./dev kits
if [[ ! ${GODOT:-} ]]; then
    GODOT=$MUSTER_LIBRARIES/godot/godot
    [[ -x $GODOT ]] || fetch_godot "$MUSTER_LIBRARIES/godot"
fi
"$GODOT" --version
GODOT=$GODOT MUSTER=$PWD/build/bin/muster PYTHONPATH=tests/e2e/kits \
    MUSTER_GODOT_SAMPLE=build/dist/muster-godot-sample.zip \
    /usr/bin/python3 -B tests/release/godot/test_godot.py "$@"
echo "screenshots: build/godot-online.png and build/godot-offline.png"
