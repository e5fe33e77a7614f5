"""`kakerlaviz app`: a front page that leads to every screen, one at a time, with no cells."""

from kakerlaviz._widgets.app.screen import App

__all__ = ["App"]
