"""Tests in real JupyterLab. A package, so that its one browser closes when they end."""
