# kernels neon|simd128   compares that kernel with the plain reader, emulated: [--count N] [--seed N]
case ${1:-} in
neon)
    platform=aarch64 command=(qemu-aarch64 "$root/build/aarch64/fuzz/tools/compare_kernels")
    need g++-aarch64-linux-gnu qemu-user
    ;;
simd128)
    platform=wasm command=(node "$root/build/wasm/fuzz/tools/compare_kernels.js")
    need emscripten
    ;;
*) fail "name a kernel: neon or simd128" ;;
esac

need_libraries
need_portable_libraries
build "$platform" compare_kernels
exec "${command[@]}" "$@"
