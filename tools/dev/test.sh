# test [--sanitize] ...  builds and runs the tests; further arguments go to ctest
need_libraries
need_rust
need locales
preset=release
if [ "${1:-}" = --sanitize ]; then
    shift
    need_clang
    preset=sanitize
fi
build $preset
ctest --test-dir "$root/build/$preset" -j "$jobs" --output-on-failure --no-tests=error "$@"
