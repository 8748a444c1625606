"""The simulator plays fights out in processes of its own, so that play never waits for it."""

import asyncio
import os
import secrets
import signal
import sys
import threading
import time
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import chain
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pickle import dumps, loads
from random import Random

from bot.rules.tactics.balance import Balance, Trial
from bot.rules.tactics.simulation import Outcome, Simulation, outcome_of
from bot.rules.values.dice import FACES
from bot.rules.values.refusal import Refusal

MOST_SECONDS = 20.0
_SECONDS_A_BATCH = 0.5
_WORKERS = min(2, os.cpu_count() or 1)  # a larger host has no more, since each takes its own memory
_SPARE = 1.5  # seconds that are kept for the answer's card
_FIGHTS_A_BATCH = 50
_BEHIND_PLAY = 5  # how much lower their priority is than the bot's


class Simulator:
    """This works out one balance at a time. Its processes last only as long as that balance."""

    def __init__(self) -> None:
        self._lifeline: Connection | None = None  # the processes end when this closes, even if the bot is killed
        self._is_closed = False

    def close(self) -> None:
        self._is_closed = True
        if self._lifeline:
            self._lifeline.close()

    @contextmanager
    def _pool(self) -> Iterator[ProcessPoolExecutor]:
        if self._is_closed or self._lifeline:
            raise Refusal("shutting_down" if self._is_closed else "balance_is_running")
        context = get_context("spawn")  # a fork would copy the bot's threads' locks, and all of its memory
        its_end, self._lifeline = context.Pipe(duplex=False)
        pool = ProcessPoolExecutor(_WORKERS, context, _begin_work, (its_end,))
        try:
            yield pool
        except BrokenProcessPool:
            raise Refusal("shutting_down" if self._is_closed else "balance_failed") from None
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            self._lifeline.close()
            its_end.close()
            self._lifeline = None

    async def weigh(self, trial: Trial) -> AsyncGenerator[Balance, None]:
        """Yield the balance as it grows, until it is precise enough or the time is up. At first it has no fights."""
        ends = time.perf_counter() + MOST_SECONDS - _SPARE  # the practice table stops the monotonic clock
        balance = Balance(trial)
        with self._pool() as pool:
            yield balance
            packed = await asyncio.to_thread(dumps, trial)
            while not balance.is_precise and (left := ends - time.perf_counter()) > 0:
                try:
                    outcomes = await asyncio.to_thread(_batches_within, left, pool, packed)
                except TimeoutError:
                    break
                balance = balance._replace(outcomes=[*balance.outcomes, *outcomes])
                yield balance
        if not balance.fights:
            raise Refusal("balance_too_slow")


def _batches_within(seconds: float, pool: ProcessPoolExecutor, trial: bytes) -> list[Outcome]:
    seeds = [secrets.randbits(64) for _ in range(_WORKERS)]
    return list(chain.from_iterable(pool.map(partial(play_a_batch, trial), seeds, timeout=seconds)))


# These run in the simulator's processes.


def _begin_work(lifeline: Connection) -> None:
    def end_with_the_lifeline() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    if sys.platform != "win32":
        os.nice(_BEHIND_PLAY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which then closes the lifeline
    threading.Thread(target=end_with_the_lifeline, daemon=True).start()


@cache
def _simulation_of(packed: bytes) -> Simulation:
    trial: Trial = loads(packed)
    return Simulation(trial.encounter, trial.party)


def faces_from(seed: int) -> Iterator[int]:
    """Yield fair dice that have nothing to do with any channel's."""
    random = Random(seed)
    while True:
        yield from random.choices(FACES, k=256)


def play_a_batch(trial: bytes, seed: int) -> list[Outcome]:
    """Play whole fights for a short while, and at least one."""
    simulation, faces = _simulation_of(trial), faces_from(seed)
    ends = time.perf_counter() + _SECONDS_A_BATCH
    outcomes: list[Outcome] = []
    while not outcomes or (len(outcomes) < _FIGHTS_A_BATCH and time.perf_counter() < ends):
        outcomes.append(outcome_of(simulation.ending(faces)))
    return outcomes
