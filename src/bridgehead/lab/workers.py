"""Where games are played: here, in a pool of processes, or on a Dask cluster. Few are under way at once."""

import gc
import logging
import math
import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, ProcessPoolExecutor, wait
from contextlib import closing, suppress
from itertools import islice
from multiprocessing import active_children, get_context, parent_process
from multiprocessing.queues import SimpleQueue
from typing import Any

from bridgehead.core.errors import BadOption, BridgeheadError
from bridgehead.lab.games import PULSE, OnWay, Outcome, Plan, play

MAX_JOBS = 60  # Windows cannot wait on more processes
AHEAD = 2  # games handed out for each worker, so that none waits for its next
CONNECT_SECONDS = 5
DESERTED_SECONDS = 120  # for a cluster with no worker left to get one
RESUME = "Run the same command again to resume."
_NEWS: list["SimpleQueue[str]"] = []  # in a worker, the way back to its caller


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_JOBS)


def collect_seldom() -> None:
    """For a process that only plays: the collector would otherwise keep visiting the maps and their caches."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)


def locally(plan: Plan, seeds: Iterable[int], jobs: int, on_way: OnWay | None = None) -> Iterator[Outcome]:
    """Outcomes, as they come."""
    if jobs <= 1:
        yield from (play(plan, seed, on_way) for seed in seeds)
        return
    others, rest = set(active_children()), iter(seeds)
    context = get_context("spawn")  # not forked, since the caller may have threads
    news: SimpleQueue[str] = context.SimpleQueue()
    with closing(news), ProcessPoolExecutor(jobs, context, _enlist, (news,)) as pool:
        try:
            running = {pool.submit(_work, plan, seed) for seed in islice(rest, AHEAD * jobs)}
            while running:
                done, running = wait(running, PULSE, FIRST_COMPLETED)
                while not news.empty():
                    words = news.get()
                    if on_way:
                        on_way(words)
                yield from (future.result() for future in done)
                running |= {pool.submit(_work, plan, seed) for seed in islice(rest, len(done))}
        except BrokenExecutor:
            raise BridgeheadError(f"A worker process died, perhaps for lack of memory. {RESUME}") from None
        except BaseException:
            workers = set(active_children()) - others
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.terminate()
            raise


def _enlist(news: "SimpleQueue[str]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is left to the caller alone
    _NEWS.append(news)
    end_with_parent()
    collect_seldom()


def end_with_parent() -> None:
    """For a worker process. A parent that is killed cannot dismiss it, and it would wait for ever."""

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _work(plan: Plan, seed: int) -> Outcome:
    return play(plan, seed, _NEWS[0].put)


def on_cluster(plan: Plan, seeds: Iterable[int], address: str, on_way: OnWay | None = None) -> Iterator[Outcome]:
    """Outcomes, as they come. The scheduler gives a lost worker's games to another."""
    dask, rest, running = _dask(), iter(seeds), dict[Any, int]()
    with _connect(dask, address) as client, client.as_current():
        try:
            while True:
                room = AHEAD * max(1, _threads(client)) - len(running)
                running |= {client.submit(play, plan, seed, pure=False): seed for seed in islice(rest, max(0, room))}
                if not running:
                    return
                yield from _collect(dask, running)
                if running and not _threads(client):
                    _await_worker(client, on_way or (lambda _: None))
        except (OSError, CancelledError):
            raise BridgeheadError(f"The connection to the scheduler was lost. {RESUME}") from None


def _threads(client: Any) -> int:
    return sum(client.nthreads().values())


def _collect(dask: Any, running: dict[Any, int]) -> Iterator[Outcome]:
    """The games that end soon. One whose worker dies before handing it over stays running, and is played again."""
    with suppress(TimeoutError):
        for future in dask.wait(list(running), PULSE, FIRST_COMPLETED).done:
            yield _result(dask, future, running[future])
            del running[future]


def _await_worker(client: Any, on_way: OnWay) -> None:
    deadline = time.monotonic() + DESERTED_SECONDS
    while not _threads(client):
        if (left := deadline - time.monotonic()) <= 0:
            raise BridgeheadError(
                f"The cluster has had no workers for {DESERTED_SECONDS:g} seconds. "
                f"Start one with `dask worker`. The finished games are kept. {RESUME}"
            )
        on_way(f"The cluster has no workers. Waiting {math.ceil(left)} s more for one")
        time.sleep(min(left, 1))
    on_way("")


def _dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise BadOption("A cluster needs Dask: install Bridgehead with its extra, as in `.[cluster]`.") from None
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # what matters is told in one line
    return distributed


def _connect(dask: Any, address: str) -> Any:
    try:
        dask.comm.registry.get_backend(dask.comm.parse_address(address)[0])  # a client would fail noisily at exit
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        reason = f"No Dask scheduler answers at {address[:80]!r}. Give its address, such as tcp://127.0.0.1:8786."
        raise BadOption(reason) from None
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise BadOption(f"The scheduler at {address[:80]} has no workers. Start one with `dask worker`.") from None
    return client


def _result(dask: Any, future: Any, seed: int) -> Outcome:
    try:
        outcome: Outcome = future.result(CONNECT_SECONDS)
    except dask.KilledWorker:
        return Outcome(seed, fault="every worker that tried it died")
    except (OSError, CancelledError):
        raise
    except Exception as error:  # `play` catches a game's own faults, so this is the worker's installation
        raise BridgeheadError(f"A worker cannot play. Install the same Bridgehead on each ({error}).") from None
    return outcome
