"""Follows each function's instructions to find its frame, its calls and their arguments."""

import heapq
from dataclasses import dataclass, field
from typing import NamedTuple, Optional, Union

from .image import Image, Instruction

# What is known of a register or a stack slot; what is unknown is left out.
#   int             that number
#   ("sp", n)       the function's first sp, plus n
#   ("arg", n)      its argument n
#   ("index", a)    a, plus something unknown
#   ("entry", a, b) a word of the constant table at a, plus b
Value = Union[int, tuple[Union[str, int], ...]]
State = dict[Union[str, int], Value]  # by register name, or a slot's offset from the first sp

MASK = 0xFFFFFFFF
ARGUMENTS = [f"x{n}" for n in range(10, 18)]
PRESERVED = {"x0", "x2", "x3", "x8", "x9", *(f"x{n}" for n in range(18, 28))}
STORES = {"sb": 1, "sh": 2, "sw": 4, "sd": 8, "fsw": 4, "fsd": 8}
BRANCHES = {"beq", "bne", "blt", "bge", "bltu", "bgeu", "beqz", "bnez"}
NO_RESULT = {"fence", "fence.i", "wfi", "nop", "ecall"}
ENDS = {"mret", "unimp", "ebreak"}


class Call(NamedTuple):
    site: int
    target: Optional[int]  # None if indirect
    depth: int  # of the caller's frame at the time
    arguments: tuple[Optional[Value], ...]


@dataclass
class Frame:
    size: int = 0
    calls: dict[int, Call] = field(default_factory=dict)
    switches: dict[int, bool] = field(default_factory=dict)  # each site, and whether between tasks
    problems: dict[int, str] = field(default_factory=dict)
    returns: bool = False


def add(a: Optional[Value], b: Optional[Value]) -> Optional[Value]:
    if isinstance(a, int):
        a, b = b, a
    if not isinstance(b, int):
        return None
    if isinstance(a, int):
        return (a + b) & MASK
    if a and a[0] == "sp":
        return "sp", int(a[1]) + (b ^ 0x80000000) - 0x80000000
    if a and a[0] in ("index", "entry"):
        return *a[:-1], (int(a[-1]) + b) & MASK
    return a if b == 0 else None


def offset_of(value: Optional[Value]) -> Optional[int]:
    return int(value[1]) if isinstance(value, tuple) and value[0] == "sp" else None


def expand(instruction: Instruction) -> tuple[str, list[str]]:
    """Writes a compressed instruction as the full one that it stands for."""
    op, operands = instruction.op, instruction.operands
    if not op.startswith("c."):
        return op, operands
    op = op[2:].replace("16sp", "").replace("4spn", "").removesuffix("sp")
    if op in ("j", "jal"):
        return "jal", ["x0" if op == "j" else "x1", *operands]
    if op in ("jr", "jalr"):
        return "jalr", ["x0" if op == "jr" else "x1", "0", *operands]
    if op in ("mv", "li"):
        return "add" if op == "mv" else "addi", [operands[0], "x0", operands[1]]
    if op in ("add", "addi", "sub") and len(operands) == 2:
        return op, [operands[0], *operands]
    return op, operands


class Frames:
    def __init__(self, image: Image) -> None:
        self.image = image
        # 0 is a weak function that is absent, and so never called.
        self._frames = {f: Frame(returns=True) for f in image.functions_of("leaves_stack") | {0}}
        self._frames |= {f: Frame() for f in image.functions_of("ends")}
        self._frames |= {f: Frame(switches={f: True}) for f in image.functions_of("ends_task")}

    def of(self, function: int) -> Frame:
        if function not in self._frames:
            self._frames[function] = Frame(returns=True)  # for a recursive call to find
            self._frames[function] = _Walk(self, function).frame
        return self._frames[function]


class _Walk:
    """Takes every path through one function, until what is known at each address is stable."""

    def __init__(self, frames: Frames, function: int) -> None:
        self.frames, self.image, self.function = frames, frames.image, function
        self.frame = Frame()
        first: State = {name: ("arg", n) for n, name in enumerate(ARGUMENTS)}
        first |= {"x0": 0, "x2": ("sp", 0), "x3": self.image.value("__global_pointer$")}
        self.states: dict[int, State] = {}
        self.pending: list[int] = []
        self.go(function, first)
        while self.pending:
            address: Optional[int] = heapq.heappop(self.pending)
            state = dict(self.states[address or 0])
            # States are kept only where something jumps to; in between, this one goes along.
            while address := self.step(address or 0, state):
                # Assembly may run on into the next function. A context's last switch doesn't.
                if address in self.image.functions and self.frame.switches:
                    break
                if address in self.states:
                    self.go(address, state)
                    break

    def go(self, address: int, state: State) -> None:
        known = self.states.get(address)
        if known is not None:
            escaped = min(int(str(s.get("escaped", 1))) for s in (state, known))
            state = {key: value for key, value in known.items() if state.get(key) == value}
            state["escaped"] = escaped
        if state != known:
            self.states[address] = state
            if address not in self.pending:
                heapq.heappush(self.pending, address)

    def step(self, address: int, state: State) -> Optional[int]:
        """Applies one instruction to `state`, and returns the next, if it falls through to one."""
        instruction = self.image.instruction(address)
        depth = offset_of(state.get("x2"))
        if not instruction or instruction.op.startswith("."):
            self.frame.problems[address] = "code that can't be decoded"
            return None
        if depth is None:
            if not self.frame.problems:
                self.frame.problems[address] = "a frame of variable size"
            # Go on, for the calls: such a frame is undone through the frame pointer.
            depth = -self.frame.size
        self.frame.size = max(self.frame.size, -depth)

        op, operands = expand(instruction)
        if op in ("jal", "jalr"):
            goes_on = self.jump(address, instruction.next, -depth, operands, state)
            return instruction.next if goes_on else None
        if op in BRANCHES:
            self.jump(address, instruction.next, -depth, ["x0", operands[-1]], dict(state))
        elif op == "lw" and operands[0] == "x2" and (after := self.switch(address, state)):
            return after
        else:
            self.execute(address, op, operands, state)
        return None if op in ENDS else instruction.next

    def switch(self, address: int, state: State) -> Optional[int]:
        """A context switch comes back with its sp and s0. Returns where, if this is one."""
        for _ in range(2):
            instruction = self.image.instruction(address)
            address = instruction.next if instruction else 0
        jump = self.image.instruction(address)
        if not jump or (jump.op, jump.operands) != ("jalr", ["x6", "0", "x13"]):
            return None
        self.frame.switches[address] = "loaded tp" in state
        self.forget_after_call(state, {"x0", "x2", "x3", "x8"})
        return jump.next

    def execute(self, address: int, op: str, operands: list[str], state: State) -> None:
        if op in NO_RESULT or not operands:
            return
        values = [int(x, 0) & MASK if x[0] in "-0123456789" else state.get(x) for x in operands]
        result: Optional[Value] = None
        if op in STORES:
            self.store(op, values[0], add(values[2], values[1]), state)
            return
        if op in ("lui", "auipc") and isinstance(values[1], int):
            result = ((values[1] << 12) + (address if op == "auipc" else 0)) & MASK
        elif op in ("add", "addi"):
            result = add(values[1], values[2])
            bases = [value for value in values[1:] if isinstance(value, int)]
            if result is None and op == "add" and bases:
                result = "index", bases[0]
        elif op == "sub" and isinstance(values[2], int):
            result = add(values[1], -values[2] & MASK)
        elif op == "lw":
            result = self.load(add(values[2], values[1]), state)
        if result is None and op[0] != "l" and op[:2] != "fl" and operands[0] != "x2":
            self.escape(values[1:], state)
        if operands[0] == "x4":
            state["loaded tp"] = 1
        elif operands[0] != "x0":
            state.pop(operands[0], None)
            if result is not None:
                state[operands[0]] = result

    def load(self, source: Optional[Value], state: State) -> Optional[Value]:
        if isinstance(source, int):
            return self.image.word(source, constant=True)
        if source and source[0] == "index" and self.image.word(int(source[1]), constant=True):
            return "entry", source[1], 0
        offset = offset_of(source)
        return None if offset is None else state.get(offset)

    def store(self, op: str, value: Optional[Value], to: Optional[Value], state: State) -> None:
        offset = offset_of(to)
        self.escape([value], state)
        if offset is None:
            if not isinstance(to, int):
                self.forget_escaped(state)
            return
        for slot in range(offset - 3, offset + STORES[op]):
            state.pop(slot, None)
        if op == "sw" and value is not None:
            state[offset] = value

    @staticmethod
    def escape(values: list[Optional[Value]], state: State) -> None:
        """Other code may now write the frame, from such an address upwards."""
        for offset in map(offset_of, values):
            if offset is not None:
                state["escaped"] = min(offset, int(str(state.get("escaped", 1))))

    @staticmethod
    def forget_escaped(state: State) -> None:
        lowest = int(str(state.get("escaped", 1)))
        for key in [key for key in state if isinstance(key, int) and key >= lowest]:
            del state[key]

    def forget_after_call(self, state: State, kept: set[str]) -> None:
        self.forget_escaped(state)
        for key in [key for key in state if isinstance(key, str) and key not in kept]:
            if key != "escaped":
                del state[key]

    def jump(self, site: int, after: int, depth: int, operands: list[str], state: State) -> bool:
        """Returns whether it comes back, to `after`."""
        link, direct = operands[0], len(operands) == 2
        target = (
            int(operands[1], 16) if direct else add(state.get(operands[2]), int(operands[1]) & MASK)
        )
        callee = self.image.functions.get(target) if isinstance(target, int) else None
        own = self.image.functions.get(self.function)
        millicode = link == "x5" or callee and callee.name.startswith("__riscv_restore_")

        if isinstance(target, int) and millicode:
            self.run_millicode(target, state)
            self.frame.returns |= link == "x0"
            return link != "x0"
        if isinstance(target, int) and link == "x0" and not callee:
            self.go(target, state)
        elif link == "x0" and depth > 0 and own and target == own.address + own.size:
            pass  # to __builtin_unreachable(), which the compiler puts just past the end
        elif link == "x0" and target == self.function and depth == 0:
            self.go(self.function, state)
        elif link == "x0" and not direct and not callee and operands[2] in ("x1", "x5"):
            self.frame.returns = True
        elif link == "x0" and (cases := self.jump_table(site, target)):
            for case in cases:
                self.go(case, dict(state))
        else:
            self.call(Call(site, target if isinstance(target, int) else None, depth, ()), state)
            if not isinstance(target, int) or self.frames.of(target).returns:
                self.frame.returns |= link == "x0"
                self.forget_after_call(state, PRESERVED)
                return link != "x0" and after not in self.image.functions
        return False

    def run_millicode(self, address: int, state: State) -> None:
        """The routines of -msave-restore and of Clang's outliner move sp, and have no branches."""
        while instruction := self.image.instruction(address):
            op, operands = expand(instruction)
            if op == "jalr":
                return
            if op != "jal":
                self.execute(address, op, operands, state)
            self.frame.size = max(self.frame.size, -(offset_of(state.get("x2")) or 0))
            address = int(operands[1], 16) if op == "jal" else instruction.next

    def call(self, call: Call, state: State) -> None:
        arguments = [state.get(name) for name in ARGUMENTS]
        other = self.frame.calls.get(call.site) or call._replace(arguments=tuple(arguments))
        self.frame.calls[call.site] = Call(
            call.site,
            call.target if call.target == other.target else None,
            max(call.depth, other.depth),
            tuple(a if a == b else None for a, b in zip(arguments, other.arguments)),
        )
        self.escape(arguments, state)

    def jump_table(self, site: int, target: Optional[Value]) -> list[int]:
        """The table's entries, for as long as they point into this function."""
        cases: list[int] = []
        while isinstance(target, tuple) and target[0] == "entry":
            word = self.image.word(int(target[1]) + 4 * len(cases), constant=True)
            case = ((word or 0) + int(target[2])) & MASK
            inside = self.image.function_at(case) == self.image.function_at(site)
            if not inside or case in self.image.functions or not self.image.instruction(case):
                break
            cases.append(case)
        return cases
