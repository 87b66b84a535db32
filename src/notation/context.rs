//! Settles which rules a text is read under. Every notation gets its first position from here.

use super::error::{PositionError, Unreadable};
use crate::rules::{
    FlagError, Game, GameId, Phase, Position, RuleOption, Rules, Side, StatedRules,
};

#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    /// An engine's options. Front ends send them all, so those that cannot apply are ignored.
    options: Option<Rules>,
    flags: StatedRules,
    /// What the input says of its own rules.
    pub(super) named: StatedRules,
    /// The flags cover a list, which may hold positions from every stage of a game.
    pub(super) is_list: bool,
}

impl From<Rules> for Context {
    fn from(options: Rules) -> Context {
        Context { options: Some(options), ..Context::default() }
    }
}

impl From<StatedRules> for Context {
    fn from(flags: StatedRules) -> Context {
        Context { flags, ..Context::default() }
    }
}

impl Context {
    /// For text that names these rules. Naming just the variant keeps a heading's options for it.
    pub(crate) fn naming(&self, named: StatedRules) -> Context {
        let is_same_game = named.variant.is_none() || named.variant == self.named.variant;
        Context { named: if is_same_game { named.or(self.named) } else { named }, ..*self }
    }

    /// Fails if a flag contradicts a position that came with all its rules, as in a record.
    pub(crate) fn check(&self, position: &Position) -> Result<(), FlagError> {
        self.flags.check(position)
    }

    pub(super) fn is_engines(&self) -> bool {
        self.options.is_some()
    }

    pub(super) fn rules(&self) -> Result<Rules, Unreadable> {
        let stated = self.named.or(self.options.map_or(self.flags, StatedRules::from));
        let rules = stated.with_defaults().map_err(FlagError::from)?;
        self.flags.check_rules(rules)?;
        let Some(options) = self.options else { return Ok(rules) };
        // The board gives its own size, and says whether the pie rule is open.
        let game = |rules: Rules| rules.with_pits(1).map(|it| GameId::of(&Position::start(it)));
        let plays_on = |rules: Rules| rules.is_on(RuleOption::PlayOnWhileEmpty);
        match game(rules) == game(options) && plays_on(rules) == plays_on(options) {
            true => Ok(options),
            false => Err(Unreadable::OtherRules { named: rules, options }),
        }
    }

    /// The usual start, for its size.
    pub(super) fn usual_start(&self) -> Result<Position, Unreadable> {
        self.rules().map(Position::start)
    }

    pub(super) fn start(&self) -> Result<Game, Unreadable> {
        self.begin(self.usual_start()?)
    }

    pub(super) fn board(&self, fen: &str) -> Result<Game, Unreadable> {
        let position = Position::from_fen(fen, self.rules()?)?;
        let may_open_pie = self.options.is_none() && position.rules().is_on(RuleOption::PieRule);
        if !may_open_pie || position.phase() == Phase::Pie {
            return self.begin(position);
        }
        if let Some(opened) = with_pie_open(&position) {
            return self.begin(opened);
        }
        let start = self.usual_start()?;
        let is_from_this_game = self.is_list && position.total_seeds() == start.total_seeds();
        if is_from_this_game || self.named.get(RuleOption::PieRule).is_some() {
            return self.begin(position);
        }
        let subject = format!("'{position}', which is past the start of a game");
        Err(FlagError::Inapplicable { flag: "--pie-rule".into(), subject }.into())
    }

    /// A FEN as Sower wrote it, which opens the pie rule only by saying so.
    pub(super) fn exact_board(&self, fen: &str) -> Result<Game, Unreadable> {
        self.begin(Position::from_fen(fen, self.rules()?)?)
    }

    fn begin(&self, position: Position) -> Result<Game, Unreadable> {
        self.flags.check(&position)?;
        if self.named.get(RuleOption::Seeds).is_none() {
            self.flags.check_seeds(&position)?;
        }
        Ok(Game::new(position))
    }

    pub(super) fn error(&self, cause: Unreadable) -> PositionError {
        PositionError { cause, rules: self.rules().unwrap_or_default() }
    }
}

/// The position with `pie` in its FEN, if it is a start, or one move on from an even start.
fn with_pie_open(position: &Position) -> Option<Position> {
    let opened = Position::from_fen(&format!("{position} pie"), position.rules()).ok()?;
    // Any later move of North's leaves an empty pit behind, or a seed in a store.
    let is_start = position.mover() == Side::South
        && position.total_seeds() == position.seeds_in_play()
        && !position.row(Side::North).contains(&0);
    let follows_even_start = || {
        let pits = position.width() as u32;
        let rules = position.rules().with_pits(pits).ok()?;
        let start = Position::start(rules.with_seeds(position.total_seeds() / (2 * pits)).ok()?);
        start.choices().find(|&first| start.after(first).to_string() == opened.to_string())
    };
    (!position.is_over() && (is_start || follows_even_start().is_some())).then_some(opened)
}
