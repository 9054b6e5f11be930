# SPDX-License-Identifier: Apache-2.0

"""Reading spec files: parsing, references and overlays."""
