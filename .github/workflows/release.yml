# Builds and tests an archive for each system. A tag such as v1.0.0 also drafts a release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  archive:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built in Debian 12, so that the program starts on a glibc older than the runner's.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm", name: linux-x86_64 }
          - { runner: windows-2025, name: windows-x86_64, suffix: .exe }
          - { runner: macos-26, name: macos-aarch64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      FOLDER: bankshot-${{ matrix.name }}
      PROGRAM: bankshot${{ matrix.suffix }}
      # The oldest that cpal supports. packaging/Info.plist says the same.
      MACOSX_DEPLOYMENT_TARGET: "14.2"
    steps:
      # The base pack is embedded as it is checked out, so its line ends must be the same everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install -y libasound2 libudev1 libxcursor1 xvfb xauth
      - if: runner.os == 'Windows'
        name: Need no Visual C++ runtime
        run: echo 'RUSTFLAGS=-C target-feature=+crt-static' >> "$GITHUB_ENV"
      - run: cargo test --release --locked
      - run: cargo build --release --locked

      - name: Make the archive
        run: |
          packaging/assemble.sh "target/release/$PROGRAM" "$FOLDER"
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$FOLDER.zip" "$FOLDER"
          else
            tar czf "dist/$FOLDER.tar.gz" "$FOLDER"
          fi

      - name: Unpack it, play a match, and replay the samples to their recorded hashes
        run: |
          mkdir unpacked && cd unpacked
          if [ "$RUNNER_OS" = Windows ]; then 7z x ../dist/*.zip; else tar xzf ../dist/*.tar.gz; fi
          game=./$FOLDER/$PROGRAM
          "$game" simulate --seed 1 --record match.replay
          "$game" replay match.replay --gif shot.gif
          for sample in ../tests/samples/*/*.replay; do
            "$game" replay "$sample" --json | tail -n 1 | grep '"event":"end"'
          done

      - name: Open a real window, and draw the menu and the match behind it
        timeout-minutes: 5
        run: |
          game=("unpacked/$FOLDER/$PROGRAM")
          if [ "$RUNNER_OS" = Linux ]; then game=(xvfb-run -a "${game[@]}"); fi
          "${game[@]}" bench startup | grep 'match behind it'

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/*

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum bankshot-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes bankshot-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
