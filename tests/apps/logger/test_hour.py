import bank
import firmware


class Hour(bank.Case):
    def test_an_hour_with_the_shell_busy_loses_no_sample(self):
        script = "tasks\nstats\ndump 2\nwatch 10\n" * 360 + "exit\n"
        # 16 ns for each instruction, so that commands last long enough to get in the sampler's way.
        status, output = self.run_script(script, "-icount", "shift=4", time="counted")
        _, sampled, stored, lost, jitter = bank.statistics(output)
        print(f"# {sampled} samples, worst jitter {jitter} us")
        self.assertEqual((status, stored, lost, output.count("value ")), (0, sampled, 0, 3600))
        self.assertGreaterEqual(sampled, 360000)
        rows, torn = self.rows_in_flash()
        expected = [(1, n, rows[0][2] + 10 * n, bank.sensor(n)) for n in range(sampled)]
        self.assertEqual((rows == expected, torn), (True, 0))


firmware.main()
