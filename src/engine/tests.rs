use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rules::{Move, Position};
use crate::rules::{Outcome, Phase, Rules, Side, samples};
use crate::search::{Bound, Level};

fn small_searcher() -> Searcher {
    let mut searcher = Searcher::default();
    searcher.set_hash(1).unwrap();
    searcher
}

/// The last line of each rank, after checking every line for legality.
fn lines(searcher: &mut Searcher, request: &Request) -> Vec<PvLine> {
    let mut last: Vec<PvLine> = Vec::new();
    let mut report = |line: &PvLine| {
        let mut position = *request.position();
        line.moves.iter().for_each(|&next| position.play(next).unwrap());
        last.truncate(line.rank - 1);
        last.push(line.clone());
    };
    let result = searcher.search_with_progress(request.clone(), &mut report).unwrap();
    assert_eq!(result.lines, last);
    last
}

fn solving(position: Position) -> Request {
    let mut request = Request::new(position);
    request.limits.solve = true;
    request
}

fn with_nodes(position: Position, nodes: u64) -> Request {
    Request::new(position).with_nodes(nodes)
}

/// The line is proven at `margin`, and playing it out ends the game with that margin.
fn assert_perfect(position: &Position, line: &PvLine, margin: i32) {
    assert_eq!((line.bound, line.centiseeds), (Bound::Proven, 100 * margin), "{position}");
    let end = line.moves.iter().fold(*position, |reached, &next| reached.after(next));
    assert!(end.is_over(), "{position}");
    assert_eq!(end.margin(position.mover()), margin, "{position}");
}

/// Plain minimax, through the pie rule and every placement of a setup too.
fn minimax(position: &Position, known: &mut HashMap<Position, i32>) -> i32 {
    if matches!(position.phase(), Phase::Play | Phase::Over) {
        return samples::minimax(position, known);
    }
    position.choices().map(|choice| minimax_of(position, choice, known)).max().unwrap()
}

fn minimax_of(position: &Position, choice: Move, known: &mut HashMap<Position, i32>) -> i32 {
    if let (Phase::Setup, Move::Sow(pit)) = (position.phase(), choice) {
        assert_eq!(position.row(position.mover())[pit.index()], 1);
        let setups =
            (1..=20).map(|place| Move::Setup(crate::rules::Setup::new(pit, [place]).unwrap()));
        return setups.map(|setup| minimax_of(position, setup, known)).max().unwrap();
    }
    let after = position.after(choice);
    minimax(&after, known) * if after.mover() == position.mover() { 1 } else { -1 }
}

#[test]
fn the_solver_agrees_with_plain_minimax_with_and_without_tables_and_threads() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    for rules in samples::GAMES.map(samples::rules) {
        let mut searchers = [small_searcher(), small_searcher()];
        searchers[0].set_table_memory(0);
        let mut known = HashMap::new();
        for (width, seeds) in [(2, 30), (4, 15), (6, 11), (10, 6)] {
            let seeds = if rules.definition().has_no_capture_limit { 4 } else { seeds };
            let seeds = rules.definition().fixed_row.map_or(seeds, |_| seeds.min(9));
            for round in 0..8 {
                let position = samples::scattered(rules, width, seeds, &mut rng);
                let wanted = [1, 2, usize::MAX][rng.random_range(0..3)];
                let request =
                    Request { lines: wanted, threads: 1 + round % 2, ..solving(position) };
                let mut margins: Vec<_> =
                    position.choices().map(|c| minimax_of(&position, c, &mut known)).collect();
                margins.sort_by_key(|margin| -margin);
                for searcher in &mut searchers {
                    let lines = lines(searcher, &request);
                    assert_eq!(lines.len(), margins.len().min(wanted));
                    lines
                        .iter()
                        .zip(&margins)
                        .for_each(|(line, &margin)| assert_perfect(&position, line, margin));
                }
            }
        }
    }
}

/// A majority ends these games early, so the margin depends on the stores too.
#[test]
fn the_solver_agrees_with_plain_minimax_on_endings_of_togyzkumalak() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let (mut searcher, mut known) = (small_searcher(), HashMap::new());
    for seeds in (3..=5).cycle().take(30) {
        let position = samples::togyzkumalak_ending(seeds, &mut rng);
        let line = lines(&mut searcher, &solving(position)).remove(0);
        assert_perfect(&position, &line, minimax(&position, &mut known));
    }
}

/// Large enough for the threads to share the work, and for the smallest hash to overflow.
#[test]
fn threads_and_tables_do_not_change_a_large_proof() {
    let start = Position::start(Rules::default().with_seeds(3).unwrap());
    for (table_mib, threads) in [(0, 1), (0, 2), (64, 1), (64, 4)] {
        let mut searcher = small_searcher();
        searcher.set_table_memory(table_mib);
        let line = lines(&mut searcher, &Request { threads, ..solving(start) }).remove(0);
        assert_perfect(&start, &line, 2);
        assert_eq!(line.table_hits > 0, table_mib > 0);
    }
}

#[test]
fn the_pie_rule_and_the_setup_are_solved_exactly() {
    for (rules, fen) in [
        ("kalah", "3,3,3/3,3,3 0 0 s pie"),
        ("kalah", "0,3,3/2,2,2 9 0 n pie"),
        ("avalanche", "2,2,2/2,2,2 0 3 s pie"),
        ("kiothi+limit-20", "0,0,0,0,0,0,0,0,0,1/0,0,1,0,0,0,0,0,0,1 0 0 n setup"),
    ] {
        let position = samples::position(rules, fen);
        let mut known = HashMap::new();
        let found =
            lines(&mut small_searcher(), &Request { lines: usize::MAX, ..solving(position) });
        assert_eq!(found.len(), position.choices().count());
        for line in found {
            let choice = line.moves[0].pit().map_or(Move::Swap, Move::Sow);
            assert_perfect(&position, &line, minimax_of(&position, choice, &mut known));
        }
    }
}

#[test]
fn a_playing_search_calls_only_true_values_proven() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let (mut player, mut solver) = (small_searcher(), small_searcher());
    let mut proven = 0;
    for _ in 0..60 {
        let position = samples::scattered(Rules::default(), 6, rng.random_range(16..30), &mut rng);
        for line in lines(&mut player, &with_nodes(position, 10_000))
            .iter()
            .filter(|line| line.bound == Bound::Proven)
        {
            assert_eq!(
                line.centiseeds,
                lines(&mut solver, &solving(position))[0].centiseeds,
                "{position}"
            );
            proven += 1;
        }
    }
    assert!((10..60).contains(&proven), "{proven}");
}

#[test]
fn a_sure_win_comes_before_a_larger_guess() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let mut searcher = small_searcher();
    let (mut chances, mut forgone) = (0, 0);
    for _ in 0..300 {
        // South is one seed short of a majority.
        let rows = samples::scattered(Rules::default(), 8, 60, &mut rng).to_string();
        let position =
            samples::position("kalah", &format!("{} 60 0 s", rows.split(' ').next().unwrap()));
        let secures = |choice: Move| position.after(choice).store(Side::South) > 60;
        if position.choices().any(secures) {
            let request = Request::new(position).with_depth(2);
            let chosen = position.after(lines(&mut searcher, &request)[0].moves[0]);
            chances += 1;
            // A move that scores nothing yet will do if it is proven to win all the same.
            forgone += u32::from(!can_force_a_seed(&chosen, 6));
        }
    }
    assert!(chances > 200);
    assert_eq!(forgone, 0);
}

fn can_force_a_seed(position: &Position, depth: u32) -> bool {
    let mut children = position.choices().map(|choice| position.after(choice));
    match position.mover() {
        _ if position.store(Side::South) > 60 => true,
        _ if depth == 0 || position.is_over() => false,
        Side::South => children.any(|child| can_force_a_seed(&child, depth - 1)),
        Side::North => children.all(|child| {
            can_force_a_seed(&child, depth + u32::from(child.mover() == Side::North) - 1)
        }),
    }
}

#[test]
fn the_principal_variation_is_as_deep_as_asked() {
    for rules in samples::GAMES.map(samples::rules) {
        let position = Position::start(rules.with_seeds(6).unwrap());
        let request = Request::new(position).with_depth(6);
        for threads in [1, 3] {
            let mut searcher = small_searcher();
            searcher.set_own_book(false);
            let line = lines(&mut searcher, &Request { threads, ..request.clone() }).remove(0);
            assert!(line.depth == 6 && line.moves.len() >= 6, "{position}: {line:?}");
        }
    }
}

/// The first player's share of the points, each opening being played from both sides.
fn score(rules: Rules, pairs: u64, players: [&dyn Fn(Position, u64) -> Request; 2]) -> f64 {
    let mut searchers = [small_searcher(), small_searcher()];
    let mut points = 0.0;
    for (pair, first) in (1..=pairs).flat_map(|pair| Side::BOTH.map(|side| (pair, side))) {
        let mut position = Position::start(rules);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(pair);
        (0..2).for_each(|_| position = position.after(position.random_move(&mut rng).unwrap()));
        while !position.is_over() {
            let player = usize::from(position.mover() != first);
            position = position
                .after(lines(&mut searchers[player], &players[player](position, pair))[0].moves[0]);
        }
        points += match position.outcome().unwrap() {
            Outcome::Draw => 0.5,
            outcome => f64::from(outcome == Outcome::win_for(first)),
        };
    }
    points / (2 * pairs) as f64
}

#[test]
fn each_level_beats_the_one_below() {
    let levels = [Level::Foolish, Level::Novice, Level::Capable, Level::Clever];
    for (rules, pairs) in [("kalah", 60), ("kiothi+limit-50", 25)] {
        for step in levels.windows(2) {
            let at = |level| {
                move |position, seed| {
                    with_nodes(position, 1 << 20).with_level(level).with_random_seed(seed)
                }
            };
            let score = score(samples::rules(rules), pairs, [&at(step[1]), &at(step[0])]);
            assert!(score >= 0.7, "{rules}: {:?} took {score}", step[1]);
        }
    }
}

#[test]
fn a_higher_rating_beats_a_lower_one_between_the_levels() {
    for low in [750, 1250, 1750] {
        let at = |elo| {
            move |position, seed| {
                Request::new(position).with_depth(20).with_elo(elo).with_random_seed(seed)
            }
        };
        let score = score(Rules::default(), 100, [&at(low + 200), &at(low)]);
        assert!((0.62..0.9).contains(&score), "{low}: {score}");
    }
}

#[test]
fn every_search_of_the_setup_weighs_the_same_candidates() {
    let request = Request::new(Position::start(samples::rules("kiothi"))).with_depth(3);
    let [one, all] = [1, usize::MAX]
        .map(|count| lines(&mut small_searcher(), &request.clone().with_lines(count)));
    assert_eq!(all.len(), 5);
    assert!((one[0].centiseeds - all[0].centiseeds).abs() <= 25, "{one:?}, {all:?}");
}

#[test]
fn a_lower_level_varies_with_its_seed_and_not_with_its_budget() {
    let start = Position::start(Rules::default());
    let choice = |random_seed, nodes| {
        let request =
            with_nodes(start, nodes).with_level(Level::Foolish).with_random_seed(random_seed);
        lines(&mut small_searcher(), &request)[0].moves[0]
    };
    let choices: Vec<_> = (1..40).map(|seed| choice(seed, 1 << 20)).collect();
    assert_eq!(choices, (1..40).map(|seed| choice(seed, 1 << 40)).collect::<Vec<_>>());
    assert!(start.choices().filter(|pit| choices.contains(pit)).count() >= 4);
}
