//! One game, judged by the referee's own rules and clocks.

use std::time::Duration;

use super::config::MatchConfig;
use super::entrant::Entrant;
use super::schedule::Fixture;
use crate::protocol::{ClientError, Engine, Info};
use crate::records::{ForfeitCause, Record, Termination};
use crate::referee::limits::{STALL_PAST_LIMIT, STALL_UNTIMED};
use crate::referee::thinking::think;
use crate::referee::time_control::{GameClock, milliseconds};
use crate::rules::{Game, Outcome, Side};

/// A game lost by a fault.
pub(super) struct Forfeit {
    pub loser: Side,
    termination: Termination,
    fault: ForfeitCause,
    /// How long to wait for a signal that the engine may have got ahead of the referee.
    pub signal_delay: Duration,
}

impl Forfeit {
    fn new(loser: Side, termination: Termination, reason: String) -> Forfeit {
        let fault = ForfeitCause { reason, over_ms: None, last_lines: Vec::new() };
        Forfeit { loser, termination, fault, signal_delay: Duration::ZERO }
    }

    pub(super) fn of_error(loser: Side, error: &ClientError) -> Forfeit {
        let termination = match error {
            ClientError::Silent { .. } | ClientError::NotReading => Termination::Stall,
            _ => Termination::Crash,
        };
        let signal_delay = match error {
            // A shell or Java exits with 128 plus the number of SIGHUP, SIGINT or SIGTERM.
            ClientError::Exited { status: Some(status), .. }
                if matches!(status.code(), None | Some(129 | 130 | 143)) =>
            {
                Duration::from_secs(1)
            }
            _ => Duration::from_millis(50),
        };
        Forfeit { signal_delay, ..Forfeit::new(loser, termination, error.to_string()) }
    }

    fn on_time(loser: Side, used_ms: f64, allowed_ms: f64, grace_ms: f64) -> Forfeit {
        let over_ms = ((used_ms - allowed_ms) * 1000.0).round() / 1000.0;
        let reason = format!(
            "the engine took {used_ms:.1} ms with {allowed_ms:.1} ms to spend: \
             {over_ms:.1} ms over, where the grace is {grace_ms} ms"
        );
        let mut forfeit = Forfeit::new(loser, Termination::Time, reason);
        forfeit.fault.over_ms = Some(over_ms);
        forfeit
    }
}

pub(super) struct RefereedGame<'a> {
    config: &'a MatchConfig,
    entrants: [&'a Entrant; 2],
    opening: Game,
    game: Game,
    clocks: [Option<GameClock>; 2],
    scores: Vec<Option<i32>>,
    times_ms: Vec<f64>,
}

impl<'a> RefereedGame<'a> {
    pub(super) fn new(config: &'a MatchConfig, entrants: [&'a Entrant; 2], opening: Game) -> Self {
        RefereedGame {
            config,
            entrants,
            game: opening.clone(),
            opening,
            clocks: entrants.map(|entrant| entrant.limits.clock.starting_clock()),
            scores: Vec::new(),
            times_ms: Vec::new(),
        }
    }

    /// Plays to the end, with South's engine and then North's.
    pub(super) fn play(&mut self, engines: &mut [Engine]) -> Result<(), Forfeit> {
        while !self.game.position().is_over() {
            let engine = &mut engines[self.game.position().mover().index()];
            self.play_move(engine).map_err(|mut forfeit| {
                forfeit.fault.last_lines = engine.last_lines();
                forfeit
            })?;
        }
        Ok(())
    }

    fn play_move(&mut self, engine: &mut Engine) -> Result<(), Forfeit> {
        let mover = self.game.position().mover();
        let limits = self.entrants[mover.index()].limits;
        let own = self.clocks[mover.index()];
        // An opponent with no clock is shown as having the mover's.
        let clocks = own.map(|own| (self.clocks.map(|clock| clock.unwrap_or(own)), mover));
        let go = limits.go_line(engine.dialect(), clocks);
        let times = [own.map(|clock| clock.remaining_ms), limits.movetime.map(milliseconds)];
        let allowed_ms = times.into_iter().flatten().reduce(f64::min);

        let mut score = None;
        let note_score = |info: Info| {
            if info.multipv.is_none_or(|rank| rank <= 1) {
                score = info.score.map(|score| score.centiseeds).or(score);
            }
        };
        let answer = think(engine, &self.game, &go, self.timeout(allowed_ms), note_score)
            .map_err(|error| Forfeit::of_error(mover, &error))?;

        let (used_ms, grace_ms) = (milliseconds(answer.time), self.config.settings.grace_ms as f64);
        if let Some(allowed_ms) = allowed_ms.filter(|allowed| used_ms > allowed + grace_ms) {
            return Err(Forfeit::on_time(mover, used_ms, allowed_ms, grace_ms));
        }
        let played = answer.played.map_err(|cause| {
            Forfeit::new(mover, Termination::IllegalMove, format!("the engine {cause}"))
        })?;
        if let Some(clock) = &mut self.clocks[mover.index()] {
            limits.clock.charge(clock, used_ms);
        }
        self.game.push(played);
        self.scores.push(score);
        self.times_ms.push(used_ms);
        Ok(())
    }

    fn timeout(&self, allowed_ms: Option<f64>) -> Duration {
        let settings = &self.config.settings;
        let stall = settings.stall_ms.map(Duration::from_millis);
        match allowed_ms {
            None => stall.unwrap_or(STALL_UNTIMED),
            Some(allowed_ms) => {
                let until_flag = (allowed_ms + settings.grace_ms as f64).ceil() as u64;
                Duration::from_millis(until_flag) + stall.unwrap_or(STALL_PAST_LIMIT)
            }
        }
    }

    pub(super) fn into_record(self, fixture: Fixture, forfeit: Option<Forfeit>) -> Record {
        let moves = self.game.moves().split_off(self.opening.length());
        let mut record = Record::new(&self.opening, moves, Default::default())
            .expect("each move was checked when it was played");
        (record.game, record.rules) = (fixture.game, self.config.rules);
        record.players = self.entrants.map(Entrant::player);
        record.opening = self.opening.to_string();
        record.scores = self.scores;
        record.times_ms = self.times_ms;
        record.settings = Some(self.config.settings_of(fixture));
        if let Some(forfeit) = forfeit {
            record.result = Some(Outcome::win_for(!forfeit.loser));
            record.termination = forfeit.termination;
            record.fault = Some(forfeit.fault);
        }
        record
    }
}
