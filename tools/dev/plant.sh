# plant                  plants five bugs in a scratch copy, one at a time; fuzzing must catch each
# shellcheck source=tools/dev/fuzzing.bash
source "$root/tools/dev/fuzzing.bash"
need_libraries
need_rust
need_clang

seconds=60
copy=$root/build/planted
folder=$copy/build/fuzz
log=$copy/build/run.log

build_copy() {
    cmake --build "$folder" -j "$jobs" --target "${@/#/fuzz_}" >"$log" 2>&1 || fail "$(tail -n 30 "$log")"
}

# fuzz_copy TARGET FLAG: starts from nothing but the dictionary, so no seed can give a bug away.
fuzz_copy() {
    rm -rf "$folder/grown"
    mkdir "$folder/grown"
    "$folder/fuzz/fuzz_$1" "$2" -seed=1 -entropic=0 -max_len=256 -dict="$(dictionary_of "$1")" \
        -artifact_prefix="$folder/" "$folder/grown" >"$log" 2>&1
}

# plant BUG TARGET FILE RIGHT_CODE WRONG_CODE
plant() {
    local code start finding=
    code=$(<"$root/$3")
    [[ $code == *"$4"* ]] || fail "$3 no longer has the code in which to plant $1: $4"
    printf '%s\n' "${code/"$4"/"$5"}" >"$copy/$3"
    build_copy "$2"
    start=$SECONDS
    fuzz_copy "$2" -max_total_time=$seconds ||
        finding=$(grep -a -m 1 -o -E 'property does not hold.*|AddressSanitizer: [a-z-]+' "$log" || true)
    cp "$root/$3" "$copy/$3"
    if [ -n "$finding" ]; then
        echo "$1: caught by $2 in $((SECONDS - start)) s ($finding)"
    else
        echo "$1: NOT CAUGHT by $2"
        status=1
    fi
}

rm -rf "$copy"
mkdir -p "$copy/build" "$root/build/cargo"
cp -R "$root"/{CMakeLists.txt,CMakePresets.json,base,cmake,fuzz,io,parser} "$copy"
ln -s "$root/build/cargo" "$copy/build/cargo"
cmake -S "$copy" --preset fuzz -DCMAKE_UNITY_BUILD=OFF -DRONDO_BUILD_MODEL=OFF -DRONDO_WERROR=ON \
    -DRONDO_BUILD_CLI=OFF -DRONDO_BUILD_TESTS=OFF -DRONDO_INSTALL=OFF \
    >"$log" 2>&1 || fail "$(cat "$log")"

build_copy kernels structured differential format
for target in kernels structured differential format; do
    fuzz_copy $target -max_total_time=5 || fail "$target fails with no bug planted: see $log"
done

status=0
plant "an over-read in a vector scan" kernels parser/src/read/lexer.cpp \
    '(at, end - block_size)' '(at, end - block_size + 2)'
plant "a float rounded twice" structured parser/src/read/rounding.cpp \
    'T value = 0;' 'if (sizeof(T) == 4) return with_sign(T(round_decimal<double>(at, end)), negative); T value = 0;'
plant "a lost comment" format parser/src/format/comments.cpp \
    'printer.put_comment({token.space.end, token.end});' \
    'if (!gap.has_comma || !is_past_comma) printer.put_comment({token.space.end, token.end});'
plant "a tuple written as a list" differential parser/src/write/containers.cpp \
    "open_unnamed(*this, '(', Expect::item" "open_unnamed(*this, '[', Expect::item"
plant "a surrogate escape accepted" differential parser/src/read/escape.cpp \
    'if (!is_scalar_value(value))' 'if (value > 0x10FFFF)'
exit $status
