#!/usr/bin/env bash
# ./dev models [NAME...]
source "$(dirname "$0")/environment.sh"
source scripts/catalogue.sh

is_site_model() { site_models | grep -Fx -- "$1" >/dev/null; }

list_models() {
  local model megabytes state
  for model in $(catalogue_models); do
    megabytes="$(model_files "$model" | awk '{ sum += $1 } END { printf "%.0f", sum / 1e6 }')"
    state="not downloaded"
    if model_is_cached "$model"; then state=downloaded; fi
    if is_site_model "$model"; then state="$state, part of the site"; fi
    printf '%-16s %5s MB  %s\n' "$model" "$megabytes" "$state"
  done
}

if [ $# -eq 0 ]; then
  list_models
  exit
fi

for model in "$@"; do
  is_catalogue_model "$model" ||
    fail "There is no model named $model. Choose from: $(catalogue_models | xargs)"
done
for model in "$@"; do
  bash scripts/download-models.sh "$model"
  is_site_model "$model" || echo "$model" >>"$ADDED_MODELS_FILE"
  announce "The next ./dev serve or ./dev dist includes $model."
done
