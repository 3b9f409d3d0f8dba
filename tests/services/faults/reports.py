"""What the tests of reports share."""

import re
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

import firmware

SCENES = "tests/services/faults/scenes.elf"
FAULT = firmware.FAULT_STATUS
HOST = firmware.BOARD == "host"
PATIENCE = 30  # seconds, for a run that takes a fraction of one


def mistake(name, *options, time="real"):
    status, output = firmware.boot("apps/mistakes.elf", name + "\n", *options, time=time)
    return status, output.partition(f"which mistake? {name}\n")[2]


def scene(name, *options, time="real"):
    return firmware.boot(SCENES, name + "\n", *options, time=time)


def run_briefly(elf, line, time):
    """Boots an image of this folder with a line of input. Its status may be "hung"."""
    command = firmware.command(f"tests/services/faults/{elf}", "-no-reboot", time=time)
    try:
        pipes = {"input": f"{line}\n".encode(), "stdout": subprocess.PIPE}
        result = subprocess.run(command, timeout=PATIENCE, **pipes)
        status, output = result.returncode, result.stdout
    except subprocess.TimeoutExpired as expired:
        status, output = "hung", expired.stdout or b""
    return status, output.decode(errors="replace")


class ReportTest(unittest.TestCase):
    def check_each(self, elf, checks, time="counted"):
        """Boots once for each key of `checks`, and gives its value the status and the output."""
        with ThreadPoolExecutor(2) as pool:
            results = pool.map(lambda line: run_briefly(elf, line, time), checks)
            for (line, check), result in zip(checks.items(), results):
                with self.subTest(line):
                    check(*result)

    def headline(self, status, output):
        """That of a fatal report, which must be whole and the only one."""
        headlines = re.findall("^baton: (.*)", output, re.M)
        self.assertEqual((status, len(headlines)), (FAULT, 1), output[:2000])
        return headlines[0]

    def expect(self, result, status, *patterns):
        self.assertEqual(result[0], status, result[1])
        for pattern in patterns:
            self.assertRegex(result[1], re.compile(pattern, re.M))
