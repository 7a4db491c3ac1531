"""Where the time of a tap and of a start goes."""

import statistics
from itertools import pairwise

from bench.bench_start import glanced_at, installed, open_page, warmed
from bench.bench_taps import delving, play
from bench.harness import Row
from campaign import campaign_in_the_sample

# Stands between the shell and Python. `marks` has when each stage of the start ended, and `spent`
# how long each tap took in Python and in all of its click.
WATCH = """
    const marks = (window.marks = {});
    const mark = name => (marks[name] ??= performance.now());
    const compile = WebAssembly.compileStreaming;
    WebAssembly.compileStreaming = source => compile(source).finally(() => mark("compiled"));
    addEventListener("py:ready", () => mark("booted"), true);
    let shell, inPython, began;
    Object.defineProperty(window, "delveclock", {
        get: () => shell,
        set(given) {
            shell = { ...given, connect(handle, ...rest) {
                mark("imported");
                given.connect((...tap) => {
                    const from = performance.now(), frame = handle(...tap);
                    inPython = performance.now() - from;
                    return frame;
                }, ...rest);
            } };
        },
    });
    addEventListener("click", () => (began = performance.now()), true);
    addEventListener("click", () => (window.spent = [inPython, performance.now() - began]));
"""
TAPS = ("A move", "search", "More", "Leave")
STAGES = (
    "the page, and compiling WebAssembly",
    "starting Pyodide and PyScript",
    "importing our code",
    "reading the save, and drawing",
)


def bench_profile_of_taps(lab):
    lab.init_script = f"{{{WATCH}}}"
    (times,) = play([delving(lab)], 60)
    for label in TAPS:
        parts = [(python, click - python, ms - click) for ms, python, click in times[label]]
        yield Row(f"{label}: Python, patching, layout", _medians(parts, ".1f"))


def bench_profile_of_start(lab):
    lab.init_script = f"{{{WATCH}}}"
    device = lab.device()
    for name, prepare in {"Warm start": warmed, "Closed once ready": glanced_at}.items():
        urls = [prepare(device, installed(lab, device, campaign_in_the_sample())) for _ in range(3)]
        starts = [_stages(device, url) for url in urls * 3]
        yield Row(f"{name}: {'; '.join(STAGES)}", _medians(starts, ".0f"))


def _stages(device, url):
    with open_page(device, url) as page:
        ready, marks = page.evaluate("readyAt.then(ready => [ready, marks])")
    ends = [0, marks["compiled"], marks["booted"], marks["imported"], ready]
    return [end - start for start, end in pairwise(ends)]


def _medians(samples, style):
    columns = zip(*samples, strict=True)
    return " + ".join(format(statistics.median(each), style) for each in columns) + " ms"
