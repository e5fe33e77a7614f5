"""Writes index.html, its scripts and pictures, and the service worker."""

from __future__ import annotations

import json
import shutil
from collections import defaultdict
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from kakerlaviz._core.language import ENGLISH, N_, _, languages, using_language
from kakerlaviz._draw.display_state import DisplayState
from kakerlaviz._draw.scene import Scene
from kakerlaviz._draw.svg import to_svg
from kakerlaviz._play import catalog
from kakerlaviz._site.packages import Wheel
from kakerlaviz._site.tools import PAGE, digest, node_modules, run
from kakerlaviz.duell._tours import TITLES, tour

_WORDS = {
    "motto": N_("Two cockroach games. Learn them by playing."),
    "downloading": N_("Downloading the games…"),
    "starting": N_("Setting up the board…"),
    "package": N_("Downloading what this screen needs. This happens once."),
    "working": N_("Working…"),
    "failed": N_("A download failed. Check your connection."),
    "stalled": N_("The download has stalled. Check your connection."),
    "cannot_run": N_(
        "The games cannot run in this browser. It may be too old, or short of memory."
    ),
    "not_a_file": N_("Open this page from a web server, not as a file."),
    "try_again": N_("Try again"),
    "no_storage": N_(
        "This browser lets us store nothing, so it will not remember your games and lessons."
    ),
    "new_version": N_("There is a new version."),
    "reload": N_("Reload"),
    "close": N_("Close"),
    "no_script": N_("The games need JavaScript. Please switch it on."),
}
_AT_ONCE = ("pyodide/pyodide.asm.wasm", "app/stdlib.pack", "app/first.pack", "app/kakerlaviz.pack")


def bundle(site: Path, scratch: Path, wheels: dict[str, Wheel]) -> list[Path]:
    """Returns the files that went into the scripts."""
    source = Path(shutil.copytree(PAGE, scratch / "page"))
    for name in ("anywidget", "ipycanvas"):
        wheel = wheels[name].open()
        path = next(n for n in wheel.namelist() if n.endswith(f"nbextensions/{name}/index.js"))
        script = b"export default (define) => {\n%s\n};" % wheel.read(path)  # an AMD module
        (source / f"{name}.js").write_bytes(script)
    command = ("node", "bundle.mjs", node_modules(), (site / "app").resolve())
    inputs = run(*command, cwd=source, failure="The page's scripts could not be bundled:")
    shutil.copy(PAGE / "offline.js", site)
    return [(source.resolve() / file).resolve() for file in json.loads(inputs)]


def write_index(site: Path, archives: dict[str, list[str]]) -> None:
    (pictures := site / "app/pictures").mkdir()
    words, openings = {}, defaultdict[str, dict[str, list[str]]](dict)
    for language in languages():
        with using_language(language):
            words[language] = {key: _(text) for key, text in _WORDS.items()}
            for name in (*catalog.rule_sets(), *TITLES):
                title, text, scene = _opening(name)
                openings[name][language] = [title, text]
                (pictures / f"{name}-{language}.svg").write_bytes(to_svg(scene).encode())
    settings = {
        "build": digest(json.dumps(_hashes(site / "app")).encode()),
        "sizes": {name: (site / name).stat().st_size for name in _AT_ONCE},
        "runtime": json.loads((site / "pyodide/pyodide-lock.json").read_bytes())["info"],
        "archives": archives,
        "openings": openings,
        "words": words,
    }
    loader = site / "app/loader.js"
    page = Template((PAGE / "index.html").read_text("utf-8")).substitute(
        {key: escape(text) for key, text in words[ENGLISH].items()},
        no_script="".join(f"<p>{escape(said['no_script'])}</p>" for said in words.values()),
        first=next(iter(openings)),
        style=(PAGE / "site.css").read_text("utf-8"),
        site=json.dumps(settings).replace("<", r"\u003c"),
        loader=loader.read_text("utf-8"),
    )
    loader.unlink()
    (site / "index.html").write_bytes(page.encode())


def _opening(name: str) -> tuple[str, str, Scene]:
    """The title, words and picture of a lesson's first step, which show while Python arrives."""
    if name in TITLES:
        step = tour(name).steps[0]
        assert step.experiment
        showing = step.experiment.show({})
        return step.title, showing.text or step.text, showing.draw(1)
    rules = catalog.rule_sets()[name]()
    game = catalog.game_of(rules)
    lesson = game.lesson(rules)
    step = lesson.steps[0]
    view = game.engine.view(step.state, step.seat)
    return step.title, step.text, game.picture.draw(view, DisplayState(lesson.names))


def write_service_worker(site: Path) -> None:
    """This is the last step of a build, since the worker lists all other files."""
    files = json.dumps({quote(name, safe="/@+"): sha for name, sha in _hashes(site).items()})
    script = (PAGE / "service-worker.js").read_text("utf-8")
    notebooks = 'importScripts("lite/service-worker.js"); // answers for the kernel\'s files'
    (site / "service-worker.js").write_bytes(
        f"const FILES = {files};\n{script}{notebooks}\n".encode()
    )


def _hashes(folder: Path) -> dict[str, str]:
    found = filter(Path.is_file, sorted(folder.rglob("*")))
    return {file.relative_to(folder).as_posix(): digest(file.read_bytes()) for file in found}
