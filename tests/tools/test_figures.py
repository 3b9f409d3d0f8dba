"""The check of the benchmark's figures, and the README's copies of them."""

import re
import sys
import unittest

import firmware

sys.path.insert(0, str(firmware.SOURCE / "tests/bench"))
import recorded  # noqa: E402

PAGE = """
| Row | One iteration | Baton | At `-Os` | Best peer |
| --- | --- | --- | --- | --- |
| `swap` | One of 2 | 17.5 | 51 | Tina 37.5 |
| `swap_d` | The same | 18 | | |

`swap` is no row here.

| Row | Baton |
| --- | --- |
| `flash` | 3,500 |
"""
FIGURES = {"swap": 17.5, "swap_Os": 51, "swap_d": 18, "flash": 3500}


class Figures(unittest.TestCase):
    def test_the_page_gives_batons_figures_and_no_others(self):
        self.assertEqual(recorded.read(PAGE), FIGURES)
        self.assertEqual(recorded.read(PAGE.replace("\n", " \r\n")), FIGURES)

    def test_the_page_says_which_toolchain_its_figures_bind(self):
        text = "It is GCC 12.2 with\r\npicolibc 1.8.10."
        self.assertEqual(recorded.toolchain(text), "GCC 12.2 with picolibc 1.8.10")

    def test_a_figure_may_fall_but_not_grow(self):
        measured = FIGURES | {"swap": 18, "flash": 3499}
        self.assertEqual(recorded.problems(FIGURES, FIGURES), [])
        self.assertEqual(recorded.problems(FIGURES, measured), ["swap has grown from 17.5 to 18"])
        self.assertEqual(recorded.gains(FIGURES, measured), ["flash has fallen from 3500 to 3499"])

    def test_a_row_cannot_escape_by_being_left_out_on_either_side(self):
        self.assertEqual(
            recorded.problems({"old": 1}, {"new": 2}),
            ["new is 2, and has no recorded figure", "old is recorded, but was not measured"],
        )

    def test_the_readme_repeats_the_page(self):
        page = recorded.read((firmware.SOURCE / "docs/performance.md").read_text())
        readme = (firmware.SOURCE / "README.md").read_text()
        rows = {
            "Task switch": "yield",
            "Semaphore round trip": "sem_pingpong",
            "Queue round trip": "queue_pingpong",
            "Interrupt to task": "irq_to_task",
            "Coroutine resume and yield": "coro_roundtrip",
        }
        for label, row in rows.items():
            cell = re.search(rf"\| {label} \| (\S+) / (\S+)", readme).groups()
            self.assertEqual([*map(float, cell)], [page[row], page[row + "_Os"]], label)


firmware.main()
