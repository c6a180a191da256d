#!/usr/bin/env bash
# Builds every fuzz target into $OUT, on OSS-Fuzz's contract:
# https://google.github.io/oss-fuzz/getting-started/new-project-guide/#buildsh
#
# $CC, $CXX, $CFLAGS and $CXXFLAGS are used as given. They select libc++, and sanitizers change
# Abseil's layout, so an installed Abseil will not do: it is built from $ABSEIL_SOURCE, or else
# from $SRC/abseil-cpp, or else from the release that CMake fetches.
set -euo pipefail
: "${CC:?}" "${CXX:?}" "${OUT:?}" "${LIB_FUZZING_ENGINE:?}"
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/dev/common.bash
source "$root/tools/dev/common.bash"
# shellcheck source=tools/dev/fuzzing.bash
source "$root/tools/dev/fuzzing.bash"
folder=${WORK:-$root/build}/oss-fuzz

abseil=${ABSEIL_SOURCE:-}
[ -n "$abseil" ] || [ ! -d "${SRC:-}/abseil-cpp" ] || abseil=$SRC/abseil-cpp

# The oracle is not instrumented, which MemorySanitizer cannot bear, and is built for the host.
oracle=ON
if [ "${SANITIZER:-}" = memory ] || [ "${ARCHITECTURE:-}" = i386 ]; then oracle=OFF; fi
unset RUSTFLAGS

# shellcheck disable=SC2046
require_fuzz_targets $(all_fuzz_targets)

# Abseil does not compile as a unity build. Starting afresh makes CMake read the variables again.
# The build type adds one flag: UBSan's vptr check needs RTTI, which the libraries do not have.
cmake --fresh -S "$root" -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=AsGiven \
    -DCMAKE_CXX_FLAGS_ASGIVEN=-fno-sanitize=vptr \
    -DCMAKE_UNITY_BUILD=OFF -DRONDO_BUILD_FUZZ=ON -DRONDO_BUILD_TESTS=OFF -DRONDO_BUILD_CLI=OFF \
    -DRONDO_INSTALL=OFF -DRONDO_BUILD_ORACLE=$oracle -DRONDO_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
    -DCMAKE_DISABLE_FIND_PACKAGE_absl=ON -DFETCHCONTENT_SOURCE_DIR_ABSL="$abseil" \
    -DCMAKE_DISABLE_FIND_PACKAGE_ZLIB="$([ "${SANITIZER:-}" = memory ] && echo ON || echo OFF)" \
    -DZLIB_USE_STATIC_LIBS=ON
cmake --build "$folder" --target fuzzers

mkdir -p "$OUT"
for target in $(all_fuzz_targets); do
    [ -f "$folder/fuzz/fuzz_$target" ] || continue
    cp "$folder/fuzz/fuzz_$target" "$OUT/$target"
    cp "$(dictionary_of "$target")" "$OUT/$target.dict"
    printf '[libfuzzer]\ndict = %s.dict\nmax_len = 16384\n' "$target" >"$OUT/$target.options"
    (cd "$root/corpus/$target" && cmake -E tar cf "$OUT/${target}_seed_corpus.zip" --format=zip -- *)
done
