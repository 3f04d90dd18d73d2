#!/usr/bin/env bash
# Makes build/dist/muster-windows.zip, which runs with nothing else installed.
set -euo pipefail
shopt -s failglob
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

libraries=$MUSTER_LIBRARIES/windows
folder=$PWD/build-windows/zip/muster
zip=$PWD/build/dist/muster-windows.zip

# Copies in the DLLs that a file imports, but for Windows' own.
add_imports() {
    local name found
    for name in $(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/^\tDLL Name: //p'); do
        for found in {"$libraries/bin",/usr/x86_64-w64-mingw32/lib}/"$name"; do
            if [[ -f $found && ! -f $folder/$name ]]; then
                x86_64-w64-mingw32-strip -o "$folder/$name" "$found"
                add_imports "$found"
            fi
        done
    done
}

# Debian's files name the usual licences rather than quoting them, so those are added too.
add_licences() {
    local licences=$folder/licences package text
    cp -r "$libraries/licences" "$licences"
    for package in mingw-w64-common gcc-mingw-w64-base fonts-dejavu-core; do
        cp "/usr/share/doc/$package/copyright" "$licences/$package.txt"
    done
    while read -r text; do
        [[ ! -f $text ]] || install -D -m 644 "$text" "$licences/common-licenses/${text##*/}.txt"
    done < <(grep -ohE '/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]' "$licences"/* | sort -u)
    cp LICENSE "$folder/LICENSE.txt"
}

need zip
clients/web/build.sh
build_static windows
rm -rf build-windows/zip "$zip"
cmake --install build-windows --prefix "$folder" --strip >/dev/null
for program in "$folder"/*.{exe,dll}; do
    add_imports "$program"
done
cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf .ci/static/README.txt "$folder"
add_licences
(cd "$folder/.." && zip -qr "$zip" muster)
echo "$zip"
