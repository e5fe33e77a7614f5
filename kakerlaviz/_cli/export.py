"""`kakerlaviz export`: notebooks as they were saved, as pages that need no script or network."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Collection, Iterator
from html import escape, unescape
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from kakerlaviz._cli import worksheet
from kakerlaviz._core import course, files
from kakerlaviz._site import public

_FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(?=\S)([^$]+)(?<=\S)\$(?!\d)", re.DOTALL)
_SPELT = {  # common TeX, as Matplotlib knows it
    r"\ge": r"\geq",
    r"\le": r"\leq",
    r"\tfrac": r"\frac",
    r"\dbinom": r"\binom",
    **dict.fromkeys([r"\bigl", r"\bigr", r"\big", r"\Bigl", r"\Bigr", r"\displaystyle"], ""),
}
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><style>{style}</style></head>
<body><nav><a href="{home}">kakerlaviz</a>
<span>{note}</span></nav>
<main>{body}</main></body></html>
"""
_FOLD = """<div class="fold">Decide first.
<label><input type="checkbox"> Read on</label>
<label><input type="checkbox" class="everything"> Show everything</label></div>"""


def export(folder: Path, *, students: bool = False) -> Iterator[str]:
    """Yields what the user should be told. A damaged notebook does not hold up the others."""
    originals = {name: file for name, file in course.shipped().items() if name.endswith(".ipynb")}
    books, damaged = {}, []
    for name, original in originals.items():
        try:
            books[name], news = public.read(folder / name, original)
        except ValueError:
            damaged.append(name)
        else:
            yield from filter(None, [news])
    if strays := course.strays(folder):
        yield (
            f"Not in this version of the course, and left out: {', '.join(strays)}. "
            "To hand one out, give it the name of the notebook that it should replace."
        )
    target = folder / ("student-handouts" if students else "handouts")
    target.mkdir(exist_ok=True)
    exporter = HTMLExporter(template_name="basic", embed_images=True)
    for name, book in books.items():
        code = [cell for cell in book.cells if cell.cell_type == "code" and cell.source.strip()]
        if any(cell.execution_count is None and not cell.outputs for cell in code):
            yield f"{name} has cells with no picture yet. Run them, save, and export again."
        if students:
            book.cells = list(worksheet.cells_for_students(book.cells))
        for cell in book.cells:
            for output in cell.get("outputs", ()):
                _describe(output)
        body, _ = exporter.from_notebook_node(book, {"metadata": {"path": str(folder)}})
        soup = BeautifulSoup(body, "html.parser")
        _set_questions(soup, book.cells, students)
        note = f"A hand-out. To click the boards, open {name} with the kakerlaviz command."
        page = _page(soup, "A worksheet to print.", ()) if students else _page(soup, note, books)
        files.write_text(target / _page_name(name), page)
    yield f"Wrote {len(books)} hand-outs. Begin with {target / _page_name(course.WELCOME)}"
    others = {file.name for file in target.glob("[!.]*")} - set(map(_page_name, originals))
    if students and others:
        yield f"Before you share that folder: it also holds {', '.join(sorted(others))}."
    if damaged:
        raise ValueError(
            f"Not readable as a notebook, and left out: {', '.join(damaged)}. "
            "Move it out of the folder to get a fresh copy."
        )


def export_key(folder: Path) -> str:
    if not (key := course.source() / course.ANSWER_KEY).exists():
        raise ValueError(
            "This copy came from a site that students can reach, so it has no answer key and no "
            "assignments. Install kakerlaviz from the project's repository to get them."
        )
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(key.read_text("utf-8"))])
    body, _ = HTMLExporter(template_name="basic").from_notebook_node(book)
    file = folder / "teacher/answer-key.html"
    file.parent.mkdir(exist_ok=True)
    files.write_text(file, _page(BeautifulSoup(body, "html.parser"), "Not for students.", ()))
    for original in course.source().glob("assignments/week?/week?.ipynb"):
        copy = file.parent / "source" / original.stem / original.name
        if not copy.exists():  # the teacher may have changed it
            copy.parent.mkdir(parents=True, exist_ok=True)
            files.write_bytes(copy, original.read_bytes())
    return f"Wrote {file}\nThe assignments, with their solutions, are in {file.parent / 'source'}"


def _page_name(notebook: str) -> str:
    return notebook.removesuffix(".ipynb") + ".html"


def _describe(output: Any) -> None:
    """Gives a picture the words that were saved beside it, for those who cannot see it."""
    data = output.get("data", {})
    if "image/png" in data and "text/html" not in data:
        words = data.get("text/plain", "")
        described = screen[1] if (screen := public.SCREEN.fullmatch(words)) else words.strip("<>")
        source = f"data:image/png;base64,{data['image/png'].strip()}"
        output["data"] = {"text/html": f'<img alt="{escape(described)}" src="{source}">'}


def _set_questions(soup: BeautifulSoup, cells: list[Any], students: bool) -> None:
    """A question is shown without its code, which may hold the answer. A bet folds the rest."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    for cell, html in zip(code, soup.select(".code_cell"), strict=True):
        if public.is_question(cell):
            html["class"] = "code_cell question"
            html.select(".input")[0].decompose()
            if students:
                html["class"] = f"code_cell question {'bet' if worksheet.is_bet(cell) else 'task'}"
            elif worksheet.is_bet(cell):
                html.insert_after(BeautifulSoup(_FOLD, "html.parser"))


def _page(soup: BeautifulSoup, note: str, notebooks: Collection[str]) -> str:
    for clutter in soup.select("script, .prompt, .anchor-link"):
        clutter.decompose()
    for link in soup.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.path in notebooks and not address.netloc:
            link["href"] = address._replace(path=_page_name(address.path)).geturl()
        elif address.path and not address.scheme:  # a file that does not travel with the hand-outs
            link.unwrap()
    for prose in soup.select(".text_cell_render"):
        for words in prose.find_all(string=_FORMULA):
            if not words.find_parent(["code", "pre"]):
                words.replace_with(BeautifulSoup(_typeset(str(words)), "html.parser"))
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return _PAGE.format(
        title=escape(soup.h1.get_text() if soup.h1 else "kakerlaviz"),
        style=HtmlFormatter(style="sas").get_style_defs(".highlight") + style,
        home=_page_name(course.WELCOME) if notebooks else "#",
        note=note,
        body=soup,
    )


def _typeset(words: str) -> str:
    return _FORMULA.sub(lambda found: _formula(unescape(found[1] or found[2])), escape(words))


def _formula(tex: str) -> str:
    """Matplotlib draws it, since MathJax would have to come from the web."""
    from matplotlib import mathtext, rc_context
    from matplotlib.font_manager import FontProperties

    drawing, font = BytesIO(), FontProperties(size=14, math_fontfamily="stix")
    known = re.sub(r"\\[a-zA-Z]+", lambda word: _SPELT.get(word[0], word[0]), " ".join(tex.split()))
    known = re.sub(r"\\frac(\d)(\d)", r"\\frac{\1}{\2}", known)
    try:
        with rc_context({"savefig.transparent": True}):
            depth = mathtext.math_to_image(f"${known}$", drawing, font, 72, "svg")
    except ValueError:  # more TeX than Matplotlib knows
        return f"<code>{escape(tex)}</code>"
    source = f"data:image/svg+xml;base64,{b64encode(drawing.getvalue()).decode()}"
    return f'<img alt="{escape(tex)}" style="vertical-align:{-depth:.1f}pt" src="{source}">'
