# SPDX-License-Identifier: Apache-2.0

- id: sdkloom-check
  name: sdkloom check
  description: Report drift, spec faults, missing licence headers and stale exclusions.
  entry: sdkloom check --hook
  language: python
  # A commit may hold only deletions, or only generated files, which `exclude` hides from hooks.
  always_run: true
  require_serial: true

- id: sdkloom-generate
  name: sdkloom generate
  description: Regenerate what is out of date.
  entry: sdkloom generate
  language: python
  always_run: true
  pass_filenames: false

- id: sdkloom-headers
  name: sdkloom headers
  description: Insert missing licence headers.
  entry: sdkloom headers --fix
  language: python
  types: [text]
  require_serial: true
