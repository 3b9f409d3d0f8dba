import re
import subprocess
import time
import unittest

import firmware

GUARDED = firmware.setting("STACK_GUARD")
SCENES = "tests/faults/scenes.elf"
FIXTURE = firmware.SOURCE / "tests/faults/crash-v1.bin"
FAULT = firmware.FAULT_STATUS


def mistake(name, *options):
    status, output = firmware.boot("apps/mistakes.elf", name + "\n", *options)
    return status, output.partition(f"which mistake? {name}\n")[2]


def scene(name, *options):
    return firmware.boot(SCENES, name + "\n", *options)


def function_at(elf, address):
    command = ["riscv64-unknown-elf-addr2line", "-fie", firmware.BUILD / elf, address]
    return subprocess.check_output(command, text=True).splitlines()[::2]


class Reports(unittest.TestCase):
    def expect(self, result, status, *patterns):
        self.assertEqual(result[0], status, result[1])
        for pattern in patterns:
            self.assertRegex(result[1], re.compile(pattern, re.M))

    def test_a_trap_gives_its_cause_addresses_registers_and_all_tasks(self):
        self.expect(mistake("illegal"), FAULT, '^baton: task "worker" trapped: illegal instruction$')
        self.expect(mistake("null"), FAULT, "trapped: instruction access fault\n  pc 0x00000000")
        result = mistake("store")
        self.expect(
            result,
            FAULT,
            r"trapped: store access fault\n  pc 0x\w{8}, address 0x0badadd0$",
            r"^  ra  0x2\w{7}   sp  0x8\w{7}   gp  0x8\w{7}   tp  0x8\w{7}$",
            r'^  main +3 +\d+/\d+ +waiting: task "worker"$',
            r"^  listener +5 +\d+/\d+ +waiting: queue 0x8\w{7}$",
            r"^  worker +3 +\d+/\d+ +running$",
            r"^  \(interrupts\) +\d+/\d+$",
        )
        pc = re.search(r"pc (\w+)", result[1])[1]
        self.assertIn("store_to_nowhere", function_at("apps/mistakes.elf", pc))

    def test_a_trap_is_reported_though_sp_gp_and_tp_are_lost(self):
        patterns = "illegal instruction", "sp  0x00000003   gp  0x00000005", "s1  0x00005151"
        self.expect(scene("lose_registers"), FAULT, *patterns)

    def test_an_overrun_names_its_stack(self):
        for name, culprit in {
            "overflow": 'task "worker"',
            "recursion": 'task "worker"',
            "frame": 'task "worker"',
            "coroutine": 'coroutine "parser" in task "worker"',
            "handler": "an interrupt handler",
        }.items():
            with self.subTest(name):
                self.expect(mistake(name), FAULT, f"^baton: {culprit} overran its stack")

    def test_only_the_guard_stops_the_store_itself(self):
        for name in "overflow", "coroutine", "handler":
            headline = mistake(name)[1].splitlines()[0]
            self.assertEqual(headline.endswith("store access fault"), GUARDED, headline)

    def test_a_guard_that_the_core_cannot_do_is_not_silently_off(self):
        cpu = "-global", "rv32-riscv-cpu.pmp=false"
        status, output = firmware.boot("apps/mistakes.elf", "overflow\n", *cpu)
        self.assertEqual("baton: warning: this core can't guard stacks" in output, GUARDED)
        self.expect((status, output), FAULT, '^baton: task "worker" overran its stack$')

    def test_a_mutex_cycle_is_reported_with_its_chain(self):
        self.expect(
            mistake("cycle"),
            FAULT,
            '^baton: task "worker" closed a cycle of mutexes\n'
            '  "worker" waits for mutex 0x.*, which is held by "listener"\n'
            '  "listener" waits for mutex 0x.*, which is held by "worker"\n',
        )

    def test_a_cycle_that_a_deadline_breaks_is_one_warning(self):
        pattern = r'\Abaton: warning: task "main" closed a cycle.*\n.*\n.*\ntimed out\n\Z'
        self.expect(scene("timed_cycle"), 0, pattern)

    def test_a_system_that_nothing_can_wake_is_reported(self):
        headline = "^baton: every task is waiting, and nothing can wake one$"
        self.expect(mistake("deadlock"), FAULT, headline, "worker .* waiting: semaphore")
        self.expect(scene("deadlock_in_select"), FAULT, headline, r"semaphore \w+ or condition")

    def test_waiting_for_input_or_a_device_is_no_deadlock(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        for name, rest in ("await_input", "got x\n"), ("await_device", ""):
            with subprocess.Popen(["timeout", "20", *firmware.command(SCENES)], **pipes) as qemu:
                print(name, file=qemu.stdin, flush=True)
                self.assertEqual(qemu.stdout.readline(), "waiting\n")
                time.sleep(0.2)
                self.assertIsNone(qemu.poll())
                if not rest:
                    qemu.terminate()
                self.assertEqual(qemu.communicate("x" if rest else None)[0], rest)

    def test_a_task_that_does_not_yield_gets_a_warning_with_its_pc(self):
        result = mistake("hog")
        headline = 'baton: warning: task "worker" has run past its budget without yielding'
        self.expect(result, 0, rf"\A{headline}\n  pc \w+\n\Z")
        functions = function_at("apps/mistakes.elf", result[1].split()[-1])
        self.assertRegex(" ".join(functions), "hog|now")

    def test_each_long_run_is_reported_once_and_a_declared_one_never(self):
        self.assertEqual(scene("within_budget"), (0, ""))
        self.assertEqual(scene("over_budget_twice")[1].count("past its budget"), 2)

    def test_a_missed_check_in_ends_in_a_hardware_reset_and_a_record(self):
        text = 'task "worker" has not checked in with the watchdog$'
        self.expect(mistake("watchdog"), 1, f"^baton: {text}", f"^before the reset, .*: {text}")

    def test_the_watchdog_is_fed_while_tasks_check_in_sleep_or_compute(self):
        self.assertEqual(firmware.boot(SCENES, "watchdog_is_fed\n", time="counted"), (0, ""))

    def test_the_hardware_resets_on_time_when_interrupts_are_stuck(self):
        self.assertEqual(scene("watchdog_with_interrupts_stuck"), (1, "not yet\nrebooted\n"))

    def test_the_hook_comes_first_and_can_reset_or_halt(self):
        text = 'task "main" panicked: on purpose'
        self.expect(
            scene("hook_resets"),
            1,
            rf"\Ahook: kind 1, fatal 1, task main, text {text}\nbaton: {text}\n",
            rf"^record: \d+ 1 1 2\w+ 8\w+ 0 main: {text}\nrebooted\n\Z",
        )
        self.expect(scene("hook_halts"), FAULT, r"\Ahook: kind 6, fatal 0.*\nbaton: task")

    def test_a_fault_in_the_hook_still_tells_of_the_first(self):
        self.expect(scene("hook_fails"), FAULT, "second fault .* panicked: the first$")

    def test_names_stay_on_their_line_and_a_long_table_is_cut(self):
        result = scene("many_odd_names")
        self.expect(result, FAULT, r"^  50%s\?of a name .* 5 .*sleeping, \d+ ms left$", "of 51 tasks")
        self.assertLess(len(result[1].splitlines()), 50)

    def test_a_version_1_record_is_read_and_no_damaged_one(self):
        loader = f"loader,addr=0x80000000,force-raw=on,file={str(FIXTURE).replace(',', ',,')}"
        expected = "record: 123456789012 3 1 20001234 80000e90 badadd0 sampler: "
        expected += 'task "sampler" trapped: store access fault\naccepted 0\n'
        self.assertEqual(scene("damage_record", "-device", loader), (0, expected))

    def test_a_mistake_can_be_named_as_people_type_it(self):
        for typed in "hog\r", "hog\r\n", "\r\n  HOG \n", "hox\x7fg\n", "hox\bg\n":
            self.assertIn("past its budget", firmware.boot("apps/mistakes.elf", typed)[1])
        status, output = firmware.boot("apps/mistakes.elf", "hog" * 50 + "\n")
        self.expect((status, output), 2, "there is no mistake")


firmware.main()
