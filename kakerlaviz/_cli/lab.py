"""JupyterLab on the welcome notebook. start.py runs this module with a folder and options."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from kakerlaviz._cli.course import WELCOME
from kakerlaviz._cli.kernel import own_kernel


def serve(folder: Path, options: Sequence[str]) -> None:
    with own_kernel():
        from jupyterlab.labapp import LabApp

        ours = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{WELCOME}"]
        LabApp.launch_instance([*ours, "--allow-root", *options])  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2:])
