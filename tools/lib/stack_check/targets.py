"""Where the indirect calls of the kernel and of picolibc go, and what the firmware's notes add."""

import re
from collections.abc import Callable, Iterator
from typing import Optional

from .frames import Call, Frames, Value

# A calling function and its file; the functions that hand it its targets, and in which argument.
REGISTERED = {
    ("baton_irq_dispatch", "port.h"): {"baton_irq_attach": 1},
    ("baton_work_queue_run", "work.c"): {"baton_work_init": 1},
    ("run_timer", "work.c"): {"baton_timer_init": 2},
    ("run_thread", "threads.c"): {"thrd_create": 1},
    ("run_destructors", "threads.c"): {"tss_create": 1},
    ("end_thread", "threads.c"): {"tss_create": 1},
    ("call_once", "threads_sync.c"): {"call_once": 1},
    ("run_body", "tina.c"): {"tina_init": 2},
    ("tell_hook", "brief.c"): {"baton_fault_set_hook": 0},
    ("__call_exitprocs", None): {"atexit": 0, "on_exit": 0, "__cxa_atexit": 0},
    ("quick_exit", None): {"at_quick_exit": 0},
    ("make_room", "cxx_new.c"): {"_ZSt15set_new_handlerPFvvE": 0},
    ("destroy_thread_locals", "cxx_abi.c"): {"__cxa_thread_atexit": 0},
    ("_ZSt9terminatev", None): {"_ZSt13set_terminatePFvvE": 0},
    ("raise", None): {"signal": 1},
    ("qsort", None): {"qsort": 3},
    ("bsearch", None): {"bsearch": 4},
}
# The same, where the argument is a constant table of them; and the kernel's own table.
TABLES = {("run_command", "shell.c"): ("baton_shell_run", 1, "built_in_commands")}
FIXED = {
    ("baton_finish_output", "boot.c"): ["drain"],
    ("baton_print_begin", "print.c"): ["drain"],
    ("begin", "brief.c"): ["tell_hook", "drain"],
    ("end", "brief.c"): ["halt", "baton_board_reset"],
    ("baton_task_exit", "task.c"): ["end_thread"],
    ("fflush", "buffered.c"): ["flush_buffered"],
    ("set_hardware_alarm", "alarm.c"): ["patrol"],
}
# The word of every wait kind that each calls.
KINDS = {
    ("baton_attempt", "wait.h"): 0,
    ("baton_serve_in_order", "wait.c"): 0,
    ("baton_serve_each", "wait.c"): 0,
    ("baton_deliver_one", "pending.h"): 1,
}
ARRAYS = {"baton_port_run_program": "__init_array", "exit": "__fini_array"}
# The word of every FILE that picolibc's functions call.
STDIO = {
    r"(__\w_)?vfprintf|f?put[cs]|putchar|fwrite": 1,
    r"f?get[cs]|getchar|fread|(__\w_)?vfscanf|scanf_getc": 2,
    r"fflush|flush_stream": 3,
}
# These two call the entry of a particular task or coroutine, which the report adds for each.
STARTS = {("run_task", "task.c"), ("run_body", "coro.c")}
KNOWN_SITES = *REGISTERED, *TABLES, *FIXED, *KINDS, *STARTS


class Targets:
    def __init__(self, frames: Frames) -> None:
        self.frames, self.image = frames, frames.image

    def noted(self, kind: str, address: int) -> Optional[list[str]]:
        """The rest of the notes of this kind on any function that the instruction is part of."""
        function = self.image.function_at(address)
        notes = [note for note in self.image.notes if note[0] == kind]
        if not notes:
            return None
        names = {place.function for place in self.image.places(address)}
        names.add(function.name if function else "")
        found = [note[2:] for note in notes if note[1] in names]
        return [word for rest in found for word in rest] if found else None

    def site(self, call: Call) -> tuple[str, str]:
        """The call's function and file.

        addr2line may not know the file after LTO, and takes some inline functions of a header for
        those of a C file. The kernel's prefix settles it anyway.
        """
        function, file, _ = self.image.places(call.site)[0]
        known = (str(f) for name, f in KNOWN_SITES if name == function)
        by_name = file in ("<artificial>", "ld-temp.o") or function.startswith("baton_")
        return function, next(known, file) if by_name else file

    def is_start(self, call: Call) -> bool:
        return call.target is None and self.site(call) in STARTS

    def calls_to(self, function: int) -> Iterator[tuple[int, Call]]:
        users = (self.image.function_at(site) for site in self.image.mentions_of(function))
        for user in sorted({symbol.address for symbol in users if symbol}):
            for call in self.frames.of(user).calls.values():
                if call.target == function:
                    yield user, call

    def arguments(
        self, function: int, wanted: list[Optional[Value]], seen: frozenset[int] = frozenset()
    ) -> Iterator[tuple[int, list[Optional[Value]]]]:
        """At each call of the function, the values of `wanted`, traced back through wrappers."""
        for site in sorted(self.escapes(function)):
            yield site, [None for _ in wanted]
        for user, call in self.calls_to(function):
            values = [
                call.arguments[int(v[1])] if isinstance(v, tuple) and v[0] == "arg" else v
                for v in wanted
            ]
            passed = any(isinstance(v, tuple) and v[0] == "arg" for v in values)
            if passed and user not in seen and self.is_only_called(user):
                yield from self.arguments(user, values, seen | {function})
            else:
                yield call.site, values

    def escapes(self, function: int) -> set[int]:
        """Where its address is taken, so that it may be called with anything. Data counts as it."""
        sites = self.image.mentions_of(function) - {c.site for _, c in self.calls_to(function)}
        return sites | ({function} if self.image.is_in_data(function) else set())

    def is_only_called(self, function: int) -> bool:
        return any(self.calls_to(function)) and not self.escapes(function)

    def as_functions(self, site: int, value: Optional[Value]) -> Optional[set[int]]:
        if isinstance(value, int):
            return {value} & self.image.functions.keys()
        names = self.noted("calls", site)
        return None if names is None else self.image.functions_named(*names)

    def _words(self, start: int, end: int) -> set[int]:
        return {self.image.word(at) or 0 for at in range(start, end, 4)} - {0}

    def _table_functions(self, site: int, table: Optional[Value]) -> Optional[set[int]]:
        if table == 0:
            return set()
        for symbol in self.image.symbols:
            start, end = symbol.address, symbol.address + symbol.size
            if isinstance(table, int) and symbol.kind == "STT_OBJECT" and start <= table < end:
                if self.image.word(start, constant=True) is not None:
                    return self._words(start, end) & self.image.functions.keys()
        return self.as_functions(site, None)

    def _handed_over(
        self, name: str, index: int, read: Callable[[int, Optional[Value]], Optional[set[int]]]
    ) -> tuple[set[int], dict[int, str]]:
        """The functions that `read` finds in an argument of each call, and where it finds none."""
        targets: set[int] = set()
        problems = {}
        for source in self.image.functions_named(name):
            for site, (value,) in self.arguments(source, [("arg", index)]):
                found = read(site, value)
                targets |= found or set()
                if found is None:
                    problems[site] = f"a function for {name}() that can't be told"
        return targets, problems

    def _stream_functions(self, index: int) -> set[int]:
        """Those of every static object that has the size and shape of a FILE."""
        found = set()
        for symbol in self.image.symbols:
            if symbol.kind == "STT_OBJECT" and symbol.size >= 20:
                unget, flags = (self.image.word(symbol.address + at) for at in (0, 4))
                if unget == 0 and flags and flags < 0x100:
                    found.add(self.image.word(symbol.address + 4 + 4 * index) or 0)
        return found & self.image.functions.keys()

    def _file_functions(self) -> set[int]:
        """What a buffered stream calls: the system calls, or those that a static one was given."""
        found = self.image.functions_named("read", "write", "lseek", "close")
        for symbol in self.image.symbols:
            words = self._words(symbol.address, symbol.address + min(symbol.size, 128))
            if symbol.kind == "STT_OBJECT" and self.image.value("__bufio_flush") in words:
                functions = (self.image.functions.get(word) for word in words)
                found |= {f.address for f in functions if f and "_bufio_" not in f.name}
        return found

    def of(self, call: Call, on_string: bool) -> tuple[set[int], dict[int, str]]:
        """An indirect call's targets, and the places that keep those from being known."""
        function, file = self.site(call)
        outer = self.image.places(call.site)[-1].function
        names = self.noted("calls", call.site)
        targets = self.image.functions_named(*names or [])
        problems: dict[int, str] = {}

        if (function, file) in KINDS:
            kinds = [s for s in self.image.symbols if s.kind == "STT_OBJECT"]
            words = (s.address + 4 * KINDS[function, file] for s in kinds if s.name[-5:] == "_kind")
            targets |= {self.image.word(at) or 0 for at in words} & self.image.functions.keys()
        elif (function, file) in FIXED:
            targets |= self.image.functions_named(*FIXED[function, file])
        elif sources := REGISTERED.get((function, file)) or REGISTERED.get((outer, None)):
            for name, index in sources.items():
                found, unknown = self._handed_over(name, index, self.as_functions)
                targets, problems = targets | found, problems | unknown
        elif (function, file) in TABLES:
            name, index, own = TABLES[function, file]
            found, problems = self._handed_over(name, index, self._table_functions)
            targets |= found | (self._table_functions(call.site, self.image.value(own)) or set())
        elif array := ARRAYS.get(function):
            targets |= self._words(*(self.image.value(array + end) for end in ("_start", "_end")))
        elif outer.startswith("__bufio_"):
            targets |= self._file_functions()
        elif found_at := [i for pattern, i in STDIO.items() if re.fullmatch(pattern, outer)]:
            strings = ["__file_str_put", "__file_str_put_alloc", "__file_str_get"]
            streams = self._stream_functions(found_at[0])
            targets |= self.image.functions_named(*strings) if on_string else streams
            if not targets:
                problems[call.site] = "a call of an unknown stream"
        elif names is None and not self.is_start(call):
            problems[call.site] = "an indirect call"
        return targets, problems
