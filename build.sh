#!/usr/bin/env bash
# Builds, serves, tests, measures and packs simbias. It needs Go 1.21 or later, which fetches the rest.
set -euo pipefail
cd "$(dirname "$0")"

export GOTOOLCHAIN=go1.27.3
# SIMBIAS_PLAIN=1 builds on the plain Go loops, for browsers without WebAssembly SIMD.
if [ -n "${SIMBIAS_PLAIN:-}" ]; then export GOEXPERIMENT=; else export GOEXPERIMENT=simd; fi
# The older encoding/json takes 230 kB less of the first download.
wasm_experiment=${GOEXPERIMENT:+$GOEXPERIMENT,}nojsonv2
version=$(git describe --tags --always 2>/dev/null || echo development)

usage() {
  cat <<'TEXT'
./build.sh            build bin/simbias, the site in dist/, and dist/simbias.html
./build.sh serve      build, and serve the site (on ADDRESS, or 127.0.0.1:8080)
./build.sh test       run the tests: native, in WebAssembly, and in browsers
./build.sh lint       run the linters and type checkers (lint-go: only those written in Go)
./build.sh bench      measure speed beside NumPy and plain JavaScript
./build.sh package    write the release zip into release/
TEXT
}

have() { command -v "$1" >/dev/null; }

# install_debian installs packages where that needs no password, and fails quietly elsewhere.
install_debian() {
  have apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n "${as_root[@]}")
  fi
  echo "Installing $* ..." >&2
  { "${as_root[@]}" apt-get update -qq && "${as_root[@]}" apt-get install -y -qq "$@"; } >/dev/null
}

# require makes sure of a program if it can: require PROGRAM DEBIAN-PACKAGE WHAT-NEEDS-IT. In CI a missing one is an error.
skipped=()
require() {
  have "$1" || install_debian "$2" || true
  have "$1" && return
  skipped+=("SKIPPED: $3. They need $1: on Debian or Ubuntu, sudo apt-get install $2.")
  if [ -n "${CI:-}" ]; then
    echo "${skipped[*]}" >&2
    exit 1
  fi
  return 1
}

find_chromium() {
  local name
  for name in "${SIMBIAS_CHROMIUM:-}" chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if [ -n "$name" ] && have "$name"; then
      export SIMBIAS_CHROMIUM=$name
      return
    fi
  done
  require chromium chromium "the tests in Chromium (SIMBIAS_CHROMIUM can name another build)"
}

node_tools() {
  require npm npm "$1" || return
  [ site/node_modules/.package-lock.json -nt site/package-lock.json ] || npm ci --prefix site --no-audit --no-fund --loglevel=error
}

build_command() { go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$1" ./cmd/simbias; }

build_wasm() { GOEXPERIMENT=$wasm_experiment GOOS=js GOARCH=wasm go build -trimpath -ldflags "-s -w" "${@:2}" -o ".tools/wasm/$1.wasm" "./wasm/$1"; }

build() {
  have go || { echo "Go is missing: get it from https://go.dev/dl/" >&2; exit 1; }
  echo "Building; the first time takes a few minutes ..." >&2
  build_command bin/
  build_wasm canvas
  # Inlining adds 180 kB to the first download in these packages, none of which has a hot loop.
  local package cold=()
  for package in simbias/wasm/... simbias/internal/job simbias/core/{experiment,settings,figure} \
    simbias/core/experiment/{sample,bound,learn,compare,probability,complexity,training} \
    archive/tar encoding/json fmt os reflect regexp/... time github.com/skip2/... gonum.org/v1/gonum/{lapack/...,mat} golang.org/x/text/unicode/norm; do
    cold+=("-gcflags=$package=-l")
  done
  build_wasm app "${cold[@]}"
  go run -trimpath ./cmd/sitetool build .tools/wasm dist
  bin/simbias version >&2
}

run_tests() {
  build
  find_chromium || true
  have firefox || require "${SIMBIAS_FIREFOX:-firefox-esr}" firefox-esr "the tests in Firefox" || true
  require WebKitWebDriver webkit2gtk-driver "the tests in WebKit" || true
  require Xvfb xvfb "the tests in WebKit" || true
  require parallel parallel "the tests of shards under GNU parallel" || true
  node_tools "the accessibility tests" || true

  export GOFLAGS="${GOFLAGS:-} -trimpath" # shares compiled packages with the build
  go test ./cmd/... ./core/... ./internal/... ./wasm/...
  echo "The loops without SIMD:"
  GOEXPERIMENT='' go test ./core/vec ./core/model ./core/sampler
  if require node nodejs "the tests in WebAssembly"; then
    echo "The loops in WebAssembly:"
    # Go's wasm has room for only a small environment.
    GOEXPERIMENT=$wasm_experiment GOOS=js GOARCH=wasm go test -exec "env -i $(command -v node) $(go env GOROOT)/lib/wasm/wasm_exec_node.js" ./core/vec ./core/model ./core/sampler ./internal/wire
  fi
  echo "The page in browsers:"
  go test -count=1 -timeout 20m ./site
  if [ ${#skipped[@]} -gt 0 ]; then printf '%s\n' "${skipped[@]}" >&2; fi
}

go_tool() { [ -x ".tools/$1" ] || GOEXPERIMENT='' GOBIN="$PWD/.tools" go install "$2"; }

lint_go() {
  go_tool golangci-lint github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
  go_tool actionlint github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
  .tools/golangci-lint run ./...
  GOOS=js GOARCH=wasm .tools/golangci-lint run ./wasm/... ./core/...
  .tools/actionlint .github/workflows/*.yml
}

lint() {
  lint_go
  if require shellcheck shellcheck "the checks of shell scripts"; then shellcheck build.sh .ci/run; fi
  if node_tools "the checks of JavaScript and CSS"; then npm run --prefix site --silent check; fi
  if require flake8 flake8 "the checks of Python"; then flake8 --max-line-length 150 bench; fi
  if require mypy mypy "the type checks of Python"; then mypy --disallow-untyped-defs --ignore-missing-imports --cache-dir .tools/mypy bench/peers; fi
  if [ ${#skipped[@]} -gt 0 ]; then printf '%s\n' "${skipped[@]}" >&2; fi
}

bench() {
  build
  find_chromium || { echo "${skipped[*]}" >&2; exit 1; }
  export SIMBIAS_PYTHON=${SIMBIAS_PYTHON:-/usr/bin/python3}
  "$SIMBIAS_PYTHON" -c 'import numpy, scipy' 2>/dev/null || install_debian python3-numpy python3-scipy libopenblas0-pthread || {
    echo "The peers need NumPy and SciPy: install python3-numpy and python3-scipy, or set SIMBIAS_PYTHON." >&2
    exit 1
  }
  go run -trimpath ./bench "$@"
}

package() {
  build
  local platform folder=release/simbias-$version
  rm -rf release
  mkdir -p "$folder"
  cp -R dist "$folder/site"
  mv "$folder/site/simbias.html" "$folder/"
  cp -R README.md LICENSE docs "$folder/"
  go run -trimpath ./cmd/sitetool licences >"$folder/THIRD-PARTY-LICENCES.txt"
  for platform in linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64; do
    CGO_ENABLED=0 GOOS=${platform%-*} GOARCH=${platform#*-} build_command "$folder/bin/$platform/"
  done
  go run -trimpath ./cmd/sitetool zip release ".tools/simbias-$version.zip"
  rm -rf "$folder"
  mv ".tools/simbias-$version.zip" release/
  echo "Wrote release/simbias-$version.zip"
}

case "${1:-build}" in
  build) build ;;
  serve)
    build
    exec go run -trimpath ./cmd/sitetool serve dist "${ADDRESS:-127.0.0.1:8080}"
    ;;
  test) run_tests ;;
  lint) lint ;;
  lint-go) lint_go ;;
  bench) shift && bench "$@" ;;
  package) package ;;
  help | --help | -h) usage ;;
  *) usage >&2 && exit 2 ;;
esac
