# shellcheck shell=bash
# Checkouts share one target folder, so that dependencies are compiled once. But Cargo names a
# workspace's own crates by relative path and trusts file times, so it would take another checkout's
# build of them for this one's. Call this before building: it drops those, and keeps the rest.
claim_target_folder() {
  local owner_file="$CARGO_TARGET_DIR/last-checkout" checkout
  checkout="$(pwd -P)"
  if [ "$(cat "$owner_file" 2>/dev/null)" = "$checkout" ]; then return; fi
  # Cargo marks the folder as its own only if it creates it, and refuses to clean any other.
  if [ ! -d "$CARGO_TARGET_DIR" ]; then
    mkdir -p "$CARGO_TARGET_DIR"
    echo "Signature: 8a477f597d28d172789f06886806bc55" >"$CARGO_TARGET_DIR/CACHEDIR.TAG"
  fi
  cargo clean --quiet --workspace
  cargo clean --quiet --workspace --target "$WASM_TARGET"
  cargo clean --quiet --workspace --target "$WASM_TARGET" --release
  echo "$checkout" >"$owner_file"
}
