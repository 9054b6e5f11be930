# SPDX-License-Identifier: Apache-2.0

# A union inside itself: a decoder that reads a value once for each level above it shows here.
openapi: 3.1.0
info: { title: Nesting, version: "1" }
paths: {}
components:
  schemas:
    Tree:
      oneOf:
        - $ref: "#/components/schemas/Leaf"
        - $ref: "#/components/schemas/Branch"
    Leaf:
      type: object
      required: [kind]
      properties:
        kind: { type: string, const: leaf }
    Branch:
      type: object
      required: [child, kind]
      properties:
        child: { $ref: "#/components/schemas/Tree" }
        kind: { type: string, const: branch }
