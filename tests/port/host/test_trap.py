import unittest

import firmware


def report(scene):
    status, output = firmware.boot("tests/port/host/trap.elf", "", scene)
    return status, output.replace("0x00000000", "0x").splitlines()


class TrapReport(unittest.TestCase):
    def test_it_lays_out_addresses_and_registers(self):
        status, lines = report("plain")
        self.assertEqual(status, firmware.FAULT_STATUS)
        self.assertEqual(lines[0], 'baton: task "main" trapped: load access fault')
        self.assertEqual(lines[1], "  pc 0x00001234, address 0x00005678")
        self.assertRegex(lines[2], "^  one 0x0+11 +two +0x0+22 +six +0x0+33 +ten +0x0+44$")
        self.assertRegex(lines[3], "^  last 0x0+abc$")

    def test_it_blames_the_stack_when_that_has_overrun_and_nobody_when_that_is_unknown(self):
        overran = 'baton: task "main" overran its stack, and trapped: load access fault'
        self.assertEqual(report("deep")[1][0], overran)
        self.assertEqual(report("spoiled")[1][0], overran)
        # The search for a stack's label reads across objects, which AddressSanitizer forbids.
        if not firmware.SANITIZED:
            self.assertEqual(report("lost")[1][0], "baton: trapped: load access fault")


firmware.main()
