# This workflow has not been run yet.
name: Tests and packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container:
      image: node:22-bookworm
      # Some tests mount a small disk of their own.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  system:
    strategy:
      fail-fast: false
      matrix:
        # npm installs llama.cpp for the computer at hand, so each kind of Mac builds its own dmg.
        os: [ubuntu-latest, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      # The other tests rely on Linux's tools. Without CI, those here that need Emacs are skipped.
      - run: env -u CI npx vitest run --project=fast --project=core test/formats test/settings test/features/{capture,filing,tasks} test/features/sync/object-formats
      - name: The whole job, with real git and real models
        run: npm run demo
      # A deb must name a home page, and only the host knows this repository's.
      - run: npm pkg set "homepage=${{ github.server_url }}/${{ github.repository }}"
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: memex-${{ matrix.os }}
          if-no-files-found: error
          path: |
            release/*.AppImage
            release/*.deb
            release/*.dmg
            release/*.exe
