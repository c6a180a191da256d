#!/usr/bin/env bash
# Uses Rondo from a folder outside the checkout, as an engine would.
# usage: routes.sh BUILD_FOLDER [ROUTE...]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root/tests/package/fixtures" count
cxx=("${CXX:-c++}" -std=c++20 -Wall -Wextra -Wconversion -Werror)
cc=("${CC:-cc}" -std=c99 -pedantic -Wall -Wextra -Werror)

fail() {
    echo "routes: $*" >&2
    exit 1
}

quietly() { "$@" >log 2>&1 || fail "$* failed:"$'\n'"$(cat log)"; }

sample=$root/../shared/data/ron/kvark+vange-rs/config/settings-macos-topdown.ron
items=6
if [ ! -f "$sample" ]; then
    [ -z "${CI:-}" ] || [ -n "${RONDO_WITHOUT_SHARED_DATA:-}" ] || fail "CI needs the real files"
    sample=$root/examples/embed/game.ron
    items=3
fi

expect_count() {
    [ "$("$1" <"$sample")" = $items ] || fail "$1 did not count $items items"
    ! "$1" <<<'(a = 1)' >/dev/null 2>log || fail "$1 accepted a broken text"
    grep -q '1:4: error' log || fail "$1 gave no place for its error"
}

cmake_project() {
    quietly cmake -G Ninja -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2"
}

# Moved after installing, to show that nothing in it names its first place.
quietly cmake --install "$build" --prefix "$work/first"
mv first prefix
PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name rondo-parser.pc)")
export PKG_CONFIG_PATH
rpath=-Wl,-rpath,$PKG_CONFIG_PATH/..

route_command() { prefix/bin/rondo check --strict "$root/examples/platformer"; }

route_package() {
    cmake_project count package -DCMAKE_PREFIX_PATH="$work/prefix"
    expect_count package/count
    cp -r "$root/examples/embed" "$root/examples/platformer" .
    cmake_project embed embed/build -DCMAKE_PREFIX_PATH="$work/prefix"
    embed/build/embed embed/game.ron game.sav | grep -q ' pieces, 3 lives'
    quietly prefix/bin/rondo save verify game.sav
}

# shellcheck disable=SC2046  # pkg-config prints several words
route_pkg_config() {
    "${cxx[@]}" count/count.cpp $(pkg-config --cflags --libs rondo-parser) "$rpath" -o with-pkg-config
    expect_count ./with-pkg-config
    "${cxx[@]}" "$root/examples/embed/main.cpp" $(pkg-config --cflags --libs rondo-scene rondo-save) \
        "$rpath" -o embed-with-pkg-config
    quietly ./embed-with-pkg-config "$root/examples/embed/game.ron" other.sav
}

# shellcheck disable=SC2046
route_c() {
    "${cc[@]}" count/count.c $(pkg-config --cflags --libs rondo-parser) "$rpath" -o in-c
    expect_count ./in-c
}

route_fetch_content() {
    cmake_project count fetched -DREPOSITORY="file://$root" -DCOMMIT="$(git -C "$root" rev-parse HEAD)"
    expect_count fetched/count
}

# All of the parser is in this one object, so its size is the most that the library can add.
route_drop_in() {
    python3 "$root/tools/amalgamate.py" drop-in
    "${cxx[@]}" -O2 -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections -c drop-in/rondo.cpp
    "${cxx[@]}" -O2 -I drop-in -s -Wl,--gc-sections count/count.cpp rondo.o -o dropped-in
    expect_count ./dropped-in
    "${cc[@]}" -DDROP_IN -I drop-in count/count.c rondo.o -lstdc++ -lm -o dropped-in-c
    expect_count ./dropped-in-c

    "${cxx[@]}" -O2 -s -x c++ - -o empty <<<'int main() {}'
    "${cxx[@]}" -O2 -I drop-in -s count/count.cpp rondo.o -o whole
    local added=$(($(wc -c <dropped-in) - $(wc -c <empty)))
    echo "parsing adds $added bytes; the whole library, $(($(wc -c <whole) - $(wc -c <empty)))"
    [ $added -le 200000 ] || fail "the parser adds more than 200 KB"
}

# FetchContent is pointed at the same releases as Debian's archive has them.
route_engine() {
    local folder sources=()
    "$root/tools/debian_sources.sh" sources
    for folder in "$work"/sources/*; do sources+=("-DFETCHCONTENT_SOURCE_DIR_${folder##*/}=$folder"); done
    cmake_project count/engine engine -DRONDO="$root" -DCMAKE_UNITY_BUILD=ON "${sources[@]}"
    engine/game
    [ -z "$(find engine -path '*absl*' -name '*.o')" ] || fail "saves alone have built Abseil"
    cmake_project count/engine engine -DWITH_SCENES=ON
    [ -n "$(find engine -path '*absl*' -name '*.o')" ] || fail "the system's Abseil was used"
    engine/game "$root/examples/embed/game.ron" engine.sav | grep -q ' pieces, 3 lives'
    DESTDIR=$work/installed quietly cmake --install engine
    [ ! -e installed ] || fail "a subproject has installed $(find installed -type f)"
}

# What ./dev package made, unpacked: the command, the static libraries and the shared one.
route_archives() {
    local version folder library
    version=$(prefix/bin/rondo --version | cut -d ' ' -f 2)
    mkdir tarball
    tar -xzf "$build/../packages/rondo-$version"-*.tar.gz -C tarball --strip-components 1
    dpkg-deb --extract "$build/../packages/rondo_$version"_*.deb deb
    for folder in "$work/tarball" "$work/deb/usr"; do
        "$folder/bin/rondo" check --strict "$root/examples/platformer"
        library=$(find "$folder" -name librondo.so)
        [ -n "$library" ] || fail "$folder has no shared library"
        RONDO_LIBRARY=$library expect_count count/count.py
        "${cc[@]}" -I "$folder/include" count/count.c -L "${library%/*}" -lrondo -o with-shared
        LD_LIBRARY_PATH=${library%/*} expect_count ./with-shared
        # With no path to the shared library, this runs only if it still gets the static one.
        # shellcheck disable=SC2046
        "${cc[@]}" count/count.c -o with-static \
            $(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs rondo-parser)
        expect_count ./with-static
    done
}

route_conan() {
    export CONAN_HOME=$work/conan-home
    local options=(--no-remote --profile count/conan-profile)
    quietly conan profile detect
    quietly conan create "$root" "${options[@]}"
    quietly conan install --requires 'rondo/[*]' -g CMakeToolchain -g CMakeDeps -of conan "${options[@]}"
    cp -r "$root/examples/embed" with-conan
    cmake_project with-conan conan/build --toolchain "$work/conan/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Release
    conan/build/embed "$root/examples/embed/game.ron" conan.sav | grep -q ' pieces, 3 lives'
}

[ $# -gt 0 ] || set -- command package pkg_config c fetch_content drop_in engine archives conan
for route in "$@"; do
    "route_$route"
    echo "route $route works"
done
