name: Fuzz nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions: read-all
jobs:
  batch:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: ${{ matrix.sanitizer }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          sanitizer: ${{ matrix.sanitizer }}
          mode: batch
          fuzz-seconds: 7200

  prune:
    needs: batch
    runs-on: ubuntu-24.04
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: prune
          fuzz-seconds: 600

  differential-and-afl:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: ./dev differential --count 10000000 --seed "$GITHUB_RUN_NUMBER"
      - run: ./dev fuzz --engine afl --time 120
      - run: ./dev plant
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: build/findings
