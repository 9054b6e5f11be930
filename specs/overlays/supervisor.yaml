# SPDX-License-Identifier: Apache-2.0

overlay: 1.0.0
info: {title: Corrections to the supervisor schema, version: '1'}
actions:
  - description: A Connection's `extra` often holds keys, so printing one leaves it out.
    target: $['$defs']['ConnectionResponse','ConnectionResult'].properties.extra
    update: {format: password}
