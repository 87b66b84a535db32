#!/usr/bin/env bash
# Builds the board as a static site: bash gui-adapters/web/build-site.sh [FOLDER]
# The folder is target/site unless one is named, which must be new or empty.
set -euo pipefail
out=${1:+$(realpath -m "$1")}
cd "$(dirname "$0")/../.."
source .ci/tools

if [[ -z $out ]]; then
    out=$target/site
    rm -rf "$out"
fi
mkdir -p "$out"
[[ -z $(ls -A "$out") ]] || { echo "$out is not empty, expected a new or empty folder" >&2 && exit 1; }

bash gui-adapters/javascript/build.sh
from_npm gui-adapters/web
node gui-adapters/web/site/build.js "$out"
echo "The site is in $out"
