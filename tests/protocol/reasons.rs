//! Every reason that `advice` gives is held against the rules, over random games.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use sower::rules::{Move, Position, Rules, Step, Variant};

use crate::answers::output;

fn after(position: &Position, played: Move) -> Position {
    let mut after = *position;
    after.play(played).unwrap();
    after
}

fn captured(position: &Position, played: Move) -> u32 {
    let seeds = |step: &Step| if let Step::Capture { seeds, .. } = step { *seeds } else { 0 };
    position.trace(played).unwrap().steps.iter().map(seeds).sum()
}

/// The most that the mover captures before the other side moves, by trying every way.
fn turn_capture(position: &Position) -> u32 {
    let by = |choice| {
        let next = after(position, choice);
        let later = if next.mover() == position.mover() { turn_capture(&next) } else { 0 };
        captured(position, choice) + later
    };
    position.choices().map(by).max().unwrap_or(0)
}

fn passed(position: &Position) -> Position {
    let fen = position.to_string();
    let mut fields: Vec<_> = fen.split(' ').collect();
    fields[3] = if fields[3] == "s" { "n" } else { "s" };
    Position::from_fen(&fields.join(" "), position.rules()).unwrap()
}

/// The numbers of the pits that the mover could make a tuzdyk.
fn tuzdyks_on_offer(position: &Position) -> Vec<u32> {
    let made = |choice| after(position, choice).tuzdyk(position.mover());
    let is_new = |_: &u32| position.tuzdyk(position.mover()).is_none();
    position.choices().filter_map(made).map(|pit| pit.number()).filter(is_new).collect()
}

fn nki_count(position: &Position, of: &Position) -> usize {
    let pits = of.choices().filter_map(|choice| choice.pit());
    pits.filter(|&pit| position.is_nki(of.mover(), pit)).count()
}

fn holds(position: &Position, played: Move, tag: &str, words: &str) -> bool {
    let fact = words.split(". ").next().unwrap();
    let numbers: Vec<u32> =
        fact.split([' ', ',', '.']).filter_map(|word| word.parse().ok()).collect();
    let next = after(position, played);
    let lost_nki = nki_count(position, position) - nki_count(&next, position);
    let is_quiet =
        captured(position, played) == 0 && (next.mover() != position.mover() || next.is_over());
    match tag {
        "capture" | "chain" => {
            let [own, other] = [position.mover(), !position.mover()].map(|side| next.store(side));
            numbers[1] == captured(position, played)
                && fact.contains("wins the game") == (next.is_over() && own > other)
        }
        "tuzdyk-stopped" => {
            tuzdyks_on_offer(&passed(position)).contains(&numbers[0])
                && tuzdyks_on_offer(&next).is_empty()
        }
        "tuzdyk-prepared" => {
            tuzdyks_on_offer(position).is_empty()
                && tuzdyks_on_offer(&passed(&next)).contains(&numbers[1])
        }
        "tuzdyk" => {
            let [had, has] = [position, &next].map(|it| it.tuzdyk(position.mover()));
            had.is_none() && has.is_some_and(|pit| pit.number() == numbers[1])
        }
        "sweep" => {
            let loser = !position.mover();
            let steps = position.trace(played).unwrap().steps;
            let swept = |step: &Step| if let Step::Sweep { seeds, .. } = step { *seeds } else { 0 };
            next.store(loser) == position.store(loser)
                && numbers[1] == steps.iter().map(swept).sum::<u32>()
        }
        "extra-turn" => next.mover() == position.mover() && !next.is_over(),
        "only-move" => position.choices().count() == 1,
        "threat-met" => {
            let (threatened, left) = (numbers[0], numbers.get(2).copied().unwrap_or(0));
            let truth = (turn_capture(&passed(position)), turn_capture(&next));
            is_quiet && left < threatened && (threatened, left) == truth
        }
        "threat-made" => {
            let threat = turn_capture(&passed(&next));
            is_quiet && numbers[1] == threat && threat > turn_capture(position)
        }
        "nki-given-up" => numbers.len() - 1 == lost_nki,
        "nki-kept" => lost_nki == 0 && nki_count(position, position) > 0,
        "outlook" | "proven" => is_quiet,
        _ => false,
    }
}

/// Every move of every position of some random games.
fn cases(start: Position, count: usize) -> Vec<(Position, Move)> {
    let (mut rng, mut cases, mut position) = (StdRng::seed_from_u64(7), Vec::new(), start);
    while cases.len() < count {
        cases.extend(position.choices().map(|choice| (position, choice)));
        position = position.choices().choose(&mut rng).map_or(start, |it| after(&position, it));
    }
    cases
}

#[test]
fn every_reason_is_true_of_its_move() {
    let games = [
        (Variant::Kalah, "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s", 1500),
        (Variant::Kalah, "3,3,3,3,3,3,3,3/3,3,3,3,3,3,3,3 0 0 s", 700),
        (Variant::Avalanche, "3,3,3,3/3,3,3,3 0 0 s", 200),
        (Variant::Kiothi, "2n,0,1n,0,0,6n,6n,0,6n,6n/0,3n,0,0,0,6n,6n,6n,6n,6n 0 0 s 260", 600),
        (Variant::Togyzkumalak, "9,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9 0 0 s", 2500),
        (Variant::Mangala, "1,0,2,1,3,1/0,2,1,1,2,3 0 0 s", 900),
    ];
    let mut told = BTreeMap::<String, u32>::new();
    for (variant, fen, count) in games {
        let cases = cases(Position::from_fen(fen, Rules::new(variant)).unwrap(), count);
        let ask = |(position, played): &(Position, Move)| {
            format!("position fen {position}\nadvice depth 0 searchmoves {played}\n")
        };
        let flags = ["--variant", variant.name(), "--strict", "--hash", "1"];
        let lines = output(&flags, cases.iter().map(ask).collect::<String>());
        let reasons: Vec<_> =
            lines.iter().filter_map(|line| line.strip_prefix("info string reason ")).collect();
        assert_eq!(reasons.len(), cases.len());
        for ((position, played), reason) in cases.iter().zip(reasons) {
            let (tag, words) = reason.split_once(": ").unwrap();
            assert!(holds(position, *played, tag, words), "{position}, {played}: {reason}");
            *told.entry(tag.into()).or_default() += 1;
        }
    }
    for tag in [
        "capture",
        "extra-turn",
        "threat-met",
        "threat-made",
        "nki-given-up",
        "nki-kept",
        "tuzdyk",
        "tuzdyk-stopped",
        "tuzdyk-prepared",
        "sweep",
    ] {
        assert!(told.get(tag).is_some_and(|&count| count >= 10), "{told:?}");
    }
}

#[test]
fn a_capture_that_follows_an_extra_turn_is_not_said_to_be_stopped() {
    // South would answer with 1, for an extra turn, and then 6, which captures 8.
    let lines = output(&[], "position startpos moves 2 1 5 5 3\nadvice depth 1 searchmoves 4");
    let reason = &lines[lines.len() - 2];
    assert!(reason.starts_with("info string reason ") && !reason.contains("stops"), "{reason}");
}

#[test]
fn a_turn_with_countless_orders_of_extra_turns_is_still_advised() {
    let row = "16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1";
    let script = format!("position fen {}1/{row}\nadvice depth 1 searchmoves 1", "1,".repeat(15));
    assert_eq!(output(&[], script).last().unwrap(), "advice 1");
}

#[test]
fn a_move_that_wins_at_once_is_said_to_and_leaves_nothing_to_chance() {
    let flags = ["--variant", "togyzkumalak", "--option", "UCI_ShowWDL=true"];
    let script = "position fen 0,0,0,0,0,0,0,1,2/5,9,9,9,9,0,0,0,0 78 40 s 0\nadvice depth 2";
    let lines = output(&flags, script);
    let scored = lines.iter().rfind(|line| line.ends_with(" pv 9")).unwrap();
    assert!(scored.contains(" wdl 1000 0 0 "), "{scored}");
    let lines = output(&flags, format!("{script} searchmoves 9"));
    assert!(
        lines[lines.len() - 2].contains("Pit 9 captures 6 seeds, and wins the game."),
        "{lines:?}"
    );
}
