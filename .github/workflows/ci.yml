name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
        env:
          RONDO_WITHOUT_SHARED_DATA: 1

  # All the tests of the platforms for which .ci/run has one program each.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        platform: [aarch64, threads]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: ./dev platforms ${{ matrix.platform }}
        env:
          RONDO_WITHOUT_SHARED_DATA: 1

  # Dependencies are fetched. The other tests need a POSIX shell or Linux's tools.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      RONDO_WITHOUT_SHARED_DATA: 1
    steps:
      - uses: actions/checkout@v4
      - run: cmake -B build -DCMAKE_BUILD_TYPE=Release -DRONDO_BUILD_ORACLE=OFF "-DRONDO_TEST_FOLDERS=parser;io"
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build --build-config Release --output-on-failure
      - run: build/rondo check --strict examples/platformer
