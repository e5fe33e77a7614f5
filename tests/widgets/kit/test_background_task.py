"""Long work in slices."""

import pytest

from kakerlaviz._core.work import finish, part
from kakerlaviz._widgets.kit.background_task import BackgroundTask
from kakerlaviz._widgets.kit.screen import Screen


def counting(clock, steps, done):
    for step in range(steps):
        clock.time += 0.02
        done.append(step)
        yield step / steps
    return "counted"


def test_parts_add_up_to_one_piece_of_work(clock):
    def both():
        first = yield from part(counting(clock, 2, []), 0, 0.5)
        return first, (yield from part(counting(clock, 2, []), 0.5, 1))

    shares = []
    assert finish(both(), shares.append) == ("counted", "counted")
    assert shares == [0, 0.25, 0.5, 0.75]


def test_work_lets_other_things_happen_and_reports_its_share(clock):
    done, shares, results = [], [], []
    task = BackgroundTask(
        Screen("test"), lambda: results.append(task.result), lambda: shares.append(task.share)
    )
    task.start(counting(clock, 100, done))
    clock.wait(0.05)
    assert 0 < len(done) <= 3
    clock.wait(10)
    assert results == ["counted"]
    assert len(shares) > 5
    assert shares == sorted(shares)


@pytest.mark.parametrize("by_closing", [False, True])
def test_stopped_work_goes_no_further(clock, by_closing):
    done, screen = [], Screen("test")
    task = BackgroundTask(screen, lambda: done.append("then"))
    task.start(counting(clock, 100, done))
    clock.wait(0.05)
    screen.close() if by_closing else task.stop()
    so_far = list(done)
    clock.wait(10)
    assert done == so_far
    assert not task.running


def test_a_refusal_is_handed_on_in_words(clock):
    def refusing():
        yield 0
        raise ValueError("Too large.")

    heard = []
    task = BackgroundTask(Screen("test"), lambda: heard.append("then"), refused=heard.append)
    task.start(refusing())
    clock.wait(1)
    assert heard == ["Too large."]
