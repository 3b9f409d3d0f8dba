subdir('include/baton')

kernel_includes = [include_directories('include', 'compat/include')]

kernel_sources = files(
  'alarm.c',
  'boot.c',
  'cancel.c',
  'cond.c',
  'console.c',
  'coro.c',
  'flags.c',
  'group.c',
  'inline.c',
  'irq.c',
  'mutex.c',
  'pending.c',
  'pool.c',
  'priority.c',
  'queue.c',
  'run_queue.c',
  'select.c',
  'sem.c',
  'short_cuts.c',
  'stack.c',
  'status.c',
  'stream.c',
  'task.c',
  'time.c',
  'timeouts.c',
  'trace.c',
  'wait.c',
  'watchdog.c',
  'work.c',
  'compat/threads.c',
  'compat/threads_sync.c',
  'compat/tina.c',
  'libc/clock.c',
  'report/print.c',
  'report/task_row.c',
  'shell/input.c',
  'shell/line.c',
  'shell/shell.c',
  'shell/system.c',
  'shell/words.c',
)

if get_option('checks')
  kernel_sources += files(
    'report/budget.c', 'report/crash.c', 'report/deadlock.c', 'report/describe.c', 'report/fault.c',
  )
else
  kernel_sources += files('report/brief.c')
endif

if not native
  kernel_includes += include_directories('libc/include')
  kernel_sources += files(
    'libc/atomic.c', 'libc/buffered.c', 'libc/cxx_abi.c', 'libc/cxx_new.c', 'libc/exit.c',
    'libc/files.c', 'libc/heap.c', 'libc/lock.c', 'libc/signal.c', 'libc/stdio.c', 'libc/wide.c',
  )
endif
