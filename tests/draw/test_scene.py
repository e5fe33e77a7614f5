from kakerlaviz._draw.scene import Group, Scene, Target, Text, fitted, text_width


def test_a_long_text_is_shortened_but_keeps_its_ending():
    text = fitted(Text("W" * 40 + " wins!", 0, 0, 30, "black"), 300, keep=" wins!")
    assert text.text.endswith("W… wins!")
    assert text_width(text.text, text.size) <= 301
    assert fitted(Text("Ada", 0, 0, 30, "black"), 300) == Text("Ada", 0, 0, 30, "black")


def test_the_nearest_of_overlapping_targets_is_picked():
    scene = Scene(99, 99, Group(()), (), (Target("a", 10, 10, 20, 20), Target("b", 20, 10, 20, 20)))
    assert [scene.pick_at(x, 10) for x in (14, 16, 31)] == ["a", "b", None]
