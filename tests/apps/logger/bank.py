"""What the logger's tests share: the log's format, written from the manual, and a flash to use."""

import re
import struct
import tempfile
import unittest
import zlib
from pathlib import Path

import firmware

ELF = "tests/apps/logger/logger.elf"
SIZE, SECTOR, SLOT = 32 << 20, 256 << 10, 64
STATISTICS = r"boot (\d+): (\d+) sampled, (\d+) stored, (\d+) lost, worst jitter (\d+) us"


def sensor(sample):
    return 1500 + min(sample % 2000, 2000 - sample % 2000)


def sealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


def header(position, version=1):
    return sealed(struct.pack("<4sIQ44x", b"BLog", version, position))


def record(boot, first):
    values = map(sensor, range(first, first + 20))
    return sealed(struct.pack("<QIIHH20h", 10 * first, first, boot, 10, 20, *values))


def rows(output):
    """The boot, sample, time and value in each line of a dump."""
    return [
        tuple(map(int, row)) for row in re.findall(r"^(\d+),(\d+),(\d+),(-?\d+)\r$", output, re.M)
    ]


def statistics(output):
    return tuple(map(int, re.findall(STATISTICS, output)[-1]))


class Case(unittest.TestCase):
    def setUp(self):
        self.bank = Path(self.enterContext(tempfile.TemporaryDirectory())) / "a bank, in a file"

    def write(self, offset, data):
        with self.bank.open("r+b" if self.bank.exists() else "wb") as file:
            file.truncate(SIZE)
            file.seek(offset)
            file.write(data)

    def session(self, *options, time="real"):
        return firmware.Session(ELF, *options, time=time, storage=self.bank)

    def run_script(self, script, *options, time="real"):
        return firmware.boot(ELF, script, *options, time=time, storage=self.bank)

    def rows_in_flash(self):
        """Those of a log that has not wrapped, and the number of slots that are torn."""
        data, found, torn = self.bank.read_bytes(), [], 0
        for start in range(0, SIZE, SECTOR):
            if data[start:start + SLOT] != header(start // SLOT):
                break
            for slot in (data[at:at + SLOT] for at in range(start + SLOT, start + SECTOR, SLOT)):
                if slot == sealed(slot[:-4]):
                    time, first, boot, period, count, *values = struct.unpack("<QIIHH20h4x", slot)
                    found += [(boot, first + i, time + i * period, values[i]) for i in range(count)]
                else:
                    torn += slot != b"\xff" * SLOT
        return found, torn
