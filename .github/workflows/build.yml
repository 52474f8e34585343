name: Test and package

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: ubuntu-24.04
            archive: linux-x86_64
          - system: ubuntu-24.04-arm
            archive: linux-arm64
          - system: macos-14
            archive: macos-arm64
          - system: windows-2022
            archive: windows-x64
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Install fonts and libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libpangoft2-1.0-0 fonts-dejavu-core fonts-wqy-microhei xvfb xauth libgtk-3-0 libxtst6
      - name: Check the code
        if: matrix.archive == 'linux-x86_64'
        run: mvn --batch-mode --no-transfer-progress compile -Pchecks
      - name: Test and package
        run: mvn --batch-mode --no-transfer-progress verify
      - name: Try the archive
        if: runner.os == 'Linux'
        run: .ci/try-archive
      - name: Try the launcher
        if: runner.os != 'Linux'
        shell: bash
        run: |
          launcher=app/target/stage/${{ matrix.archive }}/bin/ridgeline
          if [ "$RUNNER_OS" = Windows ]; then launcher=$launcher.cmd; else chmod +x "$launcher"; fi
          "$launcher" fusion samples/rerun/cpu-ddp-before --target ddp
          "$launcher" query cpu-ddp-before --sql 'FROM steps'
      - uses: actions/upload-artifact@v4
        with:
          name: ridgeline-${{ matrix.archive }}
          path: app/target/ridgeline-*-${{ matrix.archive }}.*
