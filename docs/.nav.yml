# SPDX-License-Identifier: Apache-2.0

# A page that no line names is taken in by a pattern, so none is ever left out.
nav:
  - Manual:
      - Overview: index.md
      - Generating:
          - configuration.md
          - specs.md
          - lint.md
          - reference-pages.md
      - Guarding:
          - check.md
          - headers.md
          - diff.md
          - release.md
      - Working on sdkloom:
          - architecture.md
          - testing.md
          - adding-a-target.md
          - performance.md
      - "*.md"
  - Clients:
      - clients.md
      - sdks/*.md
  - Airflow:
      - Run a task:
          - guides/*.md
      - coordinators.md
      - capabilities.md
      - conformance.md
  - Matrices:
      - matrices/*.md
  - Reference:
      - reference/execution
      - reference/edge
      - reference/*
