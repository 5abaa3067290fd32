#!/usr/bin/env python3
"""Writes the man pages and shell completion from what the programs' own --help says.

usage: describe.py JUDGE JUDGED OUTPUT_FOLDER
"""

import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TEMPLATES = Path(__file__).parent


@dataclass
class Option:
    short: str
    long: str
    value: str
    text: str


@dataclass
class Command:
    name: str
    operands: str
    summary: str
    options: list[Option]
    actions: list[str]

    @property
    def slugs(self) -> str:
        """Which operands may be slugs: "all", "first" or "none"."""
        if "PROBLEM..." in self.operands:
            return "all"
        return "first" if "PROBLEM" in self.operands else "none"


def output_of(*command: str) -> str:
    env = {**os.environ, "LC_ALL": "C.UTF-8", "ASAN_OPTIONS": "detect_leaks=0"}
    return subprocess.run(command, env=env, capture_output=True, check=True).stdout.decode()


def options_in(text: str) -> list[Option]:
    pattern = r"(?m)^  (?:-(\w), )?--([\w-]+)(?:=(\S+))? +(.+)$"
    return [Option(*found) for found in re.findall(pattern, text)]


def listed_in(text: str) -> list[str]:
    return re.findall(r"(?m)^  ([a-z][\w-]*) ", text)


def read_commands(judge: str, *above: str) -> list[Command]:
    """A command that lists actions, as `contest` does, is followed by a command for each."""
    commands = []
    for name in listed_in(output_of(judge, *above, "--help")):
        words = [*above, name]
        text = output_of(judge, *words, "--help")
        usage = re.search(r"(ACTION )?\[OPTION\S*\] ?(.*)\n\n(.+)", text)
        if not usage:
            sys.exit(f"cannot read `judge {' '.join(words)} --help`")
        actions = listed_in(text) if usage[1] else []
        operands = (usage[1] or "") + usage[2]
        commands.append(Command(" ".join(words), operands, usage[3], options_in(text), actions))
        commands += read_commands(judge, *words) if actions else []
    return commands


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-")


def roff_options(options: list[Option]) -> str:
    return "".join(
        ".TP\n"
        + (f"\\fB\\-{option.short}\\fR, " if option.short else "")
        + f"\\fB{roff('--' + option.long)}\\fR"
        + (f" \\fI{roff(option.value)}\\fR" if option.value else "")
        + f"\n{roff(option.text)}\n"
        for option in options
    )


def roff_commands(commands: list[Command], common: list[Option]) -> str:
    return "".join(
        f'.SS "{roff(f"judge {command.name} {command.operands}".strip())}"\n'
        f"{roff(command.summary)}.\n"
        + roff_options([option for option in command.options if option not in common])
        for command in commands
    )


def shell_cases(commands: list[Command]) -> str:
    """The branches of a `case` that bash and zsh both take."""
    lines = []
    for command in commands:
        options = " ".join(f"--{option.long}" for option in command.options)
        valued = " ".join(f"--{option.long}" for option in command.options if option.value)
        lines.append(
            f"    '{command.name}') flags='{options}' valued='{valued}' slugs={command.slugs}"
            f" actions='{' '.join(command.actions)}' ;;\n"
        )
    return "".join(lines)


def fish_lines(commands: list[Command]) -> str:
    lines = []
    for command in commands:
        above, _, name = command.name.rpartition(" ")
        lines.append(f"-f -n '__judge_in {above} \"\"' -a {name} -d {shlex.quote(command.summary)}")
        within = f"-n '__judge_in {command.name}'"
        if command.slugs != "none":
            lines.append(f"{within} -a '(__judge_slugs)'")
        for option in command.options:
            flags = (f" -s {option.short}" if option.short else "") + " -r" * bool(option.value)
            lines.append(f"{within} -l {option.long}{flags} -d {shlex.quote(option.text)}")
    return "".join(f"complete -c judge {line}\n" for line in lines)


def main(judge: str, judged: str, folder: str) -> None:
    commands = read_commands(judge)
    plain = [command for command in commands if not command.actions]
    common = [each for each in plain[0].options if all(each in c.options for c in plain)]
    values = {
        "VERSION": output_of(judge, "--version").split()[-1],
        "COMMON_OPTIONS": roff_options(common),
        "COMMANDS": roff_commands(commands, common),
        "DAEMON_OPTIONS": roff_options(options_in(output_of(judged, "--help"))),
        "NAMES": " ".join(command.name for command in commands if " " not in command.name),
        "CASES": shell_cases(commands),
        "FISH": fish_lines(commands),
    }
    for template in TEMPLATES.glob("*.in"):
        text = template.read_text(encoding="utf-8")
        text = re.sub(r"@([A-Z_]+)@", lambda found: values[found[1]].rstrip("\n"), text)
        Path(folder, template.stem).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*(os.path.abspath(path) for path in sys.argv[1:]))
