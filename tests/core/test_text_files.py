import errno
import os

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._core import files
from kakerlaviz._core.language import using_language


@pytest.mark.parametrize(
    "text", ["", "+AGE- ~{", "Zoë", "# coding: cp1251 Ж", "x" * 300_000 + "é"], ids=len
)
def test_what_was_written_is_read_back(tmp_path, text):
    files.write_text(tmp_path / "a", text)
    assert files.read_text(tmp_path / "a", 10**6) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_saved_game_keeps_its_names_in_an_old_encoding(tmp_path, encoding):
    file, name = tmp_path / "game.json", "Jürgen Müller"
    kv.Match(duell.Basic(), players=["NAME", "Ben"]).save(file)
    file.write_bytes(file.read_text("utf-8").replace("NAME", name).encode(encoding))
    kv.Match.load(file).save(file)
    assert f'"{name}"' in file.read_text("utf-8")


def refuse_replacing(monkeypatch, times):
    real, refusals = os.replace, iter(range(times))

    def replace(*paths):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        real(*paths)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)


def test_a_save_outlasts_a_virus_scanner_and_gives_up_on_a_lock(tmp_path, monkeypatch):
    file = tmp_path / "game.json"
    refuse_replacing(monkeypatch, 3)
    files.write_text(file, "first")
    refuse_replacing(monkeypatch, 1000)
    with pytest.raises(ValueError, match=r"Cannot save .*: Access is denied"):
        files.write_text(file, "second")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["first"]


def test_errors_are_translated(tmp_path):
    (tmp_path / "big").write_bytes(bytes(2000))
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(40)))
    with using_language("de"):
        for name, words in [
            ("absent", "lässt sich nicht lesen"),
            ("big", "größer als die erlaubten 1,5 kB"),
            ("picture", "keine Textdatei"),
        ]:
            with pytest.raises(ValueError, match=words):
                files.read_text(tmp_path / name, 1500)
        with pytest.raises(ValueError, match="lässt sich nicht speichern"):
            files.write_text(tmp_path / "absent" / "game.json", "")
