"""Holds measured figures against those on the performance page, which is their only record."""

import re

# The headings of the columns that hold Baton's figures, and what each adds to the row's name.
COLUMNS = {"Baton": "", "At `-O2`": "", "At `-Os`": "_Os"}
# The worst case of a timeout moves with the point at which a time slice ends.
PHASE_SLACK = 1.1


def read(page: str) -> dict[str, float]:
    figures: dict[str, float] = {}
    headings: list[str] = []
    for line in page.splitlines():
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if cells[0] == "Row":
            headings = cells
        elif len(cells) > 1 and (name := re.fullmatch(r"`(\w+)`", cells[0])):
            for heading, cell in zip(headings, cells):
                if heading in COLUMNS and cell:
                    figures[name[1] + COLUMNS[heading]] = float(cell.replace(",", ""))
    return figures


def toolchain(page: str) -> str:
    """The releases of the compiler and the C library that the page's figures belong to."""
    found = re.search(r"GCC \d+\.\d+ with picolibc [\d.]*\d", " ".join(page.split()))
    assert found, "the page doesn't name its compiler"
    return found[0]


def problems(recorded: dict[str, float], measured: dict[str, float]) -> list[str]:
    found = [f"{name} is recorded, but was not measured" for name in recorded.keys() - measured]
    for name, figure in measured.items():
        if name not in recorded:
            found.append(f"{name} is {figure:g}, and has no recorded figure")
        elif figure > recorded[name] * (PHASE_SLACK if name.startswith("timer_worst") else 1):
            found.append(f"{name} has grown from {recorded[name]:g} to {figure:g}")
    return sorted(found)


def gains(recorded: dict[str, float], measured: dict[str, float]) -> list[str]:
    fallen = (name for name, figure in recorded.items() if measured.get(name, figure) < figure)
    return [f"{name} has fallen from {recorded[name]:g} to {measured[name]:g}" for name in fallen]
