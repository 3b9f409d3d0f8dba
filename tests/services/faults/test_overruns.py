"""A stack in each place, overrun by each amount. overruns.c explains the words of a line."""

import itertools
from functools import partial

import firmware
import wording
from reports import ReportTest

# For each place: whose stack the report must say that it was.
PLACES = {
    "static": 'task "victim"',
    "struct": 'task "victim"',  # after its own record, and that after another task's stack
    "heap": 'task "victim"',  # after its own record, and that after the kernel's variables
    "thread": 'task "thread"',
    "second_thread": 'task "thread"',  # after the first one's record
    "coro": 'coroutine "parser" in task "main"',
    "coro_struct": 'coroutine "parser" in task "(main|[?])"',  # it can reach its task's record
    "coro_heap": 'coroutine "parser" in task "(main|[?])"',
    "main": 'task "main"',
    "handler": "an interrupt handler",
    "handler_coro": 'coroutine "parser" in an interrupt handler',
}
DEPTHS = 4, 48, 200, 1000, 4000
FILLS = "zeros", "ones", "addresses", "calls", "sparse"
SEQUELS = "yield", "block", "exit", "interrupt"
ENDINGS = list(itertools.product(SEQUELS, ("inside", "after")))


def endings(place, fill):
    """A frame that jumps over the end of the stack shows only in `sp`, at a switch inside it."""
    # Through a record that is full of return addresses the kernel may store into virt's flash,
    # which takes that for a command and stops giving instructions.
    if fill == "calls" and place in ("struct", "heap", "coro_struct", "coro_heap"):
        return [("interrupt", "inside"), ("interrupt", "after")]
    if fill != "sparse":
        return ENDINGS
    return [] if "handler" in place else [(sequel, "inside") for sequel in SEQUELS[:3]]


def lines(place):
    """Every depth with every fill, while the endings take turns."""
    for turn, (depth, fill) in enumerate(itertools.product(DEPTHS, FILLS), [*PLACES].index(place)):
        if choices := endings(place, fill):
            yield " ".join([place, str(depth), fill, *choices[turn % len(choices)]])


class Overruns(ReportTest):
    def expect_blame(self, culprit, status, output):
        self.assertRegex(self.headline(status, output), f"^{culprit} {wording.OVERRAN}")

    def check_places(self, *places):
        checks = {line: partial(self.expect_blame, PLACES[p]) for p in places for line in lines(p)}
        self.check_each("overruns.elf", checks, time="real")

    def test_a_tasks_static_stack_is_named(self):
        self.check_places("static", "struct", "main")

    def test_a_stack_on_the_heap_is_named(self):
        self.check_places("heap", "thread", "second_thread")

    def test_a_coroutines_stack_is_named(self):
        self.check_places("coro", "coro_struct", "coro_heap")

    def test_a_stack_of_the_handlers_is_named(self):
        self.check_places("handler", "handler_coro")

    def test_a_stack_that_is_used_to_its_last_32_bytes_is_not_reported(self):
        def check(status, output):
            self.assertEqual((status, output), (0, "no report\n"))

        for then, time in ("yield", "counted"), ("interrupt", "real"):
            checks = {f"{place} -32 ones {then} after": check for place in PLACES}
            self.check_each("overruns.elf", checks, time)


firmware.main()
