"""Checks the code that the compiler generates around the switch, at each optimisation level."""

import re
import subprocess
import unittest

import firmware

IMAGES = sorted(firmware.BUILD.glob("tests/port/rv32/switch-*.elf"))
EMBEDDED = firmware.ISA.startswith("rv32e")
FLOAT_STORE = {"rv32imafc": "fsw", "rv32imafdc": "fsd"}.get(firmware.ISA)
SWITCH = "jalr\tt1,a3"


def functions(image, *options):
    command = ["riscv64-unknown-elf-objdump", "-d", "--no-show-raw-insn", *options, image]
    parts = re.split(r"\n\w+ <(.*)>:\n", subprocess.check_output(command, text=True))
    return {name.split(".")[0]: body for name, body in zip(parts[1::2], parts[2::2])}


class GeneratedCode(unittest.TestCase):
    def test_there_is_an_image_for_each_level(self):
        self.assertEqual(len(IMAGES), 8)

    def test_a_function_that_switches_and_returns_saves_every_preserved_register(self):
        expected = {f"sw\ts{n}" for n in range(1, 2 if EMBEDDED else 12)}
        expected |= {f"{FLOAT_STORE}\tfs{n}" for n in range(12) if FLOAT_STORE}
        for image in IMAGES:
            bodies = [b for b in functions(image).values() if SWITCH in b and "\tret" in b]
            self.assertGreaterEqual(len(bodies), 3, image.name)
            for body in bodies:
                saved = set(re.findall(r"\t(f?s[wd]\tf?s\d+),-?\d+\((?:sp|s0)\)", body))
                self.assertEqual(expected - saved, set(), f"{image.name}:\n{body}")

    def test_frames_and_saved_doubles_are_aligned(self):
        for image in IMAGES:
            code = "".join(body for body in functions(image).values() if SWITCH in body)
            for size in re.findall(r"\taddi?\tsp,sp,(-?\d+)", code):
                self.assertEqual(int(size) % (4 if EMBEDDED else 16), 0, image.name)
            for offset in re.findall(r"\tfsd\t\w+,(\d+)\(sp\)", code):
                self.assertEqual(int(offset) % 8, 0, image.name)

    def test_the_switch_is_inline_when_optimised_and_a_call_otherwise(self):
        for level in "O0", "Os", "out-of-line", "O2", "O3":
            inline = level not in ("O0", "out-of-line")
            code = functions(firmware.BUILD / f"tests/port/rv32/switch-{level}.elf")
            for name in "do_resume", "do_coro_yield", "do_transfer", "do_task_yield", "do_ping":
                self.assertEqual(SWITCH in code[name], inline, f"{name} at -{level}")

    def test_doubles_are_in_register_pairs_only_with_zdinx(self):
        code = functions(firmware.BUILD / "tests/port/rv32/switch-O2.elf")["keep_values_live"]
        in_pairs = re.search(r"\tf(add|mul|madd)\.d\t[ast]\d+,", code)
        self.assertEqual(bool(in_pairs), "zdinx" in firmware.ISA)

    def test_only_an_rv32e_image_keeps_to_the_lower_16_registers(self):
        for image in IMAGES + sorted(firmware.BUILD.glob("apps/*.elf")):
            code = "".join(functions(image, "-Mnumeric").values())
            upper = re.search(r"[\t,(]x(1[6-9]|2\d|3[01])\b", code)
            self.assertEqual(upper is None, EMBEDDED, f"{image.name}: {upper}")


firmware.main()
