"""Runs the benchmark firmware and prints each figure beside the best peer's."""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, Optional

import execution
import recorded

PAGE = Path(__file__).resolve().parents[2] / "docs/performance.md"
LAPS = 3000  # a row runs 1,000 laps and then 2,000


class Row(NamedTuple):
    target: int
    peer: str = ""
    peer_figure: Optional[float] = None


# docs/performance.md says how the peers were measured.
ROWS = {
    "coro_roundtrip": Row(40, "Tina", 89),
    "coro_roundtrip_d": Row(40, "Tina", 137),
    "coro_swap": Row(18, "Tina", 37.5),
    "yield": Row(28, "ThreadX", 85.5),
    "yield_64": Row(28, "ThreadX", 85),
    "yield_d": Row(32),
    "yield_nested": Row(58, "ThreadX", 85.5),
    "sem_pingpong": Row(200, "ThreadX", 403),
    "sem_pingpong_urgent": Row(260, "ThreadX", 331),
    "queue_pingpong": Row(290, "ThreadX", 485),
    "timed_pingpong": Row(300, "ThreadX", 481),
    "timed_pingpong_1000": Row(300, "ThreadX", 485),
    "sem_uncontended": Row(20, "ThreadX", 27),
    "mutex_uncontended": Row(32, "RIOT", 46),
    "queue_uncontended": Row(85, "ThreadX", 124),
    "pool": Row(26, "ThreadX", 39),
    "irq_to_task": Row(160, "ThreadX", 182),
    "spawn_join": Row(350, "ThreadX", 520),
    "irq_masked_max": Row(40),
    "flash_bytes": Row(2600, "ThreadX", 3538),
}


def image(build: Path, name: str = "bench") -> Path:
    return build / "tests/bench" / f"{name}.elf"


def run(build: Path, isa: str, row: str) -> dict[str, float]:
    command = execution.emulator(image(build), isa)
    output = subprocess.check_output(command, input=row + "\n", text=True)
    return {name: float(figure) for name, figure in map(str.split, output.splitlines())}


def sizes(build: Path) -> tuple[int, int]:
    """The minimal image's bytes of flash, and of RAM outside its stacks."""
    command = ["riscv64-unknown-elf-size", "-A", str(image(build, "minimal"))]
    lines = map(str.split, subprocess.check_output(command, text=True).splitlines())
    size = {line[0]: int(line[1]) for line in lines if line and line[0].startswith(".")}
    flash = (".text", ".rodata", ".init_array", ".fini_array", ".tdata", ".data", ".sdata")
    ram = (".noinit", ".data", ".sdata", ".sbss", ".bss")
    return sum(size.get(name, 0) for name in flash), sum(size.get(name, 0) for name in ram)


def occupants(build: Path) -> list[str]:
    """A line for each function and constant of the minimal image, largest first."""
    command = ["riscv64-unknown-elf-nm", "-S", "-td", str(image(build, "minimal"))]
    rows = map(str.split, subprocess.check_output(command, text=True).splitlines())
    # libgcc's routines run on into one another, so each byte counts for the first that has it.
    spans = sorted((int(r[0]), int(r[1]), r[3]) for r in rows if len(r) == 4 and r[2] in "tTrRW")
    found, reached = [], 0
    for start, size, name in spans:
        if start + size > reached:
            found.append((start + size - max(start, reached), name))
            reached = start + size
    return [f"{size:6}  {name}" for size, name in sorted(found, reverse=True)]


def measure(builds: Path) -> dict[str, float]:
    figures = run(builds / "rv32imac", "rv32imac", "all")
    for row in "coro_roundtrip", "conventional_roundtrip", "yield":
        figures[row + "_d"] = run(builds / "rv32imafdc", "rv32imafdc", row)[row]
    figures["irq_masked_max"] = execution.longest_masked(image(builds / "rv32imac"), "rv32imac")
    figures["flash_bytes"], figures["static_ram_bytes"] = sizes(builds / "bench-size-unchecked")
    figures["flash_bytes_checked"] = sizes(builds / "bench-size")[0]
    figures["flash_bytes_default"] = sizes(builds / "rv32imac")[0]
    for row, figure in run(builds / "bench-size", "rv32imac", "all").items():
        if row in ROWS:
            figures[row + "_Os"] = figure
    return figures


def report(figures: dict[str, float]) -> None:
    print("# Instructions retired under QEMU, not cycles; sizes in bytes.")
    for name, row in ROWS.items():
        figure, comparison = figures[name], ""
        if row.peer_figure:
            comparison = f"{row.peer:8}{row.peer_figure:6g}  {row.peer_figure / figure:.2f}x"
        verdict = "" if figure <= row.target else "  MISSED"
        print(f"{name:26}{figure:8g}  {comparison:21}  target {row.target}{verdict}")
    print("# Without a target. The conventional switch saves every preserved register.")
    for name in sorted(figures.keys() - ROWS.keys(), key=lambda n: (n.endswith("_Os"), n)):
        print(f"{name:26}{figures[name]:8g}")


def toolchain() -> str:
    source = "#include <picolibc.h>\n__GNUC__ __GNUC_MINOR__ __PICOLIBC_VERSION__"
    command = ["riscv64-unknown-elf-gcc", "--specs=picolibc.specs", "-E", "-P", "-xc", "-"]
    major, minor, libc = subprocess.check_output(command, input=source, text=True).split()
    return f"GCC {major}.{minor} with picolibc " + libc.strip('"')


def check(figures: dict[str, float]) -> None:
    text = PAGE.read_text()
    page = recorded.read(text)
    problems = recorded.problems(page, figures)
    for line in recorded.gains(page, figures) + problems:
        print(f"# Against docs/{PAGE.name}: {line}.")
    if toolchain() != recorded.toolchain(text):
        print(f"# Those belong to {recorded.toolchain(text)}, and don't bind {toolchain()}.")
    elif problems:
        sys.exit(1)
    else:
        print(f"# None of the {len(figures)} figures has grown past docs/{PAGE.name}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench", description=__doc__)
    parser.add_argument("builds", type=Path, help=argparse.SUPPRESS)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--check",
        action="store_true",
        help=f"fail if a figure is above the one in docs/{PAGE.name}, given the same compiler",
    )
    mode.add_argument(
        "--profile",
        metavar="ROW",
        type=str.lower,
        choices=[row for row in ROWS if not row.endswith(("_d", "_max"))],
        help="list the instructions that a row executes, each with its count per lap;"
        " or what takes up flash_bytes",
    )
    arguments = parser.parse_args()
    if arguments.profile == "flash_bytes":
        print("\n".join(occupants(arguments.builds / "bench-size-unchecked")))
    elif arguments.profile:
        elf = image(arguments.builds / "rv32imac")
        print("\n".join(execution.profile(elf, "rv32imac", arguments.profile, LAPS)))
    else:
        figures = measure(arguments.builds)
        report(figures)
        if arguments.check:
            check(figures)


main()
