name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  all:
    runs-on: ubuntu-24.04
    # The tests take Godot from Debian's mirror.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2 python3
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
