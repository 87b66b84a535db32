//! `sower split` and `sower merge`: one solve on many machines.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use super::input_file::{open, say};
use super::rule_flags::RuleFlags;
use super::solve::{SolveReport, UNSOLVED};
use super::work_unit::UnitLine;
use crate::notation::{self, without_comment};
use crate::rules::{Phase, Rules};
use crate::solver::units::{ProofTree, split};

const EXPECTED: &str = "expected the answer of `sower solve` to a work unit";

/// Print the next round of a solve as work units, which any `sower solve` can answer
#[derive(Debug, clap::Args)]
#[command(after_help = "It prints nothing once the results settle the position.

Example:
  sower split startpos results.jsonl | parallel --pipe -N 1 sower solve >> results.jsonl")]
pub(crate) struct SplitArgs {
    /// How many units to aim for. Later rounds have only those that are still open
    #[arg(long, default_value_t = 64, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    units: u32,
    #[command(flatten)]
    solve: SharedSolve,
}

/// Give the value that the results of work units prove, or else the bounds
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sower merge startpos results.jsonl")]
pub(crate) struct MergeArgs {
    /// Print a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solve: SharedSolve,
}

#[derive(Debug, clap::Args)]
struct SharedSolve {
    /// The position to solve, as one argument: a FEN or startpos, with any moves after it
    position: String,
    /// Files of the answers that `sower solve` gave to its units, or - for stdin
    results: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

/// The results so far, with the work that they took.
struct UnitResults {
    tree: ProofTree,
    nodes: u64,
    time_ms: u64,
}

pub(crate) fn run_split(args: SplitArgs) -> anyhow::Result<ExitCode> {
    let tree = args.solve.read()?.tree;
    let round = split(&tree, args.units as usize)?;
    let [at_least, at_most] = tree.bounds(&tree.root);
    let (units, nodes) = (round.units.len(), round.nodes);
    say(&format!("margin from {at_least} to {at_most}; units: {units}, chosen in {nodes} nodes"));
    for (moves, target) in round.units {
        let line = serde_json::to_string(&UnitLine::new(&tree.root, &moves, target))?;
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ExitCode::SUCCESS)
}

pub(crate) fn run_merge(args: MergeArgs) -> anyhow::Result<ExitCode> {
    let UnitResults { tree, nodes, time_ms } = args.solve.read()?;
    let bounds @ [at_least, at_most] = tree.bounds(&tree.root);
    let (report, code) = match at_least == at_most {
        true => (SolveReport::exact(&tree.root, at_least, &tree.line()), 0),
        false => (SolveReport::bounds(&tree.root, bounds), UNSOLVED),
    };
    report.with_work(nodes, Duration::from_millis(time_ms)).write(args.json)?;
    Ok(code.into())
}

impl SharedSolve {
    fn no_results(&self, rules: notation::Context) -> anyhow::Result<UnitResults> {
        let reading = notation::read(&self.position, rules)?;
        reading.note.iter().for_each(|note| say(&format!("note: {note}")));
        let root = *reading.game.position();
        let game = root.rules().definition();
        ensure!(
            !game.ends_on_repetition,
            "{} has no work units, because it is solved only near its end",
            game.title
        );
        ensure!(root.phase() != Phase::Setup, "a solve cannot be split before the setup is over");
        Ok(UnitResults { tree: ProofTree::new(root), nodes: 0, time_ms: 0 })
    }

    fn read(&self) -> anyhow::Result<UnitResults> {
        let flags = self.rules.stated()?;
        let (flags_only, mut results) = (notation::Context::from(flags), None);
        for path in &self.results {
            let (name, lines) = open(path)?;
            for line in lines {
                let line = line.with_context(|| name.clone())?;
                let place = format!("{name}: line {}", line.number);
                let Some(text) = without_comment(&line.text) else { continue };
                let Some(result) = parse_result(text).with_context(|| place.clone())? else {
                    say(&format!(
                        "warning: {place} is cut short or is a worker's error, so left out"
                    ));
                    continue;
                };
                let rules = result.rules_under(flags).with_context(|| place.clone())?;
                // The first result names the rules of the whole solve.
                let results = match &mut results {
                    Some(results) => results,
                    None => {
                        let under = |rules: Rules| self.no_results(flags_only.naming(rules.into()));
                        let mut first = under(rules)?;
                        // The pie rule is idle in a solve of a start whose FEN has no `pie`.
                        if first.tree.root.phase() == Phase::Pie
                            && !result.unit.root.ends_with("pie")
                        {
                            first = under(rules.with_pie_rule(false)).unwrap_or(first);
                        }
                        results.insert(first)
                    }
                };
                results.add(&result).context(place)?;
            }
        }
        let mut results = results.map_or_else(|| self.no_results(flags_only), Ok)?;
        results.tree.back_up()?;
        Ok(results)
    }
}

/// `None` for what a failed worker leaves behind. Its unit is simply still open.
fn parse_result(text: &str) -> anyhow::Result<Option<UnitLine>> {
    match serde_json::from_str::<serde_json::Value>(text) {
        Ok(value) if value.get("error").is_none() => {
            serde_json::from_value(value).context(EXPECTED)
        }
        _ if text.starts_with('{') || text.starts_with("error:") => Ok(None),
        _ => bail!(EXPECTED),
    }
}

impl UnitResults {
    fn add(&mut self, line: &UnitLine) -> anyhow::Result<()> {
        let (at_least, at_most) = line.at_least.zip(line.at_most).context(EXPECTED)?;
        let (root, path) = (self.tree.root, line.path(self.tree.root.rules())?);
        ensure!(path[0] == root, "it is for '{}', expected '{root}'", path[0]);
        self.tree.add(&path, line.unit.target.into(), [at_least.into(), at_most.into()]);
        self.nodes = self.nodes.saturating_add(line.nodes);
        self.time_ms = self.time_ms.saturating_add(line.time_ms);
        Ok(())
    }
}
