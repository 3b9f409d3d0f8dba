#!/usr/bin/python3
"""Says what the addresses in a console log's reports are. usage: explain.py FIRMWARE.elf LOG"""

import os
import re
import subprocess
import sys
from pathlib import Path

REPORT = re.compile(r"^baton: .*\n(?:  .*\n)*| at 0x\w{8}$", re.M)
ADDRESS = re.compile(r"(\w+) +(0x[0-9a-f]{8})\b")
REGISTER = re.compile(r"[ast]\d+|[sgt]p")


def binutil(name: str, *arguments: str) -> list[str]:
    command = [f"riscv64-unknown-elf-{name}", *arguments]
    return subprocess.check_output(command, text=True, errors="replace").splitlines()


def place_in_code(elf: str, address: int) -> str:
    """The function, file and line, and those that it is inlined into."""
    lines = binutil("addr2line", "-fiCe", elf, hex(address))
    places = []
    for function, where in zip(lines[::2], lines[1::2]):
        path, _, line = where.split(" (discriminator")[0].rpartition(":")
        path = os.path.normpath(path).removeprefix(os.getcwd() + os.sep)
        places.append(function if path == "??" else f"{function} at {path}:{line}")
    return ", inlined in ".join(places)


def main(elf: str, log: str) -> None:
    reports = "".join(REPORT.findall(Path(log).read_text(errors="replace")))
    # Thread-local symbols have offsets, which look like addresses near 0.
    symbols = [line.split(maxsplit=3) for line in binutil("nm", "-SC", elf) if line[:4] != "0000"]
    for label, text in dict.fromkeys(ADDRESS.findall(reports)):
        # A return address is that of the instruction after the call.
        address = int(text, 16) - (label == "ra")
        for start, size, kind, name in (symbol for symbol in symbols if len(symbol) == 4):
            if 0 <= address - int(start, 16) < int(size, 16) and not REGISTER.fullmatch(label):
                meaning = place_in_code(elf, address) if kind in "tTW" else name
                meaning = re.sub("^baton_\\w{4}_stack_of_(\\w+)$", r'on the stack of "\1"', meaning)
                print(f"{label} {text} is {meaning}", file=sys.stderr)
                break


main(*sys.argv[1:])
