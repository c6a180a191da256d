# routes [ROUTE...]      installs Rondo, and builds a program outside the checkout by each route
need_libraries
need python3 curl
if [ $# -eq 0 ] || [[ " $* " == *" conan "* ]]; then need_python_tools conan==2.21.0; fi
if [ $# -eq 0 ] || [[ " $* " == *" archives "* ]]; then "$root/dev" package; fi
build release rondo
"$root/tests/package/routes.sh" "$root/build/release" "$@"
