# shellcheck shell=bash
# Which models exist, and which belong in this checkout's site.

ADDED_MODELS_FILE=.site-models

catalogue_rows() { awk -f scripts/catalogue.awk crates/seat-protocol/catalogue.json; }

catalogue_models() { catalogue_rows | awk '{ print $1 }' | uniq; }

is_catalogue_model() { [ -n "$(model_files "$1")" ]; }

starter_models() { catalogue_rows | awk '$2 == "true" { print $1 }' | uniq; }

# Prints BYTES SHA256 PATH for each file of a model.
model_files() { catalogue_rows | awk -v model="$1" '$1 == model { print $3, $4, $5 }'; }

# The starters, the models added with `./dev models`, and the one that a benchmark asks for.
site_models() {
  {
    starter_models
    if [ -f "$ADDED_MODELS_FILE" ]; then cat "$ADDED_MODELS_FILE"; fi
    echo "${SEAT_EXTRA_MODEL:-}"
  } | awk 'NF && !seen[$0]++'
}

# Only checked files get their final names, so a file that is there is whole.
model_is_cached() {
  local path
  is_catalogue_model "$1" || return 1
  for path in $(model_files "$1" | cut -d ' ' -f 3); do
    [ -f "$SEAT_MODELS_DIR/$path" ] || return 1
  done
}
