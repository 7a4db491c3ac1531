"""The check that every screen must pass: no axe violation, and no sideways scroll."""

from sitebuild.environment import NODE_MODULES

_AXE = (NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8")
_VIOLATIONS = "async () => (await axe.run()).violations.map(v => [v.id, v.nodes[0].html])"
_SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("html, body *")]
    .filter(each => each === document.documentElement
        || /auto|scroll/.test(getComputedStyle(each).overflowX))
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => each.outerHTML.slice(0, 80))"""


def check_access(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(_AXE)
    faults = page.evaluate(_VIOLATIONS) + page.evaluate(_SCROLLS_SIDEWAYS)
    assert not faults, faults
