"""Real servers on loopback, each in a process of its own that a test may kill."""

import io
import multiprocessing
import os
import re
import sys

import httpx

from bridgehead.web import serve

# Forking from a process that has imported everything makes a start take a tenth of the time.
_context = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
_context.set_forkserver_preload(["bridgehead.web", "httpx", "alembic.command", "psycopg"])


class _Printed(io.TextIOBase):
    def __init__(self, pipe):
        self.write = pipe.send


def _serve(pipe, db_url, options):
    sys.stdout = _Printed(pipe)
    serve(**{"port": 0, "db_url": db_url, "open_browser": False, **options})


class Process:
    """It is killed without warning at the end of a `with` block."""

    def __init__(self, db_url, **options):
        self._output, pipe = _context.Pipe(duplex=False)
        self.process = _context.Process(target=_serve, args=(pipe, db_url, options))
        self.process.start()
        pipe.close()
        self.greeting = self._output.recv()
        self.address = re.search(r"https?://[\w.]+:\d+", self.greeting)[0]
        self._clients = []

    def client(self, link=None):
        headers = {"authorization": f"Bearer {link}"} if link else {}
        self._clients.append(httpx.Client(base_url=self.address, headers=headers, trust_env=False, verify=False))
        self._clients[-1].timeout = 60
        return self._clients[-1]

    def kill(self):
        self.process.kill()
        self.process.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._output.close()
        for client in self._clients:
            client.close()
