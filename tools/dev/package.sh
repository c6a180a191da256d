# package                makes a .deb and a tarball, in build/packages/
need_libraries
need dpkg-dev file
build release rondo
generators=TGZ
! command -v dpkg-shlibdeps >/dev/null || generators="TGZ;DEB"
cpack --config "$root/build/release/CPackConfig.cmake" -G "$generators" -B "$root/build/packages" >&2
