# minimise [TARGET...]   adds to corpus/ the few inputs from fuzzing that reach new code
# shellcheck source=tools/dev/fuzzing.bash
source "$root/tools/dev/fuzzing.bash"
need_libraries
need_rust
need_clang
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(all_fuzz_targets)
build fuzz "${@/#/fuzz_}"
# Merging only adds, so seeds and inputs that once failed stay.
for target in "$@"; do
    "$root/build/fuzz/fuzz/fuzz_$target" -set_cover_merge=1 -use_counters=0 \
        "$root/corpus/$target" "$(grown_corpus_of "$target")" 2>&1 | sed -n "\$s/^MERGE-OUTER/$target/p"
done
