"""The page as nested regions, so that only the ones that changed are sent to the browser."""

from markupsafe import Markup

from delveclock.ui.kit.html import Attribute, Child, join, tag

ROOT = "app"
_OPEN, _CLOSE = "<!--", "-->"  # users' text cannot hold these: it is escaped


class Canvas:
    def __init__(self) -> None:
        self.regions: dict[str, str] = {}

    def region(self, selector: str, /, *children: Child, **attributes: Attribute) -> Markup:
        """Like `tag`, for an element with an id. Its contents are patched on their own."""
        region_id = selector.partition("#")[2].partition(".")[0]
        self.regions[region_id] = str(join(*children))
        return tag(selector, Markup(_OPEN + region_id + _CLOSE), **attributes)

    def whole(self, region_id: str = ROOT) -> str:
        first, *rest = self.regions[region_id].split(_OPEN)
        pairs = (piece.split(_CLOSE, 1) for piece in rest)
        return first + "".join(self.whole(inner) + after for inner, after in pairs)

    def changes_since(self, shown: "Canvas", region_id: str = ROOT) -> dict[str, str]:
        html = self.regions[region_id]
        if html != shown.regions.get(region_id):
            return {region_id: self.whole(region_id)}
        changes: dict[str, str] = {}
        for piece in html.split(_OPEN)[1:]:
            changes |= self.changes_since(shown, piece.partition(_CLOSE)[0])
        return changes
