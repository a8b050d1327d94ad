# shellcheck shell=bash
# Puts a Rust toolchain that can build the app on PATH, preferring the one that is already there.
source scripts/install/package-managers.sh

MINIMUM_RUST_VERSION="$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
CONDA_RUST_VERSION=1.96.0
# Behind a firewall rustup can wait for ever.
RUSTUP_TIME_LIMIT_SECONDS=120

# macOS has no `timeout`.
run_with_time_limit() {
  local deadline=$((SECONDS + $1)) process
  shift
  "$@" &
  process=$!
  while kill -0 "$process" 2>/dev/null; do
    if [ "$SECONDS" -ge "$deadline" ]; then kill "$process" 2>/dev/null; fi
    sleep 1
  done
  wait "$process"
}

rustup_add() {
  has_command rustup || return 1
  announce "Asking rustup for $2"
  run_with_time_limit "$RUSTUP_TIME_LIMIT_SECONDS" rustup "$1" add "$2"
}

can_build_app() {
  version_is_at_least "$MINIMUM_RUST_VERSION" "$1" &&
    [ -d "$("$1" --print target-libdir --target "$WASM_TARGET")" ]
}

ensure_rust() {
  if can_build_app rustc; then return; fi
  if ! can_build_app "$CONDA_ENVIRONMENT/bin/rustc"; then
    if version_is_at_least "$MINIMUM_RUST_VERSION" rustc &&
      rustup_add target "$WASM_TARGET" && can_build_app rustc; then
      return
    fi
    conda_install "rust=$CONDA_RUST_VERSION" "rust-std-$WASM_TARGET=$CONDA_RUST_VERSION" ||
      fail "This needs Rust $MINIMUM_RUST_VERSION or later with the $WASM_TARGET target." \
        "Run 'rustup update' and 'rustup target add $WASM_TARGET'." \
        "Where rustup cannot download, install micromamba and try again."
  fi
  export PATH="$CONDA_ENVIRONMENT/bin:$PATH"
}

ensure_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 || rustup_add component rustfmt || fail "Install rustfmt."
  cargo clippy --version >/dev/null 2>&1 || rustup_add component clippy || fail "Install Clippy."
}
