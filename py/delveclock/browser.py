"""Joins the app to the page. The page's side is web/js/index.js, and only strings cross."""

import gc
import json
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from io import BytesIO
from typing import Any

from pyodide.ffi import JsException, create_proxy
from pyscript import window

from delveclock.ui.app import App
from delveclock.ui.kit.taps import File, Host, NeedsExtrasError, Tap
from delveclock.ui.warm_up import warm_up


class LocalStorage(MutableMapping[str, str]):
    """Delveclock's keys in localStorage. Raises OSError when that is full or blocked."""

    def __init__(self, storage: Any) -> None:
        self._read, self._write = storage.read, storage.write
        self._keys, self._remove = storage.keys, storage.remove

    def __getitem__(self, key: str) -> str:
        value: str | None = _call(self._read, key)
        if value is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        _call(self._write, key, value)

    def __delitem__(self, key: str) -> None:
        if not _call(self._remove, key):
            raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        keys: list[str] = _call(self._keys).to_py()
        return iter(keys)

    def __len__(self) -> int:
        return len(_call(self._keys))


def _call(function: Callable[..., Any], *args: str) -> Any:
    try:
        return function(*args)
    except JsException as error:
        raise OSError(str(error)) from error


def _read_tap(fields: dict[str, Any], data: bytes) -> Tap:
    """Several files come as their names and sizes, with their bytes end to end."""
    if "files" not in fields:
        return Tap(**fields, data=data)
    stream = BytesIO(data)
    files = tuple(File(name, stream.read(size)) for name, size in fields.pop("files"))
    return Tap(**fields, files=files)


def start() -> None:
    shell = window.delveclock
    app = App(LocalStorage(shell.storage), Host(**json.loads(shell.host())))

    mounted: set[str] = set()

    def handle(tap: str, data: Any = None) -> str:
        """The frame as JSON, or what the page must mount before it sends the tap again."""
        gc.disable()  # a collection that falls due waits for the work between taps
        try:
            frame = app.handle(_read_tap(json.loads(tap), data.to_bytes() if data else b""))
        except NeedsExtrasError as need:
            if need.part in mounted:
                raise
            return json.dumps({"needs": need.part})
        # As pairs, since JavaScript would move ids that look like numbers to the front.
        return json.dumps(vars(frame) | {"regions": [*frame.regions.items()]})

    def tell_players() -> str:
        return json.dumps(app.tell_players())

    def draw_ahead() -> bool:
        gc.enable()
        return app.draw_ahead()

    def mount(part: str, archives: Iterable[Any]) -> None:
        import sitecustomize  # the site's importer: sitebuild/in_pyodide/importer.py

        for archive in archives:
            sitecustomize.mount(archive.to_bytes())
        mounted.add(part)
        app.has_extras = "extras" in mounted

    practice = warm_up()

    def practise() -> bool:
        return next(practice, None) is not None

    functions = handle, app.page, mount, practise, tell_players, draw_ahead
    shell.connect(*map(create_proxy, functions))
    gc.freeze()  # what start-up made is here to stay, so no collection need ever look at it
