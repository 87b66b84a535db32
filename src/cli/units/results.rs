//! The results of a shared solve so far: reading them, and what follows from them.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use crate::cli::input_file::{is_file, open_with_limit, say};
use crate::cli::solve::{SolveReport, UNSOLVED};
use crate::cli::work_unit::UnitLine;
use crate::notation::{self, without_comment};
use crate::rules::{GameId, Phase, Position, Rules, StatedRules, excerpt};
use crate::solver::certificate::{CertificateFile, check_certifiable};
use crate::solver::units::{ProofTree, UnitCertificates, split};

pub(super) const MOST_UNITS: usize = 100_000;
/// A result may carry a certificate.
pub(super) const RESULT_LIMIT: usize = 1 << 30;

const EXPECTED: &str = "expected the answer of `sower solve` to a work unit";

#[derive(Debug, clap::Args)]
pub(super) struct AnswerFlags {
    /// Print a line of JSON
    #[arg(long)]
    pub json: bool,
    /// Join the proofs that the results carry into this file, for sower-verify to check
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
}

impl AnswerFlags {
    pub(super) fn reserve(&self, root: &Position) -> anyhow::Result<Option<CertificateFile>> {
        let path = self.certificate.as_deref();
        Ok(path.map(|path| CertificateFile::reserve(path, root)).transpose()?)
    }
}

pub(super) struct UnitResults {
    tree: ProofTree,
    /// If there is to be a certificate. The tree then has no bound without one.
    certificates: Option<UnitCertificates>,
    nodes: u64,
    time_ms: u64,
}

/// What files of results are to a command.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// They name the rules that no flag does.
    Input,
    /// They may be left from another solve, so they must fit the rules that the command means.
    Progress,
}

/// A line from a worker.
pub(super) enum WorkerLine {
    Result(Box<UnitLine>),
    /// What a failed worker leaves behind. Its unit is simply still open.
    Failure(String),
}

impl WorkerLine {
    pub(super) fn parse(text: &str) -> anyhow::Result<WorkerLine> {
        let error = |cause: &str| Ok(WorkerLine::Failure(format!("a worker's error: {cause}")));
        match serde_json::from_str::<serde_json::Value>(text) {
            Ok(value) => match value.get("error") {
                Some(cause) => error(cause.as_str().unwrap_or_default()),
                None => serde_json::from_value(value).map(WorkerLine::Result).context(EXPECTED),
            },
            Err(_) if text.starts_with('{') => Ok(WorkerLine::Failure("cut short".into())),
            Err(_) => match text.strip_prefix("error:") {
                Some(cause) => error(cause.trim()),
                None => bail!("{EXPECTED}, found {}", excerpt(text)),
            },
        }
    }
}

impl UnitResults {
    fn new(position: &str, rules: notation::Context, certify: bool) -> anyhow::Result<Self> {
        let reading = notation::read(position, rules);
        ensure!(
            reading.is_ok() || !is_file(position),
            "{} is a file: expected a position first, such as startpos",
            excerpt(position)
        );
        let reading = reading?;
        reading.note.iter().for_each(|note| say(&format!("note: {note}")));
        let root = *reading.game.position();
        let game = root.rules().definition();
        ensure!(
            !game.ends_on_repetition,
            "{} has no work units, because it is solved only near its end",
            game.title
        );
        ensure!(root.phase() != Phase::Setup, "a solve cannot be split before the setup is over");
        let certificates = certify.then(UnitCertificates::default);
        Ok(UnitResults { tree: ProofTree::new(root), certificates, nodes: 0, time_ms: 0 })
    }

    /// No results yet, under the rules that the first one names.
    fn like(
        first: &UnitLine,
        position: &str,
        flags: StatedRules,
        certify: bool,
    ) -> anyhow::Result<Self> {
        let rules = first.rules_under(flags)?;
        let context = |rules: Rules| notation::Context::from(flags).naming(rules.into());
        let under = |rules| UnitResults::new(position, context(rules), certify);
        let results = under(rules)?;
        let game = |root: &Position| (GameId::of(root), root.seeds_in_play());
        let unaided = notation::read(position, flags).map(|it| game(it.game.position()));
        if unaided.is_ok_and(|unaided| unaided != game(results.root())) {
            let (found, root) = (GameId::of(results.root()), results.root());
            say(&format!("note: by the rules that the results name, this is '{root}' in {found}"));
        }
        // The pie rule is idle in a solve of a start whose FEN has no `pie`.
        let is_idle = results.root().phase() == Phase::Pie && !first.unit.root.ends_with("pie");
        Ok(if is_idle { under(rules.with_pie_rule(false)).unwrap_or(results) } else { results })
    }

    pub(super) fn read(
        position: &str,
        flags: StatedRules,
        files: &[PathBuf],
        role: Role,
        certify: bool,
    ) -> anyhow::Result<UnitResults> {
        let by_flags = || UnitResults::new(position, flags.into(), certify);
        let mut results = matches!(role, Role::Progress).then(by_flags).transpose()?;
        let mut uncertified = 0;
        for path in files {
            let (name, lines) = open_with_limit(path, RESULT_LIMIT)?;
            for line in lines {
                let line = line.with_context(|| name.clone())?;
                let place = || format!("{name}: line {}", line.number);
                let Some(text) = without_comment(&line.text) else { continue };
                let result = match WorkerLine::parse(text).with_context(place)? {
                    WorkerLine::Result(result) => result,
                    WorkerLine::Failure(cause) => {
                        say(&format!("warning: {} is left out, as it is {cause}", place()));
                        continue;
                    }
                };
                result.rules_under(flags).with_context(place)?;
                let results = match &mut results {
                    Some(results) => results,
                    None => results.insert(UnitResults::like(&result, position, flags, certify)?),
                };
                uncertified += u64::from(!results.add(&result).with_context(place)?);
            }
        }
        if uncertified > 0 {
            say(&format!(
                "warning: {uncertified} of the results are left out, as they carry no certificate: \
                 `sower split --certify` asks for one"
            ));
        }
        let mut results = results.map_or_else(by_flags, Ok)?;
        if certify {
            check_certifiable(results.root())?;
        }
        results.back_up()?;
        Ok(results)
    }

    pub(super) fn root(&self) -> &Position {
        &self.tree.root
    }

    pub(super) fn bounds(&self) -> [i32; 2] {
        self.tree.bounds(self.root())
    }

    /// Returns whether it was of use, which it is not if it lacks a certificate that is needed.
    pub(super) fn add(&mut self, line: &UnitLine) -> anyhow::Result<bool> {
        let bounds: [i16; 2] = line.at_least.zip(line.at_most).context(EXPECTED)?.into();
        let (root, path) = (self.tree.root, line.path(self.tree.root.rules())?);
        ensure!(path[0] == root, "it is for '{}', expected '{root}'", path[0]);
        let (position, bounds) = (path[path.len() - 1], bounds.map(i32::from));
        if let Some(certificates) = &mut self.certificates {
            match line.certificate(&position, bounds)? {
                Some(certificate) => certificates.add(position, certificate),
                None if bounds == position.possible_margins() => {}
                None => return Ok(false),
            }
        }
        self.tree.add(&path, line.unit.target.into(), bounds);
        self.nodes = self.nodes.saturating_add(line.nodes);
        self.time_ms = self.time_ms.saturating_add(line.time_ms);
        Ok(true)
    }

    /// Works out what follows from all that was added.
    pub(super) fn back_up(&mut self) -> anyhow::Result<()> {
        Ok(self.tree.back_up()?)
    }

    /// About so many open units, or none if the root is settled.
    pub(super) fn next_round(&self, units: usize) -> anyhow::Result<Vec<UnitLine>> {
        let round = split(&self.tree, units)?;
        let [at_least, at_most] = self.bounds();
        let (units, nodes) = (round.units.len(), round.nodes);
        say(&format!(
            "margin from {at_least} to {at_most}; units: {units}, chosen in {nodes} nodes"
        ));
        let certify = self.certificates.is_some();
        let line =
            |(moves, target): (Vec<_>, _)| UnitLine::new(self.root(), &moves, target, certify);
        Ok(round.units.into_iter().map(line).collect())
    }

    /// Prints the value or the bounds, and writes their certificate.
    pub(super) fn answer(
        &self,
        file: Option<CertificateFile>,
        json: bool,
    ) -> anyhow::Result<ExitCode> {
        let bounds @ [at_least, at_most] = self.bounds();
        let (report, code) = match at_least == at_most {
            true => (SolveReport::exact(self.root(), at_least, &self.tree.line()), 0),
            false => (SolveReport::bounds(self.root(), bounds), UNSOLVED),
        };
        let written = file.zip(self.certificates.as_ref());
        let written =
            written.map(|(file, certificates)| file.write(&certificates.join(&self.tree)));
        // The answer stands though its certificate could not be written.
        report.with_work(self.nodes, Duration::from_millis(self.time_ms)).write(json)?;
        written.transpose()?;
        Ok(code.into())
    }
}
