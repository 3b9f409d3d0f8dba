"""What a warning costs the interrupts, on a console as slow as a real one."""

import re
from functools import partial

import firmware
import wording
from reports import ReportTest

LIMIT = 5000  # instructions
FIGURES = r"(?P<n>\d+) interrupts, at worst (?P<late>\d+) late\n"

CYCLE = rf'baton: warning: task "b" {wording.CYCLE_OF_MUTEXES}\n(  "[ab]" waits .*"\n){{2}}'
OUTPUTS = {
    "over_budget": r'baton: warning: task "main" has run past its budget .*\n  pc 0x\w{8}\n',
    "cycle": CYCLE,
    "cycle_behind_output": rf"0{{99}}7\n{CYCLE}",
    "no_worker": rf"baton: warning: .*{wording.NO_WORKER}.*\n(  .*\n)*",
}


class Latency(ReportTest):
    def expect_prompt(self, pattern, status, output):
        found = re.fullmatch(pattern + FIGURES, output)
        self.assertTrue(status == 0 and found, output)
        self.assertLessEqual(int(found["late"]), LIMIT)
        self.assertGreater(int(found["n"]), 1000)

    def test_each_warning_comes_out_whole_and_delays_no_interrupt_for_long(self):
        checks = {name: partial(self.expect_prompt, pattern) for name, pattern in OUTPUTS.items()}
        self.check_each("latency.elf", checks)


firmware.main()
