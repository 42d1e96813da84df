"""Running the application on a port."""

import errno
import gc
import os
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

import uvicorn
from litestar import Litestar

from bridgehead.core.errors import BadOption, BridgeheadError
from bridgehead.store import hosts
from bridgehead.store.database import Database
from bridgehead.web import site
from bridgehead.web.app import create_app
from bridgehead.web.guard import is_loopback
from bridgehead.web.host import link
from bridgehead.web.mail import MailServer
from bridgehead.web.workers import supervise

DEFAULT_PORT = 8945
PORTS_TRIED = 20
MAX_THINKERS = 4


class Server(uvicorn.Server):
    """Answers the requests that wait for news when it stops, rather than waiting for them."""

    def __init__(self, app: Litestar) -> None:
        self._changes = app.state.changes
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                access_log=False,
                server_header=False,
                http="h11",  # the other parser sets no limit on a request's headers
                ws="none",
                timeout_keep_alive=30,
                timeout_graceful_shutdown=5,
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._changes.close()
        await super().shutdown(sockets)


def serve(
    host: str = "127.0.0.1",
    port: int | None = None,
    db_url: str | None = None,
    open_browser: bool = True,
    *,
    shared: bool = False,
    url: str | None = None,
    workers: int = 1,
    mail: str | None = None,
    mail_from: str | None = None,
) -> None:
    """Serve until interrupted. With no port, the first free one from `DEFAULT_PORT` on; with 0, any free one.

    The server is shared if it is told so, listens beyond loopback, or has a `url` of its own.
    """
    url = site.clean_url(url) if url else None
    mail_server = MailServer.at(mail, mail_from) if mail else None
    shared = shared or bool(url) or not is_loopback(host)
    with listen(host, port) as listener:
        port = listener.getsockname()[1]
        here, address = url or site.local_url(host, port), url or site.shared_url(host, port)
        with closing(Database(db_url)) as database:
            if database.in_memory and (shared or workers > 1):
                raise BadOption("A database in memory serves one process at home. Name a file or a server with --db.")
            key = hosts.first_key(database) if shared else None
            print(_greeting(address, database.name, shared, key), flush=True)
            if open_browser:
                # The socket already queues visitors. Some browsers do not return until they are closed.
                page = link(here, key) if key else f"{here}/"
                threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        thinkers = min(max((os.cpu_count() or 1) // workers, 2), MAX_THINKERS)
        make = partial(
            create_app, db_url, host=host, shared=shared, address=address, mail=mail_server, thinkers=thinkers
        )
        with suppress(KeyboardInterrupt):
            if workers > 1:
                supervise(workers, partial(_run, make, listener))
            else:
                _run(make, listener)


def _greeting(address: str, database: str, shared: bool, key: str | None) -> str:
    lines = [f"Bridgehead is at {address}/ (Ctrl+C stops it).", f"Games are kept in {database}"]
    if shared:
        lines.append("Share that address, and an invitation, with each player. Only the host can start games.")
    if key:
        lines.append(f"Your host link, shown only this once; keep it to yourself: {link(address, key)}")
    elif shared:
        lines.append("Your host link is the same as before. If it is lost, 'bridgehead host-link' replaces it.")
    return "\n".join(lines)


def _run(make: Callable[[], Litestar], listener: socket.socket) -> None:
    app = make()
    # Open games are millions of objects, and a full collection stops every request while it visits them.
    # So those are rare, and the young ones are frequent enough to be short.
    gc.freeze()
    gc.set_threshold(1500, 1, 3000)
    Server(app).run([listener])


def listen(host: str, port: int | None) -> socket.socket:
    if not host.strip():  # to a socket, that would mean every address
        raise BridgeheadError("The host is empty. Give an address to listen on, such as 127.0.0.1.")
    if port is not None and not 0 <= port <= 65535:
        raise BridgeheadError(f"There is no port {port}: ports run from 0 to 65535.")
    ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]
    for number in ports:
        try:
            listener = socket.create_server((host, number), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
                raise BridgeheadError(f"Cannot listen on {host}, port {number}: {cause}.") from None
        else:
            # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    busy = f"Ports {ports[0]} to {ports[-1]} are" if port is None else f"Port {port} is"
    raise BridgeheadError(f"{busy} in use on {host}. Choose another with --port.")
