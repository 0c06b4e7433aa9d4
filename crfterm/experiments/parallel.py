"""Running trainings side by side. CRFsuite holds the GIL, so each needs a process."""

import logging
import multiprocessing
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from crfterm.errors import CrftermError

T = TypeVar("T")


def results(tasks: Sequence[Callable[[], T]], jobs: int) -> Iterator[T]:
    """The result of each task, in order. On an error or Ctrl-C, the workers are stopped at once."""
    if min(jobs, len(tasks)) <= 1:
        yield from (task() for task in tasks)
        return
    others, context = multiprocessing.active_children(), multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory(prefix="crfterm-") as scratch,
        ProcessPoolExecutor(min(jobs, len(tasks)), context, _start, (scratch,)) as pool,
    ):
        try:
            for future in [pool.submit(task) for task in tasks]:
                yield future.result()
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - set(others):
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise CrftermError("a worker process died, most likely for lack of memory. Try --jobs 1.") from None
            raise


def _start(scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch  # so that a worker that is stopped leaves nothing behind
    logging.basicConfig(format="warning: %(message)s")
