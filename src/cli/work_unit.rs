//! The lines that pass from `sower split` through `sower solve` to `sower merge`.

use anyhow::{Context, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::rules::{GameId, Move, Position, RuleOption, Rules, StatedRules};
use crate::solver::certificate::Certificate;
use crate::solver::units::LONGEST_PATH;

/// Whether the side to move, after `moves` from `root`, has a margin of at least `target`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct WorkUnit {
    pub root: String,
    moves: Vec<String>,
    pub target: i16,
    /// Whether the answer must carry its certificate.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub certify: bool,
}

/// A unit, or with its bounds a result. Other fields are for people.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct UnitLine {
    pub unit: WorkUnit,
    rules: Rules,
    #[serde(skip_serializing)]
    pub at_least: Option<i16>,
    #[serde(skip_serializing)]
    pub at_most: Option<i16>,
    #[serde(default, skip_serializing)]
    pub nodes: u64,
    #[serde(default, skip_serializing)]
    pub time_ms: u64,
    /// In Base64.
    #[serde(default, skip_serializing)]
    certificate: Option<String>,
}

/// With the width of the position's own board, whatever `--pits` said.
pub(super) fn rules_of(position: &Position) -> Rules {
    let rules = position.rules();
    let resized = rules.with_pits(position.width() as u32).ok();
    resized.filter(|_| rules.variant().has_option(RuleOption::Pits)).unwrap_or(rules)
}

impl UnitLine {
    pub(super) fn new(root: &Position, moves: &[Move], target: i32, certify: bool) -> UnitLine {
        let moves = moves.iter().map(Move::to_string).collect();
        let unit = WorkUnit { root: root.to_string(), moves, target: target as i16, certify };
        UnitLine {
            unit,
            rules: rules_of(root),
            at_least: None,
            at_most: None,
            nodes: 0,
            time_ms: 0,
            certificate: None,
        }
    }

    /// The certificate of a result with these bounds on its position, if it carries one.
    pub(super) fn certificate(
        &self,
        position: &Position,
        bounds: [i32; 2],
    ) -> anyhow::Result<Option<Certificate>> {
        let Some(text) = &self.certificate else { return Ok(None) };
        let bytes = BASE64_STANDARD.decode(text).context("its certificate is not Base64")?;
        Ok(Some(Certificate::from_bytes(&bytes, position, bounds)?))
    }

    /// Whether a line of a list is meant as one, even if it is damaged.
    pub(super) fn is_meant(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains("\"unit\"")
    }

    /// The rules that the unit names. Fails if a flag contradicts them.
    pub(super) fn rules_under(&self, flags: StatedRules) -> anyhow::Result<Rules> {
        let rules = StatedRules::from(self.rules).with_defaults()?;
        flags.check(&Position::from_fen(&self.unit.root, rules)?)?;
        Ok(rules)
    }

    /// Every position from the root to the unit's own. Fails unless it is for the game of `rules`.
    pub(super) fn path(&self, rules: Rules) -> anyhow::Result<Vec<Position>> {
        let WorkUnit { root, moves, .. } = &self.unit;
        let found = GameId::of(&Position::from_fen(root, self.rules)?);
        let expected = GameId::of(&Position::start(rules.with_pits(found.width() as u32)?));
        ensure!(found == expected, "it is for {found}, expected {expected}");
        ensure!(moves.len() <= LONGEST_PATH, "it has more than {LONGEST_PATH} moves");
        let mut position = Position::from_fen(root, rules)?;
        let mut path = vec![position];
        for text in moves {
            position.play(text.parse()?).context("its moves are not legal")?;
            path.push(position);
        }
        Ok(path)
    }
}
