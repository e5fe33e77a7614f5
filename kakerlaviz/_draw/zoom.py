"""How finely pictures are rendered: small in a notebook, and larger for a slide."""

from contextvars import ContextVar

ZOOM = ContextVar("zoom", default=1.0)
