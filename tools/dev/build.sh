# build                  the release build, in build/release/
need_libraries
build release "$@"
