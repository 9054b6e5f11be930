# SPDX-License-Identifier: Apache-2.0

import gc
import sys


def run() -> None:
    gc.set_threshold(200_000, 50, 50)  # Nearly all that a run allocates lives to its end.
    from sdkloom.cli import main

    status = main()
    gc.freeze()  # Spares the last collections, at exit.
    sys.exit(status)


if __name__ == "__main__":
    run()
