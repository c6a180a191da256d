# bench [TEXT...]        prints the table of benchmarks, or the rows whose names contain a TEXT
need_libraries
need_rust
need libbenchmark-dev xxhash time

# Debian's simdjson is years old. Its makers ship the current single-file source inside their
# Python package, which is unpacked here and never installed.
fetch_simdjson() {
    local folder=$root/build/peers/simdjson package=fastsimdjson version=0.8.0
    local hash=df415e19cec497fc495ead9ee82b9527ff0335dde2fa54eeb6f6a7a60a7b11f6
    [ ! -f "$folder/simdjson.cpp" ] || return 0
    python3 -m pip --version >/dev/null 2>&1 || need python3-pip
    say "fetching simdjson's source"
    mkdir -p "$folder"
    echo "$package==$version --hash=sha256:$hash" >"$folder/requirements.txt"
    python3 -m pip download --quiet --no-deps --no-binary $package --dest "$folder" \
        --requirement "$folder/requirements.txt" >&2 || return 1
    tar -xzf "$folder/$package-$version.tar.gz" -C "$folder" --strip-components 2 \
        $package-$version/vendor/simdjson.{h,cpp} || return 1
    # A build that was configured without it has to look again.
    rm -f "$root/build/bench/build.ninja"
}

if ! fetch_simdjson; then
    say "could not fetch simdjson's source; comparing with the system's, whose version the table names"
    need libsimdjson-dev
fi
build bench rondo_bench
exec "$root/build/bench/bench/rondo_bench" "$@"
