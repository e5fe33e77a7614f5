"""A class's 30 bots, as a folder and as functions: python benchmarks/folder.py"""

import compileall
import tempfile
import time
from pathlib import Path

import kakerlaviz as kv
from kakerlaviz import duell

BOT = """
def bot(view, moves):
    steps = dict(zip("ABCD", view.toward(view.guesser)))
    if view.laid and {1}:
        return {{"flip " + row: {0} + abs(steps[row]) for row in view.face_down}}
    if view.laid:
        return "flip " + max(view.face_down, key=lambda row: (steps[row] + {0}) % 7)
    return {{"hide " + row: {0} + abs(steps[row]) for row in "ABCD"}}
"""


def timed(entries):
    began = time.perf_counter()
    league = kv.tournament(duell.Basic(), entries, games=1000, seed=1, progress=lambda share: None)
    assert len(league.ranking) == 30
    return time.perf_counter() - began


def compare(mixing):
    """A bot that mixes its flips must be asked after every set of greens, so it costs more."""
    functions = {}
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, 31):
            source = BOT.format(number, number <= mixing)
            Path(folder, f"bot {number}.py").write_text(source)
            exec(source, names := {})
            functions[f"bot {number}"] = names["bot"]
        ours = timed(folder)
    print(f"{mixing} mix their flips. As a folder: {ours:.1f} s (target: 20 s)", flush=True)
    peer = timed(functions)
    print(f"  As functions in this process: {peer:.1f} s. Ratio: {ours / peer:.2f}")


if __name__ == "__main__":
    compileall.compile_dir(Path(kv.__file__).parent, quiet=1)  # as pip does on installing
    compare(0)
    compare(30)
