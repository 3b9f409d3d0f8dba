import bank
import firmware

HERE = firmware.SOURCE / "tests/apps/logger"


class Logger(bank.Case):
    def test_exit_stores_every_sample_and_the_next_boot_dumps_them(self):
        status, output = self.run_script("watch 1\nexit 7\n")
        boot, sampled, stored, lost, _ = bank.statistics(output)
        self.assertEqual((status, boot, stored, lost), (7, 1, sampled, 0))
        output = self.run_script("dump\nexit\n")[1]
        self.assertIn("\r\nboot,sample,time_ms,value\r\n", output)
        rows = [row for row in bank.rows(output) if row[0] == 1]
        self.assertEqual(rows, [(1, n, rows[0][2] + 10 * n, bank.sensor(n)) for n in range(stored)])
        self.assertGreaterEqual(stored, 100)
        self.assertEqual(bank.statistics(output)[0], 2)

    def test_a_log_of_version_1_opens_whole(self):
        self.write(
            0,
            (HERE / "log-v1.bin").read_bytes().ljust(bank.SECTOR, b"\xff"),
        )
        rows = bank.rows(self.run_script("dump\nexit\n")[1])
        expected = (HERE / "log-v1.csv").read_text().replace("\n", "\r\n")
        self.assertEqual([row for row in rows if row[0] < 3], bank.rows(expected))

    def test_a_later_format_or_another_file_is_refused_and_left_alone(self):
        self.write(bank.SECTOR, bank.header(4096, version=2))
        before = self.bank.read_bytes()
        status, output = self.run_script("")
        self.assertEqual((status, self.bank.read_bytes() == before), (1, True))
        self.assertIn("later format", output)
        self.bank.write_text("notes")
        self.assertEqual((self.run_script("")[0], self.bank.read_text()), (2, "notes"))

    def test_the_full_bank_wraps_onto_its_oldest_sector_alone(self):
        for sector in range(128):
            self.write(
                sector * bank.SECTOR, bank.header(sector * 4096) + bank.record(1, 20 * sector)
            )
        self.write(bank.SIZE - 2 * bank.SLOT, bank.record(2, 0) + b"\xff" * bank.SLOT)
        stored = bank.statistics(self.run_script("watch 1\nexit\n")[1])[2]
        with self.session(time="counted") as console:
            rows = bank.rows(console.ask("dump\nuptime\n", "up 0 d"))
        expected = [(1, n) for n in range(20, 20 * 128)] + [(2, n) for n in range(20)]
        expected += [(3, n) for n in range(stored)]
        self.assertEqual([row[:2] for row in rows if row[0] < 4], expected)

    def test_dump_takes_a_count_and_ctrl_c_stops_it(self):
        self.write(0, bank.header(0) + b"".join(bank.record(1, 20 * n) for n in range(4095)))
        with self.session() as console:
            self.assertEqual(len(bank.rows(console.ask("dump 3\nuptime\n", "up 0 d"))), 60)
            for wrong in "0", "-1", "x", "2x", "1 2", "99999999999":
                console.ask(f"dump {wrong}\n", r"usage: dump \[RECORDS\]")
            console.ask("dump\n", "1,50,")
            self.assertNotIn("1,81899,", console.ask("\x03stats\n", bank.STATISTICS))

    def test_the_watchdog_names_a_stuck_sampler_and_resets(self):
        with self.session() as console:
            console.ask("jam\n", r'"sampler" has not checked in(.|\n)*logger: boot')
            self.assertIn('task "sampler" has not checked in', console.ask("crash\n", "after"))


firmware.main()
