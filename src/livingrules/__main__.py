"""The command line, as `python -m livingrules`."""

from livingrules.cli import run

if __name__ == "__main__":
    run()
