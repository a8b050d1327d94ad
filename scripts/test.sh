#!/usr/bin/env bash
# ./dev test
source "$(dirname "$0")/environment.sh"
source scripts/catalogue.sh
source scripts/install/rust.sh
source scripts/install/test-tools.sh
source scripts/shared-target.sh

native_tests() { cargo test --locked --no-fail-fast "${NATIVE_CRATES[@]}" "$@"; }

# Rust's test runner cannot skip a test while it runs, and would count those that lack data as passed.
run_rust_tests() {
  if [ -n "${SEAT_DATA_DIR:-}" ]; then
    native_tests -- --nocapture
  else
    native_tests -- --nocapture --skip study_data
    native_tests --quiet --tests -- --list study_data |
      sed -n 's/\(.*\): test$/skipped \1: SEAT_DATA_DIR is not set/p'
  fi
}

if [ -n "${SEAT_DATA_DIR:-}" ]; then
  [ -d "$SEAT_DATA_DIR" ] || fail "SEAT_DATA_DIR is set to $SEAT_DATA_DIR, which is not a folder."
  # Cargo runs each crate's tests in that crate's folder.
  SEAT_DATA_DIR="$(cd "$SEAT_DATA_DIR" && pwd)"
else
  unset SEAT_DATA_DIR
fi
# These would make the browser tests check something other than this checkout's whole site.
unset SEAT_ENGINE SEAT_SITE_DIR

ensure_rust
ensure_node_packages
ensure_chromium
ensure_webgpu_adapter
starter_models | xargs bash scripts/download-models.sh minilm-multilingual || fail "The tests run real models."

bash scripts/lint.sh

announce "Rust tests"
claim_target_folder
run_rust_tests

bash scripts/dist.sh
announce "Browser tests"
node_modules/.bin/playwright test
