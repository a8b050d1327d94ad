#!/usr/bin/env bash
# ./dev bench [native|replies] ARGS... Only the benchmark itself writes to standard output.
source "$(dirname "$0")/environment.sh"
source scripts/bench/peers/install.sh
source scripts/catalogue.sh
source scripts/install/rust.sh
source scripts/install/test-tools.sh
source scripts/shared-target.sh

requested_model() {
  while [ $# -gt 0 ]; do
    case "$1" in
      --model) echo "${2:-}" ;;
      --model=*) echo "${1#*=}" ;;
    esac
    shift
  done
}

# Anything that can change the site, so that repeated benchmarks skip Trunk and wasm-opt.
site_inputs_hash() {
  {
    site_models
    rustc --version
    find .cargo Cargo.lock Cargo.toml Trunk.toml crates index.html public scripts/stage-*.sh src style \
      -type f -exec cksum {} + | sort
  } | sha256
}

ensure_current_site() {
  local stamp=dist/.benchmarked-inputs inputs
  inputs="$(site_inputs_hash)"
  if [ "$(cat "$stamp" 2>/dev/null)" = "$inputs" ]; then return; fi
  SEAT_ENGINE='' bash scripts/dist.sh >&2
  echo "$inputs" >"$stamp"
}

# The benchmark itself judges a model that is not a catalogue name. `load` generates its file.
model="$(requested_model "$@" | tail -n 1)"
if [ "${1:-}" != load ] && is_catalogue_model "$model"; then export SEAT_EXTRA_MODEL="$model"; fi

ensure_rust
site_models | xargs bash scripts/download-models.sh || fail "Benchmarks run real models."

# Building with the tests' set of crates lets Cargo reuse their Burn.
run_example() {
  claim_target_folder
  cargo build "${NATIVE_CRATES[@]}" --example "$1"
  exec "$CARGO_TARGET_DIR/debug/examples/$1" "${@:2}"
}

case "${1:-}" in
  native) run_example bench "${@:2}" ;;
  replies) run_example "$@" ;;
esac

ensure_node_packages
ensure_chromium
if [ "${1:-}" = peers ]; then ensure_peers; fi
if [ -z "${SEAT_SITE_DIR:-}" ]; then ensure_current_site; fi
exec node_modules/.bin/tsx scripts/bench/main.ts "$@"
