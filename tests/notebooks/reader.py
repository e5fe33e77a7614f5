"""Runs a whole notebook as a learner does, who may first change one of its parameters."""

import ast
import warnings
from contextlib import ExitStack, redirect_stdout
from io import StringIO
from pathlib import Path

import nbformat
from ipywidgets import Widget
from matplotlib import pyplot

FOLDER = Path(__file__).parents[2] / "notebooks"


class Reader:
    """The notebook's variables are its attributes. `change` is a line such as "TURNS = 100"."""

    def __init__(self, number, change=""):
        cells = nbformat.read(next(FOLDER.glob(f"{number}_*")), 4).cells
        self._code = [cell.source for cell in cells if cell.cell_type == "code"]
        self._names, self._shown, self._screens = {"__name__": "__main__"}, [], ExitStack()
        if change:
            self._make(change)

    def __getattr__(self, name):
        try:
            return self._names[name]
        except KeyError:
            raise AttributeError(name) from None

    def _make(self, change):
        start = change.partition(" = ")[0] + " = "
        [(place, old)] = [
            (place, text)
            for place, code in enumerate(self._code)
            for statement in ast.parse(code).body
            if (text := ast.get_source_segment(code, statement)).startswith(start)
        ]
        assert old != change
        self._code[place] = f"\n{self._code[place]}".replace(f"\n{old}", f"\n{change}", 1)

    def cell(self, words):
        return next(code for code in self._code if words in code)

    def shown(self, words):
        """The text under the first cell that has these words."""
        return self._shown[self._code.index(self.cell(words))]

    def run(self, code):
        """Returns what Jupyter would show as text."""
        statements = ast.parse(code).body
        last = statements.pop().value if isinstance(statements[-1], ast.Expr) else None
        with redirect_stdout(StringIO()) as printed, warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*non-interactive")
            exec(compile(ast.Module(statements, []), "<cell>", "exec"), self._names)
            if last and (value := self.value(ast.unparse(last))) is not None:
                print(repr(value))
                if isinstance(value, Widget):
                    self._screens.callback(value.close)
        return printed.getvalue()

    def run_all(self):
        pyplot.switch_backend("agg")
        with self._screens:
            self._screens.callback(pyplot.close, "all")
            self._shown = [self.run(code) for code in self._code]
        return self

    def value(self, expression):
        return eval(expression, self._names)
