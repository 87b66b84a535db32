//! What outlives one search, and which kind of search a request gets.

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::alpha_beta::Tools;
use super::deepening::{Conclusion, Deepening};
use super::hash::Hash;
use super::levels::Handicap;
use super::report::Reporter;
use super::solver::{Campaign, Journal, Progress, Proofs, Ranking};
use super::stock::Stock;
use super::watch::Watch;
use super::{
    Control, DEFAULT_HASH_MIB, Evaluation, Line, MAX_DEPTH, Request, SettingError, Verdict,
};
use crate::eval::Evaluator;
use crate::eval::effort::Judges;
use crate::rules::GameId;
use crate::rules::fast::Game;
use crate::rules::with_game;
use crate::rules::{Move, Position};
use crate::tables::{OutOfMemory, TableView, physical_memory};

/// The hash of a level below wise, which starts empty so that nothing deeper leaks in.
const HANDICAP_HASH_BYTES: usize = 64 << 10;

/// The two hash tables.
struct Memory {
    hash: Hash,
    proofs: Proofs,
}

impl Memory {
    fn new(bytes: usize, proof_bytes: usize) -> Result<Memory, OutOfMemory> {
        if bytes as u64 > physical_memory() {
            return Err(OutOfMemory(bytes as u64));
        }
        let both = || {
            let proofs = Proofs::new(proof_bytes)?;
            Ok(Memory { hash: Hash::new(bytes - proofs.bytes())?, proofs })
        };
        both().map_err(|OutOfMemory(_)| OutOfMemory(bytes as u64))
    }
}

#[derive(Default)]
pub(crate) struct Searcher {
    /// Of the default size when first needed, unless one was set.
    memory: Option<Memory>,
    stock: Stock,
    journal: Option<Journal>,
    /// Whether there is anything to forget.
    searched: bool,
}

impl Searcher {
    /// Shares `mib` between the playing search and the solver.
    pub(crate) fn set_hash(&mut self, mib: usize) -> Result<(), SettingError> {
        let bytes = mib.saturating_mul(1 << 20);
        self.memory = Some(Memory::new(bytes, bytes / 2)?);
        Ok(())
    }

    /// Shares `mib` between the endgame table and the hash tables, as suits solving alone.
    pub(crate) fn set_solving_memory(
        &mut self,
        mib: usize,
        seeds: u32,
    ) -> Result<(), SettingError> {
        let bytes = mib.saturating_mul(1 << 20);
        // A hash larger than the proof only costs page faults and cache misses.
        let useful = 1 << (4 + seeds * 5 / 12).clamp(20, usize::BITS - 2);
        let proofs = Proofs::new((bytes / 4).min(useful))?;
        let guide_bytes = (proofs.bytes() / 8).clamp(64 << 10, 64 << 20);
        self.stock.set_memory(
            (bytes.saturating_sub(proofs.bytes() + guide_bytes) as u64).min(physical_memory()),
        );
        self.memory = Some(Memory { hash: Hash::new(guide_bytes)?, proofs });
        Ok(())
    }

    pub(crate) fn set_table_memory(&mut self, mib: usize) {
        self.stock.set_memory((mib as u64).saturating_mul(1 << 20).min(physical_memory()));
    }

    pub(crate) fn set_table_path(&mut self, path: Option<&Path>) -> Result<(), SettingError> {
        self.stock.open(path)
    }

    /// Why the table file that was named is of no use for this position. A search does without it.
    pub(crate) fn table_misfit(&self, position: &Position) -> Option<SettingError> {
        self.stock.misfit(GameId::of(position))
    }

    /// Keeps the costly proofs of this position's game in a file. Returns how many it held.
    pub(crate) fn open_journal(
        &mut self,
        path: &Path,
        position: &Position,
    ) -> Result<u64, SettingError> {
        self.journal = None;
        let proofs = &mut allocated(&mut self.memory)?.proofs;
        proofs.prepare(GameId::of(position));
        let (journal, restored) = Journal::open(path, GameId::of(position), proofs)?;
        self.journal = Some(journal);
        Ok(restored)
    }

    /// Forgets all earlier searches.
    pub(crate) fn clear(&mut self) {
        if !std::mem::take(&mut self.searched) {
            return;
        }
        if let Some(Memory { hash, proofs }) = &mut self.memory {
            hash.clear();
            proofs.clear();
        }
    }

    /// Searches until a limit is reached, `control` is stopped or nothing is left to learn.
    pub(crate) fn search(
        &mut self,
        request: &Request,
        control: &Control,
        report: &mut dyn FnMut(Line),
    ) -> Result<Verdict, SettingError> {
        let position = &request.position;
        let mut choices: Vec<_> = position.choices().collect();
        choices.retain(|choice| request.only.is_empty() || request.only.contains(choice));
        if choices.is_empty() {
            return Ok(Verdict::default());
        }
        self.searched = true;
        let watch = Watch::new(request, control);
        let mut reporter = Reporter::new(&watch, request.lines, report);
        with_game!(position, |game| {
            let task = Task { game, request, choices: &choices, watch: &watch };
            match request.level.handicap() {
                // A proof has no depth, so under a depth limit it is only tried along the way.
                _ if request.limits.solve && request.limits.depth.is_none() => {
                    self.solve(&task, &mut reporter)
                }
                Some(handicap) if !request.limits.solve => {
                    play_down(&task, handicap, &mut reporter)
                }
                _ => self.play(&task, &mut reporter),
            }
        })?;
        Ok(reporter.verdict())
    }

    fn play<G: Game>(
        &mut self,
        task: &Task<G>,
        reporter: &mut Reporter,
    ) -> Result<(), SettingError> {
        let position = &task.request.position;
        let Memory { hash, proofs } = ready(&mut self.memory, position)?;
        let table = self.stock.for_play(GameId::of(position), position.seeds_in_play(), task.watch);
        match task.deepening(table, hash, Some(proofs)).run(Some(reporter)) {
            Conclusion::Estimated(standings, reach) => reporter.estimates(&standings, reach),
            Conclusion::Proven(ranking) => {
                reporter.settled(&ranking.candidates[..ranking.settled], hash.permille())
            }
        }
        Ok(())
    }

    fn solve<G: Game>(
        &mut self,
        task: &Task<G>,
        reporter: &mut Reporter,
    ) -> Result<(), SettingError> {
        let Task { game, request, watch, .. } = *task;
        let root = request.position;
        let Memory { hash, proofs } = ready(&mut self.memory, &root)?;
        // A short playing search orders the moves and guesses their values.
        let survey = task.deepening(self.stock.largest(GameId::of(&root)), hash, None);
        let enough_nodes = 1 << (root.seeds_in_play() / 3).clamp(4, 22);
        let survey = Deepening { lines: task.choices.len(), enough_nodes, threads: 1, ..survey };
        let (evaluator, judges) = task.networks();
        let Conclusion::Estimated(standings, reach) = survey.run(None) else {
            unreachable!("nothing was to be proven");
        };
        reporter.estimates(&standings, reach);

        let mut ranking = Ranking::new(root, &standings, request.outcome_only);
        let (stock, journal, threads) = (&mut self.stock, self.journal.as_ref(), request.threads);
        let progress = Progress::default();
        let mut campaign = Campaign {
            game,
            root,
            evaluator,
            judges,
            hash,
            proofs,
            journal,
            stock,
            watch,
            threads,
            reporter,
            progress,
        };
        let settled = ranking.settle(&mut campaign, request.lines.max(1));
        if settled.is_ok() {
            // A line that is cut short is still perfect as far as it goes.
            let _ = ranking.extend_lines(&mut campaign);
        }
        if let Some(failure) = campaign.progress.failure {
            return Err(failure);
        }
        match settled {
            Ok(()) => reporter.settled(&ranking.candidates[..ranking.settled], proofs.permille()),
            Err(_) => reporter.pulse(Default::default(), proofs.permille()),
        }
        Ok(())
    }
}

fn play_down<G: Game>(
    task: &Task<G>,
    handicap: Handicap,
    reporter: &mut Reporter,
) -> Result<(), SettingError> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(match task.request.random_seed {
        0 => rand::random(),
        seed => {
            seed.rotate_left(32)
                ^ u64::from(crc32fast::hash(task.request.position.to_string().as_bytes()))
        }
    });
    let hash = Hash::new(HANDICAP_HASH_BYTES)?;
    let mut deepening = task.deepening(TableView::default(), &hash, None);
    if handicap.evaluation == Evaluation::Material {
        deepening.tools.evaluator = Evaluator::Material;
    }
    deepening.max_depth = deepening.max_depth.min(handicap.depth);
    let (lines, seed) = (task.choices.len(), rng.next_u64());
    let deepening = Deepening {
        lines,
        enough_nodes: handicap.nodes,
        plain: true,
        threads: 1,
        seed,
        ..deepening
    };
    if let Conclusion::Estimated(mut standings, reach) = deepening.run(None) {
        handicap.misjudge(&mut standings, &mut rng);
        reporter.estimates(&standings, reach);
    }
    Ok(())
}

fn allocated(memory: &mut Option<Memory>) -> Result<&mut Memory, OutOfMemory> {
    match memory {
        Some(memory) => Ok(memory),
        None => Ok(memory.insert(Memory::new(DEFAULT_HASH_MIB << 20, DEFAULT_HASH_MIB << 19)?)),
    }
}

/// The hash tables, made ready for a search of `position`.
fn ready<'a>(
    memory: &'a mut Option<Memory>,
    position: &Position,
) -> Result<&'a Memory, OutOfMemory> {
    let memory = allocated(memory)?;
    memory.hash.begin_search();
    memory.proofs.prepare(GameId::of(position));
    Ok(memory)
}

/// A request, with its game chosen.
struct Task<'a, G> {
    game: &'a G,
    request: &'a Request,
    choices: &'a [Move],
    watch: &'a Watch<'a>,
}

impl<'a, G: Game> Task<'a, G> {
    /// The evaluation, and the judges of effort if they may be used.
    fn networks(&self) -> (Evaluator<'a>, Option<Judges<'a>>) {
        let Request { networks, position, evaluation, .. } = self.request;
        match evaluation {
            Evaluation::Network => (networks.evaluator(position), networks.judges(position)),
            Evaluation::Material => (Evaluator::Material, None),
        }
    }

    fn deepening(
        &self,
        table: TableView<'a>,
        hash: &'a Hash,
        proofs: Option<&'a Proofs>,
    ) -> Deepening<'a, G> {
        let Task { game, request, choices, watch } = *self;
        let (evaluator, judges) = self.networks();
        Deepening {
            tools: Tools { game, evaluator, judges, table, hash },
            watch,
            proofs,
            position: request.position,
            choices,
            lines: request.lines.max(1),
            max_depth: request.limits.depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH)),
            open_ended: request.limits.depth.is_none(),
            enough_nodes: u64::MAX,
            plain: false,
            threads: request.threads,
            seed: 0,
        }
    }
}
