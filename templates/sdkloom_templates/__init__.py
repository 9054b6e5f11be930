# SPDX-License-Identifier: Apache-2.0

"""Templates and runtime sources, one folder for each target."""
