"""What the Python tests share. Meson passes the build's settings in the environment."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BATON_BUILD"])
BOARD = os.environ["BATON_BOARD"]
ISA = os.environ["BATON_ISA"]
EMULATE = os.environ["BATON_EMULATE"]
FAULT_STATUS = 134


def setting(name):
    """A number from the build's config.h."""
    text = (BUILD / "kernel/include/baton/config.h").read_text()
    return int(re.search(rf"BATON_{name} (\d+)", text)[1])


def command(elf, *options, time="real"):
    return [EMULATE, "--isa", ISA, "--time", time, str(BUILD / elf), *options]


def boot_raw(elf, data=b"", *options, time="real"):
    """Runs firmware with `data` on its console, and returns its status and output."""
    result = subprocess.run(
        command(elf, *options, time=time), input=data, stdout=subprocess.PIPE, timeout=100
    )
    return result.returncode, result.stdout


def boot(elf, text="", *options, time="real"):
    status, output = boot_raw(elf, text.encode(), *options, time=time)
    return status, output.decode()


class TapResult(unittest.TestResult):
    def stopTest(self, test):
        problems, self.errors, self.failures = self.errors + self.failures, [], []
        for case, traceback in problems:
            print("\n".join("# " + line for line in f"{case}\n{traceback}".splitlines()))
        verdict = "not ok" if problems or self.skipped else "ok"
        print(verdict, self.testsRun, test.id().split(".")[-1], flush=True)


def main():
    """Runs the calling module's tests, and prints TAP."""
    tests = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    print(f"1..{tests.countTestCases()}")
    result = TapResult()
    tests.run(result)
    for _, traceback in result.errors:
        sys.exit(traceback)
