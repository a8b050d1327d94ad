#!/usr/bin/env bash
# Trunk hook: puts the site's downloaded models in its models/ folder, laid out like the hub's URLs.
source "$(dirname "$0")/environment.sh"
source scripts/catalogue.sh

for model in $(site_models); do
  if ! model_is_cached "$model"; then
    warn "$model is not downloaded, so the site will not hold it."
    continue
  fi
  for path in $(model_files "$model" | cut -d ' ' -f 3); do
    staged="${TRUNK_STAGING_DIR:?}/models/$path"
    mkdir -p "$(dirname "$staged")"
    # Hard links cost no space, and unlike symbolic links they survive an upload.
    ln -f "$SEAT_MODELS_DIR/$path" "$staged" 2>/dev/null || cp "$SEAT_MODELS_DIR/$path" "$staged"
  done
done
