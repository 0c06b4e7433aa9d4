"""Running one function over many items, always in order: here, in more processes, or on a Dask cluster."""

import atexit
import gc
import logging
import os
import pickle
import shutil
import signal
import tempfile
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from crfterm.errors import CrftermError
from crfterm.version import VERSION

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")

_shared: Any  # in a worker process, what all its items are done with


@dataclass(frozen=True)
class Workers:
    jobs: int = 1
    cluster: str | None = None
    """The address of a Dask scheduler."""

    def __post_init__(self) -> None:
        if self.jobs < 1:
            raise CrftermError(f"jobs must be at least 1, not {self.jobs}")
        if self.cluster is not None and self.jobs > 1:
            raise CrftermError("give --jobs or --cluster, not both")

    def map(self, function: Callable[[S, T], R], shared: S, items: Iterable[T]) -> Iterator[R]:
        """`function(shared, item)` for each item. Only a few are taken ahead, and this process is one of the jobs."""
        if self.cluster is not None:
            return _on_cluster(self.cluster, function, shared, items)
        rest = iter(items)
        first = list(islice(rest, 2 if self.jobs > 1 else 0))
        if len(first) < 2:
            return (function(shared, item) for item in chain(first, rest))
        return _in_processes(self.jobs, function, shared, chain(first, rest), helping=True)

    def run(self, tasks: Sequence[Callable[[], R]]) -> Iterator[R]:
        """The result of each task, for tasks that take long."""
        if min(self.jobs, len(tasks)) <= 1:
            return (task() for task in tasks)
        return _in_processes(min(self.jobs, len(tasks)), _done, None, iter(tasks), helping=False)


HERE = Workers()


def tune_process() -> None:
    """For a process that is crfterm's own, before it imports NumPy."""
    gc.set_threshold(100_000)  # spans are made by the million, and hold no cycles
    atexit.register(gc.freeze)  # nor is there any need to look for cycles on the way out
    bytes(31 << 20)  # once it has freed a block so large, glibc keeps what each batch frees for the next
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):  # the matrices are small: threads would only wait
        os.environ.setdefault(name, "1")


def _done(shared: None, task: Callable[[], R]) -> R:
    return task()


def _in_processes(
    jobs: int, function: Callable[[S, T], R], shared: S, items: Iterator[T], *, helping: bool
) -> Iterator[R]:
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
    from concurrent.futures.process import BrokenProcessPool

    others, count = multiprocessing.active_children(), jobs - helping
    waiting: deque[Future[R]] = deque()
    with tempfile.TemporaryDirectory(prefix="crfterm-") as scratch, ThreadPoolExecutor(1) as submitter:
        submitter.submit(int).result()  # Ctrl-C never lands in this thread, and so never in a pool that is half started
        # Through a file, because starting a process waits until it has taken all its arguments.
        Path(scratch, "shared").write_bytes(pickle.dumps(shared))
        with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (scratch,)) as pool:
            try:
                for item in items:
                    if not helping or sum(not future.done() for future in waiting) < 2 * count:
                        waiting.append(submitter.submit(partial(pool.submit, _call, function, item)).result())
                    else:
                        waiting.append(Future())
                        waiting[-1].set_result(function(shared, item))
                    while waiting and (waiting[0].done() or (helping and len(waiting) > 4 * jobs)):
                        yield waiting.popleft().result()
                while waiting:
                    yield waiting.popleft().result()
            except BaseException as error:
                submitter.shutdown()
                for worker in set(multiprocessing.active_children()) - set(others):
                    worker.terminate()
                if isinstance(error, BrokenProcessPool):
                    raise CrftermError("a worker process died, most likely for lack of memory. Try --jobs 1.") from None
                raise


def _start(scratch: str) -> None:
    global _shared
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops the workers
    threading.Thread(target=_follow_parent, args=[scratch], daemon=True).start()
    tempfile.tempdir = scratch  # so that a worker that is stopped leaves nothing behind
    logging.basicConfig(format="warning: %(message)s")
    _shared = pickle.loads(Path(scratch, "shared").read_bytes())


def _follow_parent(scratch: str) -> None:
    """A parent that is killed cannot stop its workers."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)


def _call(function: Callable[[Any, T], R], item: T) -> R:
    return function(_shared, item)


def _on_cluster(address: str, function: Callable[[S, T], R], shared: S, items: Iterable[T]) -> Iterator[R]:
    """Everything goes as bytes that the scheduler keeps, so it can do again what a lost worker had."""
    from importlib.metadata import version

    try:
        import distributed
    except ImportError:
        raise CrftermError(
            "--cluster needs Dask. Install crfterm with its extra, as in pip install '.[dask]'."
        ) from None
    if not address.strip():  # with no address, Dask would start a cluster, and listen
        raise CrftermError("--cluster needs the address of a Dask scheduler, such as tcp://127.0.0.1:8786")
    try:
        client: Any = distributed.Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise CrftermError(f"{address}: no Dask scheduler answers there ({error})") from None
    with client, warnings.catch_warnings(action="ignore", category=UserWarning):  # of large tasks
        try:
            client.wait_for_workers(1, timeout=60)
            if set(client.run(version, "crfterm", on_error="return").values()) != {VERSION}:
                raise CrftermError(f"{address}: every worker needs crfterm {VERSION} installed")
            ahead = 2 * sum(client.nthreads().values())
            there, waiting = client.submit(_Opaque, pickle.dumps(shared), pure=False), deque[Any]()
            for item in items:
                waiting.append(client.submit(_call_there, function, there, pickle.dumps(item), pure=False))
                if len(waiting) > ahead:
                    yield pickle.loads(waiting.popleft().result())
            while waiting:
                yield pickle.loads(waiting.popleft().result())
        except (TimeoutError, ConnectionError, CancelledError, distributed.KilledWorker) as error:
            raise CrftermError(f"{address}: the cluster failed: {error or type(error).__name__}") from None


class _Opaque:
    """A pickled value, opened once in each worker."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def __reduce__(self) -> tuple[Any, ...]:
        return _Opaque, (self._data,)

    @cached_property
    def value(self) -> Any:
        return pickle.loads(self._data)


def _call_there(function: Callable[[Any, Any], Any], shared: _Opaque, item: bytes) -> bytes:
    return pickle.dumps(function(shared.value, pickle.loads(item)))
