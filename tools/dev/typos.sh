# typos PATH...          makes typos in *.ron files, and counts how often the error points at them
need_libraries
need_rust
build release typos
exec "$root/build/release/fuzz/tools/typos" "$@"
