"""Damage that the host imitates. port/host/wrecks.c has the cases and their headlines."""

import itertools

import firmware
from reports import ReportTest, run_briefly


class Wrecks(ReportTest):
    def test_each_is_reported_with_its_culprit_and_what_was_damaged(self):
        for number in itertools.count():
            status, output = run_briefly("wrecks.elf", number, "counted")
            if (status, output) == (0, ""):
                break
            with self.subTest(number):
                self.assertEqual(self.headline(status, output), output.partition("\n")[0])
        self.assertGreater(number, 50)


firmware.main()
