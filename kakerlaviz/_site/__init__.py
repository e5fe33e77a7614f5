"""Builds the static site: the app and the notebooks on Pyodide, with no server."""
