"""Who is owed an e-mail. A row is written with the action that passes the turn, so a crash loses none."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, delete, insert, select, update

from bridgehead.core.events import Side
from bridgehead.store.database import Database, now
from bridgehead.store.records import HUMAN, Label
from bridgehead.store.schema import notices, players

GRACE_MS = 60_000  # whoever looks at the game this soon needs no e-mail
RETRY_MS = 600_000

# Many actions run these, and building a statement takes longer than running it.
_CANCEL = delete(notices).where(notices.c.game == bindparam("game_id"), notices.c.side == bindparam("seat"))
_OWE = insert(notices)


class Notice(NamedTuple):
    game: str
    side: Side
    since: int
    email: str


def turn_passed(db: Connection, label: Label, before: tuple[Side, ...], waiting: tuple[Side, ...]) -> None:
    """Owe a notice to each player who is newly waited for, or to all of them if the game has ended."""
    kept = [side for side in waiting if side in before]
    if others := [{"game_id": label.id, "seat": side} for side in label.seats if side not in kept]:
        db.execute(_CANCEL, others)
    for side in waiting or label.seats:
        if side not in kept and label.seats[side] == HUMAN:
            db.execute(_OWE, {"game": label.id, "side": side, "since": now(), "due": now() + GRACE_MS})


def take(database: Database) -> Notice | None:
    """A notice to send, which no other process will get. Unless it is settled, it falls due again later."""
    seat = and_(players.c.game == notices.c.game, players.c.side == notices.c.side)
    owed = select(notices, players.c.email, players.c.visited).outerjoin(players, seat).order_by(notices.c.due).limit(1)
    while True:
        with database.reading() as db:
            row = db.execute(owed.where(notices.c.due <= now())).first()
        if row is None:
            return None
        notice = Notice(row.game, row.side, row.since, row.email)
        if not row.email or row.visited >= row.since:
            settle(database, notice)
            continue
        with database.writing() as db:
            ours = update(notices).where(_is(notice), notices.c.due == row.due).values(due=now() + RETRY_MS)
            if db.execute(ours).rowcount:
                return notice


def settle(database: Database, notice: Notice) -> None:
    with database.writing() as db:
        db.execute(delete(notices).where(_is(notice)))


def _is(notice: Notice) -> ColumnElement[bool]:
    return and_(notices.c.game == notice.game, notices.c.side == notice.side, notices.c.since == notice.since)
