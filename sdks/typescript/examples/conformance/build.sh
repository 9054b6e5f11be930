#!/bin/sh
# SPDX-License-Identifier: Apache-2.0

# Packs the SDK as for a release, and installs that tarball beside the example in $CONFORMANCE_OUT.
set -eu
sdk=$(cd "$(dirname "$0")/../.." && pwd)
cd "${CONFORMANCE_OUT:?}"
mkdir source
(cd "$sdk" && cp -R LICENSE NOTICE README.md package.json tsconfig.json src "$CONFORMANCE_OUT/source")
(cd source && npm install --prefer-offline --no-audit --no-fund && npm pack --pack-destination ..)
rm -r source
npm install --prefix . --offline --no-audit --no-fund ./*.tgz
cp "$sdk/examples/conformance/worker.mjs" .
