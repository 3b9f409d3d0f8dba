import re
import subprocess
import unittest

import firmware

ELF = firmware.BUILD / "apps/mistakes.elf"
REPORT = firmware.boot("apps/mistakes.elf", "store\n")[1]


def run(capture, *arguments):
    command = [firmware.SOURCE / "tools/explain", *(arguments or [ELF])]
    return subprocess.run(command, input=capture.encode(), capture_output=True)


class Explain(unittest.TestCase):
    def test_it_names_the_code_and_the_objects_of_a_report(self):
        output = run(REPORT).stdout.decode()
        self.assertRegex(output, r"pc 0x\w+ is store_to_nowhere at .*mistakes/main.c:\d+")
        self.assertRegex(output, r"queue 0x\w+ is requests")

    def test_a_capture_as_a_terminal_saves_it_gives_the_same(self):
        clean = run(REPORT).stdout
        for end in "\r", "\r\n", " \n[12:00:01.250] ":
            self.assertEqual(run("\ufeff" + REPORT.replace("\n", end)).stdout, clean, repr(end))
        self.assertEqual(run(REPORT.upper()).stdout, clean)

    def test_addresses_before_any_report_are_left_alone(self):
        result = run(REPORT.replace("baton:", "mine:"))
        self.assertEqual((result.returncode, result.stdout), (0, b""))

    def test_a_wrong_file_is_named(self):
        for arguments in [__file__], [ELF, "no such capture"]:
            result = run(REPORT, *arguments)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr.decode(), "explain: .*" + re.escape(str(arguments[-1])))


firmware.main()
