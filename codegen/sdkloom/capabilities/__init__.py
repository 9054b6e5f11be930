# SPDX-License-Identifier: Apache-2.0

"""What each SDK claims to do, in the words of one vocabulary, and which scenarios prove it.

A *key* names one claim: an id, or `id/mode` for a capability that several modes share.
"""

from sdkloom.capabilities.catalog import Catalog, Sdk, read_catalog
from sdkloom.capabilities.manifest import Claim, Manifest, parse_manifest, supported_keys
from sdkloom.capabilities.vocabulary import Term, Vocabulary, parse_vocabulary

__all__ = [
    "Catalog", "Claim", "Manifest", "Sdk", "Term", "Vocabulary",
    "parse_manifest", "parse_vocabulary", "read_catalog", "supported_keys",
]  # fmt: skip
