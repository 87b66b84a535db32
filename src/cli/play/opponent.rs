//! The computer's moves and advice, from a session in this process.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};

use crate::protocol::{Bound, ELO, Level, NO_PROOF, Reply, position_command};
use crate::rules::{Game, Move, Rules, excerpt, one_of};
use crate::session::{Action, Session};

#[derive(Clone, Copy, Debug)]
pub(super) enum Strength {
    Level(Level),
    Elo(u32),
}

impl Strength {
    pub(super) const FULL: Strength = Strength::Level(Level::Wise);

    /// Below full strength, scores hold random noise.
    pub(super) fn is_full(self) -> bool {
        match self {
            Strength::Level(level) => level >= Level::Wise,
            Strength::Elo(elo) => elo == *ELO.end(),
        }
    }

    /// The computer's name in a record.
    pub(super) fn player_name(self) -> String {
        format!("Sower ({self})")
    }

    pub(super) fn of_player(name: &str) -> Option<Strength> {
        let (_, strength) = name.strip_suffix(')')?.rsplit_once("Sower (")?;
        strength.trim_end_matches(" Elo").parse().ok()
    }
}

impl FromStr for Strength {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Strength> {
        let rating = text.parse().ok().filter(|elo| ELO.contains(elo)).map(Strength::Elo);
        let (names, least, most) = (one_of(&Level::NAMES), ELO.start(), ELO.end());
        let expected = format!("expected {names}, or a rating from {least} to {most}");
        let strength = text.parse().ok().map(Strength::Level).or(rating);
        strength.with_context(|| format!("'{}' is no strength, {expected}", excerpt(text)))
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Strength::Level(level) => level.fmt(f),
            Strength::Elo(elo) => write!(f, "{elo} Elo"),
        }
    }
}

/// A search's move, with its score and its reason.
pub(super) struct SearchOutput {
    pub best: Move,
    /// `None` below full strength.
    pub centiseeds: Option<i32>,
    /// `None` below full strength, and if the value is proven.
    pub wdl: Option<[u32; 3]>,
    pub reason: String,
    /// The level is perfect, and the move is not proven.
    pub lacks_proof: bool,
}

pub(super) struct Opponent {
    pub strength: Strength,
    session: Session,
    movetime: u64,
    proof_time: u32,
}

impl Opponent {
    pub(super) fn new(
        rules: Rules,
        strength: Strength,
        movetime: u64,
        proof_time: u32,
        seed: u64,
    ) -> Opponent {
        let mut session = Session::with_rules(rules);
        session.send("setoption name UCI_ShowWDL value true");
        session.send(&format!("setoption name RandomSeed value {seed}"));
        Opponent { strength, session, movetime, proof_time }
    }

    /// `command` is `go` or `advice`.
    pub(super) fn search(
        &mut self,
        game: &Game,
        command: &str,
        strength: Strength,
    ) -> anyhow::Result<SearchOutput> {
        ensure!(!game.position().is_over(), "the game is over");
        let (name, value, is_rated) = match strength {
            Strength::Level(level) => ("Level", level.to_string(), false),
            Strength::Elo(elo) => ("UCI_Elo", elo.to_string(), true),
        };
        self.session.send(&format!("setoption name {name} value {value}"));
        self.session.send(&format!("setoption name UCI_LimitStrength value {is_rated}"));
        // Wise keeps to its time, as an opponent.
        let waits = command == "advice" || matches!(strength, Strength::Level(Level::Perfect));
        let proof_time = if waits { self.proof_time } else { 0 };
        self.session.send(&format!("setoption name ProofTime value {proof_time}"));
        self.session.send(&position_command(&game.repeatable_part()));
        self.session.send(&format!("{command} movetime {}", self.movetime));
        let mut replies = Vec::new();
        while let Some(action) = self.session.next_action() {
            match action {
                Action::Write(line) => replies.extend(line.parse::<Reply>()),
                Action::Run(task) => task.run(|event| self.session.notify(event)),
                Action::Exit => break,
            }
        }
        let (mut chosen, mut score, mut wdl, mut reason) = (None, None, None, String::new());
        let lacks_proof = replies.contains(&Reply::InfoString(NO_PROOF.into()));
        for reply in replies {
            match reply {
                Reply::Error(cause) => bail!(cause),
                Reply::Info(info) if info.multipv == Some(1) => {
                    (score, wdl) = (info.score, info.wdl)
                }
                Reply::InfoString(text) => {
                    reason = text.split_once(": ").unwrap_or_default().1.into()
                }
                Reply::BestMove { best, .. } | Reply::Advice(best) => chosen = best,
                _ => {}
            }
        }
        Ok(SearchOutput {
            best: chosen.context("the search gave no move")?,
            centiseeds: score.filter(|_| strength.is_full()).map(|score| score.centiseeds),
            wdl: wdl.filter(|_| score.is_some_and(|score| score.bound != Bound::Proven)),
            reason,
            lacks_proof,
        })
    }
}
