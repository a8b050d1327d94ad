# shellcheck shell=bash
# What the lints, the tests and the benchmarks need on top of Rust.
source scripts/install/package-managers.sh

MINIMUM_NODE_VERSION=20.11
PYTHON_ENVIRONMENT="$SEAT_CACHE_DIR/python"

has_node() { version_is_at_least "$MINIMUM_NODE_VERSION" node && has_command npm; }

# install_once_per_version LOCK_FILE FOLDER COMMAND... runs COMMAND unless FOLDER matches the lock.
install_once_per_version() {
  local lock="$1" installed="$2/.installed-lock"
  shift 2
  if cmp -s "$lock" "$installed"; then return; fi
  announce "Installing the packages in $lock"
  "$@" >&2
  cp "$lock" "$installed"
}

ensure_node_packages() {
  has_node || conda_install_programs "nodejs>=$MINIMUM_NODE_VERSION" node npm npx ||
    brew_install node || apt_install nodejs npm || true
  has_node || fail "Install Node.js $MINIMUM_NODE_VERSION or later, with npm, and try again."
  install_once_per_version package-lock.json node_modules npm ci --ignore-scripts
}

ensure_chromium() {
  if [ -z "${CHROMIUM:-}" ] && ! bash scripts/find-chromium.sh >/dev/null 2>&1; then
    apt_install chromium fonts-dejavu-core || brew_install --cask google-chrome || true
  fi
  bash scripts/find-chromium.sh >/dev/null
}

ensure_shellcheck() {
  has_command shellcheck || conda_install_programs shellcheck shellcheck ||
    apt_install shellcheck || brew_install shellcheck || fail "Install ShellCheck and try again."
}

# Mesa's lavapipe gives the native WebGPU tests an adapter without a GPU. macOS always has Metal.
ensure_webgpu_adapter() {
  [ "$(uname -s)" != Linux ] || compgen -G '/usr/share/vulkan/icd.d/lvp_icd*.json' >/dev/null ||
    apt_install mesa-vulkan-drivers libvulkan1 ||
    fail "Install Mesa's lavapipe (often mesa-vulkan-drivers or vulkan-swrast) and try again."
}

create_python_environment() {
  python3 -m venv --clear "$PYTHON_ENVIRONMENT" ||
    { apt_install python3-venv && python3 -m venv --clear "$PYTHON_ENVIRONMENT"; } ||
    fail "Install Python 3.10 or later, with its venv module, and try again."
  "$PYTHON_ENVIRONMENT/bin/pip" install --quiet --requirement scripts/install/python-requirements.txt
}

ensure_python_linters() {
  install_once_per_version scripts/install/python-requirements.txt "$PYTHON_ENVIRONMENT" \
    create_python_environment
}
