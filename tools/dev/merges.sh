# merges ...             merges edits to the real files, and compares with Git: [--count N] [--seed N]
need_libraries
need_rust
build release merges
exec "$root/build/release/fuzz/tools/merges" "$root/../shared/data/ron" "$root/build/merges" "$@"
