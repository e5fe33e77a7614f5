import kakerlaviz as kv
from tests.widgets.user import field, press, reads


def test_hands_that_are_listed_outlive_the_screen():
    first = kv.host()
    field(first, "hide in A").value = 5
    press(first, "Ask the class")
    field(first, "hide in B").value = 2
    first.close()
    second = kv.host()
    assert "Hands counted: 7." in reads(second)
    assert field(second, "hide in B").value == 2
    second.close()
