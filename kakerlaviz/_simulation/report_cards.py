"""One text file for each entry of a tournament, to hand to its author."""

from __future__ import annotations

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from kakerlaviz._core import files
from kakerlaviz._core.formatting import percent
from kakerlaviz._core.language import N_
from kakerlaviz._play import catalog
from kakerlaviz._simulation import text

if TYPE_CHECKING:
    from kakerlaviz._simulation.standings import Tournament


def save(run: Tournament, path: files.FilePath) -> None:
    folder, names = Path(os.path.expanduser(path)), [*run.scores, *run.forfeits]  # noqa: PTH111
    with files.failing_as(N_("Cannot save {file}: {cause}."), folder):
        folder.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for name, card in zip(names, pool.map(lambda name: _card(run, name), names), strict=True):
            stem = re.sub(r'[<>:"/\\|?*]', "_", name)
            while stem.casefold() in taken:  # some systems do not tell capitals apart
                stem += "_"
            taken.add(stem.casefold())
            files.write_text(folder / f"{stem} - report.txt", card)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _card(run: Tournament, name: str) -> str:
    parts, bot = ["\n".join([name, *text.tournament_heading(run)])], run._files.get(name)
    printed = bot.printed if bot else ""
    if name in run.forfeits:
        parts.append(f"Forfeit: {run.forfeits[name]}")
    else:
        own = next(each for each in run.ranking if each.name == name)
        against = (f"  {percent(p):>6} against {other}" for other, p in run.scores[name].items())
        place = f"Place {own.place} of {len(run.ranking)}, with {text.score(own)}."
        parts.append("\n".join([place, *against]))
        if bot and catalog.game_of(run.rules).tabulate:
            try:
                parts.append(bot.ask("report_card"))
            except ValueError as error:
                parts.append(f"It has no exact report card. {error}")
            finally:
                bot.close()
    return (
        "\n\n".join([*parts, *[f"The start of what it printed:\n{printed}"] * bool(printed)]) + "\n"
    )
