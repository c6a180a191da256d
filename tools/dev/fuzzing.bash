# What the commands that fuzz share.

all_fuzz_targets() { basename -s .cpp "$root"/fuzz/targets/*.cpp; }

# require_fuzz_targets NAME...
require_fuzz_targets() {
    local name
    for name in "$@"; do
        [ -f "$root/fuzz/targets/$name.cpp" ] || fail "no fuzz target $name; there are: $(all_fuzz_targets | xargs)"
        compgen -G "$root/corpus/$name/*" >/dev/null || fail "$name needs at least one seed in corpus/$name/"
    done
}

# Logs, and the inputs that failed.
# shellcheck disable=SC2034
findings=$root/build/findings

dictionary_of() {
    local own=$root/corpus/dictionaries/$1.dict
    [ -f "$own" ] && echo "$own" || echo "$root/corpus/dictionaries/ron.dict"
}

# Inputs that reach new code are kept here between runs, out of the repository.
grown_corpus_of() {
    mkdir -p "$root/build/grown/$1"
    echo "$root/build/grown/$1"
}

# run_fuzzer PROGRAM TARGET [ARGUMENT...]: runs a target's libFuzzer program.
# In LLVM 16 the entropic schedule takes up to half of the time, and ASan's records of old
# allocations a fifth. Running a finding again shows those records whole.
run_fuzzer() {
    ASAN_OPTIONS=malloc_context_size=3:quarantine_size_mb=16:${ASAN_OPTIONS:-} \
        "$1" -timeout=25 -print_final_stats=1 -entropic=0 -dict="$(dictionary_of "$2")" "${@:3}"
}

# processor_time LOG COMMAND...: runs the command with its output in LOG, and has its status. Prints
# the milliseconds of processor time that it took, which a busy machine does not stretch.
processor_time() {
    local TIMEFORMAT='%3U %3S' times status=0
    times=$({ time "${@:2}" >"$1" 2>&1; } 2>&1) || status=$?
    tr -d ., <<<"$times" | awk 'END { print $1 + $2 }'
    return "$status"
}
