# fuzz [TARGET...] ...   fuzzes each target, or all: [--engine libfuzzer|afl] [--sanitizer address|memory] [--time SECONDS] [-- FLAGS]
# shellcheck source=tools/dev/fuzzing.bash
source "$root/tools/dev/fuzzing.bash"

engine=libfuzzer
sanitizer=address
seconds=60
targets=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    case $1 in
    --engine | --sanitizer | --time)
        [ $# -gt 1 ] || fail "$1 needs a value"
        case $1 in
        --engine) engine=$2 ;;
        --sanitizer) sanitizer=$2 ;;
        *) seconds=$2 ;;
        esac
        shift
        ;;
    -*) fail "there is no option $1; the engine's own flags go after --" ;;
    *) targets+=("$1") ;;
    esac
    shift
done
engine_flags=("${@:2}")
[[ $seconds =~ ^[1-9][0-9]*$ ]] || fail "--time takes a number of seconds, not $seconds"
case $engine/$sanitizer in
libfuzzer/address) preset=fuzz ;;
libfuzzer/memory) preset=msan ;;
afl/address) preset=afl ;;
*) fail "--engine is libfuzzer or afl, and --sanitizer is address or, with libfuzzer, memory" ;;
esac
[ ${#targets[@]} -gt 0 ] || [ "$preset" = msan ] || read -ra targets < <(all_fuzz_targets | xargs)
require_fuzz_targets "${targets[@]}"

# The parser's targets, but for those that need the Rust crate, which is not instrumented.
choose_msan_targets() {
    local available name
    available=$(ninja -C "$root/build/msan" -t targets all |
        sed -n 's|^fuzz/fuzz_\([a-z_]*\): CXX_EXECUTABLE_LINKER.*|\1|p' | xargs)
    [ ${#targets[@]} -gt 0 ] || read -ra targets <<<"$available"
    for name in "${targets[@]}"; do
        [[ " $available " == *" $name "* ]] || fail "MemorySanitizer runs only: $available"
    done
}

build_libfuzzer() {
    need_clang
    if [ "$preset" = msan ]; then
        # shellcheck source=tools/dev/msan_libcxx.bash
        source "$root/tools/dev/msan_libcxx.bash"
        need_msan_libcxx
        configure msan
        choose_msan_targets
    fi
    build "$preset" "${targets[@]/#/fuzz_}"
}

# Each run_ENGINE prints its log and fails on a finding. runs_ENGINE reads the count from that log.
run_libfuzzer() {
    run_fuzzer "$root/build/$preset/fuzz/fuzz_$1" "$1" -max_total_time="$seconds" \
        -artifact_prefix="$findings/$1-" "${engine_flags[@]}" "$(grown_corpus_of "$1")" "$root/corpus/$1"
}

runs_libfuzzer() { sed -n 's/^stat::number_of_executed_units: *//p'; }

# Our own Clang instruments the code, since AFL++'s compiler is tied to an older one. Its driver
# runs the target in persistent mode.
build_afl() {
    need_clang
    need afl++
    local runtime=${AFL_PATH:-/usr/lib/afl}
    [ -f "$runtime/libAFLDriver.a" ] || fail "no libAFLDriver.a in $runtime; set AFL_PATH"
    configure afl -DRONDO_FUZZ_ENGINE="$runtime/libAFLDriver.a $runtime/afl-compiler-rt.o"
    build afl "${targets[@]/#/fuzz_}"
}

run_afl() {
    local output=$root/build/afl/runs/$1 finding status=0
    rm -rf "$output"
    mkdir -p "$output"
    # The first line keeps AFL++ from asking for changes to the machine's settings.
    AFL_NO_UI=1 AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 \
        AFL_FAST_CAL=1 AFL_EXIT_ON_SEED_ISSUES=1 \
        afl-fuzz -V "$seconds" -t 25000 -i "$root/corpus/$1" -o "$output" -x "$(dictionary_of "$1")" \
        "${engine_flags[@]}" -- "$root/build/afl/fuzz/fuzz_$1" || return
    cat "$output/default/fuzzer_stats"
    for finding in "$output"/default/{crashes,hangs}/id*; do
        [ -f "$finding" ] || continue
        cp -v "$finding" "$findings/$1-afl-$(cksum <"$finding" | cut -d ' ' -f 1)"
        status=1
    done
    return "$status"
}

runs_afl() { sed -n 's/^execs_done *: *//p'; }

fuzz_target() {
    local log=$findings/$1.log runs taken
    if ! taken=$(processor_time "$log" "run_$engine" "$1"); then
        tail -n 60 "$log" >&2
        echo "$1 FAILED: see $log"
        return 1
    fi
    grep -a 'unrecognized flag' "$log" >&2 || true
    runs=$("runs_$engine" <"$log")
    if [ -z "$runs" ]; then
        echo "$1 gave no count of its runs: see $log"
        return 1
    fi
    printf '%-20s %12s runs, nothing found' "$1" "$runs"
    # AFL++ runs the target in other processes, whose time may not be counted.
    [ "$engine" = afl ] || printf '; %d for each second of processor time' $((1000 * runs / (taken + 1)))
    echo
}

# One of $jobs workers, each with its share of the targets.
fuzz_share() {
    local index status=0
    for ((index = $1; index < ${#targets[@]}; index += jobs)); do
        fuzz_target "${targets[index]}" || status=1
    done
    return "$status"
}

# Jobs in the background ignore Ctrl-C.
stop_workers() {
    local worker
    for worker in "${workers[@]}"; do
        pgrep -P "$worker" | xargs kill "$worker" 2>/dev/null || true
    done
    exit 130
}

need_libraries
need_rust
need procps
"build_$engine"
mkdir -p "$findings"
workers=()
trap stop_workers INT TERM
for ((share = 0; share < jobs; ++share)); do
    fuzz_share $share &
    workers+=($!)
done
status=0
for worker in "${workers[@]}"; do wait "$worker" || status=1; done
[ "$status" = 0 ] || exit 1
if [ ${#targets[@]} -gt 1 ]; then
    for target in "${targets[@]}"; do "runs_$engine" <"$findings/$target.log"; done |
        awk '{ sum += $1 } END { printf "%-20s %12.0f runs\n", "in all", sum }'
fi
