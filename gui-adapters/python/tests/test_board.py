from xml.etree import ElementTree

import pytest

import sower
from sower import Position

AFTER_3 = """\
North    6    5    4    3    2    1
       (4)  (4)  (4)  (4)  (4)  (4)
[0]                                  [1]
       (4)  (4)  (0)  (5)  (5)  (5)
South    1    2    3    4    5    6
South to move"""


def words_by_place(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [text.text for text in sorted(texts, key=lambda t: (int(t.get("y")), int(t.get("x"))))]


def test_a_position_gives_its_numbers_and_text(engine):
    position = Position(moves="3")
    board = engine.board(position)
    assert (board.south, board.north) == ((4, 4, 0, 5, 5, 5), (4,) * 6)
    assert (board.stores, board.turn) == ((1, 0), "south")
    assert position.board() == board
    assert str(board) == AFTER_3


def test_an_engine_gives_the_board_under_its_own_rules(engine):
    engine.configure({"Variant": "kiothi"})
    board = engine.board(Position(moves="8:1,1,3,12,15,20 7:1,2,3,4,5,6"))
    assert (len(board.south), board.south[0], board.south[1]) == (10, 2, 0)
    assert "s1" in board.nki
    assert "s2" not in board.nki
    assert "(2n)" in str(board)


def test_the_picture_has_north_on_top_and_reversed(monkeypatch):
    monkeypatch.setattr("subprocess.Popen", None)  # A FEN needs no engine.
    assert words_by_place(Position("1, 2 / 3, 4 50 60 N")._repr_svg_()) == [
        *("North", "2", "1"),
        *("4", "3"),
        *("60", "50"),
        *("1", "2"),
        *("1", "2", "South"),
        "North to move",
    ]


def test_a_picture_says_what_rules_it_assumes_and_a_bad_position_has_none():
    assert "default rules" in Position(moves="3")._repr_svg_()
    assert Position("<script>")._repr_svg_() is None
    with pytest.raises(sower.RefusedError, match="pit 3 is empty"):
        Position(moves="3 3").board()
