# shellcheck shell=bash
# Builds of muster-hashes to compare. Source it from the top of the checkout, after .ci/tasks.sh.

builds=build-determinism

# build_hashes NAME [CMAKE ARGS]
build_hashes() {
    local folder=$builds/$1
    shift
    configure "$folder" -DMUSTER_TESTS=ON -DMUSTER_PLAY=OFF "$@"
    cmake --build "$folder" --target muster-hashes >"$folder/build.log" ||
        { cat "$folder/build.log" >&2 && return 1; }
}

# The ordinary release build, on one thread, gives the hashes that all others must match.
record_reference() {
    build_hashes gcc-release -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Release
    "$builds/gcc-release/tests/bin/muster-hashes" 1 | tee "$builds/reference.txt"
}

# expect_reference NAME THREADS [LAUNCHER...]
expect_reference() {
    local name=$1 threads=$2
    shift 2
    "$@" "$builds/$name/tests/bin/muster-hashes" "$threads" >"$builds/$name.txt"
    diff -u "$builds/reference.txt" "$builds/$name.txt"
    echo "$name agrees, on $threads threads"
}
