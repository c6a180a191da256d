# platforms [NAME...]    tests on all, or: aarch64 x86 windows wasm libcxx no-exceptions threads
# Each is a preset in cmake/platforms/presets.json.

prepare_aarch64() { need g++-aarch64-linux-gnu qemu-user; }
prepare_x86() { need g++-i686-linux-gnu qemu-user; }
prepare_wasm() { need emscripten; }
prepare_no-exceptions() { need_clang; }
prepare_threads() { need_clang; }

prepare_libcxx() {
    need_clang
    need "libc++-$llvm-dev" "libc++abi-$llvm-dev"
}

prepare_windows() {
    need g++-mingw-w64-x86-64-posix wine wine64
    # Wine turns wide names into the host's by the locale.
    export WINEPREFIX=$root/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    [ -d "$WINEPREFIX" ] || WINEDLLOVERRIDES='mscoree,mshtml=' wineboot --init >/dev/null 2>&1 ||
        fail "Wine could not set up $WINEPREFIX"
}

[ $# -gt 0 ] || set -- aarch64 x86 windows wasm libcxx no-exceptions threads
for platform in "$@"; do
    declare -F "prepare_$platform" >/dev/null || fail "there is no platform $platform"
done

need_libraries
need googletest
# A cross compiler must not see the rest of /usr/include.
mkdir -p "$root/build/portable-headers"
ln -sf /usr/include/fast_float /usr/include/rapidjson "$root/build/portable-headers"

for platform in "$@"; do
    (
        say "platform: $platform"
        "prepare_$platform"
        build "$platform"
        ctest --test-dir "$root/build/$platform" -j "$jobs" --output-on-failure --no-tests=error
    )
done
