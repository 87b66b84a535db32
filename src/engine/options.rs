//! The options: their names, ranges and values.

use std::ops::RangeInclusive;

use crate::protocol::{Dialect, OptionKind, OptionSpec};
use crate::rules::{Rules, Variant, excerpt, one_of};
use crate::search::{
    DEFAULT_HASH_MIB, DEFAULT_TABLE_MIB, Evaluation, Level, MAX_HASH_MIB, MAX_THREADS,
};

const LEVELS: [Level; 5] =
    [Level::Foolish, Level::Novice, Level::Capable, Level::Clever, Level::Wise];
const LEVEL_NAMES: &[&str] = &["foolish", "novice", "capable", "clever", "wise"];
const EVALUATIONS: [Evaluation; 2] = [Evaluation::Network, Evaluation::Material];
/// What chess front ends call `Variant`.
const UCI_VARIANT: &str = "UCI_Variant";

/// The value of every option.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub rules: Rules,
    pub level: Level,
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
}

/// An option's type, with how to read and write its value. A choice is an index into its names.
#[derive(Debug)]
enum Access {
    Check(fn(&Options) -> bool, fn(&mut Options, bool)),
    Spin(RangeInclusive<u64>, fn(&Options) -> u64, fn(&mut Options, u64)),
    Combo(&'static [&'static str], fn(&Options) -> usize, fn(&mut Options, usize)),
    Path(fn(&Options) -> &str, fn(&mut Options, String)),
    Button,
}

#[derive(Debug)]
struct Definition(&'static str, Effect, Access);

const fn widened(range: RangeInclusive<u32>) -> RangeInclusive<u64> {
    *range.start() as u64..=*range.end() as u64
}

fn index_of<T: PartialEq>(all: &[T], one: T) -> usize {
    all.iter().position(|each| *each == one).unwrap_or_default()
}

#[rustfmt::skip]
static DEFINITIONS: [Definition; 19] = {
    use Access::{Button, Check, Combo, Path, Spin};
    [
        Definition("Variant", Effect::NewRules, Combo(&["kalah", "avalanche", "kiothi"],
            |o| index_of(&Variant::ALL, o.rules.variant()),
            |o, i| o.rules = o.rules.with_variant(Variant::ALL[i]))),
        Definition("Pits", Effect::NewRules, Spin(widened(Rules::PITS),
            |o| o.rules.pits().into(),
            |o, n| o.rules = o.rules.with_pits(n as u32).unwrap_or(o.rules))),
        Definition("Seeds", Effect::NewRules, Spin(widened(Rules::SEEDS),
            |o| o.rules.seeds().into(),
            |o, n| o.rules = o.rules.with_seeds(n as u32).unwrap_or(o.rules))),
        Definition("EmptyCapture", Effect::NewRules, Check(
            |o| o.rules.empty_capture(), |o, on| o.rules = o.rules.with_empty_capture(on))),
        Definition("PieRule", Effect::NewRules, Check(
            |o| o.rules.pie_rule(), |o, on| o.rules = o.rules.with_pie_rule(on))),
        Definition("TakeLastSeed", Effect::NewRules, Check(
            |o| o.rules.take_last_seed(), |o, on| o.rules = o.rules.with_take_last_seed(on))),
        Definition("NoCaptureLimit", Effect::NewRules, Spin(widened(Rules::NO_CAPTURE_LIMITS),
            |o| o.rules.no_capture_limit().into(),
            |o, n| o.rules = o.rules.with_no_capture_limit(n as u32).unwrap_or(o.rules))),
        Definition("Level", Effect::None, Combo(LEVEL_NAMES,
            |o| index_of(&LEVELS, o.level), |o, i| o.level = LEVELS[i])),
        Definition("RandomSeed", Effect::None, Spin(0..=i64::MAX as u64,
            |o| o.random_seed, |o, n| o.random_seed = n)),
        Definition("Hash", Effect::ResizeHash, Spin(1..=MAX_HASH_MIB as u64,
            |o| o.hash_mib as u64, |o, n| o.hash_mib = n as usize)),
        Definition("Threads", Effect::MoreThreads, Spin(1..=MAX_THREADS as u64,
            |o| o.threads as u64, |o, n| o.threads = n as usize)),
        Definition("MultiPV", Effect::None, Spin(1..=500,
            |o| o.multi_pv as u64, |o, n| o.multi_pv = n as usize)),
        Definition("Ponder", Effect::None, Check(|o| o.ponder, |o, on| o.ponder = on)),
        Definition("MoveOverhead", Effect::None, Spin(0..=60_000,
            |o| o.move_overhead_ms, |o, n| o.move_overhead_ms = n)),
        Definition("Clear Hash", Effect::ClearHash, Button),
        Definition("Eval", Effect::NewEvaluation, Combo(&["network", "material"],
            |o| index_of(&EVALUATIONS, o.evaluation), |o, i| o.evaluation = EVALUATIONS[i])),
        Definition("EvalFile", Effect::LoadNetwork, Path(
            |o| &o.eval_file, |o, path| o.eval_file = path)),
        Definition("TableMemory", Effect::LimitTables, Spin(0..=MAX_HASH_MIB as u64,
            |o| o.table_mib as u64, |o, n| o.table_mib = n as usize)),
        Definition("TablePath", Effect::OpenTables, Path(
            |o| &o.table_path, |o, path| o.table_path = path)),
    ]
};

impl Options {
    pub(super) fn new(rules: Rules) -> Options {
        Options {
            rules,
            level: Level::default(),
            random_seed: 0,
            hash_mib: DEFAULT_HASH_MIB,
            threads: 1,
            multi_pv: 1,
            ponder: false,
            move_overhead_ms: 10,
            evaluation: Evaluation::default(),
            eval_file: String::new(),
            table_mib: DEFAULT_TABLE_MIB,
            table_path: String::new(),
        }
    }

    /// The handshake's list, with these values as the defaults.
    pub(super) fn specs(&self, dialect: Dialect) -> impl Iterator<Item = OptionSpec> {
        let alias = (dialect == Dialect::Uci).then_some((UCI_VARIANT, &DEFINITIONS[0].2));
        let named = DEFINITIONS.iter().map(|Definition(name, _, access)| (*name, access));
        named
            .chain(alias)
            .map(|(name, access)| OptionSpec { name: name.into(), kind: self.kind(access) })
    }

    fn kind(&self, access: &Access) -> OptionKind {
        match access {
            Access::Check(get, _) => OptionKind::Check { default: get(self) },
            Access::Spin(range, get, _) => OptionKind::Spin {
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
    pub(super) name: &'static str,
    pub(super) effect: Effect,
    write: Write,
}

#[derive(Clone, Debug)]
enum Write {
    Check(fn(&mut Options, bool), bool),
    Spin(fn(&mut Options, u64), u64),
    Combo(fn(&mut Options, usize), usize),
    Path(fn(&mut Options, String), String),
    Nothing,
}

impl Setting {
    /// Letter case and spaces do not count in a name, so `Move Overhead` is read too.
    pub(crate) fn parse(given: &str, value: &str) -> Result<Setting, String> {
        let squeezed = |name: &str| name.replace(' ', "").to_ascii_lowercase();
        let wanted =
            squeezed(if given.eq_ignore_ascii_case(UCI_VARIANT) { "Variant" } else { given });
        let Some(Definition(name, effect, access)) =
            DEFINITIONS.iter().find(|definition| squeezed(definition.0) == wanted)
        else {
            let names = one_of(&DEFINITIONS.each_ref().map(|definition| definition.0));
            return Err(format!("unknown option '{}', expected {names}", excerpt(given)));
        };
        let write = match access {
            Access::Check(_, set) => {
                Write::Check(*set, choose(name, &["true", "false"], value)? == 0)
            }
            Access::Spin(range, _, set) => Write::Spin(*set, number(name, range, value)?),
            Access::Combo(names, _, set) => Write::Combo(*set, choose(name, names, value)?),
            Access::Path(_, set) if value.eq_ignore_ascii_case("<empty>") => {
                Write::Path(*set, String::new())
            }
            Access::Path(_, set) => Write::Path(*set, value.into()),
            Access::Button => Write::Nothing,
        };
        Ok(Setting { name, effect: *effect, write })
    }

    pub(super) fn write_to(&self, options: &mut Options) {
        match &self.write {
            Write::Check(set, on) => set(options, *on),
            Write::Spin(set, number) => set(options, *number),
            Write::Combo(set, index) => set(options, *index),
            Write::Path(set, path) => set(options, path.clone()),
            Write::Nothing => {}
        }
    }
}

pub(super) fn parse_level(text: &str) -> Result<Level, String> {
    choose("Level", LEVEL_NAMES, text).map(|index| LEVELS[index])
}

fn choose(option: &str, names: &[&str], value: &str) -> Result<usize, String> {
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(value));
    let by_rank = (0..names.len()).find(|index| value.parse() == Ok(index + 1));
    by_name
        .or(by_rank.filter(|_| names == LEVEL_NAMES))
        .ok_or_else(|| bad_value(option, value, &one_of(names)))
}

fn number(option: &str, range: &RangeInclusive<u64>, value: &str) -> Result<u64, String> {
    let expected = format!("a whole number from {} to {}", range.start(), range.end());
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| bad_value(option, value, &expected))
}

fn bad_value(option: &str, value: &str, expected: &str) -> String {
    match value {
        "" => format!("{option} has no value, expected {expected}"),
        _ => format!("{option} cannot be '{}', expected {expected}", excerpt(value)),
    }
}
