"""Set kakerlaviz up in a local environment, then open it or test it.

python start.py          open JupyterLab on the welcome notebook
python start.py app      open the games with no code in sight
python start.py export   write the notebooks as HTML hand-outs
python start.py site     build the games and notebooks as a static web site, in --folder DIR
python start.py doctor   say why boards do not show
python start.py test     run the tests

Further options go to JupyterLab, to that command, or to pytest.
Delete the .venv folder to start afresh.
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)


def python_in(environment: Path, platform: str = sys.platform) -> Path:
    return environment / ("Scripts/python.exe" if platform == "win32" else "bin/python")


def set_up(requirement: str) -> None:
    """Install `requirement`, unless that was done for this folder and this pyproject.toml."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    fingerprint = hashlib.sha256(recipe).hexdigest()
    stamp, python = ENVIRONMENT / "kakerlaviz-installed.txt", python_in(ENVIRONMENT)
    done = stamp.read_text().split() if stamp.exists() and python.exists() else []
    if done[:1] == [fingerprint] and requirement in done:
        return
    print("Setting up in .venv. This happens once, and takes a few minutes.", flush=True)
    if done[:1] != [fingerprint]:
        done = [fingerprint, "."]
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt", clear=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Cannot make {ENVIRONMENT}: {error}\nOn Debian, install python3-venv first.")
    if subprocess.call([str(python), "-m", "pip", "install", "-q", "-e", requirement], cwd=ROOT):
        sys.exit("The installation failed, as pip says above. Mend that, and run this again.")
    stamp.write_text("\n".join([*done, requirement]))


def run(*arguments: str, cwd: Path | None = None) -> int:
    python = python_in(ENVIRONMENT)
    # As if the environment were activated. Tests then get its kernel, whatever else is registered.
    env = os.environ | {
        "PATH": f"{python.parent}{os.pathsep}{os.environ.get('PATH', '')}",
        "JUPYTER_PREFER_ENV_PATH": "1",
    }
    with subprocess.Popen([str(python), "-m", *arguments], cwd=cwd, env=env) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the child to answer
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(f"kakerlaviz needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if arguments[:1] == ["test"]:
        set_up(".[test]")
        return run("pytest", "-n", "2", *arguments[1:], cwd=ROOT)
    if arguments[:1] in (["app"], ["doctor"], ["export"], ["site"]):
        set_up(".")
        return run("kakerlaviz", *arguments)
    if arguments and not arguments[0].startswith("-"):
        sys.exit(f"Unknown command {arguments[0]!r}.\n\n{__doc__}")
    set_up(".")
    return run("kakerlaviz._cli.lab", str(ROOT), *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
