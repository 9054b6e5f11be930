#!/bin/sh
# SPDX-License-Identifier: Apache-2.0

# Leaves the example's jar and all that it needs in $CONFORMANCE_OUT.
set -eu

# A copy keeps two builds apart, and the checkout clean.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
tar -C "$(dirname "$0")/../.." --exclude=target -cf - . | tar -C "$copy" -xf -

MAVEN_OPTS="${MAVEN_OPTS:-} -XX:TieredStopAtLevel=1" mvn -B -q -f "$copy/examples" package
cp "$copy"/examples/conformance/target/bundle/*.jar "$CONFORMANCE_OUT"
sdkloom airflow check-jar "$CONFORMANCE_OUT"
