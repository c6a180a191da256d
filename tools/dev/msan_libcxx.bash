# MemorySanitizer takes whatever uninstrumented code has written as uninitialised, so it needs a
# standard library of its own. This builds libc++ from the distribution's source package.

# fetch_llvm_source FOLDER: uses package lists of its own, so that the system's need no deb-src.
fetch_llvm_source() {
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$1/lists" -o Dir::Cache="$1/cache")
    mkdir -p "$1/lists/partial" "$1/cache"
    apt-cache policy "clang-$llvm" | awk '$NF == "Packages" { sub("/", " ", $3); print "deb-src", $2, $3 }' |
        sort -u >"$1/sources.list"
    (cd "$1" && "${apt[@]}" update && "${apt[@]}" source --download-only "llvm-toolchain-$llvm") &&
        tar -xf "$1"/llvm-toolchain-*.orig.tar.xz -C "$1" --strip-components=1 --wildcards \
            --no-wildcards-match-slash --exclude=test '*/runtimes' '*/libcxx' '*/libcxxabi' '*/cmake' '*/llvm/cmake'
}

need_msan_libcxx() {
    local prefix=$root/build/msan-libcxx
    local work=$prefix/work log=$prefix/build.log
    [ ! -f "$prefix/lib/libc++.a" ] || return 0
    need xz-utils python3
    say "building libc++ for MemorySanitizer in build/msan-libcxx"
    mkdir -p "$work"
    {
        fetch_llvm_source "$work" &&
            cmake -S "$work/runtimes" -B "$work/build" -G Ninja -DCMAKE_INSTALL_PREFIX="$prefix" \
                -DCMAKE_BUILD_TYPE=MinSizeRel -DLLVM_ENABLE_RUNTIMES='libcxx;libcxxabi' \
                -DLLVM_USE_SANITIZER=Memory -DLLVM_INCLUDE_TESTS=OFF -DLIBCXX_INCLUDE_BENCHMARKS=OFF \
                -DLIBCXX_ENABLE_SHARED=OFF -DLIBCXXABI_ENABLE_SHARED=OFF \
                -DLIBCXX_ENABLE_STATIC_ABI_LIBRARY=ON &&
            cmake --build "$work/build" -j "$jobs" --target install-cxxabi-headers install-cxx
    } >"$log" 2>&1 || fail "$(tail -n 20 "$log")"
    rm -rf "$work"
}
