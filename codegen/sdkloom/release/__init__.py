# SPDX-License-Identifier: Apache-2.0

"""The checks before a release. Nothing here publishes, tags, pushes or builds in the tree."""
