//! Why a move is advised, in plain words. Every statement is checked against the rules or the
//! search's own lines.

use super::threats::{
    Capture, best_capture, captured, threat_against_mover, tuzdyk_made, tuzdyk_on_offer,
};
use crate::engine::PvLine;
use crate::rules::{Game, Move, Phase, Place, Position, Setup, Step, counted};
use crate::search::Bound;

/// A fact about a move, and the tag that programs know it by.
#[derive(Debug)]
pub(crate) struct Reason {
    pub tag: &'static str,
    pub words: String,
}

fn reason(tag: &'static str, words: String) -> Option<Reason> {
    Some(Reason { tag, words })
}

/// The simplest fact about a legal move, then who is ahead. `lines` has a line for each choice.
/// Noisy scores say nothing reliable about who is ahead, so that part is then left out.
pub(super) fn explain(game: &Game, advised: Move, lines: &[PvLine], is_noisy: bool) -> Reason {
    let position = game.position();
    let fact = match advised {
        Move::Setup(setup) => placing(position, setup),
        Move::Swap => reason("swap", "Swapping takes over the side that South has played.".into()),
        // A threat means nothing once the game is over.
        Move::Sow(_) if game.after(advised).position().is_over() => {
            [sweep, last_capture, only_move].iter().find_map(|fact| fact(position, advised))
        }
        Move::Sow(_) => [
            tuzdyk,
            capture,
            extra_turn,
            only_move,
            tuzdyk_stopped,
            threat_met,
            tuzdyk_prepared,
            threat_made,
            nki,
        ]
        .iter()
        .find_map(|fact| fact(position, advised)),
    };
    let own = lines.iter().find(|line| line.moves[0] == advised);
    let Reason { tag, mut words } =
        fact.unwrap_or_else(|| by_score(position, advised, lines, is_noisy));
    let trusted = own.filter(|line| !is_noisy || line.bound == Bound::Proven);
    if let Some(outlook) = trusted.and_then(|line| outlook(position, line)) {
        words = format!("{words} {outlook}");
    }
    Reason { tag, words }
}

fn seeds(count: u32) -> String {
    counted(count, "seed")
}

fn placing(position: &Position, setup: Setup) -> Option<Reason> {
    let lifted = setup.destinations().count() as u32;
    let kept = setup.destinations().filter(|&to| to as usize <= position.width()).count() as u32;
    let (mover, pit, given) = (position.mover(), setup.pit(), lifted - kept);
    let words = format!(
        "This setup lifts {} from pit {pit}, and puts {kept} on {mover}'s row and {given} on {}'s.",
        seeds(lifted),
        !mover
    );
    reason("setup", words)
}

fn capture(position: &Position, pit: Move) -> Option<Reason> {
    match captured(position, pit) {
        Capture { seeds: 0, .. } => None,
        Capture { seeds: total, pits: 0 | 1 } => {
            reason("capture", format!("Pit {pit} captures {}.", seeds(total)))
        }
        Capture { seeds: total, pits } => {
            reason("chain", format!("Pit {pit} captures {total} seeds in a chain of {pits} pits."))
        }
    }
}

/// A capture that ends the game.
fn last_capture(position: &Position, pit: Move) -> Option<Reason> {
    let Reason { tag, words } = capture(position, pit)?;
    match position.is_won_by(pit) {
        true => reason(tag, format!("{}, and wins the game.", words.trim_end_matches('.'))),
        false => reason(tag, words),
    }
}

fn tuzdyk(position: &Position, pit: Move) -> Option<Reason> {
    let won = tuzdyk_made(position, pit)?;
    reason("tuzdyk", format!("Pit {pit} makes {}'s pit {won} a tuzdyk.", !position.mover()))
}

fn tuzdyk_stopped(position: &Position, pit: Move) -> Option<Reason> {
    stays_in_play(position, pit).then_some(())?;
    let (mover, threatened) = (position.mover(), tuzdyk_on_offer(&position.with_turn_passed())?);
    tuzdyk_on_offer(&position.after(pit)).is_none().then_some(())?;
    let threat = format!("{} threatens to make {mover}'s pit {threatened} a tuzdyk", !mover);
    reason("tuzdyk-stopped", format!("{threat}, and pit {pit} stops that."))
}

fn tuzdyk_prepared(position: &Position, pit: Move) -> Option<Reason> {
    (has_next_turn(position, pit) && tuzdyk_on_offer(position).is_none()).then_some(())?;
    let target = tuzdyk_on_offer(&position.after(pit).with_turn_passed())?;
    let words =
        format!("Pit {pit} threatens to make {}'s pit {target} a tuzdyk.", !position.mover());
    reason("tuzdyk-prepared", words)
}

/// Running out first, where that wins the other row.
fn sweep(position: &Position, pit: Move) -> Option<Reason> {
    let (mover, trace) = (position.mover(), position.trace(pit).ok()?);
    let won = trace.steps.iter().map(|step| match *step {
        Step::Sweep { from: Place::Pit(side, _), seeds, into }
            if side != mover && into == Place::Store(mover) =>
        {
            seeds
        }
        _ => 0,
    });
    let won = Some(won.sum()).filter(|&won| won > 0)?;
    let words =
        format!("Pit {pit} empties {mover}'s row, which wins the {} on {}'s.", seeds(won), !mover);
    reason("sweep", words)
}

fn extra_turn(position: &Position, pit: Move) -> Option<Reason> {
    position.trace(pit).ok()?.steps.contains(&Step::Again).then_some(())?;
    reason("extra-turn", format!("Pit {pit} ends in the store and earns an extra turn."))
}

fn only_move(position: &Position, pit: Move) -> Option<Reason> {
    (position.choices().count() == 1).then_some(())?;
    reason("only-move", format!("Pit {pit} is the only move."))
}

/// A threat means nothing once the game is over, or while the sides may yet be swapped.
fn stays_in_play(position: &Position, pit: Move) -> bool {
    position.after(pit).phase() == Phase::Play && position.phase() == Phase::Play
}

fn threat_met(position: &Position, pit: Move) -> Option<Reason> {
    let after = position.after(pit);
    stays_in_play(position, pit).then_some(())?;
    let (threatened, left) = (threat_against_mover(position)?, best_capture(&after)?);
    (left < threatened).then_some(())?;
    let effect = if left == 0 { "stops that".into() } else { format!("cuts that to {left}") };
    let (opponent, threatened) = (!position.mover(), seeds(threatened));
    reason(
        "threat-met",
        format!("{opponent} threatens to capture {threatened}, and pit {pit} {effect}."),
    )
}

fn has_next_turn(position: &Position, pit: Move) -> bool {
    let rules = position.rules();
    stays_in_play(position, pit)
        && (!rules.definition().has_no_capture_limit
            || position.after(pit).moves_since_capture() + 1 < rules.no_capture_limit())
}

fn threat_made(position: &Position, pit: Move) -> Option<Reason> {
    has_next_turn(position, pit).then_some(())?;
    let threat = threat_against_mover(&position.after(pit))?;
    (threat > best_capture(position)?).then_some(())?;
    reason("threat-made", format!("Pit {pit} threatens to capture {} next turn.", seeds(threat)))
}

/// The mover's own pits that lose their nki mark.
fn nki_lost(position: &Position, played: Move) -> Vec<String> {
    let (mover, after) = (position.mover(), position.after(played));
    let pits = position.choices().filter_map(|choice| choice.pit());
    let lost = pits.filter(|&pit| position.is_nki(mover, pit) && !after.is_nki(mover, pit));
    lost.map(|pit| pit.to_string()).collect()
}

fn nki(position: &Position, pit: Move) -> Option<Reason> {
    (position.after(pit).phase() == Phase::Play).then_some(())?;
    let lost = nki_lost(position, pit);
    let Some((last, others)) = lost.split_last() else {
        position.choices().find(|&other| !nki_lost(position, other).is_empty())?;
        let mover = position.mover();
        return reason(
            "nki-kept",
            format!("Pit {pit} keeps {mover}'s nki pits safe from capture."),
        );
    };
    let pits = match others {
        [] => format!("pit {last}"),
        _ => format!("pits {} and {last}", others.join(", ")),
    };
    reason(
        "nki-given-up",
        format!("Pit {pit} gives up the nki on {pits} to bring seeds into play."),
    )
}

fn by_score(position: &Position, pit: Move, lines: &[PvLine], is_noisy: bool) -> Reason {
    let own = lines.iter().find(|line| line.moves[0] == pit);
    let leads = own.is_some_and(|own| lines.iter().all(|it| it.centiseeds <= own.centiseeds));
    let (moves, among) = match lines.len() == position.choices().count() {
        true => ("move", ""),
        false => ("move weighed", " of the moves weighed"),
    };
    let (tag, words) = if !leads {
        ("outlook", format!("Pit {pit} is the choice so far, though another move may be better."))
    } else if lines.iter().all(|line| line.bound == Bound::Proven) {
        ("proven", format!("No {moves} is better than pit {pit}."))
    } else if is_noisy {
        ("outlook", format!("Pit {pit} looks best{among} at this level."))
    } else {
        ("outlook", format!("Pit {pit} has the best outlook{among}."))
    };
    Reason { tag, words }
}

fn outlook(position: &Position, line: &PvLine) -> Option<String> {
    let leader = if line.centiseeds > 0 { position.mover() } else { !position.mover() };
    Some(match (line.bound, (line.centiseeds.unsigned_abs() + 50) / 100) {
        (Bound::Proven, 0) => "With perfect play it is a draw.".into(),
        (Bound::Proven, lead) => format!("With perfect play {leader} wins by {}.", seeds(lead)),
        (Bound::Estimate, 0) => "The game looks even.".into(),
        (Bound::Estimate, lead) => format!("{leader} looks about {} ahead.", seeds(lead)),
        (Bound::Lower | Bound::Upper, _) => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rules, Variant};

    fn line(first: &str, centiseeds: i32, bound: Bound) -> PvLine {
        PvLine {
            depth: 1,
            seldepth: 1,
            rank: 1,
            centiseeds,
            bound,
            wdl: [0, 1000, 0],
            nodes: 1,
            hashfull: 0,
            table_hits: 0,
            elapsed: std::time::Duration::ZERO,
            moves: vec![first.parse().unwrap()],
        }
    }

    fn said(lines: &[PvLine]) -> String {
        let start = Game::start(Rules::new(Variant::Kalah));
        let Reason { tag, words } = explain(&start, "1".parse().unwrap(), lines, false);
        format!("{tag}: {words}")
    }

    #[test]
    fn the_scores_are_reported_as_they_are() {
        assert_eq!(
            said(&[line("1", -260, Bound::Estimate), line("2", -300, Bound::Proven)]),
            "outlook: Pit 1 has the best outlook of the moves weighed. \
             North looks about 3 seeds ahead."
        );
        assert_eq!(
            said(&[line("2", 300, Bound::Estimate), line("1", 20, Bound::Estimate)]),
            "outlook: Pit 1 is the choice so far, though another move may be better. \
             The game looks even."
        );
        assert_eq!(
            said(&[line("1", 100, Bound::Proven), line("2", 0, Bound::Proven)]),
            "proven: No move weighed is better than pit 1. With perfect play South wins by 1 seed."
        );
    }
}
