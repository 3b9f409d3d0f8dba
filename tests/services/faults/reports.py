"""What the tests of reports share."""

import re
import unittest

import firmware

SCENES = "tests/services/faults/scenes.elf"
FAULT = firmware.FAULT_STATUS


def mistake(name, *options, time="real"):
    status, output = firmware.boot("apps/mistakes.elf", name + "\n", *options, time=time)
    return status, output.partition(f"which mistake? {name}\n")[2]


def scene(name, *options, time="real"):
    return firmware.boot(SCENES, name + "\n", *options, time=time)


class ReportTest(unittest.TestCase):
    def expect(self, result, status, *patterns):
        self.assertEqual(result[0], status, result[1])
        for pattern in patterns:
            self.assertRegex(result[1], re.compile(pattern, re.M))
