import random
import unittest

import firmware

ELF = "tests/services/console/console.elf"


def scene(name, text=""):
    return firmware.boot(ELF, f"{name}\n{text}", time="counted")


class Console(unittest.TestCase):
    def test_20000_piped_bytes_of_every_value_come_back_intact(self):
        data = random.Random(1).randbytes(20000)
        self.assertEqual(firmware.boot_raw(ELF, b"echo\n" + data), (0, data))

    def test_lines_that_tasks_print_in_pieces_never_mix(self):
        status, output = scene("lines")
        names = ("aaaa", "bbbb", "main")
        expected = [f"{name} {line}:" + f" {name}" * 30 for name in names for line in range(20)]
        self.assertEqual(status, 0)
        self.assertCountEqual(output.splitlines(), expected)

    def test_a_blocked_printer_blocks_only_itself_and_finishes_though_cancelled(self):
        expected = f"{7:0300}\nothers ran: 1, printer: cancelled\n"
        self.assertEqual(scene("blocked"), (0, expected))

    def test_an_unfinished_line_holds_nobody_up(self):
        status, output = scene("unfinished")
        expected = ["prompt> ", "after a prompt", "read -1, cancelled: 1", "half a line"]
        expected += ["after silence", "task", "handler", "critical"]
        self.assertEqual((status, output.splitlines()), (0, expected))

    def test_input_can_be_selected_on(self):
        self.assertEqual(scene("selected", "xy."), (0, "1:1:x 1:1:y "))

    def test_binary_data_keeps_the_line_and_a_read_can_be_empty_or_time_out(self):
        self.assertEqual(scene("binary"), (0, "in a \0 line\npolled\nok 0 timed out\n"))

    def test_an_empty_read_or_write_does_not_queue_behind_a_reader_or_a_blocked_printer(self):
        expected = f"{7:0300}\nok, ok, ok; count 0, late 0\n"
        self.assertEqual(scene("nothing_behind_waiters"), (0, expected))

    def test_exit_runs_its_handlers_sends_all_output_and_gives_its_status(self):
        self.assertEqual(scene("buffered_exit"), (3, "main atexit destructor"))

    def test_a_panic_comes_after_all_output(self):
        status, output = scene("buffered_panic")
        self.assertEqual(status, firmware.FAULT_STATUS)
        self.assertRegex(output, "^last words\n.*the end")

    def test_a_failure_never_comes_out_as_status_0(self):
        self.assertEqual(scene("exit_256"), (255, ""))

    def test_the_program_outlives_an_exited_main_and_ends_with_its_last_task(self):
        self.assertEqual(scene("outlive_main"), (0, f"{7:0300}\n"))


firmware.main()
