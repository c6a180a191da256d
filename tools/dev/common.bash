# What the commands of ./dev share. `root` is the checkout.

say() { echo "dev: $*" >&2; }

fail() {
    say "$*"
    exit 2
}

is_installed() { [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]; }

# need PACKAGE...: installs the missing ones on Debian and Ubuntu. Elsewhere it names them, and
# CMake finds or fetches what it can.
need() {
    if ! command -v apt-get >/dev/null; then
        say "this needs, by their Debian names: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do is_installed "$package" || missing+=("$package"); done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    say "installing ${missing[*]}"
    "${as_root[@]}" apt-get -qq update >&2 || say "could not refresh the package lists"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
        fail "could not install ${missing[*]}"
}

need_libraries() {
    need g++ cmake ninja-build git libfast-float-dev libabsl-dev zlib1g-dev libxxhash-dev \
        libcli11-dev rapidjson-dev libgtest-dev libgmock-dev libtifiles-dev pkg-config
}

# For the presets of other platforms. A cross compiler must not see the rest of /usr/include.
need_portable_libraries() {
    need googletest
    mkdir -p "$root/build/portable-headers"
    ln -sf /usr/include/{fast_float,rapidjson,CLI} "$root/build/portable-headers"
}

# One version, since clang-format's output and clang-tidy's checks change between versions.
llvm=${RONDO_LLVM_VERSION:-16}

# llvm_tool NAME: the one that matches the compiler.
llvm_tool() { command -v "$1-$llvm" || command -v "$1" || fail "$1 is missing"; }

need_clang() {
    need "clang-$llvm" "libclang-rt-$llvm-dev" "llvm-$llvm"
    export CC CXX
    CC=$(command -v "clang-$llvm" || command -v clang) || fail "clang is missing"
    CXX=$(command -v "clang++-$llvm" || command -v clang++) || fail "clang++ is missing"
}

is_debian_12() { grep -qsx VERSION_CODENAME=bookworm /etc/os-release; }

has_recent_rust() { [[ $(rustc --version 2>/dev/null) =~ ^rustc\ 1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 90)); }

# Debian 12's own is too old, but it carries a newer one for its browsers.
need_rust() {
    PATH=$HOME/.cargo/bin:$PATH
    if has_recent_rust && command -v cargo >/dev/null; then return; fi
    if is_debian_12; then need cargo-web; else need cargo; fi
    ! command -v cargo >/dev/null || has_recent_rust || fail "this needs Rust 1.90 or later: see https://rustup.rs"
}

# need_python_tools NAME==VERSION...: installs them in build/python, whose programs it puts on PATH.
need_python_tools() {
    local folder=$root/build/python stamp
    stamp=$folder/installed-$(cksum <<<"$*" | cut -d ' ' -f 1)
    if [ ! -f "$stamp" ]; then
        need python3-venv
        say "installing $* in build/python"
        python3 -m venv "$folder"
        "$folder/bin/pip" --quiet --disable-pip-version-check install "$@" >&2
        touch "$stamp"
    fi
    PATH=$folder/bin:$PATH
}

# Installs what editors/vscode/package-lock.json lists.
need_extension_packages() {
    command -v npm >/dev/null || need nodejs npm
    [ "$root/editors/vscode/node_modules" -nt "$root/editors/vscode/package-lock.json" ] ||
        npm ci --prefix "$root/editors/vscode" --silent --no-audit --no-fund >&2
}

jobs=${RONDO_JOBS:-$(getconf _NPROCESSORS_ONLN)}

# configure PRESET [CMAKE_ARGUMENT...]: prints CMake's output only if it fails.
configure() {
    local preset=$1 output
    shift
    [ -z "${CI:-}" ] || set -- -DRONDO_WERROR=ON "$@"
    [ ! -f "$root/build/$preset/build.ninja" ] || [ $# -gt 0 ] || return 0
    output=$(cmake -S "$root" --preset "$preset" "$@" 2>&1) || fail "$output"
}

# build PRESET [TARGET...]: all output goes to stderr.
build() {
    local preset=$1
    shift
    configure "$preset"
    cmake --build "$root/build/$preset" -j "$jobs" ${1:+--target "$@"} </dev/null |
        sed -e '/^ninja: no work to do/d' -e '/Re-checking globbed directories/d' >&2
}
