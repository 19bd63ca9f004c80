name: Build and test

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  debian:
    name: Debian 12
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: debian:12
      # Docker's own filter forbids the user namespace that the tests run in, and the fixed addresses
      # that the thread sanitizer needs.
      options: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --cap-add SYS_ADMIN
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  windows-zip:
    name: The Windows zip, under Wine
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test-all windows-zip
      - uses: actions/upload-artifact@v4
        with:
          name: sillage-windows
          path: build-windows/*.zip
          if-no-files-found: error

  macos:
    name: macOS with Homebrew
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: scripts/run replay tests/formats/recording-3.silrec
      # The warnings of a compiler that changes with the image are not errors.
      - run: env -u CI scripts/test
      - run: test ! -s build/left-out.txt

  msys2:
    name: Windows with MSYS2
    runs-on: windows-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
      - run: scripts/run replay tests/formats/recording-3.silrec
      - run: env -u CI scripts/test
      - run: test ! -s build/left-out.txt

  msvc:
    name: Windows with MSVC and vcpkg
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Build the program
        run: |
          export VCPKG_ROOT=$VCPKG_INSTALLATION_ROOT
          cmake --preset vcpkg
          cmake --build --preset vcpkg --parallel
          test ! -s build/left-out.txt
      - name: Replay a recording from Linux, and draw
        run: |
          build/Release/sillage.exe replay tests/formats/recording-3.silrec
          build/Release/sillage.exe render campfire -o "feu de camp é.png"
          test -s "feu de camp é.png"
      - name: Hold the core to the pinned checksums
        run: |
          cmake -S tests/portability/game -B build-checksums
          cmake --build build-checksums --config Release --parallel
          build-checksums/Release/checksums.exe
