"""The same seed gives the same result on one core, on several, and on a Dask cluster."""

import joblib
import nbformat
import pytest
from nbclient import NotebookClient

import kakerlaviz as kv
from kakerlaviz import duell, loop

# Like a notebook's functions, these have no module that a worker could import.
CELL = """
import random

def own_dice(view, moves):
    return random.choice(moves)

def restless(view, moves, past):
    return moves[len(past) % 2 :] or moves

def last_move(view, moves):
    return moves[-1]

def tires(view, moves, past):
    return moves[len(past) // 12]
"""
exec(CELL, BOTS := {"__name__": "__main__"})


def results(dicey, **options):
    small = duell.Basic(2)
    entries = [duell.bots.Random(), BOTS["tires"], dicey, BOTS["last_move"]]
    runs = [
        kv.simulate(small, [BOTS["last_move"], duell.bots.Perfect()], 1_100_000, 1, **options),
        kv.simulate(small, [dicey, dicey], 300, 1, samples=60, **options),
        kv.simulate(loop.Intro(), [loop.bots.Hasty()] * 2, 33_000, 1, max_turns=30, **options),
        kv.simulate(loop.Duel(1), [dicey, dicey], 45, 1, **options),
    ]
    table = kv.tournament(small, entries, 200, 1, **options)
    assert list(table.forfeits) == ["tires"]
    return runs, [match.moves for run in runs for match in run.samples], table


def test_two_workers_give_what_one_does():
    assert results(BOTS["own_dice"], workers=2) == results(BOTS["own_dice"], workers=1)


def test_a_failure_on_a_worker_keeps_its_message():
    with pytest.raises(ValueError, match=r"(?s)tires raised IndexError.*Position"):
        kv.simulate(duell.Basic(), [BOTS["tires"], duell.bots.Random()], 500, 1, workers=2)


@pytest.mark.slow
def test_a_dask_cluster_gives_what_one_core_does():
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    quiet = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **local, **quiet) as cluster,
        Client(cluster) as client,
    ):
        with joblib.parallel_config(backend="dask"):
            shared_out = results(BOTS["restless"])
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert min(tasks.values()) > 0
    assert shared_out == results(BOTS["restless"])


@pytest.mark.slow
def test_bots_from_a_real_notebook_run_on_all_cores():
    run = "kv.simulate(kv.duell.Basic(), [own_dice, last_move], 400, 1, workers={})"
    check = f"import kakerlaviz as kv\nassert {run.format(-1)} == {run.format(1)}"
    cells = [nbformat.v4.new_code_cell(source) for source in (CELL, check)]
    NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=100).execute()
