//! The options: their names, ranges and values.

use std::ops::RangeInclusive;

use crate::engine::{MAX_MIB, default_hash_mib, default_table_mib};
use crate::eval::Evaluation;
use crate::protocol::{Dialect, ELO, Level, OptionKind, OptionSpec};
use crate::rules::{Rules, Variant, excerpt, one_of};
use crate::search::{GameTuning, MAX_THREADS, TUNABLE, Tuning};

const EVALUATIONS: [Evaluation; 2] = [Evaluation::Network, Evaluation::Material];
/// What chess front ends call `Variant`.
const UCI_VARIANT: &str = "UCI_Variant";

/// What a tuning build takes for any number of the search.
const TUNABLE_RANGE: RangeInclusive<u64> = 0..=1000;

/// The value of every option.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub rules: Rules,
    pub level: Level,
    pub limit_strength: bool,
    pub elo: u32,
    pub show_wdl: bool,
    pub tuning: Tuning,
    pub random_seed: u64,
    pub hash_mib: usize,
    pub threads: usize,
    pub multi_pv: usize,
    pub ponder: bool,
    pub move_overhead_ms: u64,
    pub evaluation: Evaluation,
    pub eval_file: String,
    pub table_mib: usize,
    pub table_path: String,
    pub own_book: bool,
    pub book_file: String,
    pub proof_time_ms: u64,
}

/// What has to happen when an option is set, besides keeping its value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effect {
    None,
    NewRules,
    ResizeHash,
    ClearHash,
    MoreThreads,
    NewEvaluation,
    LoadNetwork,
    LimitTables,
    OpenTables,
    SwitchBooks,
    OpenBook,
}

/// An option's type, with how to read and write its value. A choice is an index into its names.
enum Access {
    Check(fn(&Options) -> bool, fn(&mut Options, bool)),
    Spin(RangeInclusive<u64>, fn(&Options) -> u64, fn(&mut Options, u64)),
    /// A spin that takes any other number as its nearer end, since front ends have scales of their own.
    Scale(RangeInclusive<u64>, fn(&Options) -> u64, fn(&mut Options, u64)),
    Combo(&'static [&'static str], fn(&Options) -> usize, fn(&mut Options, usize)),
    Path(fn(&Options) -> &str, fn(&mut Options, String)),
    Button,
}

struct OptionDefinition(&'static str, Effect, Access);

const fn widened(range: RangeInclusive<u32>) -> RangeInclusive<u64> {
    *range.start() as u64..=*range.end() as u64
}

fn index_of<T: PartialEq>(all: &[T], one: T) -> usize {
    all.iter().position(|each| *each == one).unwrap_or_default()
}

#[rustfmt::skip]
static DEFINITIONS: [OptionDefinition; 30] = {
    use Access::{Button, Check, Combo, Path, Scale, Spin};
    [
        OptionDefinition("Variant", Effect::NewRules, Combo(&Variant::NAMES,
            |o| index_of(&Variant::ALL, o.rules.variant()),
            |o, i| o.rules = o.rules.with_variant(Variant::ALL[i]))),
        OptionDefinition("Pits", Effect::NewRules, Spin(widened(Rules::PITS),
            |o| o.rules.pits().into(),
            |o, n| o.rules = o.rules.with_pits(n as u32).unwrap_or(o.rules))),
        OptionDefinition("Seeds", Effect::NewRules, Spin(widened(Rules::SEEDS),
            |o| o.rules.seeds().into(),
            |o, n| o.rules = o.rules.with_seeds(n as u32).unwrap_or(o.rules))),
        OptionDefinition("EmptyCapture", Effect::NewRules, Check(
            |o| o.rules.empty_capture(), |o, on| o.rules = o.rules.with_empty_capture(on))),
        OptionDefinition("PieRule", Effect::NewRules, Check(
            |o| o.rules.pie_rule(), |o, on| o.rules = o.rules.with_pie_rule(on))),
        OptionDefinition("TakeLastSeed", Effect::NewRules, Check(
            |o| o.rules.take_last_seed(), |o, on| o.rules = o.rules.with_take_last_seed(on))),
        OptionDefinition("NoCaptureLimit", Effect::NewRules, Spin(widened(Rules::NO_CAPTURE_LIMITS),
            |o| o.rules.no_capture_limit().into(),
            |o, n| o.rules = o.rules.with_no_capture_limit(n as u32).unwrap_or(o.rules))),
        OptionDefinition("Level", Effect::None, Combo(&Level::NAMES,
            |o| index_of(&Level::ALL, o.level), |o, i| o.level = Level::ALL[i])),
        OptionDefinition("RandomSeed", Effect::None, Spin(0..=i64::MAX as u64,
            |o| o.random_seed, |o, n| o.random_seed = n)),
        OptionDefinition("Hash", Effect::ResizeHash, Spin(1..=MAX_MIB as u64,
            |o| o.hash_mib as u64, |o, n| o.hash_mib = n as usize)),
        OptionDefinition("Threads", Effect::MoreThreads, Spin(1..=MAX_THREADS as u64,
            |o| o.threads as u64, |o, n| o.threads = n as usize)),
        OptionDefinition("MultiPV", Effect::None, Spin(1..=500,
            |o| o.multi_pv as u64, |o, n| o.multi_pv = n as usize)),
        OptionDefinition("Ponder", Effect::None, Check(|o| o.ponder, |o, on| o.ponder = on)),
        OptionDefinition("MoveOverhead", Effect::None, Spin(0..=60_000,
            |o| o.move_overhead_ms, |o, n| o.move_overhead_ms = n)),
        OptionDefinition("Clear Hash", Effect::ClearHash, Button),
        OptionDefinition("Eval", Effect::NewEvaluation, Combo(&["network", "material"],
            |o| index_of(&EVALUATIONS, o.evaluation), |o, i| o.evaluation = EVALUATIONS[i])),
        OptionDefinition("EvalFile", Effect::LoadNetwork, Path(
            |o| &o.eval_file, |o, path| o.eval_file = path)),
        OptionDefinition("TableMemory", Effect::LimitTables, Spin(0..=MAX_MIB as u64,
            |o| o.table_mib as u64, |o, n| o.table_mib = n as usize)),
        OptionDefinition("TablePath", Effect::OpenTables, Path(
            |o| &o.table_path, |o, path| o.table_path = path)),
        OptionDefinition("NoCaptures", Effect::NewRules, Check(
            |o| o.rules.no_captures(), |o, on| o.rules = o.rules.with_no_captures(on))),
        OptionDefinition("EndOnMoverEmpty", Effect::NewRules, Check(
            |o| o.rules.end_on_mover_empty(), |o, on| o.rules = o.rules.with_end_on_mover_empty(on))),
        OptionDefinition("SweepToEmpty", Effect::NewRules, Check(
            |o| o.rules.sweep_to_empty(), |o, on| o.rules = o.rules.with_sweep_to_empty(on))),
        OptionDefinition("SweepToMover", Effect::NewRules, Check(
            |o| o.rules.sweep_to_mover(), |o, on| o.rules = o.rules.with_sweep_to_mover(on))),
        OptionDefinition("PlayOnWhileEmpty", Effect::NewRules, Check(
            |o| o.rules.play_on_while_empty(), |o, on| o.rules = o.rules.with_play_on_while_empty(on))),
        OptionDefinition("UCI_LimitStrength", Effect::None, Check(
            |o| o.limit_strength, |o, on| o.limit_strength = on)),
        OptionDefinition("UCI_Elo", Effect::None, Scale(widened(ELO),
            |o| o.elo.into(), |o, n| o.elo = n as u32)),
        OptionDefinition("UCI_ShowWDL", Effect::None, Check(|o| o.show_wdl, |o, on| o.show_wdl = on)),
        OptionDefinition("OwnBook", Effect::SwitchBooks, Check(|o| o.own_book, |o, on| o.own_book = on)),
        OptionDefinition("BookFile", Effect::OpenBook, Path(
            |o| &o.book_file, |o, path| o.book_file = path)),
        OptionDefinition("ProofTime", Effect::None, Spin(0..=3_600_000,
            |o| o.proof_time_ms, |o, n| o.proof_time_ms = n)),
    ]
};

impl Options {
    pub(super) fn new(rules: Rules) -> Options {
        Options {
            rules,
            level: Level::default(),
            limit_strength: false,
            elo: Level::Capable.elo(),
            show_wdl: false,
            tuning: Tuning::NONE,
            random_seed: 0,
            hash_mib: default_hash_mib(),
            threads: 1,
            multi_pv: 1,
            ponder: false,
            move_overhead_ms: 10,
            evaluation: Evaluation::default(),
            eval_file: String::new(),
            table_mib: default_table_mib(),
            table_path: String::new(),
            own_book: true,
            book_file: String::new(),
            proof_time_ms: 0,
        }
    }

    /// The handshake's list, with these values as the defaults.
    pub(super) fn specs(&self, dialect: Dialect) -> impl Iterator<Item = OptionSpec> {
        let alias = (dialect == Dialect::Uci).then_some((UCI_VARIANT, &DEFINITIONS[0].2));
        let named = DEFINITIONS.iter().map(|OptionDefinition(name, _, access)| (*name, access));
        let mut tuned = self.tuning.applied_to(GameTuning::of(self.rules.variant()).parameters);
        let tunable = TUNABLE.iter().map(move |(name, field)| {
            let [min, max] = [TUNABLE_RANGE.start(), TUNABLE_RANGE.end()].map(|&end| end as i64);
            (*name, OptionKind::Spin { default: (*field(&mut tuned)).into(), min, max })
        });
        let kinds = named.chain(alias).map(|(name, access)| (name, self.kind(access)));
        kinds.chain(tunable).map(|(name, kind)| OptionSpec { name: name.into(), kind })
    }

    /// Stores a value. Returns the option's proper name, and what else has to happen.
    pub(super) fn set(
        &mut self,
        given: &str,
        value: &str,
    ) -> Result<(&'static str, Effect), String> {
        if let Some((index, name)) = tunable(given) {
            self.tuning.0[index] = Some(number(name, &TUNABLE_RANGE, value)? as i32);
            return Ok((name, Effect::None));
        }
        let Some(OptionDefinition(name, effect, access)) = definition(given) else {
            let names = one_of(&DEFINITIONS.each_ref().map(|definition| definition.0));
            return Err(format!("unknown option '{}', expected {names}", excerpt(given)));
        };
        match access {
            Access::Check(_, set) => set(self, choose(name, &["true", "false"], value)? == 0),
            Access::Spin(range, _, set) => set(self, number(name, range, value)?),
            Access::Scale(range, _, set) => {
                let given = value.parse::<f64>().ok().filter(|given| given.is_finite());
                let clamped = given.map(|given| (given as u64).clamp(*range.start(), *range.end()));
                set(self, clamped.map_or_else(|| number(name, range, value), Ok)?);
            }
            Access::Combo(names, _, set) => set(self, choose(name, names, value)?),
            Access::Path(_, set) if value.eq_ignore_ascii_case("<empty>") => {
                set(self, String::new())
            }
            Access::Path(_, set) => set(self, value.into()),
            Access::Button => {}
        }
        Ok((name, *effect))
    }

    fn kind(&self, access: &Access) -> OptionKind {
        match access {
            Access::Check(get, _) => OptionKind::Check { default: get(self) },
            Access::Spin(range, get, _) | Access::Scale(range, get, _) => OptionKind::Spin {
                default: get(self) as i64,
                min: *range.start() as i64,
                max: *range.end() as i64,
            },
            Access::Combo(names, get, _) => OptionKind::Combo {
                default: names[get(self)].into(),
                choices: names.iter().map(|&name| name.into()).collect(),
            },
            Access::Path(get, _) => OptionKind::String { default: get(self).into() },
            Access::Button => OptionKind::Button,
        }
    }
}

/// A known option with a value in its range.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(super) name: String,
    pub(super) value: String,
}

impl Setting {
    pub(super) fn exists(name: &str) -> bool {
        definition(name).is_some() || tunable(name).is_some()
    }

    pub(crate) fn parse(name: &str, value: &str) -> Result<Setting, String> {
        Options::new(Rules::default()).set(name, value)?;
        Ok(Setting { name: name.into(), value: value.into() })
    }

    /// The rules with one of their options set. Any other option is refused.
    #[cfg(js_rules)]
    pub(crate) fn change_rule(rules: Rules, name: &str, value: &str) -> Result<Rules, String> {
        let is_rule = |it: &&OptionDefinition| matches!(it.1, Effect::NewRules);
        if definition(name).filter(is_rule).is_none() {
            let names = Vec::from_iter(DEFINITIONS.iter().filter(is_rule).map(|it| it.0));
            return Err(format!("unknown rule '{}', expected {}", excerpt(name), one_of(&names)));
        }
        let mut options = Options::new(rules);
        options.set(name, value)?;
        Ok(options.rules)
    }
}

/// Letter case and spaces do not count in a name, so `Move Overhead` is read too.
fn definition(name: &str) -> Option<&'static OptionDefinition> {
    let squeezed = |name: &str| name.replace(' ', "").to_ascii_lowercase();
    let wanted = squeezed(if name.eq_ignore_ascii_case(UCI_VARIANT) { "Variant" } else { name });
    DEFINITIONS.iter().find(|definition| squeezed(definition.0) == wanted)
}

fn tunable(name: &str) -> Option<(usize, &'static str)> {
    TUNABLE.iter().map(|it| it.0).enumerate().find(|(_, known)| known.eq_ignore_ascii_case(name))
}

fn choose(option: &str, names: &[&str], value: &str) -> Result<usize, String> {
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(value));
    let by_rank = (0..names.len()).find(|index| value.parse() == Ok(index + 1));
    by_name
        .or(by_rank.filter(|_| names == Level::NAMES))
        .ok_or_else(|| bad_value(option, value, &one_of(names)))
}

fn number(option: &str, range: &RangeInclusive<u64>, value: &str) -> Result<u64, String> {
    let expected = format!("a whole number from {} to {}", range.start(), range.end());
    // A front end may keep every number as a float.
    let float = value.parse::<f64>().ok().filter(|float| float.fract() == 0.0 && *float >= 0.0);
    let number = value.parse().ok().or(float.map(|float| float as u64));
    number.filter(|it| range.contains(it)).ok_or_else(|| bad_value(option, value, &expected))
}

fn bad_value(option: &str, value: &str, expected: &str) -> String {
    match value {
        "" => format!("{option} has no value, expected {expected}"),
        _ => format!("{option} cannot be '{}', expected {expected}", excerpt(value)),
    }
}
