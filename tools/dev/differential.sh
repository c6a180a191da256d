# differential ...       compares the parser with the Rust crate: [--count N] [--seed N]
need_libraries
need_rust
build release differential
exec "$root/build/release/fuzz/tools/differential" "$@"
