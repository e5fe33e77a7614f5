"""The screens. Nothing else in the package imports ipywidgets or ipycanvas."""
