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

| Row | 10 | 1,000 |
| --- | --- | --- |
| `scan` | 7 | 700 |
"""
FIGURES = {"swap": 17.5, "swap_Os": 51, "swap_d": 18, "flash": 3500, "scan_10": 7, "scan_1000": 700}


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

    def test_only_a_row_that_a_slice_can_end_in_may_grow_by_a_tenth(self):
        page = {"growth_watchdog_10": 100, "growth_watchdog_100": 100, "growth_yield_10": 100}
        self.assertEqual(
            recorded.problems(page, dict(zip(page, (110, 111, 101)))),
            [
                "growth_watchdog_100 has grown from 100 to 111",
                "growth_yield_10 has grown from 100 to 101",
            ],
        )

    def test_recording_rewrites_batons_cells_and_nothing_else(self):
        measured = {"swap": 2.0, "swap_d_Os": 37.5, "scan_1000": 12345678.0, "no_row": 1}
        expected = PAGE.replace("| 17.5 |", "| 2 |").replace("| 18 | |", "| 18 | 37.5 |")
        self.assertEqual(recorded.rewrite(PAGE, measured), expected.replace("700", "12345678"))

    def test_recording_rewrites_the_readmes_copies_and_not_the_peers(self):
        measured = {row: 1.0 for row in recorded.HEADLINES.values()}
        measured |= {row + "_Os": 2.5 for row in measured}
        readme = "Task switch\n| Task switch | {} | 85 / 86 |\n| Other | 22 / 27 |\n"
        self.assertEqual(
            recorded.rewrite_readme(readme.format("22 / 27"), measured), readme.format("1 / 2.5")
        )

    def test_the_readme_repeats_the_page(self):
        page = recorded.read((firmware.SOURCE / "docs/performance.md").read_text())
        readme = (firmware.SOURCE / "README.md").read_text()
        for label, row in recorded.HEADLINES.items():
            cell = re.search(rf"\| {label} \| (\S+) / (\S+)", readme).groups()
            self.assertEqual([*map(float, cell)], [page[row], page[row + "_Os"]], label)


firmware.main()
