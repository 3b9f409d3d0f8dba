"""Holds measured figures against those on the performance page, which is their only record."""

import re
from collections.abc import Iterator

# The headings of the columns that hold Baton's figures, and what each adds to the row's name.
COLUMNS = {"Baton": "", "At `-O2`": "", "At `-Os`": "_Os"}
GROWTH_SIZES = 10, 100, 1000, 10000
COLUMNS |= {f"{n:,}": f"_{n}" for n in GROWTH_SIZES}
# These rows move with the point at which a time slice ends.
PHASED = "timer_worst", "growth_select_mutexes", "growth_timer", "growth_watchdog"
PHASE_SLACK = 1.1
# The README's label for each row that it repeats.
HEADLINES = {
    "Task switch": "yield",
    "Semaphore round trip": "sem_pingpong",
    "Queue round trip": "queue_pingpong",
    "Interrupt to task": "irq_to_task",
    "Coroutine resume and yield": "coro_roundtrip",
}


def spell(figure: float) -> str:
    return f"{figure:.12g}"


def places(page: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Yields each cell in a column of Baton's, empty or not, after the name of its figure."""
    headings: list[str] = []
    for line in re.finditer(r"^ *\|.*", page, re.M):
        cells = list(re.compile(r"(?<=\|)[^|]*(?=\|)").finditer(page, *line.span()))
        texts = [cell[0].strip() for cell in cells]
        if texts[:1] == ["Row"]:
            headings = texts
        elif texts and (name := re.fullmatch(r"`(\w+)`", texts[0])):
            for heading, cell in zip(headings, cells):
                if heading in COLUMNS:
                    yield name[1] + COLUMNS[heading], cell


def read(page: str) -> dict[str, float]:
    return {name: float(c[0].replace(",", "")) for name, c in places(page) if c[0].strip()}


def rewrite(page: str, measured: dict[str, float]) -> str:
    """The page with the measured figures in their cells. It gains and loses no row."""
    for name, cell in reversed(list(places(page))):
        if name in measured:
            start, end = cell.span()
            page = f"{page[:start]} {spell(measured[name])} {page[end:]}"
    return page


def rewrite_readme(readme: str, measured: dict[str, float]) -> str:
    for label, row in HEADLINES.items():
        both = f"{spell(measured[row])} / {spell(measured[row + '_Os'])}"
        readme = re.sub(rf"(?<=^\| {label} \|)[^|]*", f" {both} ", readme, flags=re.M)
    return readme


def toolchain(page: str) -> str:
    """The releases of the compiler and the C library that the page's figures belong to."""
    found = re.search(r"GCC \d+\.\d+ with picolibc [\d.]*\d", " ".join(page.split()))
    assert found, "the page doesn't name its compiler"
    return found[0]


def problems(recorded: dict[str, float], measured: dict[str, float]) -> list[str]:
    found = [f"{name} is recorded, but was not measured" for name in recorded.keys() - measured]
    for name, figure in measured.items():
        if name not in recorded:
            found.append(f"{name} is {spell(figure)}, and has no recorded figure")
        elif figure > recorded[name] * (PHASE_SLACK if name.startswith(PHASED) else 1):
            found.append(f"{name} has grown from {spell(recorded[name])} to {spell(figure)}")
    return sorted(found)


def gains(recorded: dict[str, float], measured: dict[str, float]) -> list[str]:
    fallen = (name for name, figure in recorded.items() if measured.get(name, figure) < figure)
    return [f"{n} has fallen from {spell(recorded[n])} to {spell(measured[n])}" for n in fallen]
