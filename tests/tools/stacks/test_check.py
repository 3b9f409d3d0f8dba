import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import firmware

WRONG, NOTED, HANDED = (
    firmware.BUILD / f"tests/tools/stacks/{name}.elf" for name in ("wrong", "noted", "handed")
)


def check(*arguments):
    command = [firmware.SOURCE / "tools/stack-check", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def stacks(elf):
    return {stack["name"]: stack for stack in json.loads(check("--json", elf).stdout)["stacks"]}


class Check(unittest.TestCase):
    def test_a_small_stack_fails_with_its_chain_and_a_size_that_would_do(self):
        result = check(NOTED)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"\ncramped +\d+ +512 +-\d+  overrun > use_2500")
        self.assertRegex(result.stdout, r"cramped has too small a stack: give it 2[56]\d\d bytes")

    def test_what_cannot_be_followed_has_no_bound_until_it_has_a_note(self):
        without, noted = stacks(WRONG), stacks(NOTED)
        for name, problem, least in (
            ("indirect", r"an indirect call in call_pointer ", 2500),
            ("recursive", r"recursion in p[io]ng ", 5 * 2 * 4),
            ("variable", r"variable size in use_array ", 1000),
        ):
            self.assertIsNone(without[name]["depth"])
            self.assertRegex(" ".join(without[name]["problems"]), problem)
            self.assertGreaterEqual(noted[name]["depth"], least, noted[name])

    def test_a_timers_callback_counts_for_its_work_queue(self):
        self.assertIn("use_2500", stacks(WRONG)["worker"]["chain"])

    def test_a_shell_command_counts_for_the_task_that_runs_it(self):
        self.assertIn("use_2500", stacks(HANDED)["runner"]["chain"])

    def test_a_handler_that_is_attached_through_a_pointer_is_not_overlooked(self):
        interrupts = stacks(HANDED)["(interrupts)"]
        self.assertIsNone(interrupts["depth"])
        self.assertIn("baton_irq_attach() that can't be told", interrupts["problems"][0])

    def test_exactly_what_may_block_is_named_with_its_chain(self):
        found = json.loads(check("--json", NOTED).stdout)["blocking"]
        chains = {blocker["function"]: blocker["chain"] for blocker in found}
        self.assertEqual(chains.keys(), {"bad_handler", "prints", "yields", "resumes"}, found)
        self.assertEqual(chains["bad_handler"][:2], ["bad_handler", "send_patiently"])
        self.assertIn("sleep_inside", chains["resumes"])

    def test_an_entry_gets_a_line_of_its_own(self):
        self.assertRegex(check("--entry", "use_2500", WRONG).stdout, r"\Ause_2500 25\d\d use_2500")
        result = check("--entry", "ping", WRONG)
        self.assertEqual((result.returncode, result.stdout[:15]), (1, "ping unbounded:"))
        self.assertIn("no function nothing", check("--entry", "nothing", WRONG).stderr)

    def test_a_file_that_cannot_be_checked_gets_one_clear_line(self):
        with tempfile.TemporaryDirectory() as folder:
            stripped, cut = Path(folder) / "stripped", Path(folder) / "cut"
            subprocess.run(["riscv64-unknown-elf-strip", "-o", stripped, WRONG], check=True)
            cut.write_bytes(WRONG.read_bytes()[:20000])
            for path, message in {
                stripped: "it is stripped",
                cut: "not a whole ELF file",
                __file__: "not a whole ELF file",
                "/bin/sh": "not a linked RV32 program",
                Path(folder) / "absent": "No such file",
            }.items():
                result = check(path)
                self.assertEqual(result.returncode, 2)
                self.assertRegex(result.stderr, rf"\Astack-check: .*{message}.*\n\Z")


firmware.main()
