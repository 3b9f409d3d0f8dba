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

    def test_the_hook_can_send_and_the_reset_that_it_asks_for_comes_after_the_report(self):
        status, output = firmware.boot("tests/services/faults/hook.elf", "p", "-no-reboot")
        self.assertRegex(output, r"\Ahook: ok\non purpose at 0x\w{8}\n\Z")
        self.assertEqual(status, 0)

    def test_the_hook_can_halt_instead_of_the_watchdogs_reset(self):
        result = firmware.boot("tests/services/faults/hook.elf", "w", "-no-reboot", time="counted")
        expected = "hook: ok\nmain has not checked in with the watchdog\n"
        self.assertEqual(result, (firmware.FAULT_STATUS, expected))


firmware.main()
