"""Three tasks on a part with 16 KiB of flash and 2 KiB of RAM, or with checks 2.5 KiB."""

import subprocess
import unittest

import firmware

ELF = "tests/bench/small_part.elf"


class SmallPart(unittest.TestCase):
    def test_it_was_linked_for_that_part_and_runs(self):
        symbols = firmware.symbols(ELF)
        sizes = symbols["baton_flash_total"].value, symbols["baton_ram_total"].value
        self.assertEqual(sizes, (16384, 2560 if "baton_notice" in symbols else 2048))
        self.assertEqual(firmware.boot(ELF, time="counted"), (0, ""))

    def test_its_stacks_are_large_enough(self):
        command = [firmware.SOURCE / "tools/stack-check", firmware.BUILD / ELF]
        result = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_a_report_fits_its_stack(self):
        self.assertGreaterEqual(firmware.report_stack_margin(ELF), 0)


firmware.main()
