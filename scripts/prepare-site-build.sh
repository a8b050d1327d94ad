# shellcheck shell=bash
source scripts/catalogue.sh
source scripts/install/site-tools.sh
source scripts/shared-target.sh

# Everything that must happen before Trunk runs.
prepare_site_build() {
  ensure_site_tools
  site_models | xargs bash scripts/download-models.sh ||
    warn "Going on without every model. Annotating works; run this again to resume the download."
  claim_target_folder
  announce "Building the site. The first build takes several minutes."
}
