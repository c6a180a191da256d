# What the commands that fuzz share.

all_fuzz_targets() { basename -s .cpp "$root"/fuzz/targets/*.cpp; }

dictionary_of() {
    local own=$root/corpus/dictionaries/$1.dict
    [ -f "$own" ] && echo "$own" || echo "$root/corpus/dictionaries/ron.dict"
}

# Inputs that reach new code are kept here between runs, out of the repository.
grown_corpus_of() {
    mkdir -p "$root/build/grown/$1"
    echo "$root/build/grown/$1"
}
