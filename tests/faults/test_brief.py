import unittest

import firmware


class WithoutChecks(unittest.TestCase):
    def test_a_trap_prints_its_cause_and_pc_and_fails(self):
        status, output = firmware.boot("apps/mistakes.elf", "null\n")
        self.assertEqual(output.splitlines()[-1], "trap 0x00000001 at 0x00000000")
        self.assertEqual(status, firmware.FAULT_STATUS)

    def test_the_watchdog_names_the_task_and_resets(self):
        arguments = "apps/mistakes.elf", "watchdog\n", "-no-reboot"
        status, output = firmware.boot(*arguments, time="counted")
        self.assertEqual(output.splitlines()[-1], "worker has not checked in with the watchdog")
        self.assertEqual(status, 0)  # what QEMU makes of a reset under -no-reboot


firmware.main()
