"""Writes licences.html: the notices of all the software that a site hands to its visitors."""

from __future__ import annotations

import json
import re
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from pathlib import Path

from kakerlaviz._core import files
from kakerlaviz._core.language import _, languages, using_language
from kakerlaviz._site.packages import Wheel

_NOTICE = re.compile(r"(^|/)(licen[cs]e|copying|notice)[^/]*$|\.dist-info/licenses/.*[^/]$", re.I)
_PYODIDE = """Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide, and it is used here unchanged.
It holds Python (https://docs.python.org/3/license.html) and the runtime of Emscripten
(https://github.com/emscripten-core/emscripten/blob/main/LICENSE)."""
_PHOSPHOR = "Copyright (c) 2014-2017, PhosphorJS Contributors\n"
_HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><title>kakerlaviz</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">
<style>body { max-width: 50em; margin: auto; padding: 1em; background: #fbf4e4;
font: 16px/1.4 system-ui, sans-serif } summary { padding: 0.4em 0; cursor: pointer }
pre { white-space: pre-wrap; overflow-wrap: anywhere }</style><a href="./">← kakerlaviz</a>"""


def write(site: Path, wheels: Mapping[str, Wheel], bundled: Iterable[Path]) -> None:
    """`bundled` are the files that went into the page's scripts."""
    notices = [*_of_jupyterlite(site), *_of_npm(bundled), *map(_of_wheel, wheels.values())]
    # Project Jupyter's npm packages name its licence, and leave out the text.
    jupyter = files.decode(next(_notices_in(wheels["ipywidgets"])))
    for index, (name, text) in enumerate(notices):
        if name.startswith(("@jupyter", "@lumino")) and "Copyright" not in text:
            earlier = _PHOSPHOR if name.startswith("@lumino") else ""
            notices[index] = name, f"{text}\n\n{earlier}{jupyter}"
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    notices += [("Python", files.decode(python.read_bytes()))] if python.exists() else []
    page = [_HEAD]
    for language in languages():
        with using_language(language):
            lead = _("This site is made with the software below. Each part keeps its own licence.")
            page.append(f'<p lang="{language}">{escape(lead)}</p>')
    for name, text in sorted(dict(notices).items(), key=lambda notice: notice[0].lower()):
        page.append(
            f"<details><summary>{escape(name)}</summary><pre>{escape(text)}</pre></details>"
        )
    (site / "licences.html").write_bytes("\n".join(page).encode())


def _of_wheel(wheel: Wheel) -> tuple[str, str]:
    about = wheel.about().metadata
    fields = ("License-Expression", "License", "Home-page", "Project-URL")
    stated = [line for name in fields for line in about.get_all(name, [])]
    stated += [line for line in about.get_all("Classifier", []) if line.startswith("License")]
    texts = map(files.decode, _notices_in(wheel))
    return f"{about['Name']} {about['Version']}", "\n\n".join(["\n".join(stated), *texts])


def _notices_in(wheel: Wheel) -> Iterator[bytes]:
    archive = wheel.open()
    return map(archive.read, filter(_NOTICE.search, archive.namelist()))


def _of_npm(bundled: Iterable[Path]) -> Iterator[tuple[str, str]]:
    within = (re.match(r".*/node_modules/(@[^/]+/)?[^/]+", file.as_posix()) for file in bundled)
    for folder in {Path(match[0]) for match in within if match}:
        about = json.loads((folder / "package.json").read_bytes())
        texts = [
            files.decode(f.read_bytes()) for f in sorted(folder.iterdir()) if _NOTICE.search(f.name)
        ]
        stated = f"{about.get('license', '')}\n{about.get('homepage', '')}"
        texts = [_PYODIDE] if about["name"] == "pyodide" else [stated, *texts]
        yield f"{about['name']} {about['version']}", "\n\n".join(texts)


def _of_jupyterlite(site: Path) -> Iterator[tuple[str, str]]:
    for file in sorted(site.glob("lite/**/third-party-licenses.json")):
        for package in json.loads(file.read_bytes())["packages"]:
            text = f"{package['licenseId']}\n\n{package['extractedText']}"
            yield f"{package['name']} {package['versionInfo']}", text
