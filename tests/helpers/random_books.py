"""Seeded books and sheets for property tests."""

import itertools
import json
import random


class Book:
    """One rule, as blocks of sentences of words."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.counter = itertools.count()
        self.sentences = []
        self.text = "\n\n".join(self.block() for _ in range(self.random.randint(1, 4)))

    def words(self, least=1, most=3):
        return [f"w{next(self.counter)}" for _ in range(self.random.randint(least, most))]

    def sentence(self, wrap):
        words = self.words(3, 7)
        self.sentences.append(words)
        typed = list(words)
        if self.random.random() < 0.5:
            first, last = sorted(self.random.choices(range(len(words)), k=2))
            mark = self.random.choice(["*", "**", "_"])
            typed[first] = mark + typed[first]
            typed[last] += mark
        return typed[0] + "".join(self.random.choice([" ", " ", wrap]) + w for w in typed[1:]) + "."

    def run(self, wrap):
        return " ".join(self.sentence(wrap) for _ in range(self.random.randint(1, 3)))

    def block(self):
        if self.random.random() < 0.3:
            return "\n".join("- " + self.run("\n  ") for _ in range(self.random.randint(1, 3)))
        return self.run("\n")

    def sheet(self):
        """At most one edit a sentence. `sentences` becomes what they should give."""
        edits = [self.edit(n, words) for n, words in enumerate(self.sentences, 1)]
        self.sentences = [words for words in self.sentences if words]
        return [json.dumps({"rule": "1.1", **edit})[1:-1] for edit in edits if edit]

    def edit(self, position, words):
        start = self.random.randrange(len(words))
        end = self.random.randint(start + 1, len(words))
        quote, new = " ".join(words[start:end]), self.words()
        scoped = {"at": {"sentence": position}, "was": quote}
        options = [
            ({}, words),
            ({"replace": quote, "with": " ".join(new)}, words[:start] + new + words[end:]),
            ({"insert": " ".join(new), "after": quote}, words[:end] + new + words[end:]),
            ({"insert": " ".join(new), "before": quote}, words[:start] + new + words[start:]),
            ({**scoped, "set": " ".join(new) + "."}, new),
            ({**scoped, "remove": True}, []),
        ]
        if start > 0 or end < len(words):
            options.append(({"delete": quote}, words[:start] + words[end:]))
        edit, words[:] = self.random.choice(options)
        return edit
