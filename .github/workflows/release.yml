# A tag such as v0.2.0 makes a draft release, with an archive for each system. Started by hand, it only builds them.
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
  build:
    strategy:
      matrix:
        include:
          - { name: windows-x86_64, runner: ubuntu-24.04, target: x86_64-pc-windows-gnu, file: komagumi.exe }
          # An older system, so that the executable asks for an older C library.
          - { name: linux-x86_64, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, file: komagumi }
          - { name: macos-arm64, runner: macos-15, target: aarch64-apple-darwin, file: komagumi }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: komagumi-${{ matrix.name }}
      TARGET: ${{ matrix.target }}
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - name: Build for Windows
        if: matrix.file == 'komagumi.exe'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends gcc-mingw-w64-x86-64-win32
          .ci/windows-build.sh
      - name: Build
        if: matrix.file != 'komagumi.exe'
        run: cargo build --release --locked --target "$TARGET"
      - name: Pack
        run: |
          mkdir "$NAME" archives
          cp -R "target/$TARGET/release/$FILE" LICENSE README.md README.ja.md docs "$NAME"
          zip -r "archives/$NAME.zip" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: archives/

  play:
    needs: build
    strategy:
      matrix:
        include:
          - { name: windows-x86_64, runner: windows-latest }
          - { name: linux-x86_64, runner: ubuntu-latest }
          - { name: macos-arm64, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: komagumi-${{ matrix.name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.name }}
      - name: Play every game on the system itself
        run: |
          unzip "$NAME.zip"
          "$NAME/komagumi" match --variant all --games 18 --nodes 2000 --option USI_Hash=4 | tee results.txt
          grep '^Faults: none' results.txt

  publish:
    if: github.ref_type == 'tag'
    needs: play
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum ./*.zip >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Komagumi $GITHUB_REF_NAME" ./*.zip SHA256SUMS
