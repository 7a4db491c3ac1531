#!/usr/bin/env python3
"""Build the site, serve it, check it or time it. Each command first sets up what it needs."""

import argparse
import sys
from pathlib import Path

# Before sitebuild is imported, which an older Python cannot do.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"build.py: Delveclock needs Python 3.11 or later, and {sys.executable} is "
        f"{sys.version_info[0]}.{sys.version_info[1]}."
    )

sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))

from sitebuild import commands, environment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.set_defaults(run=commands.build)
    add = parser.add_subparsers(title="commands (none: write the site to dist/)").add_parser

    serve = add("serve", help="build, then serve to this machine and its network")
    serve.add_argument("--host", default="", help="127.0.0.1 keeps it to this machine")
    serve.add_argument("--port", type=int, default=8000)
    serve.set_defaults(run=commands.serve)

    add("test", help="run every check").set_defaults(run=commands.test)

    bench = add("bench", help="print the benchmarks")
    bench.add_argument("name", nargs="?", default="", help="only those with this in their name")
    bench.set_defaults(run=commands.bench)

    add("screenshots", help="retake the docs' pictures").set_defaults(run=commands.screenshots)

    options = vars(parser.parse_args())
    try:
        environment.enter()
        options.pop("run")(**options)
    except environment.BuildError as error:
        sys.exit(f"build.py: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
