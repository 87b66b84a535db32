//! Books against the solver, their files against damage, and the books that come with Sower.

use super::built_in::BUILT_IN;
use super::contents::StrategyMove;
use super::key::{self, key};
use super::*;
use crate::rules::{GameId, Move, Position, Rules, Variant};
use crate::search::Request;
use crate::solver::{Goal, OpeningBook, Provision, Solver};

fn start(rules: Rules, pits: u32, seeds: u32) -> Position {
    Position::start(rules.with_pits(pits).unwrap().with_seeds(seeds).unwrap())
}

/// Adds to `contents`, and gives up with what it has after so many `rounds`.
fn built(contents: Contents, start: Position, threads: usize, mut rounds: usize) -> Contents {
    let provision = Provision { mib: Some(64), threads, journal: None };
    let settings = BuildSettings { positions: 60, cost: 30, strategy: true, provision };
    let mut observe = |stage: Stage| {
        rounds -= usize::from(matches!(stage, Stage::Grown(..)));
        if rounds == 0 { anyhow::bail!("killed") } else { Ok(()) }
    };
    let mut builder = BookBuilder { contents, start, settings, observe: &mut observe };
    assert!(builder.run().map_or_else(|error| error.to_string() == "killed", |()| true));
    builder.contents
}

fn whole(start: Position) -> Contents {
    built(Contents::new(&start).unwrap(), start, 2, usize::MAX)
}

fn book(contents: &Contents) -> Book {
    Book::from_bytes(contents.to_bytes().unwrap()).unwrap()
}

fn sample_all(contents: &Contents) -> anyhow::Result<[usize; 2]> {
    solve_sample(&book(contents), &mut Solver::default(), Request::new, (usize::MAX, 1))
}

#[test]
fn keys_number_the_boards_in_turn() {
    let game_id = GameId::of(&start(Rules::default(), 3, 1));
    let open = (0..key::boards(game_id, 7).unwrap())
        .map(|number| (number, key::position(game_id, number).unwrap()))
        .filter(|(_, position)| !position.is_over());
    assert!(open.inspect(|(number, it)| assert_eq!(key(it), Some(*number))).count() > 1000);
    let [south, north] = ["1,2,3/4,5,6 0 9 s", "4,5,6/1,2,3 7 0 n"]
        .map(|fen| key(&Position::from_fen(fen, Rules::default()).unwrap()));
    assert_eq!(south, north);
}

#[test]
fn every_entry_is_what_a_solve_gives_under_each_rule() {
    let kalah = Rules::default();
    let house_rules = [
        kalah,
        kalah.with_empty_capture(true),
        kalah.with_no_captures(true),
        kalah.with_end_on_mover_empty(true).with_sweep_to_empty(true),
        Rules::new(Variant::Avalanche),
    ];
    for start in house_rules.map(|rules| start(rules, 4, 3)) {
        let contents = whole(start);
        let (book, mut solver) = (book(&contents), Solver::default());
        assert_eq!(Contents::of(&book), contents);
        assert!(contents.values.len() == 60 && contents.strategy.len() > 1, "{start}");
        check_consistency(&book).unwrap();
        for position in contents.values.keys().map(|&it| key::position(contents.game_id, it)) {
            let request = Request::new(position.unwrap()).with_lines(usize::MAX);
            for solved in solver.solve(&request, Goal::Margin, &mut |_| ()).unwrap().moves {
                assert_eq!(book.bounds(&position.unwrap(), solved.moves[0]), Some(solved.bounds()));
            }
        }
        let entries = contents.values.len() + contents.strategy.len();
        assert_eq!(sample_all(&contents).unwrap(), [entries; 2]);
    }
}

#[test]
fn a_killed_build_resumes_to_the_same_values_and_a_whole_strategy() {
    let start = start(Rules::default(), 4, 4);
    let (at_once, mut resumed) = (whole(start), Contents::new(&start).unwrap());
    resumed = built(resumed, start, 1, 3);
    let unfinished = check_consistency(&book(&resumed)).unwrap_err();
    assert!(format!("{unfinished:#}").contains("the strategy has no move for"), "{unfinished:#}");
    while let next = built(Contents::of(&book(&resumed)), start, 1, 3)
        && next != resumed
    {
        resumed = next;
    }
    assert_eq!(resumed.values, at_once.values);
    check_consistency(&book(&resumed)).unwrap();
}

#[test]
fn any_damage_to_a_file_is_found() {
    let bytes = whole(start(Rules::default(), 3, 3)).to_bytes().unwrap();
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 1 << (index % 8);
        assert!(Book::from_bytes(altered).is_err(), "byte {index}");
        assert!(Book::from_bytes(bytes[..index].into()).is_err(), "{index} bytes");
    }
    assert!(Book::from_bytes([&bytes[..], &[0]].concat()).is_err());
}

#[test]
fn a_wrong_entry_with_a_right_checksum_is_found() {
    let start = start(Rules::default(), 4, 3);
    let (right, first) = (whole(start), key(&start).unwrap());
    let mut wrong = right.clone();
    wrong.values.get_mut(&first).unwrap()[0] += 1;
    assert!(format!("{:#}", check_consistency(&book(&wrong)).unwrap_err()).contains("disagrees"));
    // With no neighbour to disagree with, only a solve can tell.
    wrong.values.retain(|&key, _| key == first);
    wrong.strategy.clear();
    check_consistency(&book(&wrong)).unwrap();
    assert!(format!("{:#}", sample_all(&wrong).unwrap_err()).contains("and the book says"));
    let mut boastful = right;
    boastful.values.clear();
    boastful.strategy.retain(|&key, _| key == first);
    let step = boastful.strategy.get_mut(&first).unwrap();
    *step = StrategyMove { score: step.score + 1, continues: false, ..*step };
    check_consistency(&book(&boastful)).unwrap();
    assert!(format!("{:#}", sample_all(&boastful).unwrap_err()).contains("gives at most"));
}

#[test]
fn the_built_in_books_are_whole_consistent_and_small() {
    assert!(BUILT_IN.iter().map(|it| it.bytes.len()).sum::<usize>() <= 3 << 20);
    for built_in in &BUILT_IN {
        let book = Book::from_bytes(built_in.bytes.into()).expect(built_in.name);
        check_consistency(&book).expect(built_in.name);
        let found = super::built_in::BuiltIn::of(&book.start()).map(|(it, _)| it.name);
        assert_eq!(found, Some(built_in.name));
    }
}

#[test]
fn the_built_in_books_give_each_first_move_its_known_value() {
    let (kalah, books) = (Rules::default(), Books::default());
    let best = |rules| books.surest(&start(rules, 6, 4)).map(|(_, margin)| margin);
    let others = [kalah.with_empty_capture(true), Rules::new(Variant::Avalanche)];
    assert_eq!([kalah, others[0], others[1]].map(best), [Some(8), Some(10), Some(42)]);
    assert_eq!(best(kalah.with_end_on_mover_empty(true)), None);
    let large = start(kalah, 6, 6);
    let bounds = |choice: Move| books.bounds(&large, choice).unwrap();
    let expected = [4, 2, 0, 0, 0, -2].map(|margin| [margin; 2]);
    assert_eq!(large.choices().map(bounds).collect::<Vec<_>>(), expected);
    assert_eq!(books.promise(&large), Some(4));
}
