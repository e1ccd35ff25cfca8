"""The `curvefig` program."""

import signal
import sys

from . import _core


def main() -> None:
    # Python's handler would keep Ctrl-C until the program has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.main(["curvefig", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
