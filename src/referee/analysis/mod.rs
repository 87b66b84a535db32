//! What each move of a position is worth, and what each move of a game cost, by any engine.

mod accuracy;
mod review;
mod text;

use std::cmp::Reverse;
use std::time::Duration;

use serde::{Serialize, Serializer};

pub(crate) use accuracy::AccuracyTotals;

use super::limits::EngineLimits;
use super::thinking::{BadMove, think};
use super::time_control::MAX_MILLISECONDS;
use crate::protocol::position_command;
use crate::protocol::{Bound, ClientError, Engine, Info, OptionKind};
use crate::rules::{Game, Move, Phase, Position, Rules, as_text};

/// How long past its time a search is waited for.
const STALL: Duration = Duration::from_secs(60);

/// Why a position could not be analysed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error(transparent)]
    Client(#[from] ClientError),
    #[error("the engine {0}")]
    BadMove(#[from] BadMove),
    #[error("the engine gave no score for {0}, expected 'info score cp X' before 'bestmove'")]
    NoScore(Box<Position>),
}

/// A move with what it is worth.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ScoredMove {
    #[serde(rename = "move", serialize_with = "as_text")]
    played: Move,
    /// The mover's expected final margin, at 100 a seed.
    #[serde(rename = "score", serialize_with = "as_seeds")]
    centiseeds: i32,
    proven: bool,
    depth: Option<u32>,
    #[serde(serialize_with = "crate::records::move_strings::serialize")]
    pv: Vec<Move>,
}

/// Every choice of a position, the best first. A finished game has none.
#[derive(Debug, Serialize)]
pub(crate) struct Analysis {
    #[serde(rename = "fen", serialize_with = "as_text")]
    position: Position,
    moves: Vec<ScoredMove>,
}

fn as_seeds<S: Serializer>(centiseeds: &i32, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(f64::from(*centiseeds) / 100.0)
}

impl ScoredMove {
    /// The line of an `info`, if it has a score that is no mere bound, and starts legally.
    fn of(info: Info, position: &Position) -> Option<ScoredMove> {
        // A mate is a bound too, but it is the engine's last word.
        let is_bound = |bound| info.mate.is_none() && matches!(bound, Bound::Lower | Bound::Upper);
        let score = info.score.filter(|score| !is_bound(score.bound))?;
        let played = *info.pv.first().filter(|&&first| position.check(first).is_ok())?;
        let (centiseeds, proven) = (score.centiseeds, score.bound == Bound::Proven);
        Some(ScoredMove { played, centiseeds, proven, depth: info.depth, pv: info.pv })
    }
}

/// An engine that is set to score every move.
pub(crate) struct Analyst {
    engine: Engine,
    limits: EngineLimits,
    /// Each position is first given to the solver, within the limits.
    solve: bool,
    rules: Option<Rules>,
}

impl Analyst {
    pub(crate) fn new(
        engine: Engine,
        limits: EngineLimits,
        solve: bool,
    ) -> Result<Analyst, ClientError> {
        if let Some(&OptionKind::Spin { min, max, .. }) = engine.option("MultiPV").map(|o| &o.kind)
        {
            let every_pit_and_swap = i64::from(Rules::PITS.end() + 1);
            engine.set_option("MultiPV", every_pit_and_swap.max(min).min(max))?;
        }
        Ok(Analyst { engine, limits, solve, rules: None })
    }

    /// Analyses a position afresh, so that its scores do not depend on what came before.
    pub(crate) fn analyse(&mut self, path: &Game) -> Result<Analysis, AnalysisError> {
        self.begin(path.position().rules())?;
        Ok(Analysis { position: *path.position(), moves: self.score_all(path, self.solve)? })
    }

    fn begin(&mut self, rules: Rules) -> Result<(), ClientError> {
        if self.rules.replace(rules) == Some(rules) {
            self.engine.new_game()
        } else {
            self.engine.set_rules(rules)
        }
    }

    /// One search with MultiPV gives every line. Any that it leaves out get a search of their own.
    fn score_all(&mut self, path: &Game, solve: bool) -> Result<Vec<ScoredMove>, AnalysisError> {
        let position = path.position();
        if position.is_over() {
            return Ok(Vec::new());
        }
        let mut lines = if solve { self.prove(path)? } else { Vec::new() };
        if lines.len() < position.choices().count() {
            let mut estimates = self.search(path, "")?;
            estimates
                .retain(|line| lines.iter().all(|known| known.played.pit() != line.played.pit()));
            lines.extend(estimates);
        }
        for choice in position.choices() {
            let is_choice = |line: &ScoredMove| line.played.pit() == choice.pit();
            if lines.iter().any(is_choice) {
                continue;
            }
            if position.phase() == Phase::Setup {
                let found = self.search(path, &format!(" searchmoves {choice}"))?;
                lines.extend(found.into_iter().find(is_choice));
            } else {
                lines.push(self.score_move(path, choice)?);
            }
        }
        lines.sort_by_key(|line| Reverse(line.centiseeds));
        Ok(lines)
    }

    /// The moves that the solver proves within the limits.
    fn prove(&mut self, path: &Game) -> Result<Vec<ScoredMove>, AnalysisError> {
        match self.search(path, " solve") {
            Err(AnalysisError::NoScore(_)) => Ok(Vec::new()),
            lines => Ok(lines?.into_iter().filter(|line| line.proven).collect()),
        }
    }

    /// Scores a legal move by the position that it leads to.
    fn score_move(&mut self, path: &Game, played: Move) -> Result<ScoredMove, AnalysisError> {
        let (mover, mut next) = (path.position().mover(), path.clone());
        next.push(played);
        if next.position().is_over() {
            let centiseeds = 100 * next.position().margin(mover);
            return Ok(ScoredMove {
                played,
                centiseeds,
                proven: true,
                depth: None,
                pv: vec![played],
            });
        }
        let mut line = self.search(&next, "")?.swap_remove(0);
        if next.position().mover() != mover {
            line.centiseeds = line.centiseeds.saturating_neg();
        }
        line.pv.insert(0, played);
        Ok(ScoredMove { played, depth: line.depth.map(|depth| depth.saturating_add(1)), ..line })
    }

    /// The latest line for each choice that the engine reports, its `bestmove` first. Never empty.
    fn search(&mut self, path: &Game, restriction: &str) -> Result<Vec<ScoredMove>, AnalysisError> {
        let position = path.position();
        let go = self.limits.go_line(self.engine.dialect(), None) + restriction;
        let patience = self.limits.movetime.unwrap_or(Duration::from_millis(MAX_MILLISECONDS));
        let (mut lines, mut without_pv) = (Vec::<ScoredMove>::new(), None);
        let keep = |info: Info| {
            if info.pv.is_empty() && info.score.is_some() {
                without_pv = Some(info);
            } else if let Some(line) = ScoredMove::of(info, position) {
                lines.retain(|earlier| earlier.played.pit() != line.played.pit());
                lines.push(line);
            }
        };
        let command = position_command(path);
        let commands = [command.as_str(), &go];
        let best = think(&mut self.engine, position, commands, patience + STALL, keep)?.played?;
        if self.engine.option("MultiPV").is_none() {
            // The others are from the depths at which they still looked best.
            lines.retain(|line| line.played == best);
        }
        lines.sort_by_key(|line| line.played != best);
        if lines.is_empty() {
            let line = without_pv
                .and_then(|info| ScoredMove::of(Info { pv: vec![best], ..info }, position));
            lines.push(line.ok_or(AnalysisError::NoScore(Box::new(*position)))?);
        }
        Ok(lines)
    }
}
