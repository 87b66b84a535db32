//! Scoring every move of a position, with any engine.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde::{Serialize, Serializer};

use crate::coach::{MoveScore, Outlook};
use crate::protocol::{Bound, Engine, Info, Level, OptionKind};
use crate::referee::limits::EngineLimits;
use crate::referee::thinking::think;
use crate::referee::time_control::MAX_MILLISECONDS;
use crate::rules::{Game, Move, Phase, Position, Rules, as_text};

/// The `ProofTime` where a person has named no limit. It covers any position of Kalah(6,4).
pub(crate) const PROOF_TIME_MS: u32 = 6000;
/// How long past its time a search is waited for.
const STALL: Duration = Duration::from_secs(60);

/// A move with what it is worth.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ScoredMove {
    #[serde(rename = "move", serialize_with = "as_text")]
    pub played: Move,
    /// The mover's expected final margin, at 100 a seed.
    #[serde(rename = "score", serialize_with = "as_seeds")]
    pub centiseeds: i32,
    pub proven: bool,
    pub depth: Option<u32>,
    #[serde(serialize_with = "crate::records::write_moves")]
    pub pv: Vec<Move>,
    #[serde(skip)]
    wdl: Option<[u32; 3]>,
}

/// Every choice of a position, the best first. A finished game has none.
#[derive(Debug, Serialize)]
pub(crate) struct Analysis {
    #[serde(rename = "fen", serialize_with = "as_text")]
    pub position: Position,
    pub moves: Vec<ScoredMove>,
}

pub(super) fn as_seeds<S: Serializer>(centiseeds: &i32, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(f64::from(*centiseeds) / 100.0)
}

impl ScoredMove {
    pub(super) fn score(&self) -> MoveScore {
        MoveScore { centiseeds: self.centiseeds, proven: self.proven }
    }

    pub(super) fn outlook(&self) -> Outlook {
        Outlook::of(self.score(), self.wdl)
    }

    /// `None` unless the `info` has a score that is not just a bound, and a legal first move.
    fn of(info: Info, position: &Position) -> Option<ScoredMove> {
        // A mate parses as a bound, but no better score will follow it.
        let is_bound = |bound| info.mate.is_none() && matches!(bound, Bound::Lower | Bound::Upper);
        let score = info.score.filter(|score| !is_bound(score.bound))?;
        let played = *info.pv.first().filter(|&&first| position.check(first).is_ok())?;
        let (centiseeds, proven) = (score.centiseeds, score.bound == Bound::Proven);
        Some(ScoredMove {
            played,
            centiseeds,
            proven,
            depth: info.depth,
            pv: info.pv,
            wdl: info.wdl,
        })
    }
}

/// An engine that is set to score every move, at full strength.
pub(crate) struct Analyst {
    engine: Engine,
    limits: EngineLimits,
    /// Each position is first given to the solver, within the limits.
    pub(super) solve: bool,
    rules: Option<Rules>,
    reads_fens: bool,
}

impl Analyst {
    pub(crate) fn new(engine: Engine, limits: EngineLimits, solve: bool) -> Result<Analyst> {
        if let Some(&OptionKind::Spin { min, max, .. }) = engine.option("MultiPV").map(|o| &o.kind)
        {
            let every_pit_and_swap = i64::from(Rules::PITS.end() + 1);
            engine.set_option("MultiPV", every_pit_and_swap.max(min).min(max))?;
        }
        // A weakened engine's scores hold random noise. Not every engine has these options.
        let _ = engine.set_option("Level", Level::Wise);
        let _ = engine.set_option("UCI_LimitStrength", false);
        let _ = engine.set_option("UCI_ShowWDL", true);
        Ok(Analyst { engine, limits, solve, rules: None, reads_fens: false })
    }

    /// Analyses a position afresh, so that its scores do not depend on what came before.
    pub(crate) fn analyse(&mut self, game: &Game) -> Result<Analysis> {
        self.begin(game)?;
        Ok(Analysis { position: *game.position(), moves: self.score_all(game, self.solve)? })
    }

    pub(super) fn begin(&mut self, game: &Game) -> Result<()> {
        let rules = game.position().rules();
        self.engine.check_rule_flags(rules)?;
        // A game with another start cannot be sent without a FEN in any case.
        self.reads_fens = *game.first_position() != Position::start(rules)
            || self.engine.name().is_some_and(|name| name.starts_with("Sower "));
        let is_set = self.rules.replace(rules) == Some(rules);
        Ok(if is_set { self.engine.new_game() } else { self.engine.set_rules(rules) }?)
    }

    /// One search with MultiPV gives every line. Any that it leaves out get a search of their own.
    pub(super) fn score_all(&mut self, game: &Game, solve: bool) -> Result<Vec<ScoredMove>> {
        let position = game.position();
        if position.is_over() {
            return Ok(Vec::new());
        }
        let mut lines = if solve { self.scored_lines(game, " solve")? } else { Vec::new() };
        lines.retain(|line| line.proven);
        if lines.len() < position.choices().count() {
            let mut estimates = self.search(game, "")?;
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
                let found = self.search(game, &format!(" searchmoves {choice}"))?;
                lines.extend(found.into_iter().find(is_choice));
            } else {
                lines.push(self.score_move(game, choice)?);
            }
        }
        lines.sort_by_key(|line| Reverse(line.centiseeds));
        Ok(lines)
    }

    /// Scores a legal move by the position that it leads to.
    pub(super) fn score_move(&mut self, game: &Game, played: Move) -> Result<ScoredMove> {
        let (mover, next) = (game.position().mover(), game.after(played));
        if next.position().is_over() {
            let (centiseeds, pv) = (100 * next.position().margin(mover), vec![played]);
            return Ok(ScoredMove { played, centiseeds, proven: true, depth: None, pv, wdl: None });
        }
        let mut line = self.search(&next, "")?.swap_remove(0);
        if next.position().mover() != mover {
            line.centiseeds = line.centiseeds.saturating_neg();
            line.wdl.iter_mut().for_each(|wdl| wdl.reverse());
        }
        line.pv.insert(0, played);
        Ok(ScoredMove { played, depth: line.depth.map(|depth| depth.saturating_add(1)), ..line })
    }

    /// Like [`scored_lines`](Analyst::scored_lines), but never empty.
    fn search(&mut self, game: &Game, restriction: &str) -> Result<Vec<ScoredMove>> {
        let lines = self.scored_lines(game, restriction)?;
        let expected = "expected 'info score cp X' before 'bestmove'";
        ensure!(!lines.is_empty(), "the engine gave no score for {}, {expected}", game.position());
        Ok(lines)
    }

    /// The latest line for each choice that the engine reports, its `bestmove` first.
    fn scored_lines(&mut self, game: &Game, restriction: &str) -> Result<Vec<ScoredMove>> {
        // Resending the whole game for each move would make a review quadratic. So an engine that reads
        // FENs gets only the moves that a repetition could involve. Others may know only `startpos`.
        let game = if self.reads_fens { &game.repeatable_part() } else { game };
        let position = game.position();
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
        let answer = think(&mut self.engine, game, &go, patience + STALL, keep)?;
        let best = answer.played.map_err(|cause| anyhow!("the engine {cause}"))?;
        if self.engine.option("MultiPV").is_none() {
            // The others are from the depths at which they still looked best.
            lines.retain(|line| line.played == best);
        }
        lines.sort_by_key(|line| line.played != best);
        if let Some(info) = without_pv.filter(|_| lines.is_empty()) {
            lines.extend(ScoredMove::of(Info { pv: vec![best], ..info }, position));
        }
        Ok(lines)
    }
}
