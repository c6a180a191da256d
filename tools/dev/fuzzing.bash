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
