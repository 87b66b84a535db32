//! `sower tables`: endgame tables in files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish};

use super::rule_flags::RuleFlags;
use super::thread_flag::ThreadFlag;
use crate::platform::usable_memory;
use crate::rules::{GameId, Position};
use crate::tables::file::{self, TableHeader};
use crate::tables::rank::{MAX_SEEDS, compositions_up_to};
use crate::tables::values::check_layer;
use crate::tables::{BuildError, BuildPool, TableFile, write};

/// Build, verify and describe endgame tables, for the TablePath option
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sower tables build --max-seeds 24 kalah-24.sowtb")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: TablesAction,
}

#[derive(Debug, clap::Subcommand)]
enum TablesAction {
    /// Write the exact value of every position with few seeds in play. A killed build resumes
    #[command(
        after_help = "Example:\n  sower tables build --max-seeds 24 --empty-capture kalah-24.sowtb"
    )]
    Build {
        /// The file to write; an existing one is never overwritten
        file: PathBuf,
        /// The most seeds in play, on both rows together
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SEEDS)))]
        max_seeds: u32,
        /// Show the size and stop
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        threads: ThreadFlag,
        #[command(flatten)]
        rules: RuleFlags,
    },
    /// Check every byte of each file against its checksums
    #[command(after_help = "Example:\n  sower tables verify kalah-24.sowtb")]
    Verify {
        /// Table files
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Also check that every value is the best of its moves' values, which proves them all
        #[arg(long)]
        values: bool,
        #[command(flatten)]
        threads: ThreadFlag,
    },
    /// Show each file's rules and size, from its header
    #[command(after_help = "Example:\n  sower tables info kalah-24.sowtb")]
    Info {
        /// Table files
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.action {
        TablesAction::Build { file, max_seeds, dry_run, threads, rules } => {
            let game_id = GameId::of(&Position::start(rules.rules()?));
            ensure!(game_id.definition().table_builder.is_some(), BuildError::NoBuilder(game_id));
            let most = game_id.most_table_seeds();
            ensure!(
                max_seeds <= most,
                "--max-seeds is {max_seeds}, expected at most {most} in {game_id}"
            );
            let header = TableHeader { game_id, seeds: max_seeds };
            check_room(&file, header, threads.count())?;
            if !dry_run {
                build(&file, header, threads.count())?;
            }
        }
        TablesAction::Verify { files, values, threads } => {
            for file in files {
                let table = TableFile::open(&file)?;
                if values {
                    check_values(&file, &table, threads.count())?;
                }
                let checked = if values { "checksum and value" } else { "checksum" };
                describe(&file, table.header(), &format!("every {checked} is right"))?;
            }
        }
        TablesAction::Info { files } => {
            let remark = format!("format version {}", file::VERSION);
            for file in files {
                describe(&file, TableHeader::read(&file)?, &remark)?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn check_room(file: &Path, header: TableHeader, threads: usize) -> anyhow::Result<()> {
    let (seeds, usable) = (header.seeds, usable_memory());
    let memory = header.game_id.build_bytes(seeds, threads);
    if memory > usable || memory == u64::MAX {
        let [memory, usable] = [memory, usable].map(size);
        bail!(
            "a table of {seeds} seeds needs {memory} of memory, and this machine can spare {usable}"
        );
    }
    let written = write::part_path(file).metadata().map_or(0, |part| part.len());
    // The layers of a larger build are copied.
    let needed = header.file_bytes().checked_sub(written).unwrap_or(header.file_bytes());
    // Where the free space cannot be read, the build itself finds out.
    let folder = std::path::absolute(file).map(|file| file.with_file_name(""));
    if let Some(free) = folder.and_then(fs4::available_space).ok().filter(|&free| free < needed) {
        let [needed, free] = [needed, free].map(size);
        bail!("'{}' needs {needed} more, and its disk has {free} free", file.display());
    }
    Ok(describe(file, header, &format!("{} of memory to build", size(memory)))?)
}

fn build(file: &Path, header: TableHeader, threads: usize) -> anyhow::Result<()> {
    let started = Instant::now();
    write::build(file, header, &BuildPool::new(threads), |seeds, resumed| {
        let percent = 100.0 * header.game_id.table_bytes(seeds) as f64
            / header.game_id.table_bytes(header.seeds) as f64;
        let when = if resumed {
            "kept from an earlier build".into()
        } else {
            format!("{:.1} s", started.elapsed().as_secs_f64())
        };
        let _ = writeln!(io::stderr(), "{seeds:>3} seeds {percent:>5.1}%  {when}");
    })?;
    if let Some(part) = Some(write::part_path(file)).filter(|part| part.exists()) {
        let _ = writeln!(io::stderr(), "'{}' holds a larger build, and is kept", part.display());
    }
    Ok(())
}

fn check_values(file: &Path, table: &TableFile, threads: usize) -> anyhow::Result<()> {
    let (TableHeader { game_id, seeds }, pool) = (table.header(), BuildPool::new(threads));
    let bar = ProgressBar::new(game_id.table_bytes(seeds)).with_finish(ProgressFinish::AndClear);
    let checked = (0..=seeds).try_for_each(|seeds| {
        check_layer(table.table(), seeds, &pool).map(|()| bar.inc(game_id.layer_bytes(seeds)))
    });
    table.check(game_id)?;
    checked.with_context(|| format!("table '{}' has a wrong value", file.display()))
}

fn describe(file: &Path, header: TableHeader, remark: &str) -> io::Result<()> {
    let TableHeader { game_id, seeds } = header;
    let (boards, bytes) =
        (compositions_up_to(2 * game_id.width(), seeds), size(header.file_bytes()));
    writeln!(
        io::stdout(),
        "{}: {game_id}, up to {seeds} seeds, {boards} boards, {bytes}, {remark}",
        file.display()
    )
}

fn size(bytes: u64) -> String {
    let power = bytes.max(1).ilog(1024).min(4);
    let unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize];
    let prefix = if bytes == u64::MAX { "over " } else { "" };
    let (decimals, amount) = (usize::from(power > 0), bytes as f64 / (1u64 << (10 * power)) as f64);
    format!("{prefix}{amount:.decimals$} {unit}")
}
