# The image with Rust, for the oracle. CMake fetches the libraries that it lacks.
FROM gcr.io/oss-fuzz-base/base-builder-rust
RUN apt-get update && apt-get install -y --no-install-recommends ninja-build zlib1g-dev
RUN git clone --depth 1 --branch 20240722.0 https://github.com/abseil/abseil-cpp.git $SRC/abseil-cpp
COPY . $SRC/rondo
COPY .clusterfuzzlite/build.sh $SRC/build.sh
WORKDIR $SRC/rondo
