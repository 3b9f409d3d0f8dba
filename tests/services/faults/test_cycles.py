"""Cycles of waits, while another task has a timeout set. cycles.c explains the words."""

import itertools
import re
from functools import partial

import firmware
import wording
from reports import ReportTest

WAYS = "mljkgh"
ENDED = "all ended\nno report\n"


class Cycles(ReportTest):
    def check_words(self, check, words):
        self.check_each("cycles.elf", {word: partial(check, word) for word in words})

    def expect_chain(self, word, headline, output):
        names = "abcdefgh"[: len(word)]
        cycle = wording.CYCLE_OF_MUTEXES if set(word.lower()) == {"m"} else wording.CYCLE
        self.assertRegex(headline, f'^task "[{names}]" {cycle}')
        for name, following in zip(names, names[1:] + names[0]):
            link = wording.LINK.format(name, following)
            self.assertRegex(output, re.compile(link, re.M))

    def expect_fatal(self, word, status, output):
        self.expect_chain(word, self.headline(status, output), output)

    def expect_warning(self, word, status, output):
        headlines = re.findall("^baton: warning: (.*)", output, re.M)
        self.assertEqual((status, len(headlines), output.endswith(ENDED)), (0, 1, True), output)
        self.expect_chain(word, headlines[0], output)

    def expect_silence(self, _, status, output):
        self.assertEqual((status, output), (0, ENDED))

    def test_a_cycle_is_fatal_whichever_waits_it_is_made_of_and_whichever_closes_it(self):
        pairs = map("".join, itertools.product(WAYS, repeat=2))
        self.check_words(self.expect_fatal, [*pairs, "bm", "jb", "em", "je", "mljkghmj"])

    def test_a_select_on_only_a_mutex_that_the_caller_holds_is_fatal(self):
        def check(_, status, output):
            pattern = f'^task "a" ({wording.CYCLE}|{wording.ALREADY_HELD})'
            self.assertRegex(self.headline(status, output), pattern)

        self.check_words(check, ["l"])

    def test_a_cycle_with_a_deadline_in_it_is_one_warning(self):
        words = [way + "j" for way in "JKGH"] + ["m" + way for way in WAYS.upper()]
        self.check_words(self.expect_warning, [*words, "jGl"])

    def test_to_join_a_task_that_will_give_up_on_a_lock_is_not_reported(self):
        self.check_words(self.expect_silence, ["Mj", "jL", "gM", "JmM"])

    def test_a_chain_that_ends_or_a_select_with_a_way_out_is_not_reported(self):
        chains = [way + "s" for way in WAYS + "be"]
        self.check_words(self.expect_silence, [*chains, "mljkghs", "o", "om", "mo", "jog"])


firmware.main()
