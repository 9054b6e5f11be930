# SPDX-License-Identifier: Apache-2.0

"""Pages for people: the API reference, and the matrices of capabilities and features."""
