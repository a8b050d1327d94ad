# shellcheck shell=bash
# Makes a site of the peers in the cache: their packages, and MiniLM in ONNX for Transformers.js.

export SEAT_PEERS_DIR="$SEAT_CACHE_DIR/peers"
ONNX_MINILM=Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9

ensure_peers() {
  local file
  mkdir -p "$SEAT_PEERS_DIR"
  cp scripts/bench/peers/package.json "$SEAT_PEERS_DIR"
  echo '<!doctype html><input type="file">' >"$SEAT_PEERS_DIR/index.html"
  install_once_per_version "$SEAT_PEERS_DIR/package.json" "$SEAT_PEERS_DIR/node_modules" \
    npm install --ignore-scripts --prefix "$SEAT_PEERS_DIR"
  for file in config.json tokenizer.json tokenizer_config.json onnx/model.onnx onnx/model_quantized.onnx; do
    [ -f "$SEAT_PEERS_DIR/minilm/$file" ] ||
      curl --silent --show-error --fail --location --create-dirs --remove-on-error \
        --output "$SEAT_PEERS_DIR/minilm/$file" "${HF_ENDPOINT:-https://huggingface.co}/$ONNX_MINILM/$file"
  done
}
