import sys

from reglesdor.cli import main

sys.exit(main())
