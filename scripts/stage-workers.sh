#!/usr/bin/env bash
# Trunk hook: builds each worker, always optimised, into NAME/<content hash>/ and names that folder
# in index.html, so that a page never meets the worker of another build.
source "$(dirname "$0")/environment.sh"

site="${TRUNK_STAGING_DIR:?}"
bindings_cache="$SEAT_CACHE_DIR/engine"
# It starts either worker, so the bindings of both take the name that it imports.
loader=crates/seat-scope/worker.js

# wasm-opt is slow, so its result is kept under the hash of all that shapes it.
bindings_key() {
  { cat "$1" scripts/stage-workers.sh && wasm-bindgen --version && wasm-opt --version; } | sha256
}

generate_bindings() {
  local compiled="$1" destination="$2" unfinished="$2.$$"
  announce "Optimising $(basename "$compiled")"
  wasm-bindgen --target web --no-typescript --out-name seat-worker --out-dir "$unfinished" "$compiled"
  wasm-opt -Os "$unfinished/seat-worker_bg.wasm" -o "$unfinished/seat-worker_bg.wasm"
  if [ -d "$destination" ]; then rm -rf "$unfinished"; else mv "$unfinished" "$destination"; fi
}

name_in_page() {
  local page
  page="$(cat "$site/index.html")"
  case "$page" in *"</head>"*) ;; *) fail "index.html has no </head> to name a worker in." ;; esac
  printf '%s<meta name="seat-%s" content="%s"></head>%s\n' \
    "${page%%</head>*}" "$1" "$2" "${page#*</head>}" >"$site/index.html"
}

# stage_worker NAME CRATE
stage_worker() {
  local name="$1" crate="$2" bindings folder
  local compiled="$CARGO_TARGET_DIR/$WASM_TARGET/release/$crate.wasm"
  cargo build --release --target "$WASM_TARGET" -p "$crate"

  bindings="$bindings_cache/$(bindings_key "$compiled")"
  if [ ! -d "$bindings" ]; then generate_bindings "$compiled" "$bindings"; fi
  touch "$bindings"

  folder="$name/$(cat "$bindings"/seat-worker{.js,_bg.wasm} "$loader" | sha256 | cut -c 1-16)/"
  mkdir -p "$site/$folder"
  cp -R "$bindings/." "$loader" "$site/$folder"
  name_in_page "$name" "$folder"
}

mkdir -p "$bindings_cache"
stage_worker light seat-light
if [ "${SEAT_ENGINE:-}" != skip ]; then stage_worker engine seat-worker; fi
find "$bindings_cache" -mindepth 1 -maxdepth 1 -mtime +7 -exec rm -rf {} +
