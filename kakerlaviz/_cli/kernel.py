"""Makes a Jupyter server in this process use this environment, whatever else is registered."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

NAME = "python3"  # what the notebooks ask for
CONNECTION = "kernel_websocket_connection_class=kakerlaviz._cli.connection.PromptConnection"


@contextmanager
def own_kernel() -> Iterator[None]:
    spec = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "Python 3 (kakerlaviz)",
        "language": "python",
        "metadata": {"debugger": True},
    }
    with TemporaryDirectory(prefix="kakerlaviz-") as data:
        folder = Path(data, "kernels", NAME)
        folder.mkdir(parents=True)
        (folder / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
        _put_first("JUPYTER_PATH", data)
        _put_first("PATH", str(Path(sys.executable).parent))
        os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # for the front-end extensions
        yield


def _put_first(variable: str, folder: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
