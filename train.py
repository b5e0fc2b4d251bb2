"""The same as `neuevent train`."""

import sys

from neuevent.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]], prog_name="neuevent")
