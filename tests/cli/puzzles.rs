//! `sower puzzles`, and the board's stock of puzzles.

use serde_json::Value;
use sower::engine::{Request, Searcher};
use sower::rules::{Game, Move, Position, Rules, Variant};

use crate::common::{Finished, run};

const STOCK: &str = include_str!("../../gui-adapters/web/page/puzzles.jsonl");
/// A board so small that every proof is far within its budget.
const SMALL: &str = "--pits 4 --seeds 3";

fn puzzles(flags: &str, input: &str) -> Finished {
    let args: Vec<_> = ["puzzles"].into_iter().chain(flags.split_whitespace()).collect();
    run(&args, input)
}

fn rows(flags: &str, input: &str) -> Vec<Value> {
    let finished = puzzles(&format!("--json {flags}"), input);
    assert_eq!(finished.code, Some(0), "{finished:?}");
    finished.lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn start(row: &Value) -> Position {
    let rules: Rules = serde_json::from_value(row["rules"].clone()).unwrap();
    Position::from_fen(row["fen"].as_str().unwrap(), rules).unwrap()
}

fn solution(row: &Value) -> Vec<Move> {
    serde_json::from_value(row["solution"].clone()).unwrap()
}

/// The solution is legal, ends on the solver's side, and begins with a move that is not greedy.
fn assert_well_formed(row: &Value) {
    let (position, solution) = (start(row), solution(row));
    let gain = |played: &Move| {
        let mut after = position;
        after.play(*played).unwrap();
        after.store(position.mover())
    };
    let most = position.choices().map(|played| gain(&played)).max().unwrap();
    let greedy: Vec<_> = position.choices().filter(|played| gain(played) == most).collect();
    if [Variant::Kiothi, Variant::Oware].contains(&position.rules().variant()) {
        assert!(![greedy[0], greedy[greedy.len() - 1]].contains(&solution[0]), "{row}");
    } else {
        assert!(!greedy.contains(&solution[0]), "{row}");
    }
    let mut game = Game::new(position);
    for (index, &played) in solution.iter().enumerate() {
        assert!(index + 1 < solution.len() || game.position().mover() == position.mover(), "{row}");
        game.play(played).unwrap();
    }
    assert!((600..=2200).contains(&row["difficulty"].as_u64().unwrap()), "{row}");
}

/// Each move of the solution is best, and each of the solver's side is the only one of its outcome.
fn assert_proven(row: &Value, searcher: &mut Searcher) {
    let mut game = Game::new(start(row));
    for played in solution(row) {
        let proof = searcher.solve(Request::new(game.clone()).with_lines(usize::MAX)).unwrap();
        let own = proof.moves.iter().find(|it| it.line[0] == played).unwrap();
        assert_eq!(own.margin, proof.margin, "{row}");
        if game.position().mover() == start(row).mover() {
            let as_good = proof.moves.iter().filter(|it| it.margin.signum() == own.margin.signum());
            assert_eq!(as_good.count(), 1, "{row}");
        }
        if game.length() == 0 {
            assert_eq!(row["outcome"], ["loss", "draw", "win"][(own.margin.signum() + 1) as usize]);
            let listed = |played: Move| &row["margins"][played.to_string()];
            assert!(proof.moves.iter().all(|it| *listed(it.line[0]) == it.margin), "{row}");
        }
        game.play(played).unwrap();
    }
}

#[test]
fn self_play_gives_proven_puzzles_in_every_game() {
    let mut searcher = Searcher::new();
    searcher.set_table_memory(4);
    for (rules, count) in [
        (SMALL, 6),
        ("--pits 4 --seeds 3 --empty-capture --sweep-to-empty --pie-rule", 3),
        ("--pits 4 --seeds 3 --no-captures --end-on-mover-empty", 3),
        ("--variant avalanche --pits 3 --seeds 3", 3),
        ("--variant kiothi --no-capture-limit 20", 2),
        ("--variant oware", 1),
    ] {
        let found = rows(&format!("--count {count} {rules}"), "");
        assert_eq!(found.len(), count, "{rules}");
        for row in &found {
            assert_well_formed(row);
            assert_proven(row, &mut searcher);
        }
    }
}

#[test]
fn the_seed_alone_chooses_the_puzzles() {
    let one = rows(&format!("{SMALL} --count 8 --seed 5 --threads 1"), "");
    assert_eq!(rows(&format!("{SMALL} --count 8 --seed 5 --threads 3"), ""), one);
    assert_eq!(rows(&format!("{SMALL} --count 3 --seed 5"), ""), one[..3]);
    assert_ne!(rows(&format!("{SMALL} --count 3 --seed 6"), ""), one[..3]);
}

#[test]
fn the_difficulty_is_the_weakest_rating_that_solves_it() {
    let solves = |row: &Value, elo: u32| {
        let succeeds = |&seed: &u64| {
            let mut game = Game::new(start(row));
            solution(row).into_iter().all(|played| {
                let request = Request::new(game.clone()).with_elo(elo).with_random_seed(seed);
                let is_found = game.position().mover() != start(row).mover()
                    || Searcher::new().search(request).unwrap().best_move() == Some(played);
                game.play(played).is_ok() && is_found
            })
        };
        (1..=8).filter(succeeds).count() >= 6
    };
    for row in rows(&format!("{SMALL} --count 4 --min-difficulty 900 --max-difficulty 1900"), "") {
        let weakest = (600..2200).step_by(100).find(|&elo| solves(&row, elo)).unwrap();
        assert_eq!(row["difficulty"], weakest, "{row}");
        assert!((900..=1900).contains(&weakest), "{row}");
    }
}

#[test]
fn both_kinds_of_output_are_lists_that_solve_reads_under_their_rules() {
    let flags = "--variant avalanche --pits 3 --seeds 3 --count 3";
    let expected = rows(flags, "");
    for format in ["", "--json"] {
        let list = puzzles(&format!("{flags} {format}"), "").lines.join("\n");
        let solved = run(&["solve", "--json", "--threads", "1"], list);
        assert_eq!(solved.lines.len(), 3, "{solved:?}");
        for (answer, row) in solved.lines.iter().zip(&expected) {
            let answer: Value = serde_json::from_str(answer).unwrap();
            assert_eq!((&answer["fen"], &answer["rules"]), (&row["fen"], &row["rules"]));
            assert_eq!(answer["line"][0], row["solution"][0]);
        }
    }
}

#[test]
fn given_games_give_their_puzzles_once_each_despite_a_bad_game() {
    let mut made = rows(&format!("{SMALL} --count 2"), "");
    made.extend(rows("--variant avalanche --pits 3 --seeds 3 --count 1", ""));
    let record = |row: &Value| {
        let (position, played) = (start(row), &row["greedy"]);
        let mut after = position;
        after.play(played.as_str().unwrap().parse().unwrap()).unwrap();
        let stores =
            [sower::rules::Side::South, sower::rules::Side::North].map(|it| after.store(it));
        let record = serde_json::json!({
            "version": 1, "game": 1, "players": [{"name": "a"}, {"name": "b"}],
            "result": "none", "termination": "unfinished", "stores": stores,
            "rules": row["rules"], "fen": row["fen"], "moves": [played],
        });
        format!("{record}\n")
    };
    let games: String = made.iter().chain(&made).map(record).collect();
    let summary = |rows: &[Value]| {
        let fields = ["fen", "rules", "solution", "difficulty"];
        Vec::from_iter(rows.iter().map(|row| fields.map(|field| row[field].clone())))
    };
    assert_eq!(summary(&rows("-", &games)), summary(&made));
    assert_eq!(summary(&rows("- --count 1", &games)), summary(&made[..1]));

    let bad = record(&made[0]).replace(r#""moves":["#, r#""moves":["9","#);
    let finished = puzzles("- --json", &format!("{bad}{games}"));
    assert_eq!((finished.code, finished.lines.len()), (Some(1), 3), "{finished:?}");
}

#[test]
fn the_search_ends_with_a_message_when_there_are_none_or_too_few() {
    let none = puzzles("--pits 1 --seeds 1", "");
    assert_eq!((none.code, none.lines.len()), (Some(1), 0));
    assert!(none.stderr.starts_with("error: no puzzle was found in "), "{none:?}");

    let few = puzzles(&format!("{SMALL} - --count 50"), "1");
    assert!(few.stderr.contains(" found in 1 game"), "{few:?}");

    let crossed = puzzles("--min-difficulty 1500 --max-difficulty 900", "");
    assert!(crossed.stderr.contains("--min-difficulty is 1500"), "{crossed:?}");
}

#[test]
fn the_stock_has_distinct_and_well_formed_puzzles_of_every_game() {
    let stock: Vec<Value> = STOCK.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    stock.iter().for_each(assert_well_formed);
    let distinct: std::collections::HashSet<_> = stock.iter().map(start).collect();
    assert_eq!(distinct.len(), stock.len());
    let mut searcher = Searcher::new();
    searcher.set_table_memory(4);
    for variant in Variant::all() {
        let own = stock.iter().filter(|row| start(row).rules() == Rules::new(variant));
        assert!(own.clone().count() >= 40, "{variant}");
        assert_proven(own.min_by_key(|row| start(row).seeds_in_play()).unwrap(), &mut searcher);
    }
}
