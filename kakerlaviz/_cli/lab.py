"""JupyterLab on the welcome notebook. start.py runs this module with the clone and options."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from kakerlaviz._cli.kernel import CONNECTION, own_kernel
from kakerlaviz._core.course import EXTENSIONS, WELCOME


def serve(folder: Path, options: Sequence[str], welcome: str = WELCOME) -> None:
    with own_kernel():
        from jupyterlab.labapp import LabApp

        ours = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{welcome}"]
        ours += f"--LabApp.extra_labextensions_path={EXTENSIONS}", f"--ServerApp.{CONNECTION}"
        LabApp.launch_instance([*ours, "--allow-root", *options])  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    # The whole clone is served, so that the notebooks' links to the docs work.
    serve(Path(sys.argv[1]), sys.argv[2:], f"notebooks/{WELCOME}")
