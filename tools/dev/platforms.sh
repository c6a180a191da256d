# platforms [NAME...]    tests on all in docs/platforms.md, or the named ones; --quick is the part that CI runs
# Each is a preset in cmake/platforms/presets.json. prepare_NAME installs its tools, and check_NAME, if
# there is one, stands in for its tests.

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

# The command links Abseil and zlib, which the system has only for itself.
need_sources() {
    need curl
    "$root/tools/debian_sources.sh" "$root/build/sources"
}

prepare_windows-command() {
    prepare_windows
    need python3
    need_sources
}

check_windows-command() {
    (cd "$root" && wine build/windows-command/rondo.exe check --strict examples/platformer)
    python3 "$root/tests/cli/windows_wildcards.py" wine "$root/build/windows-command/rondo.exe"
}

prepare_macos() {
    need file
    need_python_tools ziglang==0.15.2
    need_sources
    export ZIG_GLOBAL_CACHE_DIR=$root/build/zig-cache ZIG_LOCAL_CACHE_DIR=$root/build/zig-cache
}

check_macos() {
    local library member
    cd "$root/build/macos" || exit
    file rondo | grep 'Mach-O 64-bit arm64 executable' || fail "the command is not for macOS on ARM"
    for library in parser json io assets scene save scene_state; do
        library=$(find . -name "librondo_$library.a")
        member=$(python-zig ar t "$library" | sed -n 1p)
        [[ $(file - < <(python-zig ar p "$library" "$member")) == *'Mach-O 64-bit arm64 object'* ]] ||
            fail "$library is not for macOS on ARM"
    done
}

# What --quick builds and runs: the tests that the platform is there for.
declare -A quick_tests=([aarch64]=read [threads]=threads)

quick=
if [ "${1:-}" = --quick ]; then
    quick=yes
    shift
    [ $# -gt 0 ] || set -- "${!quick_tests[@]}"
fi
[ $# -gt 0 ] || set -- aarch64 x86 windows windows-command macos wasm libcxx no-exceptions threads
for platform in "$@"; do
    declare -F "prepare_$platform" >/dev/null || fail "there is no platform $platform"
    [ -z "$quick" ] || [ -n "${quick_tests[$platform]:-}" ] || fail "--quick is for ${!quick_tests[*]}"
done

need_libraries
need_portable_libraries

for platform in "$@"; do
    (
        say "platform: $platform"
        "prepare_$platform"
        only=${quick:+${quick_tests[$platform]}}
        build "$platform" ${only:+"${only}_tests"}
        if declare -F "check_$platform" >/dev/null; then
            "check_$platform"
        else
            ctest --test-dir "$root/build/$platform" -j "$jobs" --output-on-failure --no-tests=error \
                ${only:+-R "^$only(\\.|\$)"}
        fi
    )
done
