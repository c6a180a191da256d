#!/usr/bin/env bash
# Unpacks the releases that cmake/dependencies.cmake pins, from the archive that apt uses.
# usage: debian_sources.sh FOLDER    FOLDER/NAME is then a value for FETCHCONTENT_SOURCE_DIR_NAME
set -euo pipefail
for source in ABSL=a/abseil/abseil_20240722.0 ZLIB=z/zlib/zlib_1.3.dfsg+really1.3.1 \
    FAST_FLOAT=f/fast-float/fast-float_3.9.0 XXHASH=x/xxhash/xxhash_0.8.1; do
    folder=$1/${source%=*}
    [ ! -d "$folder" ] || continue
    mirror=$(apt-get download --print-uris libfast-float-dev | sed "s/^'//; s|/pool/.*||")
    mkdir -p "$folder.part"
    curl -fsS "$mirror/pool/main/${source#*=}.orig.tar.gz" | tar -xz -C "$folder.part" --strip-components 1
    mv "$folder.part" "$folder"
done
