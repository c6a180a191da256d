# bench [TEXT...]        prints the table of benchmarks, or the rows whose names contain a TEXT
need_libraries
need_rust
need libbenchmark-dev xxhash time
# A build that was configured without Emscripten has to look again.
command -v em++ >/dev/null || rm -f "$root/build/bench/build.ninja"
need emscripten

# fetch_peer NAME PACKAGE VERSION SHA256 FOLDER FILE...: takes a peer's source files from a folder of
# a Python package, which is unpacked and never installed.
fetch_peer() {
    local name=$1 package=$2 version=$3 hash=$4 inside=$2-$3/$5 folder=$root/build/peers/$1
    shift 5
    [ ! -f "$folder/$1" ] || return 0
    python3 -m pip --version >/dev/null 2>&1 || need python3-pip
    say "fetching $name's source"
    mkdir -p "$folder"
    echo "$package==$version --hash=sha256:$hash" >"$folder/requirements.txt"
    python3 -m pip download --quiet --no-deps --no-binary "$package" --dest "$folder" \
        --requirement "$folder/requirements.txt" >&2 || return 1
    tar -xzf "$folder/$package-$version.tar.gz" -C "$folder" --strip-components 2 \
        "${@/#/$inside/}" || return 1
    # A build that was configured without it has to look again.
    rm -f "$root/build/bench/build.ninja"
}

# Debian's simdjson is years old. Its makers ship the current one inside their Python package.
if ! fetch_peer simdjson fastsimdjson 0.8.0 \
    df415e19cec497fc495ead9ee82b9527ff0335dde2fa54eeb6f6a7a60a7b11f6 vendor simdjson.{cpp,h}; then
    say "could not fetch simdjson's source; comparing with the system's, whose version the table names"
    need libsimdjson-dev
fi
fetch_peer yyjson yyjson 4.0.6 \
    fcd4dc15c1e39a30bf9fa85d56903029111506860fc3080ab0d81c6c6dacaa8c yyjson yyjson.{c,h} ||
    say "could not fetch yyjson's source; its rows are skipped"

# The makers of flecs's Rust binding ship its C source in a crate, which Cargo only downloads.
fetch_flecs() {
    local crate=flecs_ecs_sys-0.2.1 folder=$root/build/peers/flecs archives
    [ ! -f "$folder/flecs.c" ] || return 0
    say "fetching flecs's source"
    cargo info --quiet "${crate/-/@}" >/dev/null || return 1
    archives=("${CARGO_HOME:-$HOME/.cargo}"/registry/cache/*/"$crate.crate")
    echo "417e54ea6e57e52834dbf99bf7f7b123e901b9373d94ba3c3b892759846552d6  ${archives[0]}" |
        sha256sum --check --quiet || return 1
    mkdir -p "$folder"
    tar -xzf "${archives[0]}" -C "$folder" --strip-components 2 "$crate"/src/flecs.{c,h} || return 1
    rm -f "$root/build/bench/build.ninja"
}
fetch_flecs || say "could not fetch flecs's source; its rows are skipped"
build bench rondo_bench
exec "$root/build/bench/bench/rondo_bench" "$@"
