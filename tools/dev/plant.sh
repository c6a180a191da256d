# plant [BUG...]         plants each bug, or all, in a copy of one file; fuzzing must catch each
# shellcheck source=tools/dev/fuzzing.bash
source "$root/tools/dev/fuzzing.bash"

names=()
declare -A target_of file_of right_code_of wrong_code_of

# bug NAME TARGET FILE RIGHT_CODE WRONG_CODE
bug() {
    names+=("$1")
    target_of[$1]=$2 file_of[$1]=$3 right_code_of[$1]=$4 wrong_code_of[$1]=$5
}

# A vector scan reads past the end of the text.
bug over-read kernels parser/src/read/lexer.cpp \
    '(at, end - block_size)' '(at, end - block_size + 2)'
# A float is rounded twice, by way of a double.
bug rounding structured parser/src/read/rounding.cpp \
    'T value = 0;' 'if (sizeof(T) == 4) return with_sign(T(round_decimal<double>(at, end)), negative); T value = 0;'
# The formatter loses a comment that follows a comma.
bug comment format parser/src/format/comments.cpp \
    'printer.put_comment({token.space.end, token.end});' \
    'if (!gap.has_comma || !is_past_comma) printer.put_comment({token.space.end, token.end});'
# A tuple is written as a list.
bug tuple differential parser/src/write/containers.cpp \
    "open_unnamed(*this, '(', Expect::item" "open_unnamed(*this, '[', Expect::item"
# The escape of a surrogate is accepted.
bug surrogate differential parser/src/read/escape.cpp \
    'if (!is_scalar_value(value))' 'if (value > 0x10FFFF)'
# A new Ref to a piece that the other side has deleted is no conflict.
bug merging merge_history model/scene/src/merge/side_changes.cpp \
    'note_use(ref_target(inner));' 'static_cast<void>(inner);'
# Once a patch has removed an item from a short list, the positions after it do not move up.
bug patches scene_patches model/scene/src/storage/patched_value.cpp \
    'if (item.is_removed) continue;' 'if (item.is_removed) { ++position; continue; }'
# The changes of a group inside another group are undone out of turn.
bug undo scene_editor model/scene/src/editor/undo.cpp \
    'all.splice(all.end(), changes)' 'all.splice(all.begin(), changes)'
# A save forgets that a piece inside a spawned copy was destroyed.
bug saved-state scene_history model/scene/src/runtime/changes.cpp \
    '!mold.entries[i].is_absent && !world_.find(ids_[i])' 'i == mold.root && !world_.find(id)'
# The references to a file do not follow it to a new ID, after a copy has claimed its old one.
bug asset-ids asset_scan model/assets/src/scan/plan_documents.cpp \
    'return {assignment.id, ' 'return {reference.id ? reference.id : assignment.id, '

seconds=300 # of processor time, for each bug
folder=$root/build/fuzz
scratch=$root/build/planted

# Compiles the one unity batch that has the bug, and links it ahead of the libraries. They are those
# of `./dev fuzz`, and stay as they are.
build_with_bug() {
    local file=$root/${file_of[$1]} target=fuzz_${target_of[$1]} code batch commands compile link
    code=$(<"$file")
    printf '%s\n' "${code/"${right_code_of[$1]}"/"${wrong_code_of[$1]}"}" >"$scratch/planted.cpp"
    commands=$(ninja -C "$folder" -t commands "$target")
    batch=$(sed -n 's/.* -c \(.*\.cxx\)$/\1/p' <<<"$commands" | xargs grep -lF "\"$file\"") ||
        fail "no unity batch of $target includes $file"
    code=$(<"$batch")
    printf '%s\n' "${code/"$file"/"$scratch/planted.cpp"}" >"$scratch/batch.cpp"
    compile=$(grep -F -- " -c $batch" <<<"$commands")
    link=${commands##*$'\n'}
    (
        cd "$folder" || exit
        eval "${compile%% -MD *} -w -iquote ${file%/*} -c ../planted/batch.cpp -o ../planted/batch.o" &&
            eval "${link/" -o fuzz/$target "/" ../planted/batch.o -o ../planted/fuzzer "}"
    ) || fail "$1 does not build"
}

# The fuzzer starts with only the dictionary, so no seed can give a bug away. Without
# -len_control=0, a slow target would spend all of its time on inputs of a few bytes.
try_bug() {
    local target=${target_of[$1]} taken finding
    build_with_bug "$1"
    rm -rf "$scratch/grown" "$scratch/finding"
    mkdir "$scratch/grown"
    taken=$(
        ulimit -t "$seconds"
        processor_time "$scratch/run.log" run_fuzzer "$scratch/fuzzer" "$target" -seed=1 -max_len=256 \
            -len_control=0 -exact_artifact_path="$scratch/finding" "$scratch/grown"
    ) || true
    finding=$(grep -a -m 1 -o -E 'property does not hold.*|AddressSanitizer: [a-z-]+' "$scratch/run.log") || {
        echo "$1: NOT CAUGHT by $target"
        return 1
    }
    echo "$1: caught by $target in $((taken / 1000)) s ($finding)"
    "$folder/fuzz/fuzz_$target" "$scratch/finding" >"$scratch/sound.log" 2>&1 ||
        fail "but $scratch/finding fails with no bug planted too: see $scratch/sound.log"
}

[ $# -gt 0 ] || set -- "${names[@]}"
targets=()
for name in "$@"; do
    [[ " ${names[*]} " == *" $name "* ]] || fail "there is no bug $name; there are: ${names[*]}"
    [[ $(<"$root/${file_of[$name]}") == *"${right_code_of[$name]}"* ]] ||
        fail "${file_of[$name]} no longer has the code in which to plant $name: ${right_code_of[$name]}"
    targets+=("fuzz_${target_of[$name]}")
done

need_libraries
need_rust
need_clang
build fuzz "${targets[@]}"
mkdir -p "$scratch"
status=0
for name in "$@"; do try_bug "$name" || status=1; done
exit $status
