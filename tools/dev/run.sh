# run ARGS...            builds the command if needed, then runs `rondo ARGS...`
need_libraries
build release rondo
exec "$root/build/release/rondo" "$@"
