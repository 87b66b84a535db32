import threading
from itertools import islice

import pytest

import sower
from sower import Limit, Position

START = Position()
FINISHED = Position("0,0/1,2 5 0 s")
LARGE = Position(f"{','.join(['12'] * 12)}/{','.join(['12'] * 12)} 0 0 s")


def minimax(engine, position):
    """The mover's final margin, from the queries alone."""
    south, north = map(int, engine.fen(position).split()[1:3])
    mover = engine.turn(position)
    if engine.is_game_over(position):
        return south - north if mover == "south" else north - south
    children = [position.after(move) for move in engine.legal_moves(position)]
    return max(minimax(engine, c) * (1 if engine.turn(c) == mover else -1) for c in children)


def test_the_handshake_is_read(engine):
    assert engine.id["name"].lower().startswith("sower")
    pits, variant = engine.options["Pits"], engine.options["Variant"]
    assert (pits.type, pits.default, pits.min, pits.max) == ("spin", "6", 1, 16)
    assert variant.choices == sower.VARIANTS
    assert variant.choices[:4] == ("kalah", "avalanche", "kiothi", "oware")
    assert engine.options["Clear Hash"].type == "button"


def test_queries(engine):
    position = START.after(3)
    assert engine.fen(position) == "4,4,0,5,5,5/4,4,4,4,4,4 1 0 s"
    assert engine.legal_moves(position) == ["1", "2", "4", "5", "6"]
    assert (engine.turn(position), engine.turn(position.after(1))) == ("south", "north")
    assert (engine.is_game_over(position), engine.result(position)) == (False, None)
    assert (engine.is_game_over(FINISHED), engine.result(FINISHED)) == (True, "p1win")
    assert engine.legal_moves(FINISHED) == []
    assert engine.trace(START, 3)["steps"][-1] == {"op": "again"}


def test_options_change_the_game(engine):
    engine.configure({"Pits": 2, "Seeds": 1, "PieRule": True, "Clear Hash": None})
    engine.new_game()
    assert engine.fen(START) == "1,1/1,1 0 0 s pie"
    engine.configure({"Variant": "kiothi"})
    assert ":" in engine.play(START, Limit(nodes=1000)).move


@pytest.mark.parametrize(
    "limit",
    [
        Limit(time=0.01),
        Limit(depth=4),
        Limit(nodes=500),
        Limit(south_clock=0.2, north_clock=0.2, south_inc=0.01, north_inc=0, remaining_moves=9),
    ],
)
def test_play_gives_a_legal_move_and_its_line(engine, limit):
    result = engine.play(START, limit)
    assert result.move in engine.legal_moves(START)
    assert result.info.pv[0] == result.move
    assert result.info.score is not None


def test_root_moves_and_a_finished_game(engine):
    assert engine.play(START, Limit(depth=2), root_moves=[1]).move == "1"
    assert engine.play(FINISHED, Limit(depth=2)).move is None
    with pytest.raises(sower.RefusedError, match="over"):
        engine.solve(FINISHED)


def test_multipv_lasts_one_search(engine):
    lines = engine.analyse(START, Limit(depth=4), multipv=3)
    assert [line.multipv for line in lines] == [1, 2, 3]
    assert len({line.pv[0] for line in lines}) == 3
    with engine.analysis(START, Limit(depth=4)) as infos:
        assert {info.multipv for info in infos} == {1}
    assert engine.analyse(START, Limit(depth=4)).depth >= 4


def test_solve_agrees_with_minimax(engine):
    position = Position("2,1,2/1,2,2 3 0 n")
    solution = engine.solve(position)
    assert solution.value == minimax(engine, position)
    assert solution.move in engine.legal_moves(position)


def test_advice_has_a_reason(engine):
    advice = engine.advice(START, Limit(depth=3), level="wise")
    assert advice.move == advice.lines[0].pv[0]
    assert advice.reason


@pytest.mark.parametrize(
    ("rule", "position", "changed"),
    [
        ("NoCaptures", Position("1,0,1/1,5,1", [1]), "0,1,1/1,5,1 0 0 n"),
        ("EndOnMoverEmpty", Position("0,2/1,1", [2]), "0,0/2,1 1 0 n"),
        ("SweepToEmpty", Position("0,2/1,1", [2]), "0,0/0,0 4 0 n"),
    ],
)
def test_a_house_rule_changes_what_a_move_does(engine, rule, position, changed):
    assert engine.fen(position) != changed
    engine.configure({rule: True})
    assert engine.fen(position) == changed


def test_a_seed_fixes_a_deal_and_a_fair_one_is_a_draw(engine):
    engine.configure({"Pits": 4, "Seeds": 3})
    dealt = engine.deal("random", 7)
    assert dealt == engine.deal("random", 7) != engine.deal("random", 8)
    assert dealt.board().south == dealt.board().north
    assert engine.solve(engine.deal("fair", 7)).value == 0
    with pytest.raises(ValueError, match="one word"):
        engine.deal("fair\nquit", 7)
    engine.configure({"Variant": "oware"})
    with pytest.raises(sower.RefusedError, match="only one start"):
        engine.deal("random", 7)


def test_a_rating_holds_the_engine_back_until_it_is_lifted(engine, scripted):
    engine.configure({"Seeds": 6, "OwnBook": False})
    engine.set_elo(engine.options["UCI_Elo"].min)
    assert engine.play(START, Limit(depth=8)).info.depth < 8
    engine.set_elo(None)
    assert engine.play(START, Limit(depth=8)).info.depth == 8
    with pytest.raises(sower.RefusedError, match="no UCI_Elo"):
        scripted("").set_elo(1000)


def test_lines_have_chances_which_are_exact_once_proven(engine):
    assert sum(engine.analyse(START, Limit(depth=4)).wdl) == 1000
    assert engine.solve(Position("1,0,1,0/0,0,9,1")).info.wdl == (1000, 0, 0)
    engine.configure({"UCI_ShowWDL": False})
    assert engine.analyse(START, Limit(depth=4)).wdl is None


def test_leaving_an_endless_analysis_stops_it(engine):
    with engine.analysis(LARGE) as infos:
        assert all(info.pv for info in islice(infos, 2))
        with pytest.raises(sower.EngineError, match="busy"):
            engine.ping()
    assert engine.play(START, Limit(depth=1), root_moves="2").move == "2"


def test_a_time_out_leaves_the_engine_usable(engine):
    with pytest.raises(sower.EngineTimeoutError):
        engine.solve(LARGE, timeout=0.05)
    assert engine.play(START, Limit(depth=1), root_moves="2").move == "2"


def test_a_refusal_names_its_cause_and_leaves_the_engine_usable(engine):
    with pytest.raises(sower.RefusedError, match="empty"):
        engine.play(START.after(3, 3), Limit(depth=1))
    with pytest.raises(sower.RefusedError, match="FEN"):
        engine.is_game_over(Position("nonsense"))
    with pytest.raises(sower.RefusedError, match="Pits"):
        engine.configure({"Pits": 99})
    assert engine.turn(START) == "south"


def test_text_cannot_become_a_command(engine):
    with pytest.raises(ValueError, match="one word"):
        START.after("1\nquit")
    with pytest.raises(ValueError, match="line break"):
        engine.configure({"Level": "wise\nquit"})
    with pytest.raises(sower.RefusedError):
        engine.fen(Position("1/1\nquit"))
    engine.ping()


def test_closing_wakes_a_thread_that_waits_for_a_search(engine):
    threading.Timer(0.1, engine.close).start()
    with pytest.raises(sower.EngineTerminatedError):
        engine.solve(LARGE)


def test_a_closed_engine_says_so(engine):
    engine.close()
    with pytest.raises(sower.EngineTerminatedError, match="exit code 0"):
        engine.ping()


@pytest.mark.parametrize("time", [-1, float("nan"), float("inf")])
def test_impossible_limits_are_refused(time):
    with pytest.raises(ValueError, match="time"):
        Limit(time=time)


def test_a_position_may_be_pasted(engine):
    seeds = [4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0]
    expected = engine.fen(START.after(3, 6))
    assert engine.fen(Position("3 6")) == engine.fen(Position("3,6")) == expected
    for board in (seeds, [seeds[:7], seeds[7:]], "3"):
        assert engine.fen(Position(board).after(6)) == expected


def test_an_argument_of_the_wrong_type_shows_the_right_one(engine):
    with pytest.raises(TypeError, match=r"Limit\(time="):
        engine.play(START, 0.01)
    with pytest.raises(TypeError, match=r"Position\(moves="):
        engine.play("3 6", Limit(depth=1))
    with pytest.raises(TypeError, match="a FEN or a list"):
        Position(3)
    engine.ping()


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ([], {"Level": "foolish"}),
        ([], {"level": 2}),
        ([], {"UCI_LimitStrength": True}),
        (["--level", "novice"], {}),
    ],
)
def test_analysis_is_at_full_strength_whatever_the_engine_plays_at(engine, flags, options):
    position, limit = Position(moves="3 6 2 4"), Limit(depth=6)

    def streamed(analyst):
        with analyst.analysis(position, limit) as lines:
            return list(lines)[-1]

    searches = [
        lambda analyst: analyst.analyse(position, limit),
        lambda analyst: analyst.analyse(position, limit, multipv=3)[-1],
        streamed,
    ]
    with sower.Engine(["sower", *flags], options=options, timeout=120) as weak:
        for search in searches:
            engine.new_game()
            weak.new_game()
            expected, found = search(engine), search(weak)
            assert (found.score, found.wdl, found.pv) == (expected.score, expected.wdl, expected.pv)
            assert weak.play(position, limit).info.depth < limit.depth


def test_advice_follows_the_engines_strength_and_names_it(engine):
    def advise(**level):
        advice = engine.advice(START, Limit(depth=6), **level)
        return advice.level, advice.lines[0].depth

    engine.configure({"OwnBook": False})
    assert advise() == ("wise", 6)
    engine.configure({"Level": "Novice"})
    with pytest.raises(sower.RefusedError):
        engine.configure({"Level": "sage"})
    assert advise() == ("novice", 2)
    engine.set_elo(0)
    assert advise(level=5) == ("wise", 6)
    assert advise() == (engine.options["UCI_Elo"].min, 1)
