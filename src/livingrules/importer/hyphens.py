"""Joining wrapped lines. The book's own words say which hyphens are real."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from livingrules.readers.blocks import Block, Line, Run, Runs, merged, sliced, trimmed

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]{1,40}+)[-‐]$")
_HEAD = re.compile(r"[^\W\d_]+")
_SOFT_HYPHEN = "\u00ad"
_CLOSED_UP = re.compile(r"\S[-‐–—/]$")
_AFTER_SUSPENDED = ("and", "or")
_STARTS_COMPOUNDS = ("one", "two", "three", "half", "full", "self", "cross", "well")
_STEM = 3  # letters after the break that show it to be within a known word


class Joiner:
    """Joins the wrapped lines of a book, going by how that book spells its words."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._words: Counter[str] = Counter()
        typed: Counter[str] = Counter()
        breaks = []
        for block in blocks:
            texts = [line.text for line in block.lines]
            for index, (text, following) in enumerate(pairwise(texts)):
                if halves := _halves(text, following):
                    breaks.append(halves)
                    texts[index] = texts[index].removesuffix(text[-len(halves[0]) - 1 :])
                    texts[index + 1] = following[len(halves[1]) :]
            typed.update(" ".join(texts).lower().split())
        for token, count in typed.items():
            for word in _WORD.findall(token):
                self._words[word] += count
        self._compounds: Counter[tuple[str, str]] = Counter()
        for word, count in self._words.items():
            for pair in pairwise(word.split("-")):
                self._compounds[pair] += count
        self._stems = {w[:n] for w in self._words if "-" not in w for n in range(4, len(w) + 1)}
        self._hyphenates = any(
            self._words[(a + b).lower()] > self._compounds[a.lower(), b.lower()] for a, b in breaks
        ) or not all(self._is_plausible(a.lower(), b.lower()) for a, b in breaks)

    def join(self, lines: Sequence[Line]) -> Runs:
        runs: list[Run] = []
        last = ""
        for line in lines:
            own, text = trimmed(line.runs), line.text.strip()
            if not own:
                continue
            if last.endswith(_SOFT_HYPHEN) or self._is_broken(last, text):
                runs[-1:] = sliced((runs[-1],), 0, len(runs[-1].text) - 1)
            elif runs and not _closes_up(last, text):
                runs.append(
                    Run(" ", runs[-1].bold and own[0].bold, runs[-1].italic and own[0].italic)
                )
            runs += own
            last = text
        return merged(replace(run, text=run.text.replace(_SOFT_HYPHEN, "")) for run in runs)

    def _is_plausible(self, first: str, second: str) -> bool:
        """As a compound: it is one elsewhere, or one of its parts is a word of the book."""
        return bool(self._compounds[first, second] or self._words[first] or self._words[second])

    def _is_broken(self, line: str, following: str) -> bool:
        halves = _halves(line, following)
        if not halves or not self._hyphenates:
            return False
        first, second = (half.lower() for half in halves)
        whole, compound = self._words[first + second], self._compounds[first, second]
        if whole or compound:
            return whole >= compound
        if second in _AFTER_SUSPENDED or halves[0][-1].islower() != halves[1][0].islower():
            return False
        if first + second[:_STEM] in self._stems:
            return True
        if first in _STARTS_COMPOUNDS and len(second) > 3:
            return False
        return not (
            min(len(first), len(second)) >= 3 and self._words[first] and self._words[second]
        )


def _halves(line: str, following: str) -> tuple[str, str] | None:
    if not line.endswith(("-", "‐")):
        return None
    first, second = _BROKEN.search(line[-42:]), _HEAD.match(following)
    return (first[1], second[0]) if first and second else None


def _closes_up(line: str, following: str) -> bool:
    is_suspended = line.endswith("-") and following.split()[0] in _AFTER_SUSPENDED
    return bool(_CLOSED_UP.search(line[-2:])) and not is_suspended and not line.endswith("--")
