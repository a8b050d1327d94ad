#!/usr/bin/env bash
# ./dev dist
source "$(dirname "$0")/environment.sh"
source scripts/prepare-site-build.sh

prepare_site_build
trunk build --release
announce "The site is in $PWD/dist"
