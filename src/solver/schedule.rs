//! How a solve shares its work between going for the value and proving bounds in case it is cut short.

use std::time::Duration;

use super::bracket::bracket;
use super::error::Halt;
use super::mtdf::Mtdf;
use super::parallel::{NO_PAUSE, ParallelSearch};
use crate::rules::fast::FastGame;
use crate::search::{Aborted, Request};

/// A solve that guessed for this many nodes is long enough to begin with some cheap bounds.
const LONG_GUESS: u64 = 1 << 16;
/// MTD(f) has one part in so many of a budget to itself. The rest goes to narrowing the bounds.
const DIRECT_SHARE: u32 = 4;
/// The nodes after which MTD(f) is first interrupted: a minute or two.
pub(super) const FIRST_ROUND: u64 = 1 << 29;
/// Each round ends at this many times the nodes of the last.
const ROUND_GROWTH: u64 = 4;
/// Between rounds, a deeper guess and the bounds each get one part in so many of the nodes so far.
const DETOUR_SHARE: u64 = 32;

/// MTD(f), with bounds proven along the way. The first guess is too short for a solve of many
/// minutes, where a test of the wrong move is dear, so a deeper one is made between rounds.
pub(super) fn settle<G: FastGame>(
    mtdf: &mut Mtdf,
    search: &mut ParallelSearch<G>,
    request: &Request,
    first_round: u64,
) -> Result<(), Halt> {
    let (guessed, limits) = (search.nodes(), request.limits);
    if guessed >= LONG_GUESS {
        bracket_for(guessed / 2, mtdf, search)?;
    }
    let direct_nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes / u64::from(DIRECT_SHARE));
    let direct_time = limits.movetime.map_or(Duration::MAX, |time| time / DIRECT_SHARE);
    let mut round_end = first_round;
    loop {
        search.pause = (round_end.min(direct_nodes), direct_time);
        let is_settled = is_done(mtdf.settle(search, request.lines))?;
        search.pause = NO_PAUSE;
        if is_settled {
            return Ok(());
        }
        let spent = search.nodes();
        if !(round_end..direct_nodes).contains(&spent) {
            break;
        }
        mtdf.update_guesses(&search.guess(spent / DETOUR_SHARE));
        bracket_for(spent / DETOUR_SHARE, mtdf, search)?;
        round_end = spent.saturating_mul(ROUND_GROWTH);
    }
    bracket(mtdf, search)?;
    mtdf.settle(search, request.lines)
}

fn bracket_for<G: FastGame>(
    nodes: u64,
    mtdf: &mut Mtdf,
    search: &mut ParallelSearch<G>,
) -> Result<(), Halt> {
    search.pause = (search.nodes() + nodes, Duration::MAX);
    is_done(bracket(mtdf, search)).map(drop)
}

/// False at a pause.
fn is_done(outcome: Result<(), Halt>) -> Result<bool, Halt> {
    match outcome {
        Err(Halt::Aborted(Aborted::Budget)) => Ok(false),
        other => other.map(|()| true),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::SEED;
    use crate::rules::{samples, with_game};
    use crate::solver::job::Job;
    use crate::solver::solve::solving;
    use crate::solver::{Activity, Goal, MoveBounds, Progress, Solver};
    use crate::tables::Tablebases;

    /// Solves Kalah(5,5), worth +2, from a guess that its worst move is worth that and the rest far
    /// less. Returns the bounds of every move at each test, the misjudged one first.
    fn solve_misled(first_round: u64) -> Vec<Vec<MoveBounds>> {
        let start = samples::position("kalah", "5,5,5,5,5/5,5,5,5,5");
        let request = &solving(&Request { threads: 1, ..Request::new(start) });
        let mut seen = Vec::new();
        let work = |job: Job, tablebases: &mut Tablebases| {
            with_game!(&start, |game| {
                let context = job.context(game, tablebases.largest(job.game_id()));
                let (mut guesses, _) = job.guess(context, 2000);
                guesses.reverse();
                guesses.iter_mut().for_each(|guess| guess.value = -20 * SEED);
                guesses[0].value = 2 * SEED;
                let misjudged = guesses[0].moves[0];
                let mut note = |now: &Progress| {
                    if let Activity::Testing(..) = now.activity {
                        let mut moves = now.moves.clone();
                        moves.sort_by_key(|it| it.moves[0] != misjudged);
                        seen.push(moves);
                    }
                };
                let mut mtdf = Mtdf::new(&request.game, &guesses, Goal::Margin);
                let mut search = ParallelSearch::new(game, job, tablebases, &mut note);
                assert!(settle(&mut mtdf, &mut search, request, first_round).is_ok());
                assert_eq!(mtdf.into_settled()[0].bounds(), [2, 2]);
            });
            Ok(())
        };
        Solver::default().run(request, work).unwrap();
        seen
    }

    #[test]
    fn a_long_solve_guesses_again_and_proves_bounds_before_its_first_test_ends() {
        let before_refutation = |seen: Vec<Vec<MoveBounds>>| {
            let open: Vec<_> = seen.into_iter().take_while(|moves| moves[0].at_most >= 2).collect();
            let has_new_guess = open.iter().flatten().any(|it| ![2, -20].contains(&it.guess));
            (has_new_guess, open.iter().flatten().any(|it| it.bounds() != [-50, 50]))
        };
        assert_eq!(before_refutation(solve_misled(u64::MAX)), (false, false));
        assert_eq!(before_refutation(solve_misled(1)), (true, true));
    }
}
