"""Load a live class on loopback, beside a bare echo server: python benchmarks/classroom.py

Each server has a process of its own, and the clients share this one. The class is the real
`kv.host()`, screen and file included. Set TMPDIR to put that file on the disk you care about.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, serve

CLIENTS, BURSTS = 300, 7
PICKS = {  # what a phone sends, for each kind of question
    "Duell turn": [f"answer {row} {order}" for row in "ABCD" for order in ("ABCD", "DCBA", "BDAC")],
    "symmetric game": ["answer A", "answer B"],
    "6 by 6 game": [f"answer {row} {column}" for row in "ABCDEF" for column in "ABCDEF"],
    "poll": [f"answer {option}" for option in "ABCDEFGH"],
    "flips": [*"ABCD"],  # one tile each
}
TABLES, TABLE_SECONDS, TAPS_A_SECOND = 50, 20, 3


async def run_echo() -> None:
    async def echo(line: ServerConnection) -> None:
        async for message in line:
            await line.send(message)

    async with serve(echo, "127.0.0.1", 0) as server:
        print(next(iter(server.sockets)).getsockname()[1], flush=True)
        await asyncio.to_thread(sys.stdin.read)


async def run_class(file: str) -> None:
    """Stands in for the kernel, and presses the teacher's buttons when told to."""
    import kakerlaviz as kv

    screen: Any = kv.host(file)
    room, server = screen.session.room, screen.session.server
    dice = Random(1)
    cells = [[(dice.randrange(20), dice.randrange(20)) for _ in range(6)] for _ in range(6)]
    questions = {
        "Duell turn": (kv.duell.Basic(), (0, 0, 0, 3)),
        "symmetric game": (kv.theory.classic("prisoner's dilemma"),),
        "6 by 6 game": (kv.theory.Game(cells),),
        "poll": (kv.classroom.Poll("Which?", [f"Option {n}" for n in range(8)], "Option 3"),),
        "flips": (kv.classroom.Flips(),),
    }
    print(server.port, room.code, flush=True)
    while order := (await asyncio.to_thread(sys.stdin.readline)).strip():
        if order == "tables":
            with room.changing():
                room.open_tables(kv.loop.Action(4), kv.loop.bots.Random())
            screen.tabs.open_page("tables")
        elif order == "reveal":
            screen.tabs.pages["everyone"]._reveal_button.click()
        else:
            screen.ask(*questions[order])
        print("failed" if screen.faults or server.faults else "done", flush=True)
    screen.close()


class Child:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin
        assert process.stdout
        self._in, self._out, self.process = (
            process.stdin,
            process.stdout,
            psutil.Process(process.pid),
        )
        self.port, *self.code = self._out.readline().split()
        self.peak = 0

    async def order(self, what: str) -> None:
        print(what, file=self._in, flush=True)
        assert await asyncio.to_thread(self._out.readline) == "done\n"
        self.weigh()

    def weigh(self) -> None:
        self.peak = max(self.peak, self.process.memory_info().rss)


@contextlib.contextmanager
def child(*arguments: str) -> Iterator[Child]:
    command, pipe = [sys.executable, __file__, *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        yield Child(process)


class Client:
    def __init__(self, line: ClientConnection) -> None:
        self.line, self.step, self.taps, self.characters = line, "", 0, 0
        self.picks: list[str] = []
        self._reply: asyncio.Future[float] | None = None
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for text in self.line:
            arrived, message = perf_counter(), json.loads(text)
            self.characters += len(text)
            if "page" in message:
                self.step = message["step"]
                self.picks = [k[1] for _, keys in message["page"]["groups"] for k in keys if k[1]]
            elif self._reply:
                assert "refused" not in message, message
                self._reply.set_result(arrived)

    async def say(self, **message: object) -> float:
        """The seconds until the reply."""
        self._reply, sent = asyncio.get_running_loop().create_future(), perf_counter()
        await self.line.send(json.dumps(message))
        return await asyncio.wait_for(self._reply, 30) - sent

    async def press(self, pick: str) -> float:
        self.taps += 1
        return await self.say(do="press", id=self.taps, step=self.step, pick=pick)


async def gather_clients(server: Child, count: int) -> list[Client]:
    url = f"ws://127.0.0.1:{server.port}/ws"
    clients = [Client(await connect(url, proxy=None)) for _ in range(count)]
    for number, client in enumerate(clients if server.code else ()):
        await client.say(
            do="join", secret=secrets.token_hex(16), code=server.code[0], name=f"{number}"
        )
    return clients


def p95(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=20)[-1]


async def burst(clients: list[Client], picks: list[str]) -> tuple[float, float]:
    """Everyone answers at the same instant. The 95th percentile and the whole, in ms."""
    await asyncio.sleep(1)  # for the pages of the step before
    start = perf_counter()
    waits = await asyncio.gather(*(c.press(picks[n % len(picks)]) for n, c in enumerate(clients)))
    return p95(waits), 1000 * (perf_counter() - start)


def stored(file: Path, *kinds: str) -> list[dict[str, Any]]:
    records = map(json.loads, file.read_text(encoding="utf-8").splitlines()[1:])
    return [record for record in records if record["kind"] in kinds]


async def answers(file: Path) -> None:
    with child("echo") as echo, child("class", str(file)) as room:
        echoers, students = await gather_clients(echo, CLIENTS), await gather_clients(room, CLIENTS)
        print(f"{CLIENTS} clients answer at once, median of {BURSTS} bursts")
        for kind, picks in PICKS.items():
            bare, ours, before = [], [], len(stored(file, "choice", "flip"))
            for _ in range(BURSTS):
                bare.append(await burst(echoers, picks))
                await room.order(kind)
                ours.append(await burst(students, picks))
                await room.order("reveal")
                await asyncio.sleep(0.5)
            ours_p95, bare_p95 = (median(wait for wait, _ in runs) for runs in (ours, bare))
            kept = len(stored(file, "choice", "flip")) - before
            print(f"  {kind}: stored {kept:,} of {CLIENTS * BURSTS:,}")
            print(f"    slowest whole burst: {max(all_ for _, all_ in ours):.0f} ms (target 1,000)")
            print(f"    95th-percentile acknowledgement: {ours_p95:.1f} ms, echo {bare_p95:.1f} ms")
            print(f"    ratio: {ours_p95 / bare_p95:.1f} (target 2)")
        await asyncio.gather(*(client.line.close() for client in echoers + students))
    print(f"  memory: {room.peak / 1e6:.0f} MB (target 300)")


async def tables(file: Path) -> None:
    dice, waits = Random(1), []

    async def play(client: Client, until: float) -> None:
        while perf_counter() < until:
            await asyncio.sleep(dice.uniform(0.5, 1.5) / TAPS_A_SECOND)
            if client.picks:
                waits.append(await client.press(dice.choice(client.picks)))

    with child("class", str(file)) as room:
        students = await gather_clients(room, 4 * TABLES)
        await room.order("tables")
        await asyncio.sleep(3)  # the countdown
        before, until = sum(room.process.cpu_times()[:2]), perf_counter() + TABLE_SECONDS
        received = sum(client.characters for client in students)
        await asyncio.gather(*(play(client, until) for client in students))
        busy = (sum(room.process.cpu_times()[:2]) - before) / TABLE_SECONDS
        received = sum(client.characters for client in students) - received
        room.weigh()
        moved = [record["table"] for record in stored(file, "move")]
        await asyncio.gather(*(client.line.close() for client in students))
    print(f"{TABLES} tables of Action with {len(students)} phones, for {TABLE_SECONDS} s")
    print(f"  tables that moved: {len(set(moved))}, moves stored: {len(moved):,}")
    print(f"  95th-percentile acknowledgement: {p95(waits):.1f} ms over {len(waits):,} taps")
    print(f"  server: {busy:.0%} of one core, {room.peak / 1e6:.0f} MB (target 300)")
    print(f"  a phone gets {received / len(students) / TABLE_SECONDS / 1e3:.1f} kB/s, uncompressed")


if __name__ == "__main__":
    if sys.argv[1:] == ["echo"]:
        asyncio.run(run_echo())
    elif sys.argv[1:2] == ["class"]:
        asyncio.run(run_class(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(answers(Path(folder, "answers.jsonl")))
            asyncio.run(tables(Path(folder, "tables.jsonl")))
