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
          # The oldest runner, so that the program starts on older glibcs too.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: windows-latest, name: windows-x86_64, suffix: .exe }
          - { runner: macos-latest, name: macos-aarch64 }
    runs-on: ${{ matrix.runner }}
    env:
      FOLDER: bankshot-${{ matrix.name }}
      PROGRAM: bankshot${{ matrix.suffix }}
    steps:
      # The base pack is embedded as it is checked out, so its line ends must be the same everywhere.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2
      - if: runner.os == 'Windows'
        name: Need no Visual C++ runtime
        run: echo 'RUSTFLAGS=-C target-feature=+crt-static' >> "$GITHUB_ENV"
      - run: cargo test --release --locked
      - run: cargo build --release --locked

      - name: Make the archive
        run: |
          mkdir "$FOLDER" dist
          cp -R "target/release/$PROGRAM" README.md LICENSE-* docs "$FOLDER"
          if [ "$RUNNER_OS" = Linux ]; then cp packaging/* "$FOLDER"; fi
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

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum bankshot-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes bankshot-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
