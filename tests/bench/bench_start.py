"""Start-up, beside an empty stock PyScript page and a static copy of the screen."""

import re
import shutil
from itertools import cycle
from urllib.request import Request, urlopen

from bench.harness import Row, at_most, ratio, show, side_by_side
from browser.driving import START_MS, first_visit, put_saves, tap, wait_offline_ready, wait_ready
from campaign import campaign_in_the_sample
from keyed import maze
from mapped import delving_in
from sitebuild.environment import NODE_MODULES

STOCK_PAGE = """<!doctype html>
<link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<script>addEventListener("py:done", () => (document.documentElement.dataset.ready = ""))</script>
<body><script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>pass</script></body>
"""
NOTE_READY = """window.readyAt = new Promise(resolve => new MutationObserver(
    () => resolve(performance.now())
).observe(document, { subtree: true, attributeFilter: ["data-ready"] }))"""
FIRST_PAINT = """() => new Promise(resolve => new PerformanceObserver(list =>
    list.getEntriesByName("first-contentful-paint").forEach(paint => resolve(paint.startTime))
).observe({ type: "paint", buffered: true }))"""
STATIC_COPY = """() => {
    const copy = document.documentElement.cloneNode(true);
    copy.querySelectorAll("script, template").forEach(part => part.remove());
    return "<!doctype html>" + copy.outerHTML;
}"""
BYTES_FETCHED = """() => performance.getEntries()
    .filter(entry => entry.name.startsWith("http"))
    .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""
CACHED = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url);
}"""
TEN_MBIT = {"offline": False, "latency": 20, "downloadThroughput": 1.25e6, "uploadThroughput": -1}
SETTLE_MS = 500  # for the last tab's process to end


def serve_stock(lab):
    folder = lab.folder()
    shutil.copytree(NODE_MODULES / "@pyscript/core/dist", folder / "pyscript")
    shutil.copytree(NODE_MODULES / "pyodide", folder / "pyodide")
    (folder / "index.html").write_text(STOCK_PAGE)
    return lab.serve(folder)


def open_page(device, url, network=None):
    page = device.new_page()
    page.add_init_script(NOTE_READY)
    if network:
        session = device.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", network)
    page.wait_for_timeout(SETTLE_MS)
    page.goto(url, timeout=START_MS)
    return page


def time_to_ready(device, url, network=None):
    with open_page(device, url, network) as page:
        return page.evaluate("readyAt")  # a locator would load its own script into the page first


def warmed(device, url):
    """A browser caches compiled code once a page has been idle."""
    for _ in range(2):
        with open_page(device, url) as page:
            wait_ready(page).wait_for_timeout(4000)
    return url


def installed(lab, device, store):
    """The address of a site of its own, of which this device has cached every file."""
    url = lab.serve().url
    with device.new_page() as page:
        put_saves(page, url, store)
        wait_offline_ready(first_visit(page, url))
    return url


def _beside_stock(name, device, urls, stock, limit):
    turns = cycle(urls)
    measures = (lambda: time_to_ready(device, next(turns)), lambda: time_to_ready(device, stock))
    return ratio(name, *side_by_side(*measures, runs=15), limit)


def bench_warm_start(lab):
    """Chromium caches part of the WebAssembly, once. Which part varies, so five sites are timed."""
    device = lab.device()
    stock = warmed(device, serve_stock(lab).url)
    for name, store in {
        "long campaign saved": campaign_in_the_sample(),
        "in a dungeon of 300 rooms": delving_in(maze(300)).store,
    }.items():
        urls = [warmed(device, installed(lab, device, store)) for _ in range(5)]
        yield _beside_stock(f"Warm start, {name}", device, urls, stock, 0.33)


def glanced_at(device, url):
    """Its files are cached. Each tab is closed once ready, so no compiled WebAssembly is."""
    for _ in range(2):
        time_to_ready(device, url)
    return url


def bench_brief_visits(lab):
    device = lab.device()
    stock = glanced_at(device, serve_stock(lab).url)
    for name, store in {"long campaign": campaign_in_the_sample(), "new game": {}}.items():
        url = glanced_at(device, installed(lab, device, store))
        yield _beside_stock(f"Each tab closed once ready, {name}", device, [url], stock, 0.38)


def bench_first_visit(lab):
    def time_first_visit(site):
        with lab.device() as device:
            return time_to_ready(device, site.url, TEN_MBIT)

    ours, stock = lab.serve(), serve_stock(lab)
    for site in (ours, stock):  # so that the server has gzipped everything
        time_first_visit(site)
    times = side_by_side(lambda: time_first_visit(ours), lambda: time_first_visit(stock), runs=3)
    yield ratio("First visit at 10 Mbit/s", *times, 0.8)


def bench_download(lab):
    site = lab.serve()
    site.hold("sw.js")  # precaching is in the background, and play does not wait for it
    ours = wait_ready(open_page(lab.device(), site.url))
    tap(ours, "Enter the dungeon", "Go to 2")
    stock = wait_ready(open_page(lab.device(), serve_stock(lab).url))
    size, stock_size = (page.evaluate(BYTES_FETCHED) / 1e6 for page in (ours, stock))
    yield at_most("Download until the first roll", size, 5, "MB", show(stock_size, "MB"))


def bench_offline_download(lab):
    with lab.table(arrive=first_visit) as page:
        cached = page.evaluate(CACHED)
    sizes = {url: len(_as_sent(url)) / 1e6 for url in cached}
    rare = sum(size for url, size in sizes.items() if re.search("/(chardet|pypdf|pdf)-", url))
    yield Row("The whole offline download", show(sum(sizes.values()), "MB"))
    yield Row("Of that, for reading files and PDFs", show(rare, "MB"))


def _as_sent(url):
    with urlopen(Request(url, headers={"Accept-Encoding": "gzip"})) as response:
        return response.read()


def bench_saved_screen(lab):
    copy = lab.folder()
    shutil.copytree(lab.dist, copy, dirs_exist_ok=True)
    with lab.table(campaign_in_the_sample()) as table:
        device, url = table.context, table.url
        (copy / "index.html").write_text(table.evaluate(STATIC_COPY), "utf-8")
    static = lab.serve(copy)

    def time_to_paint(url):
        with open_page(device, url) as page:
            page.wait_for_timeout(SETTLE_MS)
            return page.evaluate(FIRST_PAINT)

    times = side_by_side(lambda: time_to_paint(url), lambda: time_to_paint(static.url), runs=11)
    yield ratio("Saved game on screen", *times, 1.5)
