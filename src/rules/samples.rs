//! Positions for tests: the rows of `tests/data`, and seeded random ones.

use std::collections::HashMap;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index;

use super::{Mark, Position, Rules};

/// Rules as the data files name them, such as `kiothi+take-last-seed+limit-100`.
pub(crate) fn rules(name: &str) -> Rules {
    let mut words = name.split('+');
    let plain = Rules::new(words.next().unwrap().parse().unwrap());
    words.fold(plain, |rules, word| match word {
        "empty-capture" => rules.with_empty_capture(true),
        "no-captures" => rules.with_no_captures(true),
        "end-on-mover-empty" => rules.with_end_on_mover_empty(true),
        "sweep-to-empty" => rules.with_sweep_to_empty(true),
        "sweep-to-mover" => rules.with_sweep_to_mover(true),
        "play-on-while-empty" => rules.with_play_on_while_empty(true),
        "take-last-seed" => rules.with_take_last_seed(true),
        limit => {
            let moves = limit.strip_prefix("limit-").unwrap().parse().unwrap();
            rules.with_no_capture_limit(moves).unwrap()
        }
    })
}

pub(crate) fn position(rules_name: &str, fen: &str) -> Position {
    Position::from_fen(fen, rules(rules_name)).unwrap()
}

/// The rows of a file in `tests/data`, split into columns.
pub(crate) fn rows(file: &str) -> Vec<Vec<String>> {
    let path = format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let rows = text.lines().filter(|line| !line.starts_with('#'));
    let rows: Vec<_> = rows.map(|line| line.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

/// Every game that has tables, with each of its options.
pub(crate) const GAMES: [&str; 11] = [
    "kalah",
    "kalah+empty-capture",
    "kalah+no-captures",
    "kalah+end-on-mover-empty",
    "kalah+sweep-to-empty",
    "kalah+empty-capture+end-on-mover-empty+sweep-to-empty",
    "avalanche",
    "kiothi+limit-20",
    "kiothi+take-last-seed+limit-20",
    "mangala",
    "mangala+sweep-to-mover",
];

/// A position in ordinary play, or a finished one, with `seeds` scattered unevenly.
pub(crate) fn scattered(
    rules: Rules,
    width: usize,
    seeds: u32,
    rng: &mut Xoshiro256PlusPlus,
) -> Position {
    let game = rules.definition();
    let width = game.fixed_row.map_or(width, <[u16]>::len);
    let (mut pits, mut pit) = (vec![0; 2 * width], 0);
    let heaping = rng.random_range(0.0..0.8);
    for seed in 0..seeds {
        if seed == 0 || !rng.random_bool(heaping) {
            pit = rng.random_range(0..2 * width);
        }
        pits[pit] += 1;
    }
    let marking = game.mark == Some(Mark::Nki) && rng.random_bool(0.5);
    let mut written = |seeds: &u32| {
        let marked = marking && *seeds > 0 && rng.random_bool(0.3);
        format!("{seeds}{}", if marked { "n" } else { "" })
    };
    let mut pits: Vec<_> = pits.iter().map(&mut written).collect();
    let mut has_tuzdyk = false;
    if game.mark == Some(Mark::Tuzdyk) {
        for (row, pit) in index::sample(rng, width + 2, 2).into_iter().enumerate() {
            if pit + 1 < width && pits[row * width + pit] == "0" {
                (pits[row * width + pit], has_tuzdyk) = ("0t".into(), true);
            }
        }
    }
    let mut fen = format!("{}/{} 0 0 ", pits[..width].join(","), pits[width..].join(","));
    fen += if rng.random() { "s" } else { "n" };
    if game.has_no_capture_limit && !has_tuzdyk {
        fen += &format!(" {}", rng.random_range(0..rules.no_capture_limit()));
    }
    Position::from_fen(&fen, rules).unwrap()
}

/// An ending of Togyzkumalak with all the game's seeds, in which either store may yet win.
pub(crate) fn togyzkumalak_ending(seeds: u32, rng: &mut Xoshiro256PlusPlus) -> Position {
    let bare = scattered(rules("togyzkumalak+limit-20"), 9, seeds, rng);
    let south = 81 - rng.random_range(0..=seeds) as u16;
    let stores = [south, 162 - seeds as u16 - south];
    if bare.is_over() { togyzkumalak_ending(seeds, rng) } else { Position { stores, ..bare } }
}

/// The mover's final margin under perfect play, by trying every move with the plain rules.
pub(crate) fn minimax(position: &Position, known: &mut HashMap<Position, i32>) -> i32 {
    // The stores make no difference to the play, unless a majority ends it.
    let stores = position.rules.definition().winning_store.map_or([0; 2], |_| position.stores);
    let (mover, bare) = (position.mover(), Position { stores, ..*position });
    assert_eq!(position.choices().last().filter(|&choice| choice == super::Move::Swap), None);
    if !known.contains_key(&bare) {
        let values = bare.choices().map(|choice| {
            let after = bare.after(choice);
            minimax(&after, known) * if after.mover() == mover { 1 } else { -1 }
        });
        let best = values.max().map_or(0, |margin| margin - bare.margin(mover));
        known.insert(bare, best);
    }
    position.margin(mover) + known[&bare]
}
