use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::builder::Builder;
use super::table::Table;
use super::*;
use crate::platform::Cpu;
use crate::rules::GameId;
use crate::rules::fast::FastGame;
use crate::rules::with_game;
use crate::rules::{Position, Variant, samples};

fn built(game_id: GameId, seeds: u32, pool: BuildPool) -> Builder {
    let mut builder = Builder::new(game_id);
    (0..=seeds).for_each(|_| builder.grow(&pool).unwrap());
    builder
}

fn game_id(rules: &str, width: u32) -> GameId {
    GameId::of(&Position::start(samples::rules(rules).with_pits(width).unwrap()))
}

fn margin(table: &Table, position: &Position) -> Option<i32> {
    let take = with_game!(position, |game| table.whole().score(game, &game.board(position)))?;
    Some(position.margin(position.mover()) + 2 * take as i32 - position.seeds_in_play() as i32)
}

#[test]
fn tables_agree_with_plain_minimax() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for rules in samples::GAMES {
        let kalah = [(1, 40), (2, 24), (3, 17), (4, 12), (6, 9), (9, 5), (16, 4)];
        let sizes: &[_] = match samples::rules(rules).variant() {
            Variant::Kiothi => &[(10, 4)],
            Variant::Mangala => &[(6, 9)],
            _ => &kalah,
        };
        for &(width, most) in sizes {
            let builder = built(game_id(rules, width), most, BuildPool::new(2));
            let (mut known, mut found) = (HashMap::new(), 0);
            for _ in 0..150 {
                let seeds = rng.random_range(most / 2..=most);
                let position =
                    samples::scattered(samples::rules(rules), width as usize, seeds, &mut rng);
                if let Some(margin) = margin(builder.table(), &position) {
                    assert_eq!(
                        margin,
                        samples::minimax(&position, &mut known),
                        "{rules}: {position}"
                    );
                    found += 1;
                }
            }
            assert!(found > 75, "{rules} on {width} pits");
        }
    }
}

/// Every value is the best of its moves' values, which by induction makes all of them exact.
#[test]
fn large_tables_are_consistent_with_their_own_moves() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for (rules, width, seeds) in [
        ("kalah", 6, 16),
        ("kalah+empty-capture", 4, 28),
        ("avalanche", 4, 18),
        ("mangala", 6, 16),
        ("mangala+sweep-to-mover", 6, 15),
        ("kiothi+limit-20", 10, 6),
    ] {
        let builder = built(game_id(rules, width), seeds, BuildPool::new(2));
        let mut checked = 0;
        for _ in 0..20_000 {
            let position =
                samples::scattered(samples::rules(rules), width as usize, seeds, &mut rng);
            let Some(value) = margin(builder.table(), &position).filter(|_| !position.is_over())
            else {
                continue;
            };
            let values = position.choices().map(|choice| position.after(choice)).map(|after| {
                let value = margin(builder.table(), &after).unwrap();
                if after.mover() == position.mover() { value } else { -value }
            });
            assert_eq!(Some(value), values.max(), "{rules}: {position}");
            checked += 1;
        }
        assert!(checked > 5000);
    }
}

#[test]
fn every_instruction_set_and_thread_count_builds_the_same_bytes() {
    let bytes = |cpu, threads| {
        let builder = built(game_id("kalah", 6), 12, BuildPool { cpu, ..BuildPool::new(threads) });
        (0..=12).flat_map(|seeds| builder.table().layer(seeds).to_vec()).collect::<Vec<_>>()
    };
    let portable = bytes(Cpu::available()[0], 1);
    for cpu in Cpu::available() {
        assert!(bytes(cpu, 3) == portable, "{cpu:?}");
    }
}

#[test]
fn a_stopped_build_leaves_the_table_as_it_was() {
    for rules in samples::GAMES {
        let mut builder = built(game_id(rules, 6), 3, BuildPool::new(1));
        assert!(builder.grow(&BuildPool { stopped: &|| true, ..BuildPool::new(2) }).is_err());
        assert_eq!(builder.table().layers(), 4);
    }
}
