# minimise [TARGET...]   adds to corpus/ the inputs from fuzzing that reach new code
# shellcheck source=tools/dev/fuzzing.bash
source "$root/tools/dev/fuzzing.bash"
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(all_fuzz_targets)
require_fuzz_targets "$@"
need_libraries
need_rust
need_clang
build fuzz "${@/#/fuzz_}"
mkdir -p "$findings"

# Merging only adds, so seeds and inputs that once failed stay. It also goes on past a crash.
for target in "$@"; do
    log=$findings/$target.log
    if ! "$root/build/fuzz/fuzz/fuzz_$target" -set_cover_merge=1 -use_counters=0 \
        -artifact_prefix="$findings/$target-" "$root/corpus/$target" "$(grown_corpus_of "$target")" \
        >"$log" 2>&1 || grep -aq 'Test unit written to' "$log"; then
        echo "$target FAILED: see $log"
        exit 1
    fi
    sed -n "\$s/^MERGE-OUTER/$target/p" "$log"
done
