# drop-in [FOLDER]       writes the parser as rondo.h and rondo.cpp, by default in build/drop-in/
need python3 libfast-float-dev
python3 "$root/tools/amalgamate.py" "${1:-$root/build/drop-in}" "${@:2}"
say "wrote rondo.h and rondo.cpp in ${1:-build/drop-in}"
