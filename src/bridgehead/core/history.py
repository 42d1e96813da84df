"""The past of a game, as events and changes to each side's view. Replaying it runs no rules."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec
from msgspec import Raw, Struct

from bridgehead.core.actions import Action
from bridgehead.core.events import Event, Side, told
from bridgehead.core.position import Position
from bridgehead.core.table import Rules

ONLOOKER = "onlooker"
BACKLOG = 2000

Patch = list[list[Any]]
"""Each entry is `[keys, value]` to set the value at that path of keys, or `[keys]` to delete it."""

UNCHANGED = Raw(b"[]")
_read_patch = msgspec.json.Decoder(Patch).decode
_read_fields = msgspec.json.Decoder(dict[str, Raw]).decode


class Frame(Struct, frozen=True, omit_defaults=True):
    """One action and all that came of it. It holds every side's secrets."""

    side: Side | None = None
    action: dict[str, Any] | None = None
    events: tuple[Event, ...] = ()
    patches: dict[str, Raw] = {}  # each a Patch, left as JSON: as objects it would take six times the memory


class Scene(Struct, frozen=True):
    """What one side saw of a frame. Its first scene's patch builds the view from nothing."""

    events: tuple[Event, ...]
    patch: Raw  # a Patch


def diff(old: bytes | Raw, new: bytes | Raw, path: tuple[str, ...] = ()) -> Patch:
    """From one JSON object to another. Parts with the same text are not read, and the values set are left as JSON."""
    before, after = _read_fields(old), _read_fields(new)
    patch: Patch = [[[*path, key]] for key in sorted(before.keys() - after.keys())]  # a reopened view has another order
    for key, value in after.items():
        was = before.get(key)
        if was == value:
            continue
        if was is not None and _is_object(was) and _is_object(value):
            patch += diff(was, value, (*path, key))
        elif was is None or msgspec.json.decode(was) != msgspec.json.decode(value):
            patch.append([[*path, key], value])
    return patch


def _is_object(text: Raw) -> bool:
    return memoryview(text)[0] == ord("{")


def patched(view: dict[str, Any], patch: Iterable[list[Any]]) -> dict[str, Any]:
    """A new view that shares whatever the patch leaves alone."""
    view = dict(view)
    fresh: dict[int, object] = {}  # the parts copied so far, which may be changed again in place
    for keys, *value in patch:
        node = view
        for key in keys[:-1]:
            if id(node[key]) not in fresh:
                part = node[key] = dict(node[key])
                fresh[id(part)] = part
            node = node[key]
        if value:
            node[keys[-1]] = value[0]
        else:
            del node[keys[-1]]
    return view


def view_after(patches: Iterable[Raw], view: dict[str, Any] | None = None) -> dict[str, Any]:
    return patched(view or {}, chain.from_iterable(map(_read_patch, patches)))


class History:
    """Positions never change, so their views are worked out only when somebody asks for frames."""

    def __init__(self, rules: Rules, frames: list[Frame] | None = None) -> None:
        self._rules = rules
        self._frames = frames or []
        self._backlog: deque[tuple[Side | None, Action | None, Position]] = deque()
        self._views: dict[str, bytes] = {}  # as JSON, which the garbage collector need not visit
        self._made_here = False  # the last frame

    def add(self, side: Side | None, action: Action | None, position: Position) -> None:
        self._backlog.append((side, action, position))
        if len(self._backlog) >= BACKLOG:
            self._make_frame()  # just one: all of them would stall a big battle for many seconds

    def extend(self, frames: list[Frame]) -> None:
        """Add frames that were made elsewhere."""
        self._catch_up()
        self._made_here = False
        self._frames += frames
        self._views = {viewer: _moved_on(view, frames, viewer) for viewer, view in self._views.items()}

    @property
    def frames(self) -> list[Frame]:
        self._catch_up()
        return self._frames

    def scenes(self, side: Side | None, start: int = 0) -> list[Scene]:
        """What a side saw of the frames from `start` on. Frames in which it saw nothing leave no trace."""
        scenes = (
            Scene(tuple(told(frame.events, side)), frame.patches.get(side or ONLOOKER, UNCHANGED))
            for frame in self.frames[start:]
        )
        return [scene for scene in scenes if scene.events or scene.patch is not UNCHANGED]

    def events(self, side: Side | None) -> list[Event]:
        stored = (event for frame in self._frames for event in frame.events)
        recent = (event for _, _, position in self._backlog for event in position.table.events)
        return told([*stored, *recent], side)

    def replay(self, side: Side | None) -> Iterator[tuple[tuple[Event, ...], dict[str, Any]]]:
        view: dict[str, Any] = {}
        for scene in self.scenes(side):
            view = view_after([scene.patch], view)
            yield scene.events, view

    def last_view(self, viewer: str) -> bytes:
        """The view that the frames made so far lead to, as JSON."""
        if viewer not in self._views:
            self._views[viewer] = _moved_on(b"{}", self._frames, viewer)
        return self._views[viewer]

    def encoded_view(self, side: Side | None) -> bytes | None:
        """The last position's view as JSON, if its frame was made here. It need not be worked out again."""
        self._catch_up()
        return self._views.get(side or ONLOOKER) if self._made_here else None

    def _catch_up(self) -> None:
        while self._backlog:
            self._make_frame()

    def _make_frame(self) -> None:
        side, action, position = self._backlog[0]
        texts = {view.side or ONLOOKER: msgspec.json.encode(view) for view in position.views(self._rules)}
        changes = {viewer: diff(self.last_view(viewer), text) for viewer, text in texts.items()}
        patches = {viewer: Raw(msgspec.json.encode(patch)) for viewer, patch in changes.items() if patch}
        self._frames.append(Frame(side, _plain(action), tuple(position.table.events), patches))
        self._views, self._made_here = texts, True
        self._backlog.popleft()


def _moved_on(view: bytes, frames: list[Frame], viewer: str) -> bytes:
    patches = (frame.patches[viewer] for frame in frames if viewer in frame.patches)
    return msgspec.json.encode(view_after(patches, msgspec.json.decode(view)))


def _plain(value: object) -> Any:
    # By way of JSON, so that a view compares equal to itself after it has been stored.
    return msgspec.json.decode(msgspec.json.encode(value))
