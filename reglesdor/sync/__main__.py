"""One exchange for a data folder, which the server leaves running when it stops."""

import sys
from pathlib import Path

from reglesdor.sync.exchange import exchange

if __name__ == "__main__":
    exchange(Path(sys.argv[1]))
