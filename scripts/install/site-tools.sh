# shellcheck shell=bash
# What building the site needs. None of it takes root, Node or Python.
source scripts/install/rust.sh

TRUNK_VERSION=0.21.14
# Older versions cannot read what current Rust and wasm-bindgen write.
MINIMUM_WASM_OPT_VERSION=116

ensure_trunk() {
  version_is_at_least "$TRUNK_VERSION" trunk ||
    conda_install_programs "trunk=$TRUNK_VERSION" trunk ||
    cargo_install trunk --version "$TRUNK_VERSION" ||
    fail "Could not install Trunk $TRUNK_VERSION. Put it on PATH and try again."
}

# The program must have exactly the version of the library.
ensure_wasm_bindgen() {
  local version
  version="$(awk -F '"' '$0 == "name = \"wasm-bindgen\"" { getline; print $2 }' Cargo.lock)"
  [ "$(wasm-bindgen --version 2>/dev/null | cut -d ' ' -f 2)" = "$version" ] ||
    cargo_install wasm-bindgen-cli --version "$version" --bin wasm-bindgen ||
    fail "Could not install wasm-bindgen $version. Put it on PATH and try again."
}

ensure_wasm_opt() {
  # Unlike the other tools it runs for minutes, so it is compiled with more optimisation.
  version_is_at_least "$MINIMUM_WASM_OPT_VERSION" wasm-opt ||
    conda_install_programs binaryen wasm-opt ||
    OPT_LEVEL=2 cargo_install wasm-opt --version 0.116.1 ||
    fail "Could not install wasm-opt. Install Binaryen $MINIMUM_WASM_OPT_VERSION or later and try again."
}

ensure_site_tools() {
  ensure_rust
  ensure_trunk
  ensure_wasm_bindgen
  ensure_wasm_opt
}
