"""Finding a database, opening it and bringing its tables up to date."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    QueuePool,
    Select,
    create_engine,
    event,
    func,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.sql.compiler import SQLCompiler

from bridgehead.core.errors import BridgeheadError
from bridgehead.store.schema import HEAD

Location = str | os.PathLike[str] | None
"""A database URL, the path of a SQLite file, or None for the user's own."""

FILE_NAME = "games.db"
IN_MEMORY = (None, "", ":memory:")
BUSY_SECONDS = 10
TURNS_LOCK = 0x42726467  # any number that other programs are unlikely to use
# A server that has gone silent is given up on, rather than waited for. The URL may set others.
POSTGRESQL = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10", "keepalives_interval": "5"}

_MIGRATING = RLock()  # Alembic keeps its context in a global


class StoreError(BridgeheadError):
    """The database cannot be opened, read or written. No change to it is left half made."""


def database_url(location: Location) -> URL:
    if isinstance(location, str) and "://" in location:
        try:
            url = make_url(location)
        except (ArgumentError, ValueError):  # the text is not repeated, since it may hold a password
            raise StoreError("That is not a database URL. Give one such as sqlite:///games.db, or a path.") from None
        return url.set(drivername="postgresql+psycopg") if url.drivername in ("postgres", "postgresql") else url
    if location == ":memory:":
        return URL.create("sqlite")
    if not location:
        folder = os.environ.get("BRIDGEHEAD_DATA") or user_data_path("bridgehead", appauthor=False)
        location = Path(folder, FILE_NAME)
    return URL.create("sqlite", database=os.path.abspath(os.path.expanduser(location)))


class Database:
    """Transactions on a migrated database. Whatever goes wrong in one is a `StoreError`."""

    def __init__(self, location: Location) -> None:
        url = database_url(location)
        kind = url.get_backend_name()
        if kind not in ("sqlite", "postgresql"):
            raise StoreError(f"Games are kept in SQLite or PostgreSQL, not in {kind[:40]!r}.")
        sqlite = kind == "sqlite"
        self.in_memory = sqlite and url.database in IN_MEMORY
        self.name = (url.database or ":memory:") if sqlite else url.set(kind, query={}).render_as_string()
        # SQLite's writers would otherwise take turns by sleeping and trying again.
        self._writer: AbstractContextManager[object] = RLock() if sqlite else nullcontext()
        try:
            engine = _sqlite(url) if sqlite else _postgresql(url)
        except (SQLAlchemyError, ImportError, OSError, ValueError) as error:
            raise StoreError(f"Cannot open the database {self.name}: {_cause(error)}.") from error
        # All that one transaction reads is of one moment.
        self._reader = engine if sqlite else engine.execution_options(isolation_level="REPEATABLE READ")
        self._engine = engine.execution_options(writes=True)
        self._compiled: dict[Select[Any], SQLCompiler] = {}
        self.close = engine.dispose
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("read", writes=False)

    def writing(self) -> AbstractContextManager[Connection]:
        return self._transaction("write to", writes=True)

    def glance(self, query: Select[Any], **values: object) -> Sequence[Sequence[Any]]:
        """The rows of a query that is built once and asked all the time, with its parameters by name.

        It goes straight to the driver, in a tenth of the time that `reading` takes, so no column is converted.
        """
        if query not in self._compiled:
            self._compiled[query] = query.compile(self._engine)
        compiled = self._compiled[query]
        parameters = [values[name] for name in compiled.positiontup] if compiled.positiontup else values
        try:
            with closing(self._engine.raw_connection()) as connection, closing(connection.cursor()) as cursor:
                cursor.execute(compiled.string, parameters)
                return cursor.fetchall()
        except (SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error) as error:
            raise StoreError(f"Cannot read the database {self.name}: {_cause(error)}.") from error

    @contextmanager
    def _transaction(self, verb: str, *, writes: bool) -> Iterator[Connection]:
        engine, turn = (self._engine, self._writer) if writes else (self._reader, nullcontext())
        try:
            with turn, engine.begin() as connection:
                yield connection
        except SQLAlchemyError as error:
            raise StoreError(f"Cannot {verb} the database {self.name}: {_cause(error)}.") from error

    def _migrate(self) -> None:
        with self._transaction("open", writes=False) as connection:
            version = _version(connection)
        if version == HEAD:
            return
        if version and not (version.isdigit() and len(version) == len(HEAD)):
            raise StoreError(f"The database {self.name} belongs to another program.")
        if version > HEAD:
            raise StoreError(
                f"The database {self.name} was written by a newer Bridgehead "
                f"(schema {version}; this one reads {HEAD}). Upgrade, or use another database."
            )
        # Importing Alembic is slow, and only a new or older database needs it.
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "bridgehead.store:migrations")
        with _MIGRATING, self._transaction("set up", writes=True) as connection:
            take_turns(connection)
            config.attributes["connection"] = connection
            command.upgrade(config, HEAD)


def now() -> int:
    """The time as it is stored: milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def take_turns(db: Connection) -> None:
    """Wait until no other transaction that has called this is open. SQLite's writers always take turns."""
    if db.dialect.name == "postgresql":
        db.execute(select(func.pg_advisory_xact_lock(TURNS_LOCK)))


def _version(connection: Connection) -> str:
    if "alembic_version" not in (tables := inspect(connection).get_table_names()):
        return "foreign" if tables else ""
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")) or "")


def _postgresql(url: URL) -> Engine:
    url = url.set(query={**POSTGRESQL, **url.query})
    try:
        return create_engine(url, pool_pre_ping=True, pool_size=10, max_overflow=5, hide_parameters=True)
    except ImportError:
        raise ImportError("PostgreSQL needs Bridgehead's extra 'postgres', or: pip install 'psycopg[binary]'") from None


def _sqlite(url: URL) -> Engine:
    pool: dict[str, Any] = {"pool_size": 10, "max_overflow": -1}
    if url.database is None or url.database in IN_MEMORY:
        pool = {"poolclass": QueuePool, "pool_size": 1, "max_overflow": 0}  # each connection would have its own data
    elif Path(url.database).is_dir():
        raise ValueError(f"it is a folder; name a file, such as {Path(url.database, FILE_NAME)}")
    else:
        Path(url.database).parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):  # it holds secrets, so a new one is for its owner's eyes only
            Path(url.database).touch(0o600, exist_ok=False)
    settings = {"timeout": BUSY_SECONDS, "check_same_thread": False, "isolation_level": None}
    engine = create_engine(url, connect_args=settings, hide_parameters=True, **pool)

    @event.listens_for(engine, "connect")
    def tune(connection: sqlite3.Connection, _record: object) -> None:
        _use_write_ahead_log(connection)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # The driver would leave reads and new tables outside the transaction. A writer queues for the lock at once,
        # because one that asks for it after reading is refused instead.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN")

    return engine


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for this lock by itself, and two programs may open a new file at once.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0].rstrip(".")
