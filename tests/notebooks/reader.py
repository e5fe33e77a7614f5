"""Runs a notebook's cells as a learner does, who may change them first."""

import re
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import nbformat

FOLDER = Path(__file__).parents[2] / "notebooks"
NEEDS_A_SCREEN = re.compile(r"(?m)kv\.(exercise|host|explore|play|review)|plt\.|game\.matches")
ONLY_SHOWS = re.compile(r"(?m)^for rules in|kv\.(simulate|tournament)|report_card|power\(|luck\(")


class Reader:
    def __init__(self, number):
        self.cells = nbformat.read(next(FOLDER.glob(f"{number}_*")), 4).cells
        self.names = {"__name__": "__main__"}

    def cell(self, words):
        return next(cell.source for cell in self.cells if words in cell.source)

    def run(self, code):
        """Returns what the code printed."""
        with redirect_stdout(StringIO()) as printed:
            exec(code, self.names)
        return printed.getvalue()

    def run_up_to(self, words):
        """Every cell before the one with these words, but for screens and slow displays."""
        for cell in self.cells:
            if words in cell.source:
                return
            if cell.cell_type == "code" and not (
                NEEDS_A_SCREEN.search(cell.source) or ONLY_SHOWS.search(cell.source)
            ):
                self.run(cell.source)

    def run_changed(self, words, instead):
        return self.run(self.cell(words).replace(words, instead))

    def value(self, expression):
        return eval(expression, self.names)

    def follow(self, suggestion):
        """The value of a call, which the prose must suggest in just these words."""
        assert self.cell(f"`{suggestion}`")
        return self.value(suggestion)
