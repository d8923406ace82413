"""Paragraphs and emphasis. The console strips the emphasis where colour is not wanted."""

import re
import textwrap

import click

from ..solver.result import Verdict

WIDTH = 79
_VERDICT_COLOURS = {"winnable": "green", "unwinnable": "red", "unknown": "yellow"}


def strong(text: str) -> str:
    return click.style(text, bold=True)


def faint(text: str) -> str:
    return click.style(text, dim=True)


def in_colour_of(verdict: Verdict, text: str) -> str:
    return click.style(text, fg=_VERDICT_COLOURS[verdict], bold=True)


def paragraph(*sentences: str, indent: str = "", hang: str = "") -> str:
    """These sentences, wrapped. Empty ones are left out, and options are never split."""
    return textwrap.fill(
        " ".join(filter(None, sentences)),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + hang,
        break_on_hyphens=False,
        break_long_words=False,
    )


def sections(*texts: str) -> str:
    """These texts with a blank line between. Empty ones are left out."""
    return "\n\n".join(filter(None, texts))


def printable(text: str) -> str:
    """One line that cannot steer a terminal: control codes and changes of direction are escaped."""
    return _CONTROL_CODE.sub(lambda code: ascii(code[0])[1:-1], text)


_CONTROL_CODE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
