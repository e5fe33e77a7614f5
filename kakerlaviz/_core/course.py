"""Copies the notebooks and docs to the user's folder, and keeps them up to date without loss."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

from kakerlaviz._core import files

WELCOME = "00_start.ipynb"
ANSWER_KEY = "docs/answer-key.md"

PACKAGE = Path(__file__).resolve().parent.parent
EXTENSIONS = PACKAGE / "_site/labextensions"  # for JupyterLab: the button that runs a notebook
_RECEIPT = ".kakerlaviz/delivered.json"


def source() -> Path:
    """Returns the folder with notebooks/ and docs/. An editable install has it in its checkout."""
    return PACKAGE / "_course" if (PACKAGE / "_course").is_dir() else PACKAGE.parent


def shipped() -> dict[str, Path]:
    """Returns the files that students may see, by their names in the user's folder."""
    books = {book.name: book for book in sorted(source().glob("notebooks/[0-9][0-9]_*.ipynb"))}
    docs = {f"docs/{doc.name}": doc for doc in sorted(source().glob("docs/*.md"))}
    docs.pop(ANSWER_KEY, None)
    return books | docs


def deliver(folder: Path) -> list[str]:
    """Returns what the user should be told."""
    originals = shipped()
    if folder.samefile(originals[WELCOME].parent):
        return []
    texts = {name: _relinked(file) for name, file in originals.items()}
    before = _read_receipt(folder)
    now = {name: _fingerprint(text.encode()) for name, text in texts.items()}
    added, news = 0, []
    for name, text in texts.items():
        copy = folder / name
        if not copy.exists():
            _write(copy, text)
            added += 1
        elif now[name] in (before.get(name), theirs := _fingerprint(copy.read_bytes())):
            continue
        elif theirs == before.get(name):
            _move_to_earlier(folder, name)
            _write(copy, text)
            news.append(f"Updated {name}. The old one is in the folder 'earlier'.")
        else:
            beside = files.unused_name(copy.parent, f"{copy.stem}-new", copy.suffix)
            _write(beside, text)
            news.append(f"Kept your {name}. The new version is beside it, as {beside.name}.")
    if now != before:
        news += _set_aside(folder, before)
        _write(folder / _RECEIPT, json.dumps(now, indent=1))
    copied = f"Copied {added} {'file' if added == 1 else 'files'} to {folder}"
    return [copied if added else f"Your notebooks are in {folder}", *news]


def strays(folder: Path) -> list[str]:
    """Returns the notebooks that are named like the course's, but are not in this version."""
    names = (book.name for book in folder.glob("[0-9][0-9]_*.ipynb") if "-new" not in book.stem)
    return sorted(set(names) - set(shipped()))


def _set_aside(folder: Path, before: dict[str, str]) -> Iterator[str]:
    """Deals with notebooks that were renamed or dropped. Only an unedited one is moved."""
    for name in strays(folder):
        if before.get(name) == _fingerprint((folder / name).read_bytes()):
            _move_to_earlier(folder, name)
            yield f"{name} has a new name. The old one is in the folder 'earlier'."
        elif name in before or not before:
            yield f"Kept your {name}, although the course has no notebook of that name now."


def _move_to_earlier(folder: Path, name: str) -> None:
    """It is not deleted, since its outputs and answers may be worth something."""
    copy = folder / name
    kept = files.unused_name((folder / "earlier" / name).parent, copy.stem, copy.suffix)
    kept.parent.mkdir(parents=True, exist_ok=True)
    copy.rename(kept)


def _read_receipt(folder: Path) -> dict[str, str]:
    """Returns what was last delivered. With no receipt, a file that differs counts as edited."""
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
    except (OSError, ValueError):
        return {}
    return receipt if isinstance(receipt, dict) else {}


def _fingerprint(content: bytes) -> str:
    """Hashes what a person wrote. Running a notebook changes its file, but is no edit."""
    content = content.replace(b"\r\n", b"\n")
    try:
        cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
        # Running the last cell adds an empty one.
        content = json.dumps([cell for cell in cells if cell[1].strip()]).encode()
    except (ValueError, LookupError, TypeError):
        pass  # a doc, or a damaged notebook
    return hashlib.sha256(content).hexdigest()


def _relinked(original: Path) -> str:
    """In the user's folder the docs lie below the notebooks, where JupyterLab can reach them."""
    text = original.read_text(encoding="utf-8")
    return text.replace("](../docs/", "](docs/").replace("](../notebooks/", "](../")


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(exist_ok=True)
    files.write_text(file, text)
