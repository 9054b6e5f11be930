# SPDX-License-Identifier: Apache-2.0

# Zensical builds this. The order of the pages is in docs/.nav.yml.
site_name: sdkloom
site_description: Typed Python, Go, TypeScript and Java clients from OpenAPI, kept in step with their specs.

exclude_docs: |
  *.rst

theme:
  font: false # Web fonts would come from the network.
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: lucide/sun, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: lucide/moon, name: Switch to light mode }
  features:
    - content.code.copy
    - content.tabs.link
    - navigation.tabs
    - navigation.path

plugins:
  - search
  - offline
  - awesome-nav:
      logs: { no_matches: info } # The catch-all patterns usually match nothing.

extra:
  homepage: index.html # Opened from the disk, a folder has no default page.
  polyfills: [assets/iframe-worker.js] # Takes the place of the one that `offline` would fetch.
extra_css: [assets/site.css]
extra_javascript: [assets/cells.js]

markdown_extensions:
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.blocks.tab: { alternate_style: true }
