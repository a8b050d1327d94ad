#!/usr/bin/env bash
# Trunk hook: builds the engine's worker into engine/<content hash>/ and names that folder in
# index.html, so that a page never meets the worker of another build.
source "$(dirname "$0")/environment.sh"

if [ "${SEAT_ENGINE:-}" = skip ]; then exit 0; fi

site="${TRUNK_STAGING_DIR:?}"
compiled="$CARGO_TARGET_DIR/$WASM_TARGET/release/seat-worker.wasm"
bindings_cache="$SEAT_CACHE_DIR/engine"

# wasm-opt is slow, so its result is kept under the hash of all that shapes it.
bindings_key() {
  { cat "$compiled" scripts/stage-engine.sh && wasm-bindgen --version && wasm-opt --version; } | sha256
}

generate_bindings() {
  local destination="$1" unfinished="$1.$$"
  announce "Optimising the engine"
  wasm-bindgen --target web --no-typescript --out-dir "$unfinished" "$compiled"
  wasm-opt -Os "$unfinished/seat-worker_bg.wasm" -o "$unfinished/seat-worker_bg.wasm"
  if [ -d "$destination" ]; then rm -rf "$unfinished"; else mv "$unfinished" "$destination"; fi
}

name_engine_in_page() {
  local page
  page="$(cat "$site/index.html")"
  case "$page" in *"</head>"*) ;; *) fail "index.html has no </head> to name the engine in." ;; esac
  printf '%s<meta name="seat-engine" content="%s"></head>%s\n' \
    "${page%%</head>*}" "$1" "${page#*</head>}" >"$site/index.html"
}

cargo build --release --target "$WASM_TARGET" -p seat-worker

mkdir -p "$bindings_cache"
bindings="$bindings_cache/$(bindings_key)"
if [ ! -d "$bindings" ]; then generate_bindings "$bindings"; fi
touch "$bindings"
find "$bindings_cache" -mindepth 1 -maxdepth 1 -mtime +7 -exec rm -rf {} +

loader=crates/seat-worker/worker.js
folder="engine/$(cat "$bindings"/seat-worker{.js,_bg.wasm} "$loader" | sha256 | cut -c 1-16)/"
mkdir -p "$site/$folder"
cp -R "$bindings/." "$loader" "$site/$folder"
name_engine_in_page "$folder"
