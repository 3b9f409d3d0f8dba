"""The headlines that the tables of mistakes expect, as patterns."""

# Who is at fault. The group is the task's name.
CULPRIT = r'(?:coroutine "\w+" in )?task "(?P<task>\w+)" '

# What is at fault: a noun and an address, or a name.
OBJECT = r'(?:(?P<noun>[a-z ]+) (?P<address>0x[0-9a-f]+)|"(?P<name>\w+)")'

SPOILED = "initialised again, overwritten or dropped"

# Any of these is right for an object that was in use, if it names that and a task involved.
DAMAGE = [
    rf"{CULPRIT}waits for something that was {SPOILED}: {OBJECT}",
    rf"{CULPRIT}holds something that was {SPOILED}: {OBJECT}",
    rf"{CULPRIT}runs in something that was {SPOILED}: {OBJECT}",
    rf"{CULPRIT}came upon something that was {SPOILED}: {OBJECT}",
    rf"{CULPRIT}used something that another select is using, or that was never made: {OBJECT}",
    rf"{CULPRIT}initialised something that is in use: {OBJECT}",
    rf"{CULPRIT}used something that was copied, overwritten or never initialised: {OBJECT}",
    rf"{CULPRIT}initialised a task that is live: {OBJECT}",
    rf"a live task's record was {SPOILED}: {OBJECT}",
]

# For a call on a zeroed object, of each kind for which that is not valid.
BLANK = {
    "task": "spawned a task that has no stack",
    "coroutine": "prepared a coroutine that has no stack",
    "queue": "used a queue that has no storage",
    "stream": "used a stream that has no storage",
    "pool": "used a pool that has no storage",
    "job": "submitted a job that has no function",
    "timer": "used a timer that was never initialised",
    "case": "selected on a case that was never made",
}

NO_BODY = "switched to a coroutine that has finished or has no body"
CORO_IN_USE = 'switched to a coroutine that is already in use: "dyn"'
STRAY_BLOCK = "freed a block twice, or to the wrong pool"

# {} is the noun.
OUTSIDE_MEMORY = r"gave storage that ends outside memory to {} (?P<address>0x[0-9a-f]+)"
STACK_OUTSIDE_MEMORY = 'gave a stack that ends outside memory to "dyn"'
STACK_TOO_SMALL = 'gave too small a stack to "(dyn|thread)"'
TOO_MANY_PERMITS = "gave a semaphore a limit of 0, or more permits than that"
TOO_MANY_CASES = "selected on .*(never made|outside memory)"

OVERRAN = "overran its stack"

CYCLE_OF_MUTEXES = "closed a cycle of mutexes"
CYCLE = "closed a cycle of (waits|mutexes)"
LINK = '^  "{}" waits for .*"{}"'  # a line under either, from one task to the next
ALREADY_HELD = "locked a mutex that it already holds"

STORM = r"interrupt source {}\b"
NO_WORKER = "no worker"
