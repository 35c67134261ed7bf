name: Plotproof
on: [push, pull_request]
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-24.04
    env:
      CCACHE_DIR: /tmp/ccache
      GATE: gate
      # Fill in Plotproof's git URL, unless subprojects/ has Plotproof or a wrap for it.
      PLOTPROOF_URL: ''
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: recursive
      - uses: actions/cache@v4
        with:
          path: |
            /tmp/ccache
            .plotproof-cache
          key: plotproof-${{ github.sha }}
          restore-keys: plotproof-
      - name: Fetch Plotproof
        run: |
          if [ -e subprojects/plotproof ] || [ -e subprojects/plotproof.wrap ]; then exit 0; fi
          if [ -z "$PLOTPROOF_URL" ]; then
            echo "::error::Fill in PLOTPROOF_URL in .github/workflows/plotproof.yml"
            exit 1
          fi
          git clone --depth 1 -- "$PLOTPROOF_URL" subprojects/plotproof
      - name: Build
        run: |
          sudo apt-get update
          sudo apt-get install -y ccache g++ meson mold pkg-config libicu-dev \
            libboost-program-options-dev libspdlog-dev libxxhash-dev rapidjson-dev
          meson setup build
          ninja -C build "$GATE"
      - name: Check
        run: |
          "build/$GATE" check --strict --partial-translations --format github
      - name: Compare with the last release
        if: ${{ !cancelled() }}
        run: |
          # Exit 1 means a breaking change, which the check has already judged.
          "build/$GATE" diff --format markdown >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
