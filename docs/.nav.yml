# SPDX-License-Identifier: Apache-2.0

# A page that no line names is taken in by a pattern, so none is ever left out.
nav:
  - Manual:
      - "*.md"
  - Matrices:
      - matrices/*.md
  - Reference:
      - reference/*
