"""What "Host a class" opens on the static site."""

from __future__ import annotations

from html import escape
from importlib.metadata import version

from kakerlaviz._core.language import _
from kakerlaviz._widgets.kit.controls import Html
from kakerlaviz._widgets.kit.screen import Screen


class NeedsServer(Screen):
    def __init__(self) -> None:
        super().__init__(_("Host a class"))
        title = _("A live class needs a server")
        why = _(
            "The phones have to reach a program on your computer, and a web page cannot be that "
            "program. It is free, and your students install nothing."
        )
        wheel = f"kakerlaviz-{version('kakerlaviz')}-py3-none-any.whl"
        commands = (f"python -m pip install {wheel}", "python -m kakerlaviz app")
        steps = {
            _("Install Python 3.11 or later, from python.org."): "",
            _("Download kakerlaviz:"): f'<a href="{wheel}" download>{wheel}</a>',
            _("Open a terminal in the folder of that file, and type these two lines."): "".join(
                f"<code>{each}</code>" for each in commands
            ),
            _("Your browser opens the same front page. Choose “Host a class” there."): "",
        }
        by_hand = _(
            "A show of hands needs no server, and nor does a sheet of answers. "
            "The class notebook, which is in English, analyses both right here."
        )
        notebook = 'href="lite/notebooks/index.html?path=23_classroom.ipynb"'
        open_it = _("Open the class notebook")
        items = "".join(f"<li>{escape(words)} {more}</li>" for words, more in steps.items())
        page = (
            f"<main><h2>{escape(title)}</h2><p>{escape(why)}</p><ol>{items}</ol>"
            f"<p>{escape(by_hand)}</p><p><a {notebook}>{escape(open_it)}</a></p></main>"
        )
        self._lay_out(Html("kv-needs-server", value=page))
