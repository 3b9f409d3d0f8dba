#!/usr/bin/python3
"""Prints how many tests passed and failed, given Meson's JUnit file and its exit status."""

import sys
from pathlib import Path
from xml.etree import ElementTree


def main(results: Path, status: int) -> None:
    cases = list(ElementTree.parse(results).iter("testcase")) if results.exists() else []
    failed = sum(any(part.tag in ("failure", "error", "skipped") for part in c) for c in cases)
    # A build that breaks, or firmware that stops early, fails without any one test failing.
    print(len(cases) - failed, max(failed, int(status != 0 or not cases)))


main(Path(sys.argv[1]), int(sys.argv[2]))
