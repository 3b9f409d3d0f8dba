"""The app under QEMU, against mbpoll and raw frames.

A busy host can add silences to the line or take them away. So these tests never sleep for a set
time: they watch the app's input registers in QEMU's RAM, which doesn't disturb the line.
"""

import collections
import mmap
import os
import random
import re
import select
import struct
import subprocess
import tempfile
import time
import unittest

import firmware

ELF = "apps/modbus.elf"
RAM = 0x80000000
HANG_SECONDS = 30
Inputs = collections.namedtuple(
    "Inputs", "sample samples primes searches bytes good bad replies exceptions worst"
)


def framed(text, padding=b""):
    data, crc = bytes.fromhex(text) + padding, 0xFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (crc & 1) * 0xA001
    return data + struct.pack("<H", crc)


BAD_TRAFFIC = {
    "noise": random.Random(1).randbytes(40),
    "a bad CRC": framed("01 06 0000 0001")[:-1] + b"\x55",
    "cut off": framed("01 10 0000 0002 04 1234 5678")[:8],
    "overlong": framed("01 10 0000 007c f8", bytes(range(248))),
    "another unit": framed("02 06 0000 0001"),
}


class Server(unittest.TestCase):
    def boot(self, console):
        ram = self.enterContext(tempfile.NamedTemporaryFile())
        ram.truncate(128 << 20)
        self.ram = self.enterContext(mmap.mmap(ram.fileno(), 1 << 20))
        symbols = subprocess.check_output(["riscv64-unknown-elf-nm", firmware.BUILD / ELF])
        self.inputs_at = int(re.search(rb"(\w+) b inputs\b", symbols)[1], 16) - RAM

        memory = f"memory-backend-file,id=ram,size=128M,share=on,mem-path={ram.name}"
        command = firmware.command(ELF, "-object", memory, "-M", "memory-backend=ram")
        command[1:1] = ["--console", console]
        self.qemu = self.enterContext(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        )
        self.addCleanup(self.qemu.kill)
        self.to_server, self.from_server = self.qemu.stdin.fileno(), self.qemu.stdout.fileno()

    def inputs(self):
        return Inputs(*struct.unpack_from("<10H", self.ram, self.inputs_at))

    def wait_until(self, what, condition):
        deadline = time.monotonic() + HANG_SECONDS
        while not condition(self.inputs()):
            self.assertLess(time.monotonic(), deadline, f"waiting for {what}: {self.inputs()}")
            time.sleep(0.002)

    def wait_for_silence(self):
        samples = self.inputs().samples
        self.wait_until("silence", lambda now: now.samples >= samples + 3)

    def send(self, data):
        """Returns once the server has had all of `data`, and a silence."""
        total = self.inputs().bytes + len(data)
        os.write(self.to_server, data)
        self.wait_until("the bytes", lambda now: now.bytes == total)
        self.wait_for_silence()

    def deliver(self, action):
        """Repeats a request only if the host broke it up, as a stall of 250 ms inside it would."""
        for _ in range(3):
            before = self.inputs()
            result = action()
            if self.inputs().good > before.good or self.inputs().bad < before.bad + 2:
                break
            print("# the host broke up a request")
        return result

    def expect(self, request, reply):
        """Anything else that the server has sent comes first, and so fails this too."""
        replies, actual = self.inputs().replies, b""
        self.deliver(lambda: self.send(request))
        self.assertEqual(self.inputs().replies - replies, int(bool(reply)), request.hex(" "))
        while len(actual) < len(reply):
            self.assertTrue(select.select([self.from_server], [], [], HANG_SECONDS)[0], actual)
            actual += os.read(self.from_server, 1000) or self.fail("QEMU has ended")
        self.assertEqual(actual.hex(" "), reply.hex(" "))


class Pty(Server):
    def setUp(self):
        self.boot("pty")
        self.pty = re.search(r"/dev/pts/\d+", self.qemu.stdout.readline().decode())[0]
        self.to_server = os.open(self.pty, os.O_WRONLY | os.O_NOCTTY)
        self.addCleanup(os.close, self.to_server)

    def mbpoll(self, options, *values):
        command = ["mbpoll", "-m", "rtu", "-1", "-0", "-o", "10", *options.split(), self.pty]
        command += map(str, values)

        def run():
            result = subprocess.run(command, capture_output=True, text=True, timeout=HANG_SECONDS)
            self.wait_for_silence()
            return result

        result = self.deliver(run)
        if result.returncode:
            return result.stderr
        return [int(value) for value in re.findall(r"^\[\d+\]:\s+(\d+)", result.stdout, re.M)]

    def test_mbpoll_reads_and_writes_registers_and_is_told_of_its_mistakes(self):
        values = [4097 * i for i in range(16)]
        self.assertEqual(self.mbpoll("-r 0 -c 16"), [0] * 16)
        self.assertEqual(self.mbpoll("-r 0", *values), [])
        self.assertEqual(self.mbpoll("-r 15", 3338), [])
        self.assertIn("Illegal data address", self.mbpoll("-r 14", 1, 2, 3))
        self.assertIn("Illegal data address", self.mbpoll("-r 0", *range(123)))
        self.assertIn("Illegal data address", self.mbpoll("-r 16"))
        self.assertIn("Illegal function", self.mbpoll("-t 0"))
        self.assertEqual(self.mbpoll("-r 0 -c 16"), values[:15] + [3338])

        first = Inputs(*self.mbpoll("-t 3 -r 0 -c 10"))
        self.wait_until("a search", lambda now: now.searches > first.searches)
        second = Inputs(*self.mbpoll("-t 3 -r 0 -c 10"))
        self.assertGreater(second.samples, first.samples)
        self.assertEqual((second.primes, second.replies, second.exceptions), (303, 9, 4))
        self.assertGreaterEqual(second.worst, 2006)

    def test_mbpoll_is_answered_after_each_kind_of_bad_traffic(self):
        for replies, (name, traffic) in enumerate(BAD_TRAFFIC.items()):
            self.send(traffic)
            self.assertEqual(self.inputs().replies, replies, name)
            self.assertEqual(self.mbpoll("-r 0 -c 2"), [0, 0], name)


class Pipe(Server):
    def setUp(self):
        self.boot("stdio")

    def test_a_request_sent_before_boot_is_answered_and_bad_traffic_never_is(self):
        read = framed("01 03 0000 0001"), framed("01 03 02 0000")
        self.expect(*read)
        for traffic in BAD_TRAFFIC.values():
            self.send(traffic)
            self.expect(*read)

    def test_a_broadcast_is_carried_out_in_silence(self):
        self.expect(framed("00 10 0003 0002 04 0d0a 0103"), b"")
        self.expect(framed("00 03 0003 0002"), b"")
        self.expect(framed("01 03 0003 0002"), framed("01 03 04 0d0a 0103"))

    def test_a_line_that_echoes_gets_one_reply_to_each_request(self):
        write = "01 06 0002 0018"
        for request, reply in [
            ("01 03 0064 0001", "01 83 02"),
            (write, write),
            (write, write),
            ("01 03 0002 0001", "01 03 02 0018"),
        ]:
            self.expect(framed(request), framed(reply))
            self.send(framed(reply))
        self.assertEqual(self.inputs().replies, 4)

    def test_the_longest_frames_arrive(self):
        for _ in range(3):
            self.expect(framed("01 10 0000 007b f6", bytes(range(246))), framed("01 90 02"))
            self.expect(framed("01 41", bytes(range(4, 256))), framed("01 c1 01"))


firmware.main()
