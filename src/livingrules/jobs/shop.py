"""Where a build's typesetting is done: from the cache if it can be, or else by a worker."""

import re
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from livingrules.jobs.cache import Cache
from livingrules.jobs.workers import Job, Task, Workers

OnProgress = Callable[[int, int, str], None]

# These only serve messages, and a line added to a file moves all those after it.
_PLACES = re.compile(r'data-place="[^"]*"')


class Shop:
    def __init__(self, cache: Cache, workers: Workers, on_progress: OnProgress) -> None:
        self._cache, self._workers, self._on_progress = cache, workers, on_progress
        self._jobs: list[tuple[str, Job]] = []
        self._done = 0
        self._counting = threading.Lock()

    def submit(self, task: Task, order: Any, label: str) -> Job:
        """A part of a book. Its order's `repr` must say all that shapes it."""
        key = self._cache.key(task.__name__, _PLACES.sub("", repr(order)))
        if (values := self._cache.get(key)) is None:
            return self._start(key, Job(task, order), label)
        job = Job()
        job.values = values
        job.end()
        return job

    def submit_whole(self, task: Task, order: Any, label: str) -> Job:
        """A whole document. The parts of a book go first, since they wait for each other."""
        return self._start("", Job(task, order), label)

    def finished(self) -> tuple[dict[str, Any], dict[str, str]]:
        """The new parts by their keys, and what the workers have read."""
        done = [(key, job) for key, job in self._jobs if job.has_succeeded]
        reads = {name: digest for _, job in done for name, digest in job.reads.items()}
        return {key: job.values for key, job in done if key}, reads

    def _start(self, key: str, job: Job, label: str) -> Job:
        self._jobs.append((key, job))
        job.on_end = partial(self._count, label)
        self._workers.start(job, is_urgent=bool(key))
        return job

    def _count(self, label: str) -> None:
        with self._counting:
            self._done += 1
            self._on_progress(self._done, len(self._jobs), label)
