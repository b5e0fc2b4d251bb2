"""The same as `neuevent predict`."""

import sys

from neuevent.cli import main

if __name__ == "__main__":
    main(["predict", *sys.argv[1:]], prog_name="neuevent")
