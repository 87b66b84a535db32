//! Proofs by default: from books, by a solve that fits the time, and at the level `perfect`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use sower::engine::{PvLine, Request, Searcher};
use sower::protocol::{Bound, Info, Level, Reply};
use sower::rules::{Move, Position, Rules, Side, Variant};

use crate::common::{PATIENCE, run};

const NO_PROOF: &str = "info string no proof: playing as wise";
const KEPT_BOOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/book-v1.sowbk");

fn answer(flags: &str, script: &str) -> Vec<String> {
    run(&flags.split_whitespace().collect::<Vec<_>>(), script).lines
}

/// The last `info` of each rank.
fn lines(flags: &str, script: &str) -> Vec<Info> {
    let mut ranks = Vec::new();
    for line in answer(flags, script) {
        if let Ok(Reply::Info(info)) = line.parse() {
            ranks.truncate(info.multipv.unwrap() as usize - 1);
            ranks.push(info);
        }
    }
    ranks
}

/// Each move's margin, in the order of the moves, if all are proven with no search.
fn book_values(flags: &str, script: &str) -> Option<Vec<i32>> {
    let mut lines = lines(&format!("{flags} --option MultiPV=20"), script);
    lines.sort_by_key(|info| info.pv[0].to_string());
    let margin = |info: Info| {
        let score = info.score.filter(|it| it.bound == Bound::Proven && info.nodes == Some(0))?;
        Some(score.centiseeds / 100)
    };
    lines.into_iter().map(margin).collect()
}

fn solved(searcher: &mut Searcher, position: Position) -> Vec<(Move, i32)> {
    let solution = searcher.solve(Request::new(position).with_lines(usize::MAX)).unwrap();
    solution.moves.iter().map(|it| (it.line[0], it.margin)).collect()
}

fn after(mut position: Position, chosen: Move) -> Position {
    position.play(chosen).unwrap();
    position
}

fn best_line(searcher: &mut Searcher, request: Request) -> PvLine {
    searcher.search(request.with_time(PATIENCE)).unwrap().lines.remove(0)
}

#[test]
fn only_play_at_full_strength_reads_a_book() {
    for script in ["go depth 1", "go nodes 1", "go", "advice", "go wtime 50 btime 50"] {
        assert_eq!(book_values("--seeds 6", script), Some(vec![4, 2, 0, 0, 0, -2]), "{script}");
    }
    let without = [
        ("--option OwnBook=false", "go depth 1"),
        ("--level clever", "go"),
        ("--option UCI_LimitStrength=true --option UCI_Elo=2199", "go depth 1"),
        ("", "go solve nodes 100"),
        ("", "go solve depth 1"),
        ("--end-on-mover-empty", "go depth 1"),
    ];
    for (flags, script) in without {
        let proven = |info: &Info| info.score.unwrap().bound == Bound::Proven;
        assert!(!lines(flags, script).iter().any(proven), "{flags} {script}");
    }
    assert_eq!(run(&["solve", "--nodes", "100", "startpos"], "").code, Some(3));
}

#[test]
fn a_book_knows_a_board_whatever_the_side_the_stores_or_the_pie_rule() {
    let first = book_values("", "go depth 1").unwrap();
    assert_eq!(
        book_values("", "position fen 4,4,4,4,4,4/4,4,4,4,4,4 0 0 n\ngo"),
        Some(first.clone())
    );
    let mut second = book_values("", "position startpos moves 6\ngo depth 1").unwrap();
    assert_eq!(second.iter().max(), Some(&-first[5]));
    let moved = "position fen 4,4,4,4,4,0/5,5,5,4,4,4 0 1 n\ngo depth 1";
    assert_eq!(book_values("", moved), Some(second.iter().map(|it| it + 2).collect()));
    // Whichever side a first move favours, North takes it.
    let with_pie = book_values("--pie-rule", "go depth 1").unwrap();
    assert!((0..6).filter(|&pit| pit != 2).all(|pit| with_pie[pit] == -first[pit].abs()));
    second.push(first[5]);
    assert_eq!(book_values("--pie-rule", "position startpos moves 6\ngo depth 1"), Some(second));
    assert_eq!(book_values("", "go searchmoves 2 5"), Some(vec![first[1], first[4]]));
}

#[test]
fn a_strategy_gives_one_move_at_once_and_a_floor_for_its_estimate() {
    let [promised] = &lines("--seeds 6", "position startpos moves 1\ngo")[..] else { panic!() };
    let score = promised.score.unwrap();
    assert_eq!((score.centiseeds, score.bound, promised.nodes), (400, Bound::Lower, Some(0)));
    let estimates = lines("--seeds 6", "position startpos moves 1\nadvice depth 2");
    let same = estimates.iter().find(|info| info.pv[0] == promised.pv[0]).unwrap().score.unwrap();
    assert!(estimates.len() == 5 && same.centiseeds >= 400 && same.bound == Bound::Estimate);
}

#[test]
fn a_book_of_the_first_format_is_read_and_one_for_other_rules_is_named() {
    let mut searcher = Searcher::new();
    let start = Position::start(Rules::default().with_pits(4).unwrap().with_seeds(3).unwrap());
    let mut expected = solved(&mut searcher, start);
    expected.sort_by_key(|(choice, _)| choice.to_string());
    let script = format!("setoption name BookFile value {KEPT_BOOK}\ngo depth 1");
    let expected = Some(expected.iter().map(|it| it.1).collect());
    assert_eq!(book_values("--pits 4 --seeds 3", &script), expected);
    let other = answer("--pits 4 --seeds 3 --empty-capture", &script);
    let error = format!(
        "info string error: searching without BookFile: book '{KEPT_BOOK}': it is for kalah on 4 \
         pits, expected kalah on 4 pits, empty capture"
    );
    assert!(other[0] == error && other.last().unwrap().starts_with("bestmove "), "{other:?}");
    let refused = answer("", &format!("setoption name BookFile value {}", file!()));
    assert!(refused[0].ends_with("books.rs': it is not a Sower book"), "{refused:?}");
}

#[test]
fn a_timed_search_proves_what_a_solve_does() {
    let (mut rng, mut searcher) = (Xoshiro256PlusPlus::seed_from_u64(27), Searcher::new());
    let kalah = Rules::default();
    let games = [kalah, kalah.with_sweep_to_empty(true), Rules::new(Variant::Avalanche)];
    for rules in games.into_iter().cycle().take(9) {
        let mut position = Position::start(rules);
        while position.seeds_in_play() > 28 {
            position = after(position, position.choices().choose(&mut rng).unwrap());
        }
        let request = Request::new(position).with_lines(usize::MAX).with_time(PATIENCE);
        let lines = Searcher::new().search(request).unwrap().lines;
        let expected = solved(&mut searcher, position);
        assert_eq!(lines.len(), expected.len());
        for line in lines {
            assert!(line.bound == Bound::Proven && line.depth < 200, "{position}");
            assert!(expected.contains(&(line.moves[0], line.centiseeds / 100)), "{position}");
        }
    }
}

/// The most replies that lose seeds, over every perfect end of the turn that `side` is in.
fn ways_to_go_wrong(searcher: &mut Searcher, position: Position, side: Side) -> usize {
    let moves = solved(searcher, position);
    let (perfect, worse): (Vec<_>, Vec<_>) = moves.iter().partition(|it| it.1 == moves[0].1);
    if position.mover() != side {
        return worse.len();
    }
    let ends = perfect.iter().map(|it: &&(Move, i32)| after(position, it.0));
    ends.map(|next| ways_to_go_wrong(searcher, next, side)).max().unwrap_or(0)
}

#[test]
fn perfect_keeps_the_value_and_of_equal_moves_leaves_the_most_ways_to_go_wrong() {
    let (mut rng, mut choices) = (Xoshiro256PlusPlus::seed_from_u64(3), 0);
    let (mut player, mut judge) = (Searcher::new(), Searcher::new());
    for game in 0..12 {
        let rules = Rules::default().with_pits(4).unwrap().with_seeds(3).unwrap();
        let mut position = Position::start(rules.with_pie_rule(game % 4 == 0));
        while !position.is_over() {
            let request = Request::new(position).with_level(Level::Perfect).with_depth(1);
            let (line, moves) = (best_line(&mut player, request), solved(&mut judge, position));
            assert_eq!((line.bound, line.centiseeds), (Bound::Proven, 100 * moves[0].1));
            assert!(moves.contains(&(line.moves[0], moves[0].1)), "{position}");
            let mut ways = |it| ways_to_go_wrong(&mut judge, after(position, it), position.mover());
            let equal: Vec<_> =
                moves.iter().filter(|it| it.1 == moves[0].1).map(|it| ways(it.0)).collect();
            assert_eq!(Some(&ways(line.moves[0])), equal.iter().max(), "{position}");
            choices += usize::from(equal.iter().min() < equal.iter().max());
            let other = position.choices().choose(&mut rng).filter(|_| rng.random_bool(0.5));
            position = after(position, other.unwrap_or(line.moves[0]));
        }
    }
    assert!(choices >= 5, "{choices}");
}

#[test]
fn perfect_says_when_it_has_no_proof() {
    let says = |flags: &str, script| {
        answer(&format!("--level perfect {flags}"), script).iter().any(|line| line == NO_PROOF)
    };
    assert!(says("--seeds 8", "go movetime 20") && says("--variant oware", "go depth 3"));
    assert!(says("--seeds 6", "position startpos moves 2\ngo movetime 20"));
    assert!(says("--option OwnBook=false", "go nodes 50"));
    assert!(!says("", "go nodes 50") && !says("--seeds 6", "position startpos moves 1\ngo"));
    assert!(!says("--seeds 8", "advice wise depth 2") && !says("--seeds 8", "go solve nodes 9"));
}

#[test]
fn perfect_proves_its_promise_beyond_the_book() {
    let (mut rng, mut player) = (Xoshiro256PlusPlus::seed_from_u64(5), Searcher::new());
    let (mut position, mut proofs) = (Position::start(Rules::default().with_seeds(6).unwrap()), 0);
    while proofs < 2 && !position.is_over() {
        let mut chosen = position.choices().choose(&mut rng).unwrap();
        if position.mover() == Side::South {
            let request = Request::new(position).with_level(Level::Perfect).with_nodes(3_000_000);
            let line = best_line(&mut player, request);
            assert!(line.bound != Bound::Estimate && line.centiseeds >= 400, "{position}");
            (chosen, proofs) = (line.moves[0], proofs + u32::from(line.nodes > 0));
        }
        position = after(position, chosen);
    }
    assert_eq!(proofs, 2);
}

#[test]
fn the_guide_to_the_openings_has_the_books_values() {
    let guide = include_str!("../../docs/openings.md");
    let rows: Vec<_> = guide.lines().filter_map(|row| row.strip_prefix("| `")).collect();
    assert!(rows.len() > 20);
    for row in rows {
        let (turns, rest) = row.split_once("` | ").unwrap();
        let value: i32 = rest.split_once(' ').unwrap().0.parse().unwrap();
        let movers = if turns.matches(',').count() % 2 == 0 { -value } else { value };
        let commands = format!("position startpos moves {}\ngo nodes 1\n", turns.replace(',', ""));
        let replies = run(&[], commands).lines;
        let proof = format!("score cp {} proven", 100 * movers);
        assert!(
            replies[0].contains(&proof) && replies[0].contains(" nodes 0 "),
            "{row}: {replies:?}"
        );
    }
}
