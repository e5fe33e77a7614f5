import errno
import os

import pytest

import kakerlaviz as kv
from kakerlaviz import duell
from kakerlaviz._core import code_pages, files
from kakerlaviz._core.language import using_language

NAMES = {
    "cp1252": "Jürgen, Zoë, Weiß, José, François, Søren, João, Peña, Saša, Miloš, O’Neil, MÜLLER",
    "mac_roman": "Jürgen, Zoë, Weiß, José, Jörg, Schröder, Bärbel, Änne, Özlem, María, Peña, René",
    "cp850": "Jürgen, Jörg, Bärbel, Günther Weiß, René",
    "cp1250": "Łukasz, Małgorzata, Jiří, Dvořák, Černý",
    "cp1254": "Ayşe, Yılmaz, Çağla",  # noqa: RUF001
    "cp1251": "Иван Петров, Ольга",
    "cp932": "山田太郎, さくら",
    "cp949": "김민준",
    "gbk": "王小明 张伟 刘洋",
}


@pytest.mark.parametrize("encoding", NAMES)
def test_one_name_is_enough_to_tell_the_code_page(encoding):
    for name in NAMES[encoding].split(", "):
        data = f"{name};D;CABD".encode(encoding)
        assert data.decode(code_pages.readings(data)[0].encoding) == f"{name};D;CABD"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Jürgen", "€uro", "Þór", "Nº 1", "Ace™", "Jšrg", "MÜller")),
        *(("Jürgen", "mac_roman"), ("René", "mac_roman"), ("Jürgen", "cp850")),
    ],
)
def test_a_saved_game_keeps_its_names_in_an_old_encoding(tmp_path, name, encoding):
    file = tmp_path / "game.json"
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
    with pytest.raises(ValueError, match=r"Cannot save .*: Permission denied"):
        files.write_text(file, "second")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["first"]


def test_errors_and_the_systems_causes_are_translated(tmp_path):
    (tmp_path / "big").write_bytes(bytes(2000))
    (tmp_path / "picture").write_bytes(b"\x89PNG\x81\x8d\xb0\xb1x\xf7\xd7")
    with using_language("de"):
        for name, words in [
            ("absent", "lässt sich nicht lesen: Die Datei oder den Ordner gibt es nicht"),
            ("big", "größer als die erlaubten 1,5 kB"),
            ("picture", "keine Textdatei"),
        ]:
            with pytest.raises(ValueError, match=words):
                files.read_text(tmp_path / name, 1500)
        with pytest.raises(ValueError, match="lässt sich nicht speichern: Die Datei oder den"):
            files.write_text(tmp_path / "absent" / "game.json", "")
        assert files.cause(OSError(errno.ENOSPC, "whatever")) == "Der Datenträger ist voll"
        assert files.cause(OSError("unheard of")) == "unheard of"
