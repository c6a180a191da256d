# instructions           fails if parsing takes more instructions per byte than its budget
need_libraries
need_rust
need libbenchmark-dev valgrind
[ -f "$root/build/peers/simdjson/simdjson.cpp" ] || need libsimdjson-dev
build bench parse_once pull_once bind_once

status=0
counts=$root/build/bench/callgrind.out
while read -r workload kernel budget; do
    program=parse_once
    [[ $workload != pull-* ]] || program=pull_once
    [[ $workload != bind-* ]] || program=bind_once
    bytes=$(valgrind -q --tool=callgrind --toggle-collect='counted_*' --callgrind-out-file="$counts" \
        "$root/build/bench/bench/parser/instructions/$program" "$workload" "$kernel")
    if [ -z "$bytes" ]; then
        echo "$workload, $kernel: skipped, since this processor lacks the kernel"
        continue
    fi
    # A count of 0 means that nothing was measured.
    awk -v name="$workload, $kernel" -v bytes="$bytes" -v budget="$budget" '
        /^summary:/ { cost = $2 / bytes }
        END {
            ok = cost > 0 && cost <= budget
            printf "%-20s %6.2f instructions per byte, budget %s%s\n", name, cost, budget, ok ? "" : ": FAILED"
            exit !ok
        }' "$counts" || status=1
done < <(grep -v '^#' "$root/bench/parser/instructions/budgets.txt")
[ "$status" = 0 ]
