# coverage               the lines of parser/ and model/ that replaying corpus/ reaches, with an HTML report
# shellcheck source=tools/dev/fuzzing.bash
source "$root/tools/dev/fuzzing.bash"
need_libraries
need_rust
need_clang
build coverage fuzz_replay

folder=$root/build/coverage
replay=$folder/fuzz/replay/fuzz_replay
rm -rf "$folder/profiles"
for target in $(all_fuzz_targets); do
    LLVM_PROFILE_FILE=$folder/profiles/$target.profraw "$replay" "$target" "$root/corpus/$target" \
        2>"$folder/replay.log" || fail "$(tail "$folder/replay.log")"
done
"$(llvm_tool llvm-profdata)" merge -sparse -o "$folder/corpus.profdata" "$folder"/profiles/*.profraw
subject=("$replay" -instr-profile="$folder/corpus.profdata" -show-region-summary=false
    -show-branch-summary=false)
"$(llvm_tool llvm-cov)" show -format=html -output-dir="$folder/html" "${subject[@]}" "$root"/{base,parser,model}

# require_lines PERCENT FOLDER...: writes the report by file under the first folder's name.
require_lines() {
    local goal=$1 report=$folder/$2.txt
    shift
    "$(llvm_tool llvm-cov)" report "${subject[@]}" "${@/#/$root/}" >"$report"
    awk -v name="$1/" -v goal="$goal" '
        $1 == "TOTAL" { lines = $(NF - 2); reached = lines - $(NF - 1); percent = $NF }
        END {
            is_met = lines > 0 && 100 * reached >= goal * lines
            printf "%-8s %s of the lines (%d of %d): %s %d%%\n", name, percent, reached, lines,
                is_met ? "at least" : "LESS THAN", goal
            exit !is_met
        }' "$report"
}

status=0
require_lines 95 parser base || status=1
require_lines 90 model || status=1
say "by file: $folder/parser.txt and model.txt; by line: $folder/html/index.html"
exit $status
