"""Where a build's typesetting is done: from the cache if it can be, or else by a worker."""

import re
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from livingrules.jobs.build.cache import Cache, CacheEntry
from livingrules.jobs.build.workers import Job, Task, Workers
from livingrules.publish.files import note_reads

OnProgress = Callable[[int, int, str], None]

# These only serve messages, and a line added to a file moves all those after it.
_PLACES = re.compile(r'data-place="[^"]*"')


class PartScheduler:
    """The source of a build's typeset parts: the cache, or else the workers."""

    def __init__(self, cache: Cache, workers: Workers, on_progress: OnProgress) -> None:
        self._cache, self._workers, self._on_progress = cache, workers, on_progress
        self._parts: list[tuple[str, Job]] = []
        self._started = 0
        self._done = 0
        self._counting = threading.Lock()

    def submit(self, task: Task, task_input: Any, label: str) -> Job:
        """Typesets one part of a book in a worker, or returns it from the cache."""
        # The `repr` of the input must say all that shapes the part.
        key = self._cache.key(task.__name__, _PLACES.sub("", repr(task_input)))
        if (values := self._cache.get(key)) is None:
            return self._start(key, Job(task, task_input), label)
        job = Job()
        job.values = values
        job.end()
        return job

    def submit_whole(self, task: Task, task_input: Any, label: str) -> Job:
        """A whole document. The parts of a book go first, since they wait for each other."""
        return self._start("", Job(task, task_input), label)

    def take_parts(self) -> dict[str, CacheEntry]:
        """The parts set since the last call, by their keys. What they read counts as read here."""
        parts, self._parts = self._parts, []
        done = [(key, job) for key, job in parts if job.wait()]
        # A book's parts share their fonts and style sheets, which only the first of them reads.
        reads = {name: digest for _, job in done for name, digest in job.reads.items()}
        note_reads(reads)
        return {key: (reads, job.values) for key, job in done}

    def _start(self, key: str, job: Job, label: str) -> Job:
        self._started += 1
        if key:
            self._parts.append((key, job))
        job.on_end = partial(self._count, label)
        self._workers.start(job, is_urgent=bool(key))
        return job

    def _count(self, label: str) -> None:
        with self._counting:
            self._done += 1
            self._on_progress(self._done, self._started, label)
