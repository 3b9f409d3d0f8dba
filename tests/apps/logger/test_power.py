import random
import time

import bank
import firmware


class PowerCuts(bank.Case):
    def test_100_power_cuts_lose_no_record_that_was_reported_and_return_no_torn_one(self):
        chance, reported = random.Random(1), {}
        for _ in range(100):
            # With counted time the logger runs flat out, and spends much of that in the flash.
            with self.session(time="counted") as console:
                boot, _, stored, _, _ = bank.statistics(
                    console.ask("watch 1\nstats\n", bank.STATISTICS)
                )
                self.assertNotIn(boot, reported)
                reported[boot] = stored
                time.sleep(chance.uniform(0, 0.004))
        rows, torn = self.rows_in_flash()
        print(
            f"# {sum(reported.values())} samples reported, {len(rows)} found, {torn} records torn"
        )
        for boot, stored in reported.items():
            own = [(sample, value) for b, sample, _, value in rows if b == boot]
            self.assertGreaterEqual(len(own), max(stored, 1), boot)
            self.assertEqual(own, [(n, bank.sensor(n)) for n in range(len(own))], boot)
        with self.session() as console:
            dumped = bank.rows(console.ask("dump\nuptime\n", "up 0 d"))
        self.assertEqual([row for row in dumped if row[0] in reported], rows)


firmware.main()
