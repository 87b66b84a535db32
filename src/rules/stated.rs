//! Rules as flags or a file state them: some or all, and held against each other.

use std::fmt;

use super::{Position, RuleOption, Rules, RulesError, Variant, counted, excerpt};

/// Each option with its flag, in the order that a description lists them.
const FLAGS: [(RuleOption, &str); 11] = [
    (RuleOption::Pits, "pits"),
    (RuleOption::Seeds, "seeds"),
    (RuleOption::EmptyCapture, "empty-capture"),
    (RuleOption::NoCaptures, "no-captures"),
    (RuleOption::EndOnMoverEmpty, "end-on-mover-empty"),
    (RuleOption::SweepToEmpty, "sweep-to-empty"),
    (RuleOption::SweepToMover, "sweep-to-mover"),
    (RuleOption::PlayOnWhileEmpty, "play-on-while-empty"),
    (RuleOption::PieRule, "pie-rule"),
    (RuleOption::TakeLastSeed, "take-last-seed"),
    (RuleOption::NoCaptureLimit, "no-capture-limit"),
];

/// Why rule flags cannot be obeyed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FlagError {
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("{flag} does not apply to {subject}")]
    Inapplicable { flag: String, subject: String },
    #[error("{flag} contradicts the input, which {fact}")]
    Contradicted { flag: String, fact: String },
}

/// The part of the rules that was stated. What was left out contradicts nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StatedRules {
    pub variant: Option<Variant>,
    /// By [`RuleOption`]. A switch is 0 or 1.
    values: [Option<u32>; FLAGS.len()],
}

impl From<Rules> for StatedRules {
    /// States the variant and all of its options. Those of other games are dropped.
    fn from(rules: Rules) -> StatedRules {
        let options = rules.definition().options.iter();
        options.fold(StatedRules::of_variant(Some(rules.variant())), |stated, &option| {
            stated.with(option, Some(rules.value(option)))
        })
    }
}

impl StatedRules {
    pub(crate) fn of_variant(variant: Option<Variant>) -> StatedRules {
        StatedRules { variant, ..StatedRules::default() }
    }

    /// Reads rules as [`Rules`] displays them, or with the names of flags or options. `None` for
    /// prose. Text that begins as a whole description does, but goes astray, is an error.
    pub(crate) fn from_description(text: &str) -> Result<Option<StatedRules>, String> {
        let parts = text.split([',', ';', '\t']).map(str::trim).filter(|it| !it.is_empty());
        let (mut stated, mut unknown) = (StatedRules::default(), None);
        for part in parts.clone() {
            match (letters(part).trim_start_matches("variant").parse(), setting(part)) {
                (Ok(game), _) if stated.variant.is_none() && !part.contains(char::is_numeric) => {
                    stated.variant = Some(game);
                }
                (_, Some((option, value))) if stated.get(option).is_none() => {
                    stated = stated.with(option, Some(value));
                }
                _ => unknown = unknown.or(Some(part)),
            }
        }
        if let Some(part) = unknown {
            let has = |option| parts.clone().any(|it| letters(it).starts_with(option));
            let first = Vec::from_iter(parts.clone().take(1).flat_map(str::split_whitespace));
            let has_game = first.len() == 1 || first.iter().any(|it| it.parse::<Variant>().is_ok());
            let has_numbers = (has("pit") && has("seed") && stated.given().next().is_some())
                || stated.get(RuleOption::NoCaptureLimit).is_some();
            let fault = format!("'{}' is not understood as a game or a rule", excerpt(part));
            return if has_game && has_numbers { Err(fault) } else { Ok(None) };
        }
        let Some(variant) = stated.variant else {
            let fault = "it names no game, as 'kalah, 6 pits' does";
            return stated.given().nth(1).map_or(Ok(None), |_| Err(fault.into()));
        };
        let plain = Rules::new(variant);
        let is_foreign = |&(it, value): &_| !variant.has_option(it) && value != plain.value(it);
        if let Some((option, value)) = stated.given().find(is_foreign) {
            return Err(format!("'{}' does not apply to {variant}", describe(option, value)));
        }
        // A description with all its numbers is complete, so the switches that it omits are off.
        let mut options = variant.definition().options.iter();
        let is_complete = options.all(|&it| is_switch(it) || stated.get(it).is_some());
        Ok(Some(if is_complete { stated.or(plain.into()) } else { stated }))
    }

    /// Whether an option has this name in JSON.
    pub(crate) fn is_field(name: &str) -> bool {
        name == "variant" || FLAGS.iter().any(|(_, flag)| flag.replace('-', "_") == name)
    }

    /// The option of this name, as a flag, the protocol, JSON or a description spells it.
    pub(crate) fn option_named(text: &str) -> Option<RuleOption> {
        let text = letters(text);
        let names = ["", "s", "rule"].map(|ending| format!("{text}{ending}"));
        FLAGS.into_iter().find(|(_, flag)| names.contains(&letters(flag))).map(|it| it.0)
    }

    pub(crate) fn get(&self, option: RuleOption) -> Option<u32> {
        self.values[option as usize]
    }

    pub(crate) fn with(mut self, option: RuleOption, value: Option<u32>) -> StatedRules {
        self.values[option as usize] = value;
        self
    }

    /// Takes from `other` what is not stated here.
    pub(crate) fn or(self, other: StatedRules) -> StatedRules {
        let values = std::array::from_fn(|index| self.values[index].or(other.values[index]));
        StatedRules { variant: self.variant.or(other.variant), values }
    }

    /// The rules, with defaults for what is not stated.
    pub(crate) fn with_defaults(&self) -> Result<Rules, RulesError> {
        let plain = Rules::new(self.variant.unwrap_or_default());
        self.given().try_fold(plain, |rules, (option, value)| rules.with_value(option, value))
    }

    /// Fails if one of these flags has no effect under `rules`, or contradicts them. The size is
    /// left to [`check`](Self::check), since a board gives its own.
    pub(crate) fn check_rules(&self, rules: Rules) -> Result<(), FlagError> {
        let variant = rules.variant();
        let contradicted = |flag| FlagError::Contradicted { flag, fact: format!("is for {rules}") };
        if let Some(other) = self.variant.filter(|&stated| stated != variant) {
            return Err(contradicted(format!("--variant {other}")));
        }
        for (option, value) in self.given() {
            let flag = || flag(option, value);
            let inapplicable = |subject| Err(FlagError::Inapplicable { flag: flag(), subject });
            match option {
                _ if !variant.has_option(option) => {
                    let games = Variant::names_where(|game| game.has_option(option));
                    return inapplicable(format!("{variant}, only to {games}"));
                }
                RuleOption::Pits | RuleOption::Seeds => {}
                _ if rules.value(option) != value => return Err(contradicted(flag())),
                RuleOption::EmptyCapture if value == 1 && rules.no_captures() => {
                    return inapplicable("a game with no captures".into());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Fails if one of these flags contradicts a position that came with its rules, as in a record.
    pub(crate) fn check(&self, position: &Position) -> Result<(), FlagError> {
        self.check_rules(position.rules())?;
        if let Some(pits) = self.get(RuleOption::Pits).filter(|&n| n as usize != position.width()) {
            let fact = format!("has {} a side", counted(position.width(), "pit"));
            return Err(FlagError::Contradicted { flag: flag(RuleOption::Pits, pits), fact });
        }
        // A dealt start has its own number of seeds, so the rules' word is enough.
        match self.get(RuleOption::Seeds) == Some(position.rules().seeds()) {
            true => Ok(()),
            false => self.check_seeds(position),
        }
    }

    /// Fails if `--seeds` is stated, and a game that began so could not have this many seeds.
    pub(crate) fn check_seeds(&self, position: &Position) -> Result<(), FlagError> {
        let (total, pits) = (position.total_seeds(), 2 * position.width() as u32);
        match self.get(RuleOption::Seeds) {
            Some(seeds) if seeds.checked_mul(pits) != Some(total) => Err(FlagError::Contradicted {
                flag: flag(RuleOption::Seeds, seeds),
                fact: format!("has {} in all for its {pits} pits", counted(total, "seed")),
            }),
            _ => Ok(()),
        }
    }

    fn given(&self) -> impl Iterator<Item = (RuleOption, u32)> {
        FLAGS.into_iter().filter_map(|(option, _)| Some((option, self.get(option)?)))
    }
}

impl Position {
    /// The seeds in the pits and the stores.
    pub(crate) fn total_seeds(&self) -> u32 {
        self.seeds_in_play() + self.stores.map(u32::from).iter().sum::<u32>()
    }
}

impl fmt::Display for Rules {
    /// The rules that bear on the game, such as `kalah, 6 pits, 4 seeds, pie rule`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant())?;
        let stated = StatedRules::from(*self);
        let mut in_force = stated.given().filter(|&(_, value)| value > 0);
        in_force.try_for_each(|(option, value)| write!(f, ", {}", describe(option, value)))
    }
}

fn letters(text: &str) -> String {
    text.to_lowercase().replace(|it: char| !it.is_alphabetic(), "")
}

/// One part of a description, such as `6 pits` or `pie rule`.
fn setting(part: &str) -> Option<(RuleOption, u32)> {
    let option = StatedRules::option_named(part)?;
    match part.trim_matches(|it: char| !it.is_numeric()) {
        "" => is_switch(option).then_some((option, 1)),
        number => Some((option, number.parse().ok().filter(|_| !is_switch(option))?)),
    }
}

fn is_switch(option: RuleOption) -> bool {
    Rules::default().switch(option).is_some()
}

fn name(option: RuleOption) -> &'static str {
    FLAGS.iter().find(|(listed, _)| *listed == option).expect("every option has a flag").1
}

fn flag(option: RuleOption, value: u32) -> String {
    let name = name(option);
    if is_switch(option) { format!("--{name}") } else { format!("--{name} {value}") }
}

fn describe(option: RuleOption, value: u32) -> String {
    match option {
        RuleOption::Pits => counted(value, "pit"),
        RuleOption::Seeds => counted(value, "seed"),
        RuleOption::NoCaptureLimit => format!("no-capture limit {value}"),
        switch => name(switch).replace('-', " "),
    }
}
