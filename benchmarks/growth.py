"""What ten times the input costs, where all of it meets in one rule.

python benchmarks/growth.py [--runs N] [--size N]

Each case runs at one size and at ten times that. A time is the CPU time of the command alone, without
Python's start and imports, and the least of N runs, each in a new process.
"""

import argparse
import contextlib
import io
import json
import multiprocessing
import sys
import tempfile
import time
from pathlib import Path

from games import GAME, generate

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))

from livingrules import Project
from livingrules.cli import main as livingrules

RULE = "21.0"  # after the invented game's last chapter


def write(folder, name, data):
    path = folder / name.format(game=GAME)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data), "utf-8")


def long_rule(folder, size):
    """A game of one rule, with a paragraph for each edit."""
    text = "\n\n".join(
        f"A convoy of class {n} may carry old{n} wagons. It stops in every port, and pays its toll."
        for n in range(size)
    )
    write(folder, "rules/{game}/game.yaml", {"title": "One long rule"})
    write(folder, "rules/{game}/rules.yaml", {"rules": [{"id": RULE, "text": text}]})


def check_edits(folder, size):
    long_rule(folder, size)
    changes = [{"rule": RULE, "replace": f"old{n}", "with": f"new{n}"} for n in range(size)]
    write(folder, "errata/{game}/update.yaml", {"date": "2024", "changes": changes})
    return ["check"]


def record_edits(folder, size):
    long_rule(folder, size)
    edited = folder / "edited.md"
    edited.write_text(Project(folder).show(GAME).replace(" old", " new"), "utf-8")
    return ["record", GAME, str(edited), "--date", "2024-01-01"]


def check_variants(folder, size):
    """The book stays the same. Each variant adds a sentence to one rule of it."""
    generate(folder, rules=60)
    write(folder, "rules/{game}/99.yaml", {"rules": [{"id": RULE, "text": "Options follow."}]})
    for n in range(size):
        name = f"option-{n}"
        changes = [{"rule": RULE, "append": f"Class {n} moves first."}]
        sheet = {"variant": name, "variants": {name: {"title": name}}, "changes": changes}
        write(folder, f"errata/{{game}}/{name}.yaml", sheet)
    return ["check"]


CASES = {
    "check, edits to one rule": check_edits,
    "record, edits to one rule": record_edits,
    "check, variants of one rule": check_variants,
}


def run(folder, arguments):
    with contextlib.redirect_stdout(io.StringIO()):
        status = livingrules(["-C", str(folder), *arguments], standalone_mode=False)
    if status:
        raise RuntimeError(f"{arguments[0]} failed")


def seconds(case, size):
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        run(first, case(Path(first), 2))  # a command imports its job when it first runs
        arguments = case(Path(second), size)
        started = time.process_time()
        run(second, arguments)
        return time.process_time() - started


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--runs", type=int, default=3)
    options.add_argument("--size", type=int, default=30)
    options = options.parse_args()
    sizes = options.size, 10 * options.size
    print(f"{'seconds for':28} {sizes[0]:7} {sizes[1]:7}  × as long")
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for label, case in CASES.items():
            runs = [[pool.apply(seconds, (case, n)) for n in sizes] for _ in range(options.runs)]
            small, large = map(min, zip(*runs, strict=True))
            print(f"{label:28} {small:7.2f} {large:7.2f}  {large / small:9.1f}", flush=True)


if __name__ == "__main__":
    main()
