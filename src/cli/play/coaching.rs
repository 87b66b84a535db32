//! `values` and `review`, from the same analysis as `sower analyze` and `sower review`.

use std::time::Duration;

use anyhow::ensure;

use crate::cli::review::lessons;
use crate::coach::MISTAKE_CENTISEEDS;
use crate::protocol::{Engine, Launch};
use crate::records::Record;
use crate::referee::analysis::Analyst;
use crate::referee::limits::EngineLimits;
use crate::rules::{Game, Side};

/// A review searches every position, so each gets this many times less than one piece of advice.
const REVIEW_SPEEDUP: u32 = 5;

/// It has an engine of its own, which leaves the opponent's seeded choices as they were.
pub(super) struct Coach {
    movetime: Duration,
    proof_time_ms: u32,
}

impl Coach {
    pub(super) fn new(movetime_ms: u64, proof_time_ms: u32) -> Coach {
        Coach { movetime: Duration::from_millis(movetime_ms), proof_time_ms }
    }

    pub(super) fn values(&self, game: &Game) -> anyhow::Result<String> {
        ensure!(!game.position().is_over(), "the game is over");
        Ok(self.analyst(self.movetime)?.analyse(game)?.to_string())
    }

    pub(super) fn review(&self, record: &Record, sides: &[Side]) -> anyhow::Result<String> {
        let mut analyst =
            self.analyst((self.movetime / REVIEW_SPEEDUP).max(Duration::from_millis(1)))?;
        let review = analyst.review(record, MISTAKE_CENTISEEDS)?;

        Ok(format!("{}\n{}", lessons::text(&mut analyst, record, &review, sides)?, review.table()))
    }

    fn analyst(&self, movetime: Duration) -> anyhow::Result<Analyst> {
        let engine = Engine::start(&Launch::given_or_this_binary(None)?)?;
        engine.set_option("ProofTime", self.proof_time_ms)?;
        let limits = EngineLimits { movetime: Some(movetime), ..EngineLimits::default() };
        Analyst::new(engine, limits, false)
    }
}
