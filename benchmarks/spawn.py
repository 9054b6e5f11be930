# SPDX-License-Identifier: Apache-2.0

"""`spawn.py RESULT COMMAND...` runs a command and writes down what it cost.

A child's peak memory starts at its parent's, so this small process stands between the two.
"""

import os
import sys
import time

if __name__ == "__main__":
    result, *command = sys.argv[1:]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    wall = time.perf_counter() - start
    mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    with open(result, "w") as file:
        print(wall, usage.ru_utime + usage.ru_stime, mib, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))
