"""Each kind of object, through each mistake. objects.c makes them, and uses.c has the kinds."""

import re
from functools import partial

import firmware
import wording
from reports import HOST, ReportTest

# For each use: the noun of its object, and the tasks besides main that have a part in it.
USES = {
    "task_ready": ("task", "dyn"),
    "task_sleeping": ("task", "dyn"),
    "task_waiting": ("task", "dyn"),
    "task_running": ("task", "dyn"),
    "coro_suspended": ("coroutine", ""),
    "coro_running": ("coroutine", ""),
    "coro_blocked": ("coroutine", "waiter"),
    "sem_awaited": ("semaphore", "waiter"),
    "sem_awaited_briefly": ("semaphore", "waiter"),
    "sem_awaited_long": ("semaphore", "waiter"),
    "sem_selected": ("semaphore", "waiter"),
    "mutex_held": ("mutex", "holder"),
    "mutex_awaited": ("mutex", "waiter"),
    "cond_awaited": ("condition", "waiter"),
    "flags_awaited": ("flags", "waiter"),
    "queue_empty": ("queue", "waiter"),
    "queue_full": ("queue", "waiter"),
    "stream_empty": ("stream", "waiter"),
    "stream_full": ("stream", "waiter"),
    "pool_empty": ("pool", "waiter"),
    "group_with_member": ("group", "worker"),
    "group_awaited": ("group", "worker waiter"),
    "job_alone": ("job", "worker"),
    "job_among_others": ("job", "worker"),
    "timer_alone": ("timer", "worker"),
    "timer_among_others": ("timer", "worker"),
    "work_queue_attended": ("work queue", "worker"),
    "case_selected": ("case", "waiter"),
    "mtx_held": ("mutex", ""),
    "mtx_awaited": ("mutex", "waiter"),
    "cnd_awaited": ("condition", "waiter"),
    "thrd_waiting": ("task", "thread"),
}

LEGAL = "legal"  # there must be no report
MEANINGLESS = "meaningless"  # it can't be written, or it is another cell

# A cell, "USE MISTAKE SEQUEL", must end in one of wording.DAMAGE, unless a pattern here matches it.
# The first that does gives one of the above, or a headline that is right as well.
EXCEPTIONS = {
    # A thrd_t is only a handle. Without it the thread goes on, and can't be joined.
    "thrd_waiting (again|zeroed|overwritten|copied|dropped) left": LEGAL,
    "thrd_waiting (blank|garbage) begun": LEGAL,
    "thrd_waiting (again|zeroed|overwritten) used": MEANINGLESS,
    # Nothing points to a suspended coroutine, so it may be dropped, or moved.
    "coro_(suspended|running) copied left": MEANINGLESS,
    "coro_suspended .* left": LEGAL,
    "coro_suspended (again|zeroed) used": wording.NO_BODY,
    "coro_blocked copied left": wording.CORO_IN_USE,
    # The frame would have to end while its function waits for the one that runs.
    "(task|coro)_running dropped left": MEANINGLESS,
    "pool_empty again used": wording.STRAY_BLOCK,
}

# The headers say so.
VALID_WHEN_ZEROED = "semaphore", "mutex", "condition", "flags", "group", "work queue"

# The least that 32 bits can't hold the square of, and a size that fits in them but not in memory.
ROOT, HUGE = 1 << 16, 1 << 29

# "KIND sized SIZE COUNT". A mutex, condition, flags, group or job has no size.
SIZES = {
    "task sized -1 0": wording.STACK_OUTSIDE_MEMORY,
    "task sized 1 0": wording.STACK_TOO_SMALL,
    "coroutine sized -1 0": wording.STACK_OUTSIDE_MEMORY,
    "coroutine sized 0 0": wording.STACK_TOO_SMALL,
    "thrd sized 1 0": wording.STACK_TOO_SMALL,
    "semaphore sized 1 -1": wording.TOO_MANY_PERMITS,
    "semaphore sized -1 -1": LEGAL,
    "timer sized -1 0": LEGAL,
    "queue sized 4 512": LEGAL,
    "queue sized 4 -1": wording.OUTSIDE_MEMORY.format("queue"),
    "queue sized -1 1": wording.OUTSIDE_MEMORY.format("queue"),
    "queue sized -1 -1": wording.OUTSIDE_MEMORY.format("queue"),
    "stream sized 2048 0": LEGAL,
    "stream sized -1 0": wording.OUTSIDE_MEMORY.format("stream"),
    "pool sized 16 64": LEGAL,
    "pool sized 16 -1": wording.OUTSIDE_MEMORY.format("pool"),
    "pool sized -1 1": wording.OUTSIDE_MEMORY.format("pool"),
    "pool sized -4 2": wording.OUTSIDE_MEMORY.format("pool"),
}
SIZES_ON_TARGET = {
    f"task sized {HUGE} 0": wording.STACK_OUTSIDE_MEMORY,
    f"coroutine sized {HUGE} 0": wording.STACK_OUTSIDE_MEMORY,
    f"queue sized {ROOT} {ROOT}": wording.OUTSIDE_MEMORY.format("queue"),
    f"queue sized 1 {HUGE}": wording.OUTSIDE_MEMORY.format("queue"),
    f"stream sized {HUGE} 0": wording.OUTSIDE_MEMORY.format("stream"),
    f"pool sized {ROOT - 4} {ROOT}": wording.OUTSIDE_MEMORY.format("pool"),
    f"pool sized {HUGE} 1": wording.OUTSIDE_MEMORY.format("pool"),
    f"aligned_pool sized {1 << 31} 2": wording.OUTSIDE_MEMORY.format("pool"),
    "select sized 0 -1": wording.TOO_MANY_CASES,
}


def addresses(output):
    return {k: int(v, 16) for k, v in re.findall(r"(object|copy|gate) (0x\w+)", output)[:3]}


class Objects(ReportTest):
    def expect_silence(self, status, output, printed=""):
        self.assertEqual((status, output.partition("\n")[2]), (0, printed + "no report\n"))

    def expect_damage(self, cell, other_headlines, status, output):
        use, mistake, _ = cell.split()
        noun, tasks = USES[use]
        headline = self.headline(status, output)
        if any(re.match(wording.CULPRIT + other, headline) for other in other_headlines):
            return
        found = next(filter(None, (re.fullmatch(p, headline) for p in wording.DAMAGE)), None)
        self.assertTrue(found, headline)
        self.assertIn(found.groupdict().get("task", "main"), ["main", *tasks.split()], headline)
        if found["name"]:
            self.assertEqual(found["name"], "dyn", headline)
            return

        known = addresses(output)
        right = [(noun, known["object"])]
        if mistake == "copied":
            right.append((noun, known["copy"]))
        if noun == "case":
            right = [("select case", at) for _, at in right] + [("semaphore", known["gate"])]
        if use == "thrd_waiting":
            right = [(noun, int(found["address"], 16))]  # what the handle happens to hold
        self.assertIn((found["noun"], int(found["address"], 16)), right, headline)

    def check_cells(self, mistake, sequels, uses=USES, time="counted"):
        checks = {}
        for cell in (f"{use} {mistake} {sequel}" for use in uses for sequel in sequels):
            noun = USES[cell.split()[0]][0]
            outcome = next((v for k, v in EXCEPTIONS.items() if re.fullmatch(k, cell)), None)
            others = [outcome] if outcome else []
            if re.search("blank|zeroed used", cell) and noun in wording.BLANK:
                others.append(wording.BLANK[noun])
            if outcome == LEGAL or (mistake == "blank" and noun in VALID_WHEN_ZEROED):
                checks[cell] = self.expect_silence
            elif outcome != MEANINGLESS:
                checks[cell] = partial(self.expect_damage, cell, others)
        self.check_each("objects.elf", checks, time)

    def test_an_object_in_use_that_is_initialised_again_is_reported(self):
        self.check_cells("again", ["left", "used"])

    def test_an_object_in_use_that_is_zeroed_is_reported(self):
        # The sanitizers stop a switch through a zeroed record.
        wild = "task|coro_(running|blocked)"
        uses = [use for use in USES if not (firmware.SANITIZED and re.match(wild, use))]
        self.check_cells("zeroed", ["left", "used"], uses)

    def test_a_call_on_a_copy_of_an_object_in_use_is_reported(self):
        self.check_cells("copied", ["left"])

    # The sanitizers stop a program at a wild pointer or a dead frame, before the kernel can.
    if not firmware.SANITIZED:

        def test_an_object_in_use_that_is_overwritten_is_reported(self):
            self.check_cells("overwritten", ["left", "used"])

        def test_an_object_in_use_that_is_left_on_a_dead_frame_is_reported(self):
            self.check_cells("dropped", ["left"])

        def test_an_object_that_holds_garbage_is_reported(self):
            self.check_cells("garbage", ["begun"])
            self.check_cells("garbage", ["ended"], ["thrd_waiting"])
            self.check_cells("blank", ["ended"], ["thrd_waiting"])

        def test_the_report_comes_in_time_among_a_thousand_tasks_or_with_no_idle_time(self):
            uses = "sem_awaited", "mutex_held", "task_waiting"
            self.check_cells("zeroed", ["crowded"], uses)
            # Computing hardly moves the host's clock.
            if not HOST:
                self.check_cells("zeroed", ["busy"], uses, time="real")

    def test_a_zeroed_object_works_if_its_header_says_so_and_is_otherwise_refused(self):
        self.check_cells("blank", ["begun"])

    def test_anything_may_be_initialised_that_is_not_in_use(self):
        check = partial(self.expect_silence, printed="all done\n")
        self.check_each("objects.elf", {f"{use} none left": check for use in USES})

    def expect_refusal(self, pattern, status, output):
        headline = self.headline(status, output)
        found = re.match(f'task "main" {pattern}', headline)
        self.assertTrue(found, headline)
        if found.groupdict():
            self.assertEqual(int(found["address"], 16), addresses(output)["object"], headline)

    def test_an_absurd_size_is_refused(self):
        checks = {
            line: self.expect_silence if outcome == LEGAL else partial(self.expect_refusal, outcome)
            for line, outcome in (SIZES if HOST else SIZES | SIZES_ON_TARGET).items()
        }
        checks["thrd sized -1 0"] = partial(self.expect_silence, printed="no memory\n")
        self.check_each("objects.elf", checks)


firmware.main()
