# test [--sanitize] ...  builds and runs the tests; further arguments go to ctest
need_libraries
need_rust
need locales python3 neovim
need_python_tools pytest-lsp==1.0.1 pytest==9.2.0
export RONDO_PYTEST=$root/build/python/bin/pytest
preset=release
if [ "${1:-}" = --sanitize ]; then
    shift
    need_clang
    # The fuzzers have the same sanitizers, so one build of the libraries serves both.
    preset=fuzz
fi
build $preset

# A locale with a decimal comma, kept out of the system's own.
locales=$root/build/locales
mkdir -p "$locales"
if [ -d "$locales/de_DE.UTF-8" ] || localedef -i de_DE -f UTF-8 "$locales/de_DE.UTF-8" 2>/dev/null; then
    export LOCPATH=$locales:/usr/lib/locale RONDO_REQUIRE_LOCALE=1
fi
ctest --test-dir "$root/build/$preset" -j "$jobs" --output-on-failure --no-tests=error "$@"
