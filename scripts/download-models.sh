#!/usr/bin/env bash
# download-models.sh NAME... fetches catalogue models into the cache, and fails if any is missing
# afterwards. A file gets its final name only once its hash is right.
source "$(dirname "$0")/environment.sh"
source scripts/catalogue.sh

HUB="${HF_ENDPOINT:-https://huggingface.co}"
CURL_CANNOT_RESUME=33

has_hash() { [ -f "$1" ] && [ "$(sha256 <"$1")" = "$2" ]; }

readable_size() {
  if [ "$1" -lt 1000000 ]; then echo "$((($1 + 500) / 1000)) kB"; else echo "$((($1 + 500000) / 1000000)) MB"; fi
}

continue_download() {
  local progress=--silent
  if [ -t 2 ]; then progress=--progress-bar; fi
  curl "$progress" --show-error --fail --location --continue-at - --retry 2 \
    --connect-timeout 15 --speed-limit 1 --speed-time 300 --output "$2" "$1" </dev/null
}

download_file() {
  local bytes="$1" hash="$2" url="$HUB/$3" file="$SEAT_MODELS_DIR/$3"
  local partial="$file.partial" status=0
  if has_hash "$file" "$hash"; then return; fi
  rm -f "$file"
  mkdir -p "$(dirname "$file")"
  announce "Downloading ${3%%/resolve/*}: ${3##*/} ($(readable_size "$bytes"))"

  if [ -f "$partial" ] && [ $(($(wc -c <"$partial"))) -lt "$bytes" ]; then
    continue_download "$url" "$partial" || status=$?
    # After a network failure the part is kept for the next run.
    [ "$status" -eq 0 ] || [ "$status" -eq "$CURL_CANNOT_RESUME" ] || return 1
  fi
  if ! has_hash "$partial" "$hash"; then
    rm -f "$partial"
    continue_download "$url" "$partial" || return 1
    if ! has_hash "$partial" "$hash"; then
      rm -f "$partial"
      warn "$url is not the file that the catalogue names: its hash differs."
      return 1
    fi
  fi
  mv "$partial" "$file"
}

download_model() {
  local bytes hash path
  is_catalogue_model "$1" || return 1
  model_files "$1" | while read -r bytes hash path; do
    download_file "$bytes" "$hash" "$path" || exit 1
  done
}

status=0
for model in "$@"; do
  if ! download_model "$model"; then
    warn "Could not download $model."
    status=1
  fi
done
exit "$status"
