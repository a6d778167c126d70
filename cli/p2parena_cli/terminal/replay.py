"""A transcript shown step by step."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from rich.text import Text

import p2parena
from p2parena_cli.terminal.screen import Screen, plain
from p2parena_cli.terminal.story import Story
from p2parena_cli.verdicts import who_played

_KEYS = "Enter: next, b: back, a number: go there, t: table, e: to the end, q: quit"


@dataclass(slots=True)
class _Page:
    """What one press of Enter shows, and the view at its end."""

    rows: list[str] = field(default_factory=list)
    view: p2parena.Record | None = None
    layout: p2parena.Layout | None = None


def show_replay(events: Iterator[p2parena.Event]) -> None:
    """Nothing is shown until all is read, so a `TranscriptError` leaves nothing unproved on the screen."""
    screen = Screen(typing=sys.stdin is not None and sys.stdin.isatty())
    start = next(events)
    assert isinstance(start, p2parena.Start)
    story = Story(start, screen)
    pages = _pages(story, events, screen)
    if screen.has_typist:
        _step_through(list(pages), story, screen)
    else:
        screen.show_rows([row for page in pages for row in page.rows])


def _pages(story: Story, events: Iterator[p2parena.Event], screen: Screen) -> Iterator[_Page]:
    """One page for each step with something to say. The board opens each new chapter."""
    page = _Page([*story.title(), *screen.render([plain(line, "dim") for line in who_played(story.start)])])
    chapter: object = None
    matters = False
    ending = screen.render([Text("The transcript ends here: the game was not finished.", "bold")])
    for event in events:
        match event:
            case p2parena.Happening() | p2parena.Removal():
                page.rows += story.tell(event)
                if story.is_worth_a_pause(event):
                    matters = True
            case p2parena.View():
                story.see(event.view, event.layout)
                page.view, page.layout = event.view, event.layout
                chapter_before, chapter = chapter, story.look.chapter(event.view)
                if chapter != chapter_before:
                    page.rows += [*story.board(), ""]
                if matters:
                    yield page
                    page, matters = _Page(view=event.view, layout=event.layout), False
            case p2parena.End():
                ending = story.ending(event)
    page.rows += ending
    yield page


def _step_through(pages: list[_Page], story: Story, screen: Screen) -> None:
    at, last = 0, len(pages) - 1
    screen.show_rows(pages[0].rows)
    while at < last:
        screen.prompt()
        place = Text(f"{at + 1}/{len(pages)}  {_KEYS}", "dim")
        if screen.is_live:
            screen.set_status(place)
        else:
            screen.show(place)
        typed = sys.stdin.readline()
        word = typed.strip().lower()
        if not typed:
            screen.drop_prompt()
            return
        screen.entered(typed.rstrip("\n"))
        if word in ("q", "quit"):
            return
        if word in ("", "n", "next", "e", "end"):
            first = at + 1
            at = last if word in ("e", "end") else first
            screen.show_rows([row for page in pages[first : at + 1] for row in page.rows])
        elif word in ("t", "table", "board"):
            story.see(pages[at].view, pages[at].layout)
            screen.show_rows(story.board(whole=True))
        elif word in ("b", "back") or (word.isdecimal() and len(word) < 10):
            wanted = int(word) - 1 if word.isdecimal() else at - 1
            at = max(0, min(wanted, last))
            screen.show_rows(pages[at].rows)
