# SPDX-License-Identifier: Apache-2.0

"""sdkloom beside its peers, in one run. Start it with `nox -s bench`."""
