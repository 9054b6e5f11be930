# SPDX-License-Identifier: Apache-2.0

import sys

from sdkloom.cli import main

sys.exit(main())
