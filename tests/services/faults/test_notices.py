"""Warnings on a busy console, and faults that take a clock to find: see port/host/notices.c."""

import re

import firmware
import wording
from reports import FAULT, ReportTest, run_briefly

END = "no report\n"
NO_WORKER = rf"baton: warning: .*{wording.NO_WORKER}.* (0x\w+)\n"


def cycle(name, links):
    link = rf'  "{name}" waits for mutex 0x\w+, which is held by "{name}"\n'
    return f'baton: warning: task "{name}" {wording.CYCLE_OF_MUTEXES}\n' + link * links


class Notices(ReportTest):
    def expect_all(self, scene, pattern, expected_status=0):
        status, output = run_briefly("notices.elf", scene, "counted")
        found = re.fullmatch(pattern, output)
        self.assertTrue(found, f"{output!r} is not {pattern!r}")
        self.assertEqual(status, expected_status, output)
        return found

    def expect_fault_between(self, scene, headline, earliest_ms, latest_ms):
        found = self.expect_all(scene, rf"at (\d+) ms\nbaton: {headline}\n(  .*\n)+", FAULT)
        self.assertIn(int(found[1]), range(earliest_ms, latest_ms + 1))

    def test_a_warning_has_lines_of_its_own_between_earlier_and_later_output(self):
        for scene in "in_mid_line", "behind_output":
            self.expect_all(scene, f"before\n{cycle('t', 2)}after\n{END}")

    def test_a_warning_ends_its_lines_as_the_console_does(self):
        pattern = f"{cycle('t', 2)}after\n{END}"
        self.expect_all("with_crlf", re.sub(r"\n|\\n", "\r\n", pattern))

    def test_a_warning_comes_out_whole_before_a_fatal_report(self):
        panic = 'baton: task "main" panicked: after\n(  .*\n)+'
        self.expect_all("before_a_panic", cycle("t", 2) + panic, FAULT)

    def test_a_warning_that_is_too_long_is_cut_off_and_its_names_are_made_safe(self):
        rest = rf'  ".*\.\.\.\n{END}'
        self.expect_all("long_cycle", cycle(r"tab\?here", 3) + rest)
        self.expect_all("long_names", cycle("n{64}", 1) + rest)

    def test_warnings_queue_up_as_far_as_there_is_room(self):
        timers = self.expect_all("many_at_once", NO_WORKER * 4 + END).groups()
        self.assertEqual(timers, tuple(sorted(set(timers))))

    def test_an_exit_warns_only_of_the_timers_that_are_due(self):
        found = self.expect_all("timers_at_exit", r"due (0x\w+)\n" + NO_WORKER)
        self.assertEqual(int(found[1], 16), int(found[2], 16))

    def test_a_queue_that_has_had_no_worker_may_be_dropped_with_its_timers(self):
        self.expect_all("dropped_queues", END)

    def test_an_audit_that_stops_short_of_a_tasks_last_mutex_reports_nothing(self):
        self.expect_all("many_mutexes", "locked\n" + END)

    def test_a_storm_is_reported_after_many_rounds_or_else_after_a_second(self):
        headline = "no task can run, .*" + wording.STORM.format(5)
        self.expect_fault_between("quick_storm", headline, 0, 10)
        self.expect_fault_between("slow_storm", headline, 1000, 1100)

    def test_a_task_can_end_its_supervision(self):
        self.expect_all("supervision_ended", END)

    def test_a_new_limit_replaces_the_old_and_counts_from_then(self):
        headline = 'task "main" has not checked in with the watchdog'
        self.expect_fault_between("supervision_renewed", headline, 330, 350)


firmware.main()
