#!/usr/bin/env bash
# ./dev lint. Every check runs, the quick ones first, so that one run shows every complaint.
source "$(dirname "$0")/environment.sh"
source scripts/install/rust.sh
source scripts/install/test-tools.sh
source scripts/shared-target.sh

failures=""

# check NAME COMMAND...
check() {
  local name="$1"
  shift
  announce "$name"
  "$@" || failures="$failures, $name"
}

ensure_rust
ensure_rust_linters
ensure_shellcheck
ensure_node_packages
ensure_python_linters

check rustfmt cargo fmt --all --check
check ShellCheck shellcheck dev .ci/run scripts/*.sh scripts/install/*.sh scripts/bench/peers/*.sh
check TypeScript node_modules/.bin/tsc
check Biome node_modules/.bin/biome check --error-on-warnings
check Ruff "$PYTHON_ENVIRONMENT/bin/ruff" check --no-cache scripts/oracles
check "Ruff's formatter" "$PYTHON_ENVIRONMENT/bin/ruff" format --no-cache --check scripts/oracles
check mypy "$PYTHON_ENVIRONMENT/bin/mypy" --strict --cache-dir "$SEAT_CACHE_DIR/mypy" scripts/oracles

claim_target_folder
check "Clippy, native" cargo clippy --locked --all-targets "${NATIVE_CRATES[@]}" -- -D warnings
check "Clippy, wasm" cargo clippy --locked --all-targets \
  --target "$WASM_TARGET" -p seat-lens -p seat-light -p seat-scope -p seat-store -p seat-worker -- -D warnings

[ -z "$failures" ] || fail "These checks failed: ${failures#, }"
