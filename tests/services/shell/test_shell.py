import unittest

import firmware

ELF = "tests/services/shell/shell.elf"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ENDINGS = "\n", "\r", "\r\n"


def screen(output):
    """The lines that a terminal would show."""
    lines = []
    for text in output.split("\r\n"):
        cells, column = [], 0
        for character in text:
            if character != "\b":
                cells[column:column + 1] = character
            column += -1 if character == "\b" else 1
        lines.append("".join(cells).rstrip())
    return lines


def session(script):
    status, output = firmware.boot_raw(ELF, script)
    return status, screen(output.decode(errors="replace"))


def lines(script):
    status, shown = session(script.encode() + b"exit\n")
    assert (status, shown[-2:]) == (0, ["> exit", ""]), (status, shown)
    return shown[:-2]


def replies(script):
    return [line for line in lines(script) if not line.startswith(">")]


class Input(unittest.TestCase):
    def test_a_script_gives_the_same_screen_however_it_was_saved(self):
        script = "say a\n\n# say b\nsay c\nexit 3\n"
        expected = (3, ["> say a", "[a]", ">", "> # say b", "> say c", "[c]", "> exit 3", ""])
        for ending in "\n", "\r", "\r\n", "\r\0":
            self.assertEqual(session(script.replace("\n", ending).encode()), expected, ending)
        self.assertEqual(session(script.replace("\n", "\r\n").encode("utf-16")), expected)

    def test_letter_case_and_stray_spaces_do_not_matter_outside_quotes(self):
        script = '\ufeff  SaY \t One\u00a0 "t W o"  "" a"b c"d %s #e \nCRASH Clear\n'
        self.assertEqual(replies(script), ["[One][t W o][][ab cd][%s][#e]"])

    def test_a_word_processors_quotes_and_spaces_act_as_plain_ones(self):
        script = '\u200bsay “a b” “c d" "“e”" 5” “”\nsay a\u202fb\u2009c\u3000d\nsay “open\n'
        expected = ["[a b][c d][“e”][5”][]", "[a][b][c][d]"]
        self.assertEqual(replies(script), expected + ["nothing was run: a quote is not closed"])

    def test_a_long_script_loses_no_byte(self):
        script = "".join(f"say {n} {'x' * (n % 90)}y\r\n" for n in range(150))
        self.assertEqual(replies(script), [f"[{n}][{'x' * (n % 90)}y]" for n in range(150)])

    def test_a_line_past_a_limit_is_refused_whole(self):
        longest, too_long = "say " + "x" * 116, "nothing was run: the line has more than 120 bytes"
        script = f"{longest}\n{longest}y\n{'z' * 500} say a\n{longest[:-1]}é\n"
        script += f"say{' w' * 15}\nsay{' w' * 16}\nsay \"open\n"
        expected = [f"[{longest[4:]}]", too_long, too_long, too_long, "[w]" * 15]
        expected += ["nothing was run: the line has more than 16 words"]
        self.assertEqual(replies(script), expected + ["nothing was run: a quote is not closed"])

    def test_each_key_does_to_the_screen_what_it_does_to_the_line(self):
        cases = {
            "\b\x7fsay ab\bc\x7fd": "say ad",
            "say é€\b\bñ": "say ñ",
            f"say aéc{LEFT}{LEFT}€{RIGHT}x{RIGHT}{RIGHT}y": "say a€éxcy",
            "ay b\x01s\x05c\x02\x02a\x06\x06d": "say abcd",
            "ay b\x1b[Hs\x1bOFc\x1b[1~\x1b[4~d": "say bcd",
            "say abc\x1b[1;5D\x1bOD\x1b[3~\x04\x04": "say a",
            "say one two  \x17\x17three": "say three",
            "  \x17junk\x17say a": "say a",
            "say ab\x1b[\x7f": "say a",
            "say ab\x1b[ D\x1b[C": "say ab",
            f"junk ay b{LEFT * 4}\x15s": "say b",
            f"say abc{LEFT * 2}\x0b": "say a",
            "\x1b[200~say a\x1b[201~\x1b[2~\x1b[Z\x1a\x1bb\x1b[": "say ab",
            "say " + "x" * 200 + LEFT + "\b" * 199: "say x",
            "say " + "x" * 115 + "éé" + "\b" * 116: "say x",
            "y" * 200 + "\x15say z": "say z",
        }
        shown = lines("\n".join(cases) + "\n")
        for (typed, meant), echo, reply in zip(cases.items(), shown[::2], shown[1::2], strict=True):
            self.assertEqual((echo, reply), (f"> {meant}", f"[{meant[4:]}]"), typed)

    def test_history_skips_blanks_and_repeats_and_stops_at_its_ends(self):
        script = f"{UP}{DOWN}say a\nsay bb\nsay bb\n \n{UP * 2}\n{UP * 9}{DOWN}c\n{UP}{DOWN}say d\n"
        self.assertEqual(replies(script), ["[a]", "[bb]", "[bb]", "[a]", "[bbc]", "[d]"])

    def test_history_never_gives_back_part_of_a_line(self):
        for size in 100, 80, 59, 60:
            words = [letter * size for letter in "abcdef"]
            script = "".join(f"say {word}\n" for word in words) + UP * 9 + "\n"
            self.assertEqual(replies(script)[-1], f"[{words[-(256 // (size + 5))]}]")


class Commands(unittest.TestCase):
    def test_an_unknown_command_gets_a_hint(self):
        near = {
            "taks": "tasks",
            "HLEP": "help",
            "reb": "reboot",
            "exitt": "exit",
            "rebot": "reboot",
        }
        expected = [f'unknown command "{a}": did you mean "{b}"?' for a, b in near.items()]
        expected += [
            f'unknown command "{a}": "help" lists the commands' for a in ("%n%s", "", "ls")
        ]
        self.assertEqual(replies("\n".join(near) + '\n%n%s\n""\nhelp ls\n'), expected)

    def test_help_lists_each_command_once_and_firmware_can_replace_a_built_in(self):
        names = [line.split()[0] for line in replies("help\n")]
        self.assertEqual(names[:4] + names[5:7], "say wait ask Fail uptime nest".split())
        self.assertEqual(names[7:], "help tasks crash trace reboot exit".split())
        self.assertEqual(
            replies("help SAY\nuptime a\n"), [f"{'say WORD...':24}Prints its words", "[a]"]
        )

    def test_wrong_arguments_get_the_usage(self):
        script = (
            'wait 1\nhelp a b\ncrash x\ntrace a b\nexit 256\nexit -1\nexit 1x\nexit ""\nexit 1 2\n'
        )
        usages = ["wait", "help [COMMAND]", "crash [clear]", "trace [stats]"] + 5 * [
            "exit [STATUS]"
        ]
        self.assertEqual(replies(script), [f"usage: {usage}" for usage in usages])

    def test_tasks_gives_priority_stack_and_what_each_waits_for(self):
        self.assertRegex(
            "\n".join(replies("tasks\n")),
            r'^TASK +PRIORITY +STACK +STATE\nmain +5 +[\d?]+/4096 +waiting: task "shell"\n'
            r'bystander +5 +[\d?]+/768 +waiting: mutex 0x\w+ held by "main"\n'
            r'shell +1 +[\d?]+/3072 +waiting: task "runner" or console key\n'
            r"runner +1 +[\d?]+/2048 +running$",
        )

    def test_the_shell_runs_again_with_only_its_built_in_commands(self):
        shown = "\n".join(replies("exit 99\nuptime\ncrash\ntrace\ntrace stats\n"))
        trace = (
            r"baton-trace begin(.|\n)*TASK +CPU"
            if firmware.setting("TRACE")
            else "nothing is traced"
        )
        self.assertRegex(shown, rf"^up 0 d 00:\d\d:\d\d\.\d{{3}}\nno crash is on record\n{trace}")

    def test_ctrl_c_cancels_the_running_command_and_drops_only_an_unfinished_line(self):
        with firmware.Session(ELF) as console:
            console.ask("wait\r", "waiting")
            console.ask("say a\rsay b\x03say c\r", r"\[c\]")
            console.ask("wait\r", "waiting")
            console.ask("exit 5\r\x03", "exit 5")
            self.assertEqual(console.wait(), 5)
        expected = [
            "> wait",
            "waiting",
            "cleaned up",
            "> say a",
            "[a]",
            "> say b^C",
            "> say c",
            "[c]",
        ]
        self.assertEqual(screen(console.output)[:11], expected + expected[:3])

    def test_a_command_can_read_what_follows_it(self):
        self.assertEqual(replies("ask\nysay a\n"), ["got y", "[a]"])

    def test_commands_and_the_shells_caller_read_the_same_however_lines_end(self):
        script = "ask\nyask line\nblue\nask line\n\n\nask bytes\nabcexit 98\nred\n"
        expected = ["> ask", "got y", "> ask line", "got 5: blue", "> ask line", "got 1:", ">"]
        expected += ["> ask bytes", "61 62 63", "> exit 98", "got 4: red", ""]
        for ending in ENDINGS:
            self.assertEqual(session(script.replace("\n", ending).encode()), (98, expected), ending)

    def test_an_lf_that_comes_late_still_belongs_to_its_cr(self):
        with firmware.Session(ELF) as console:
            console.ask("ask line\r", "ask line\r\n")
            console.ask("\nblue\r", "got.*\n> ")
            console.ask("\nexit 99\r", "exit 99\r\n> ")
            console.ask("\nexit\r", "exit\r\n")
        expected = ["> ask line", "got 5: blue", "> exit 99", "> exit", ""]
        self.assertEqual(screen(console.output), expected)

    def test_binary_data_after_the_line_is_read_unchanged(self):
        self.assertEqual(replies("ask bytes\r\n\n\r\n"), ["0a 0d 0a"])

    def test_a_cancelled_shell_waits_for_its_command_to_clean_up(self):
        status, shown = session(b"cancel_the_task_of_the_shell\n")
        self.assertEqual((status, shown[1:3]), (0, ["waiting", "cleaned up"]))

    def test_a_second_shell_is_refused(self):
        with firmware.Session(ELF) as console:
            self.assertIn(
                "a shell on the console already", console.ask("nest\n", r"\(interrupts\)")
            )

    def test_crash_says_when_there_is_no_record(self):
        self.assertEqual(replies("crash\n"), ["no crash is on record"])

    if firmware.BOARD == "host":

        def test_reboot_ends_a_native_program_with_the_status_of_a_reset(self):
            self.assertEqual(session(b"reboot\nsay a\n"), (135, ["> reboot", ""]))

    def test_reboot_is_refused_rather_than_lose_a_long_script(self):
        refusal = "not rebooting: more than 255 bytes of input follow, and would be lost"
        self.assertEqual(replies("reboot\n" + "say a\n" * 60), [refusal] + ["[a]"] * 60)


class Resets(unittest.TestCase):
    def test_a_script_goes_on_after_a_reboot(self):
        script = "exit 99\nreboot\nsay a\nexit 99\nreboot\n" + "say b\n" * 30
        self.assertEqual(replies(script), ["[a]"] + ["[b]"] * 30)

    def test_a_command_reads_the_script_that_was_kept_however_lines_end(self):
        script = "reboot\nask line\nblue\nreboot\nask\nyexit 3\n"
        expected = ["> reboot", "> ask line", "got 5: blue", "> reboot", "> ask", "got y"]
        for ending in ENDINGS:
            shown = session(script.replace("\n", ending).encode())
            self.assertEqual(shown, (3, expected + ["> exit 3", ""]), ending)

    def test_crash_shows_the_fault_before_the_reset_until_it_is_cleared(self):
        with firmware.Session(ELF) as console:
            console.ask("fail\n", r"\(interrupts\).*\r\n> ")
            shown = console.ask("crash\ncrash clear\ncrash\n", "no crash is on record")
        self.assertRegex(
            shown, r'"runner" panicked: 100%s on purpose\r\n  pc 0x2\w+, after 0 d 00:'
        )


# On the host, a reset ends the program, and stdin leaves a CR as it is.
if firmware.BOARD == "host":
    del Resets
    del Commands.test_commands_and_the_shells_caller_read_the_same_however_lines_end
    del Commands.test_an_lf_that_comes_late_still_belongs_to_its_cr

firmware.main()
