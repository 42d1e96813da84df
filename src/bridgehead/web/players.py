"""The pages on which friends are invited, join, and look after their links."""

from typing import Any

from litestar import Response, get, post
from litestar.params import URLEncodedBody

from bridgehead.core.errors import BadOption
from bridgehead.core.history import ONLOOKER
from bridgehead.store import Store
from bridgehead.store.club import MAX_PLAYER_NAME, Club, Locked
from bridgehead.store.records import HUMAN, MAX_EMAIL
from bridgehead.store.tokens import new_token
from bridgehead.web import forms, seats
from bridgehead.web.api import Games, Id
from bridgehead.web.host import is_host, is_secure
from bridgehead.web.render import page
from bridgehead.web.seats import Visit


@get("/join", sync_to_thread=True)
def join(request: Visit) -> Response[str]:
    """The link's token follows a `#`, so only the page's script sees it, and it is in no log."""
    response = page("join.html", max_name=MAX_PLAYER_NAME, address=request.app.state.address or "")
    seats.greet(request, response)  # before the claim, so that a lost answer cannot lose the seat
    return response


@get("/games/{game_id:str}/players", sync_to_thread=True)
def roll_call(request: Visit, store: Games, game_id: Id) -> Response[str]:
    return _page(request, store, game_id)


@post("/games/{game_id:str}/players", sync_to_thread=True)
def arrange(request: Visit, store: Games, game_id: Id, data: URLEncodedBody[dict[str, Any]]) -> Response[str]:
    form, club, held = data or {}, Club(store), seats.admit(request, store, game_id)
    deed, side = forms.text(form, "do"), forms.text(form, "side")
    if deed not in _deeds(side, held, is_host(request), side in club.players(game_id)):
        raise Locked("That is not yours to do. Look at the players again: a seat may have changed hands.")
    if deed == "email":
        try:
            club.set_email(game_id, side, forms.text(form, "email"))
        except BadOption as error:
            return _page(request, store, game_id, error=str(error))
        return _page(request, store, game_id, saved=True)
    keeper = (seats.browser(request) or new_token()) if held == side != ONLOOKER else None
    if deed == "replace":
        as_host = held in (None, ONLOOKER) or side not in (held, ONLOOKER)
        by = "The host" if as_host else f"The {str(held).capitalize()} player"
        token = club.replace(game_id, side, by, keeper)
    else:
        token = club.invite(game_id, side) if deed == "invite" else club.link(game_id, side)
    response = _render(request, store, game_id, held, {side: token})
    if keeper:
        seats.greet(request, response, keeper)
    return response


HANDLERS = [join, roll_call, arrange]


def invitations(request: Visit, store: Store, game_id: str) -> Response[str]:
    """A new game's page, with an invitation to each seat and a link for onlookers."""
    club, label = Club(store), store.label(game_id)
    tokens = {side: club.invite(game_id, side) for side, player in label.seats.items() if player == HUMAN}
    return _render(request, store, game_id, None, {**tokens, ONLOOKER: club.link(game_id, ONLOOKER)})


def _deeds(side: str, held: str | None, host: bool, claimed: bool) -> tuple[str, ...]:
    """What a visitor may do about a seat."""
    if not host and held == ONLOOKER:
        return ()
    if side == ONLOOKER:
        return "link", "replace"
    if side == held:
        return "link", "replace", "email"
    if not host:  # whoever can invite to a seat can take it, with its secrets
        return ()
    return ("replace",) if claimed else ("invite",)


def _page(request: Visit, store: Store, game_id: str, error: str = "", *, saved: bool = False) -> Response[str]:
    return _render(request, store, game_id, seats.admit(request, store, game_id), {}, error, saved=saved)


def _render(
    request: Visit,
    store: Store,
    game_id: str,
    held: str | None,
    tokens: dict[str, str],
    error: str = "",
    *,
    saved: bool = False,
) -> Response[str]:
    """Links are stored hashed, so each can be shown only now, as it is made."""
    label, players, host, state = (
        store.label(game_id),
        Club(store).players(game_id),
        is_host(request),
        request.app.state,
    )
    if label.mode != "friends":
        raise BadOption("This game is played at one screen, so it has no links.")
    address = state.address or f"{'https' if is_secure(request) else 'http'}://{request.headers.get('host')}"
    me = players.get(held or "")
    return page(
        "players.html",
        400 if error else 200,
        game=label,
        held=held,
        host=host,
        names={side: player.name for side, player in players.items()},
        deeds={side: _deeds(side, held, host, side in players) for side in (*label.seats, ONLOOKER)},
        tokens=tokens,
        address=address.rstrip("/"),
        shared=state.shared,
        mail=state.mail is not None,
        email=me.email if me else "",
        max_email=MAX_EMAIL,
        error=error,
        saved=saved,
    )
