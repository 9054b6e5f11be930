#!/bin/sh
# SPDX-License-Identifier: Apache-2.0

# Builds the example and packs it as $CONFORMANCE_OUT/bundle.
set -eu
cd "$(dirname "$0")"
program="$CONFORMANCE_OUT/unpacked.bin"
go build -ldflags=-s -o "$program" .
set --
for dag in $CONFORMANCE_DAGS; do
  set -- "$@" --dag "$dag"
done
sdkloom airflow pack "$program" --out "$CONFORMANCE_OUT/bundle" --source main.go "$@"
rm "$program"
