use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn played_out(row: &[String]) -> Position {
    let mut game = Game::new(samples::position(&row[0], &row[1]));
    for token in row[2].split(' ') {
        game.play(token.parse().unwrap()).unwrap();
    }
    *game.position()
}

#[test]
fn each_rule_example_gives_its_position() {
    for row in samples::rows("moves.tsv") {
        assert_eq!(played_out(&row).to_string(), row[3], "{}", row[4]);
    }
}

#[test]
fn whole_games_end_as_recorded() {
    for row in samples::rows("games.tsv") {
        let end = played_out(&row);
        assert_eq!(end.to_string(), row[3]);
        assert_eq!(end.outcome().unwrap().to_string(), row[4]);
    }
}

/// Calls `check` with every move of seeded random games of every kind and size.
fn for_random_moves(mut check: impl FnMut(&Position, Move)) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for rules in samples::GAMES.into_iter().chain(["togyzkumalak"]).map(samples::rules) {
        for _ in 0..60 {
            let rules = rules.with_pie_rule(rng.random()).with_pits(rng.random_range(1..=16));
            let rules = rules.unwrap().with_seeds(rng.random_range(1..=30)).unwrap();
            let mut position = Position::start(rules);
            while let Some(chosen) = position.random_move(&mut rng) {
                check(&position, chosen);
                position.play(chosen).unwrap();
            }
        }
    }
}

#[test]
fn seeds_are_conserved() {
    let all = |p: &Position| p.seeds_in_play() + p.store(Side::South) + p.store(Side::North);
    for_random_moves(|position, chosen| assert_eq!(all(&position.after(chosen)), all(position)));
}

#[test]
fn fens_and_moves_round_trip() {
    for_random_moves(|position, chosen| {
        assert_eq!(chosen.to_string().parse(), Ok(chosen));
        for position in [*position, position.after(chosen)] {
            assert_eq!(Position::from_fen(&position.to_string(), position.rules()), Ok(position));
        }
    });
}

fn seeds_at(position: &mut Position, place: Place) -> &mut u16 {
    match place {
        Place::Pit(side, pit) => &mut position.rows[side.index()][pit.index()],
        Place::Store(side) => &mut position.stores[side.index()],
    }
}

fn take_all(position: &mut Position, from: Place, seeds: u32) {
    assert_eq!(u32::from(std::mem::take(seeds_at(position, from))), seeds);
    if let Place::Pit(side, pit) = from
        && position.is_nki(side, pit)
    {
        position.marks[side.index()] &= !(1 << pit.index());
    }
}

#[test]
fn a_trace_replays_to_the_position_that_the_move_gives() {
    for_random_moves(|position, chosen| {
        let trace = position.trace(chosen).unwrap();
        let (mut shown, mut hand, mut again, mut ended) = (*position, 0, false, None);
        for step in trace.steps {
            match step {
                Step::Lift { from, seeds } => {
                    take_all(&mut shown, from, seeds);
                    hand = seeds;
                }
                Step::Sow { into } => {
                    assert_eq!(into.len() as u32, std::mem::take(&mut hand));
                    into.into_iter().for_each(|place| *seeds_at(&mut shown, place) += 1);
                }
                Step::Capture { from, seeds, into }
                | Step::Collect { from, seeds, into }
                | Step::Sweep { from, seeds, into } => {
                    take_all(&mut shown, from, seeds);
                    *seeds_at(&mut shown, into) += seeds as u16;
                }
                Step::Nki { pits } => {
                    for place in pits {
                        let Place::Pit(side, pit) = place else { panic!("a store is nki") };
                        shown.marks[side.index()] |= 1 << pit.index();
                    }
                }
                Step::Tuzdyk { pit } => {
                    let Place::Pit(side, pit) = pit else { panic!("a store is a tuzdyk") };
                    shown.marks[side.index()] |= 1 << pit.index();
                }
                Step::Swap => {
                    shown.rows.reverse();
                    shown.stores.reverse();
                }
                Step::Again => again = true,
                Step::End { result, .. } => ended = Some(result),
            }
        }
        let after = position.after(chosen);
        assert_eq!(trace.after, after);
        assert_eq!(
            (shown.rows, shown.stores, shown.marks),
            (after.rows, after.stores, after.marks)
        );
        assert_eq!(again, !after.is_over() && after.mover() == position.mover());
        assert_eq!(ended, after.outcome());
    });
}

#[test]
fn a_fen_is_read_as_people_type_it() {
    for (rules, typed, written) in [
        ("kalah", " 1 , 2 /3,\t4 ", "1,2/3,4 0 0 s"),
        ("kalah", "1,2/3,4  5 6 N PIE", "1,2/3,4 5 6 n pie"),
        ("kalah", "0,0/3,4 5 6 n pie", "0,0/0,0 5 13 n"),
        (
            "kiothi",
            "1N,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,2n",
            "1n,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,0,2n 0 0 s 0",
        ),
    ] {
        assert_eq!(samples::position(rules, typed).to_string(), written);
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    let kiothi =
        |first: &str, rest: &str| format!("{first},0,0,0,0,0,0,0,0,1/1,0,0,0,0,0,0,0,0,0 {rest}");
    let nine = |south: &str, north: &str, rest: &str| {
        format!("{south},1,1,1,1,1,1,1/{north},1,1,1,1,1,1,1 {rest}")
    };
    for (rules, fen, cause) in [
        ("kalah", "0t,1/1,1".into(), "Variant option to togyzkumalak"),
        ("togyzkumalak", nine("1n,1", "1,1", ""), "Variant option to kiothi"),
        ("togyzkumalak", nine("2t,1", "1,1", ""), "seeds in a tuzdyk"),
        ("togyzkumalak", nine("0t,0t", "1,1", ""), "two tuzdyks"),
        ("togyzkumalak", nine("1,0t", "1,0t", ""), "the same number"),
        ("togyzkumalak", nine("0t,1", "1,1", "0 0 s 5"), "beside a tuzdyk"),
        ("togyzkumalak", nine("1,1", "1,1", "80 65 s"), "at most 162"),
        ("togyzkumalak", "1,1,1,1,1,1,1,1,0t/1,1,1,1,1,1,1,1,1".into(), "last pit"),
        ("mangala", "4,4,4,4,4,4/4,4,4,4,4,4 1 0 s".into(), "at most 48"),
        ("kalah", String::new(), "ends where a pit's number"),
        ("kalah", "1,2/3".into(), "2 and 1 pits"),
        ("kalah", "1,x/3,4".into(), "'x/3,4' where a pit's number"),
        ("kalah", "1,2/3,4 0 0".into(), "side to move"),
        ("kalah", "1,2/3,4 0 0 s pie more".into(), "'more' where the end"),
        ("kalah", format!("{0}1/{0}1", "1,".repeat(16)), "at most 16"),
        ("kalah", "500/500 1 0 s".into(), "at most 1000"),
        ("kalah", "99999999999999999999/1".into(), "at most 1000"),
        ("kalah", "1n/1".into(), "Variant option to kiothi"),
        ("avalanche", "1/1 0 0 s setup".into(), "Variant option to kiothi"),
        ("kalah", "1/1 0 0 s 4".into(), "Variant option to kiothi"),
        ("kiothi", "1/1".into(), "Variant"),
        ("kiothi", kiothi("1", "0 0 s pie"), "Variant option to kalah"),
        ("kiothi", kiothi("0n", "0 0 s"), "empty pit"),
        ("kiothi", kiothi("1n", "0 0 s setup"), "during the setup"),
        ("kiothi", kiothi("249", "0 0 s"), "at most 250"),
        ("kiothi", kiothi("1", "0 0 s 70000"), "at most 10000"),
    ] {
        let error = Position::from_fen(&fen, samples::rules(rules)).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    let kalah = samples::position("kalah", "0,1/1,1");
    let setup = Position::start(samples::rules("kiothi"));
    let pit = |number| Pit::new(number).unwrap();
    for (before, token, error) in [
        (kalah, "1", IllegalMove::EmptyPit(Side::South, pit(1))),
        (kalah, "3", IllegalMove::NoSuchPit(pit(3), 2)),
        (kalah, "swap", IllegalMove::SwapClosed),
        (kalah, "2:1", IllegalMove::SetupNotDue),
        (setup, "6", IllegalMove::SetupDue),
        (setup, "6:1,2", IllegalMove::SetupCount(6, 2)),
        (samples::position("kalah", "0/1"), "1", IllegalMove::GameOver),
    ] {
        let mut position = before;
        assert_eq!(position.play(token.parse().unwrap()), Err(error));
        assert_eq!(position, before);
    }
    for token in ["", "0", "17", "-1", "6:", "6:0", "6:21", "6:1,", "swap2"] {
        assert!(token.parse::<Move>().is_err(), "{token}");
    }
}

#[test]
fn a_game_shares_its_past_and_gives_it_back() {
    let start = Game::start(samples::rules("kiothi+limit-10000"));
    let (mut game, mut rng) = (start.clone(), Xoshiro256PlusPlus::seed_from_u64(3));
    let mut played = Vec::new();
    while let Some(next) = game.position().random_move(&mut rng) {
        game.play(next).unwrap();
        played.push(next);
    }
    assert_eq!((game.moves(), game.first_position()), (played.clone(), start.position()));
    assert!(std::iter::from_fn(|| game.undo()).eq(played.into_iter().rev()));
    assert_eq!(game.to_string(), "startpos");
}

#[test]
fn every_game_is_among_the_samples() {
    let perfts = samples::rows("perft.tsv");
    for variant in Variant::ALL {
        let is_it = |name: &str| samples::rules(name).variant() == variant;
        assert!(perfts.iter().any(|row| is_it(&row[0])), "{variant} has no perft");
        let game = variant.definition();
        let has_exact_tables = game.table_builder.is_some() && !game.ends_on_repetition;
        assert_eq!(samples::GAMES.into_iter().any(is_it), has_exact_tables, "{variant}");
    }
}
