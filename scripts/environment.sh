# shellcheck shell=bash
# Sourced by every script: where things are, and how to report. All scripts suit bash 3.2 (macOS).
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."

export SEAT_CACHE_DIR="${SEAT_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/seat-lens}"
export SEAT_MODELS_DIR="$SEAT_CACHE_DIR/models"
export SEAT_TOOLS_DIR="$SEAT_CACHE_DIR/tools"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$SEAT_CACHE_DIR/target}"
export WASM_TARGET=wasm32-unknown-unknown
# All crates but those that run only in a browser, where Playwright tests them.
# shellcheck disable=SC2034
NATIVE_CRATES=(--workspace --exclude seat-lens --exclude seat-light --exclude seat-scope --exclude seat-worker)
export TRUNK_SKIP_VERSION_CHECK=true
export PATH="$SEAT_TOOLS_DIR/bin:$PATH"
# Trunk reads NO_COLOR as a boolean, and refuses the customary "1".
if [ -n "${NO_COLOR:-}" ]; then export NO_COLOR=true; else unset NO_COLOR; fi

announce() { printf '==> %s\n' "$*" >&2; }

warn() { printf 'warning: %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

has_command() { command -v "$1" >/dev/null 2>&1; }

# Prints the SHA-256 of standard input.
sha256() {
  if has_command sha256sum; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}
