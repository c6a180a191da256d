# package                makes a .deb and a tarball, in build/packages/
need_libraries
need dpkg-dev file
build release rondo shared_parser
generators=TGZ
! command -v dpkg-shlibdeps >/dev/null || generators="TGZ;DEB"
release=$root/build/release
# ALL is what `cmake --install` installs, which leaves the shared library out.
cpack --config "$release/CPackConfig.cmake" -G "$generators" -B "$root/build/packages" \
    -D "CPACK_INSTALL_CMAKE_PROJECTS=$release;rondo;ALL;/;$release;rondo;shared_parser;/" >&2
