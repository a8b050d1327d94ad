# shellcheck shell=bash
# Ways to install a package. Each returns non-zero where it is not available, so callers can chain
# them with ||.

CONDA_ENVIRONMENT="$SEAT_CACHE_DIR/conda"

conda_install() {
  local action=create
  has_command micromamba || return 1
  if [ -d "$CONDA_ENVIRONMENT/conda-meta" ]; then action=install; fi
  announce "Installing $* from conda-forge"
  micromamba "$action" --yes --quiet --prefix "$CONDA_ENVIRONMENT" \
    --override-channels --channel conda-forge "$@" >&2
}

# conda_install_programs PACKAGE PROGRAM...
# Only these programs are put on PATH, since the environment may also hold a Rust toolchain.
conda_install_programs() {
  local program
  conda_install "$1" || return 1
  shift
  mkdir -p "$SEAT_TOOLS_DIR/bin"
  for program in "$@"; do
    ln -sf "$CONDA_ENVIRONMENT/bin/$program" "$SEAT_TOOLS_DIR/bin/$program"
  done
  hash -r
}

cargo_install() {
  announce "Compiling $1, which takes a few minutes, once"
  # These tools run for seconds, so compiling them fast matters more than their speed.
  CARGO_TARGET_DIR="$SEAT_CACHE_DIR/tool-builds" CARGO_PROFILE_RELEASE_OPT_LEVEL="${OPT_LEVEL:-1}" \
    CARGO_PROFILE_RELEASE_LTO=off cargo install --locked --force --root "$SEAT_TOOLS_DIR" "$@" ||
    return 1
  rm -rf "$SEAT_CACHE_DIR/tool-builds"
  hash -r
}

apt_install() {
  local as_root=env
  has_command apt-get || return 1
  if [ "$(id -u)" -ne 0 ]; then
    has_command sudo || return 1
    as_root=sudo
  fi
  announce "Installing $* with apt"
  "$as_root" apt-get update -qq >&2 || warn "apt could not refresh all of its package lists."
  "$as_root" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "$@" >&2
}

brew_install() {
  has_command brew || return 1
  announce "Installing $* with Homebrew"
  brew install "$@" >&2
}

# version_is_at_least MINIMUM PROGRAM compares the first number in `PROGRAM --version`.
version_is_at_least() {
  local found
  found="$("$2" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)*' | sed -n 1p)" || return 1
  [ "$(printf '%s\n' "$1" "$found" | sort -t . -k 1,1n -k 2,2n -k 3,3n | sed -n 1p)" = "$1" ]
}
