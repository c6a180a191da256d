# coverage               the lines of parser/ that replaying corpus/ reaches, with an HTML report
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
    -show-branch-summary=false "$root/base" "$root/parser")
"$(llvm_tool llvm-cov)" show -format=html -output-dir="$folder/html" "${subject[@]}"
"$(llvm_tool llvm-cov)" report "${subject[@]}" | tee "$folder/report.txt"
say "line by line: $folder/html/index.html"
awk '$1 == "TOTAL" { exit ($NF + 0 < 95) }' "$folder/report.txt" || {
    say "that is less than 95% of the lines"
    exit 1
}
