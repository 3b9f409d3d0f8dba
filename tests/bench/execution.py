"""Reads the instructions that the benchmark firmware executes, from QEMU's log."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

EMULATE = Path(__file__).resolve().parents[2] / "boards/virt/emulate"


class Instruction(NamedTuple):
    function: str
    text: str


def emulator(elf: Path, isa: str) -> list[str]:
    return ["timeout", "300", str(EMULATE), "--isa", isa, "--time", "counted", str(elf)]


def disassemble(elf: Path) -> dict[int, Instruction]:
    listing = subprocess.check_output(
        ["riscv64-unknown-elf-objdump", "-d", "--no-show-raw-insn", elf], text=True
    )
    code, function = {}, ""
    for line in listing.splitlines():
        if label := re.fullmatch(r"\w+ <(.*)>:", line):
            function = label[1]
        elif found := re.fullmatch(r" *(\w+):\t(.*)", line):
            code[int(found[1], 16)] = Instruction(function, " ".join(found[2].split()))
    return code


def one_instruction_at_a_time() -> list[str]:
    options = subprocess.check_output(["qemu-system-riscv32", "-help"], text=True)
    return ["-accel", "tcg,one-insn-per-tb=on"] if "one-insn-per-tb" in options else ["-singlestep"]


def executed(elf: Path, isa: str, row: str) -> Iterator[int]:
    """Yields the address of each instruction, in order."""
    command = emulator(elf, isa) + one_instruction_at_a_time() + ["-d", "exec,nochain"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe) as qemu:
        assert qemu.stdin and qemu.stderr
        qemu.stdin.write(row.encode() + b"\n")
        qemu.stdin.close()
        last = None
        for line in qemu.stderr:
            if line.startswith(b"Trace"):
                address = int(line.split(b"/")[1], 16)
                # QEMU logs an access to a device twice, because it starts the instruction again.
                if address != last:
                    yield address
                last = address
    if qemu.returncode:
        raise subprocess.CalledProcessError(qemu.returncode, command)


def longest_masked(elf: Path, isa: str) -> int:
    """The most instructions from masking to unmasking, both included, outside handlers."""
    code = disassemble(elf)
    longest = length = depth = 0
    in_handler = False
    for address in executed(elf, isa, "irq_masked_max"):
        function, text = code.get(address, Instruction("", ""))
        if in_handler or function == "baton_trap_entry":
            in_handler = text != "mret"
            continue
        depth += bool(re.match(r"csrrci? \w+,mstatus", text))
        length += depth > 0
        if depth and text.startswith("csrs mstatus"):
            depth -= 1
            if not depth:
                longest, length = max(longest, length), 0
    return longest


def profile(elf: Path, isa: str, row: str, laps: int) -> Iterator[str]:
    """Yields a line for each instruction that a row runs in most laps, with how often it does."""
    code = disassemble(elf)
    counts = Counter(executed(elf, isa, row))
    function = None
    for address, count in sorted(counts.items()):
        if count >= 0.9 * laps and address in code:
            if code[address].function != function:
                function = code[address].function
                yield f"{function}:"
            yield f"  {address:08x} {count / laps:5.1f}  {code[address].text}"
