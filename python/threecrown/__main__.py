"""The `threecrown` command."""

import signal
import sys

from threecrown._native import command_line


def main() -> int:
    # Python's own handler would hold Ctrl-C back until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command_line(["threecrown", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
