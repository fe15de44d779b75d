"""`sheetsync` on its own: where the league stands, and the commands as a numbered list."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from pathlib import Path

import click

from sheetsync.app import League, Situation, StoreError, WhatNext, is_link, memory, paths
from sheetsync.app.memory import Remembered, located
from sheetsync.cli.dialogue import for_a_shell
from sheetsync.cli.terminal import Terminal
from sheetsync.demo_league import job as demo
from sheetsync.league.advice import message_of
from sheetsync.reports.text.command_lines import in_a_sentence
from sheetsync.reports.text.layout import BLANK, Paragraph, Tone, heading, row

_OFFERED = 5  # How many of this folder's workbooks are offered as choices.
_NONE = "none"


@dataclass(frozen=True)
class Question:
    text: str
    option: str = ""  # The option that takes the answer, or "" for a positional argument.
    usual: Callable[[Situation], str] = lambda _: ""


@dataclass(frozen=True)
class Item:
    command: str
    label: str
    questions: tuple[Question, ...] = ()
    flags: tuple[str, ...] = ()


_BLOCK = Question("Block, or playoff", "--block", attrgetter("block"))
_DEADLINE = Question("The block whose deadline has passed", "--deadline", lambda _: _NONE)
_BASHO = Question("Basho", "--basho", attrgetter("basho"))
ITEMS = (
    Item("torikumi", "Pair a block", (_BLOCK,)),
    Item("slohyo", "Run the bouts that have slohyo forms", (_DEADLINE,)),
    Item("sync", "Apply the bouts, and settle a finished basho"),
    Item("report", "Write the report, and open it"),
    Item("banzuke", "Draft or check the next banzuke"),
    Item("budgets", "Tell each player what they have to spend"),
    Item("ready", "Ready everyone for a basho", (_BASHO,)),
    Item("register", "Show the !register lines for the bot"),
    Item("why", "Explain a rikishi's numbers", (Question("Shikona"),)),
    Item("odds", "Give the odds of a bout", (Question("Shikona"), Question("Opponent"))),
    Item("mahjong", "Score a mahjong jungyo"),
    Item("check", "List every problem in the workbook"),
    Item("sync", "Settle a basho that has bouts missing", flags=("--final",)),
    Item("sync", "Apply a correction to an earlier basho", (Question("Basho", "--basho"),)),
    Item("undo", "Take back the last run"),
    Item("adopt", "Move in with your own layout, or correct its mapping"),
    Item("repair", "Put right an accident in the workbook"),
    Item("repair", "Accept the workbook as it stands", flags=("--accept",)),
)


class Menu:
    def __init__(self, commands: click.Group) -> None:
        self._commands, self._terminal = commands, Terminal()
        self._memory = next(iter(memory.recent()), Remembered())

    def open(self, book: str | None) -> None:
        with suppress(click.Abort, KeyboardInterrupt):
            if book:
                self._remember_book(located(book))
            while not self._memory.book:
                self._choose_book()
            while self._offer(self._situation()):
                self._terminal.prompt("\nPress Enter for the menu")

    def _situation(self) -> Situation:
        book = self._memory.book
        try:
            league = League(book, self._memory.credentials or None)
            return league.ask(WhatNext(), self._terminal.progress)
        except StoreError as fault:
            return Situation(book, in_a_sentence(message_of(fault)))

    def _offer(self, now: Situation) -> bool:
        """Show the menu and carry out one choice. Returns whether to show it again."""
        choices: dict[str, tuple[str, Callable[[], object]]] = {
            **{
                str(n): (each.label, partial(self._do, each, now))
                for n, each in enumerate(ITEMS, 1)
            },
            "w": ("Use another workbook, sign-up or key file", self._choose_book),
        }
        usual = next(
            (str(n) for n, each in enumerate(ITEMS, 1) if each.command == now.next_job), ""
        )
        lines = (
            Paragraph(f"{key:>3}  {label}  <- next", tone=Tone.HEADING)
            if key == usual
            else Paragraph(f"{key:>3}  {label}")
            for key, (label, _) in choices.items()
        )
        self._terminal.show((BLANK, heading(now.title), Paragraph(text=now.state), BLANK, *lines))
        self._terminal.show((Paragraph("  q  Quit"), BLANK))
        while (key := self._terminal.prompt("Choose", usual).lower()) not in (*choices, "q"):
            self._terminal.show([Paragraph(text="Type one of the numbers or letters above.")])
        if key != "q":
            choices[key][1]()
        return key != "q"

    def _do(self, item: Item, now: Situation) -> None:
        arguments = [self._memory.book, *item.flags]
        for question in item.questions:
            answer = self._terminal.prompt(question.text, question.usual(now))
            if not answer:
                return
            if not question.option:
                arguments.append(answer)
            elif answer.lower() != _NONE:
                arguments += [question.option, answer]
        takes = {each.name for each in self._commands.commands[item.command].params}
        known = self._memory
        forms = (("forms", each) for each in known.forms)
        for name, value in (("signup", known.signup), *forms, ("credentials", known.credentials)):
            if name in takes and value:
                arguments += [f"--{name}", value]
        if item.command != "report":
            self._run(item.command, *arguments)
        elif self._run(item.command, *arguments, "--out", str(self._report_folder)):
            click.launch(str(self._report_folder / "index.html"))

    @property
    def _report_folder(self) -> Path:
        book = self._memory.book
        return (Path.cwd() if is_link(book) else Path(book).parent) / demo.REPORT

    def _run(self, *arguments: str) -> bool:
        """Run a command, and return whether it succeeded.

        The command line is printed first, so that a gyoji learns the commands.
        """
        typed = " ".join(("sheetsync", *map(for_a_shell, arguments)))
        self._terminal.show((BLANK, Paragraph(f"> {typed}"), BLANK))
        try:
            return not self._commands.main(arguments, "sheetsync", standalone_mode=False)
        except click.UsageError as fault:
            self._terminal.show([row("Error", fault.format_message(), Tone.ERROR)])
            return False

    def _choose_book(self) -> None:
        here = sorted(each.name for each in Path().glob("[!~.]*.xlsx"))[:_OFFERED]
        listed = (Paragraph(f"{number:>3}  {name}") for number, name in enumerate(here, 1))
        self._terminal.show((BLANK, heading("Which is your Master Sheet?"), *listed))
        question = "Drag the file here, paste a Google Sheet's link, or type demo"
        typed = self._terminal.prompt(question, self._memory.book)
        if typed.lower() == "demo":
            if self._run("demo"):
                self._remember_book(located(str(Path(demo.FOLDER, demo.FILE))))
        elif typed:
            book = located({str(n): name for n, name in enumerate(here, 1)}.get(typed, typed))
            if fault := not is_link(book) and paths.fault_of_name(Path(book)):
                self._terminal.show([row("Error", fault, Tone.ERROR)])
            elif is_link(book) or Path(book).exists() or self._made(book):
                self._remember_book(book)
                self._ask_the_rest()

    def _made(self, book: str) -> bool:
        question = f"There is no {book}. Make a blank Master Sheet of that name?"
        return self._terminal.confirm(question) and self._run("init", book)

    def _remember_book(self, book: str) -> None:
        self._memory = memory.recall(book)
        memory.keep(self._memory)

    def _ask_the_rest(self) -> None:
        def ask(question: str, known: str) -> str:
            typed = self._terminal.prompt(f"{question}, or none", known or _NONE)
            return "" if typed.lower() == _NONE else located(typed)

        known = self._memory
        known = replace(known, signup=ask("The sign-up form's own file or link", known.signup))
        if is_link(known.book) or is_link(known.signup):
            known = replace(known, credentials=ask("The key file for Google", known.credentials))
        self._memory = known
        memory.keep(known)
