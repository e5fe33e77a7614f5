"""The class's phone page in the browsers that are not Chromium. iPhones have only WebKit."""

import pytest

import kakerlaviz as kv
from tests.browser.engines import Firefox, WebKit, page_in
from tests.widgets.user import press, styled


@pytest.mark.slow
@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_student_joins_answers_and_reloads(engine, tmp_path, request):
    teacher = kv.host(tmp_path / "class.jsonl")
    request.addfinalizer(teacher.close)
    address = styled(teacher, "address")
    assert address.startswith("127.0.0.1:")
    with page_in(engine, tmp_path, 360, 720) as phone:
        phone.goto(f"http://{address}/#{styled(teacher, 'code')}")
        phone.press("#name")
        phone.type("Zoe")
        phone.press("button", "Join")
        phone.expect("#me", "Zoe")
        press(teacher, "Ask the class")
        phone.press("[role=group]:nth-child(1) button", "D")
        for row in "CAB":
            phone.press("[role=group]:nth-child(2) button", row)
        assert phone.call("() => document.querySelector('#pieces').getBBox().width") > 0
        assert phone.call("() => document.documentElement.scrollWidth <= innerWidth")
        phone.shot(tmp_path / "phone.png")
        phone.press("button", "Send")
        phone.expect("#prompt", "Your answer is in")
        phone.reload()
        phone.expect("#prompt", "Your answer is in")
        press(teacher, "Reveal")
        phone.expect("#prompt", "of 1.")
