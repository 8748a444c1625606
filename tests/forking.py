"""Starts the program as a copy of a process that has already imported it, which saves about a second each time.

A copy is a real process, with its own environment, folder, signals and exit status. It does not go through the
interpreter's own start and exit, so a test of those needs a fresh process.
"""

import gc
import multiprocessing
import os
import subprocess
import sys
from multiprocessing.connection import Connection

import bot.cli
import bot.hosting.service
import bot.practice.browser.site
from bot.rules.values.dice import secret_faces
from bot.table import rehearsal

SEED = b"c"  # with which the ready fights soon come to a kill
CAN_FORK = sys.platform == "linux"


class Forked:
    """A process that calls `main(arguments)`. It has the parts of `subprocess.Popen` that the tests use."""

    def __init__(self, main, arguments, *, stdout, stderr=2, env=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__])
        environment = dict(os.environ if env is None else env)
        # A `Connection` is how multiprocessing hands a file descriptor to another process.
        with Connection(os.dup(stdout)) as output, Connection(os.dup(stderr)) as errors:
            self._process = context.Process(target=_run, args=(main, arguments, environment, output, errors))
            self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._process.name, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def shields_up(arguments):
    """Runs the `shields-up` command in this process, with dice that fall the same way on every run."""
    rehearsal.secret_faces = lambda _, *count: secret_faces(SEED, *count)
    bot.cli.app(arguments)


def _run(main, arguments, environment, output, errors):
    gc.freeze()  # or the collector would touch, and so copy, all the memory that is shared
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(output.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    main(arguments)
