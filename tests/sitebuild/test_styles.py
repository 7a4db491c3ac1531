"""Font sizes come only from the type scale in base.css, and no selector makes a tap slow."""

import re

import pytest

from sitebuild.environment import ROOT

WEB = ROOT / "web"
SHEETS = sorted([*WEB.glob("css/*.css"), WEB / "shell.css"])
STEPS = [f"--text-{step}" for step in ("xs", "sm", "md", "lg", "xl", "2xl", "3xl", "4xl", "dial")]
STEP = rf"var\(({'|'.join(STEPS)})\)"
ON_THE_SCALE = {
    "font-size": STEP,
    "font": rf"inherit|((italic|\d00) )*{STEP} .+",
}
IN_SVG_UNITS = ".die text"


def declarations(css):
    css = re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)
    for selector, body in re.findall(r"([^{}]+)\{([^{}]*)\}", css):
        for name, value in re.findall(r"([\w-]+)\s*:([^;]+)", body):
            yield selector.strip(), name, " ".join(value.split())


def off_the_scale(css):
    return [
        f"{selector} {{ {name}: {value} }}"
        for selector, name, value in declarations(css)
        if name in ON_THE_SCALE
        and not re.fullmatch(ON_THE_SCALE[name], value)
        and not selector.startswith(IN_SVG_UNITS)
    ]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_every_font_size_is_a_step_of_the_scale(sheet):
    assert off_the_scale(sheet.read_text("utf-8")) == []


def test_each_step_is_defined_once_in_base_css():
    defined = [
        (sheet.name, name)
        for sheet in SHEETS
        for _, name, _ in declarations(sheet.read_text("utf-8"))
        if name.startswith("--text-")
    ]
    assert defined == [("base.css", step) for step in STEPS]


@pytest.mark.parametrize(
    "declaration",
    [
        "font-size: 13px",
        "font-size: smaller",
        "font-size: var(--text-huge)",
        "font-size: calc(var(--text-md) * 1.1)",
        "font:\n 700 1.2rem / 1 var(--display)",
    ],
)
def test_a_size_off_the_scale_is_caught(declaration):
    assert off_the_scale(f"@media print {{ p {{ color: red; {declaration}; }} }}")


def slow_selectors(css):
    """Chromium restyles every element under a :has() whose rule could apply to any of them."""
    on_screen = re.sub(r"(?s)@media print \{.*?\n\}", "", css)
    selectors = {each for selector, *_ in declarations(on_screen) for each in selector.split(",\n")}
    slow = r"(html|:root|body|#app):has|:has\(.*\) ([>~+] )?(\*|:not\()"
    return sorted(each for each in selectors if re.search(slow, each))


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_no_selector_makes_a_patch_restyle_the_page(sheet):
    assert slow_selectors(sheet.read_text("utf-8")) == []


@pytest.mark.parametrize("selector", ["html:has(.a)", ".a:has(.b) > :not(.c)", ".a:has(.b) ~ * .c"])
def test_a_slow_selector_is_caught(selector):
    assert slow_selectors(selector + " { top: 0 }") == [selector]
