//! `sower man`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::Cli;
use crate::files::write_atomically;

/// Print the man page, or write one for each subcommand
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  sower man | man -l -
  sower man ~/.local/share/man/man1")]
pub(crate) struct Args {
    /// Write sower.1, sower-match.1 and the rest into this folder, replacing older ones
    folder: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut command = Cli::command().disable_help_subcommand(true);
    // This gives each subcommand its full name.
    command.build();
    match args.folder {
        None => io::stdout().write_all(&page(&command)?)?,
        Some(folder) => std::fs::create_dir_all(&folder)
            .and_then(|()| write_pages(&command, &folder))
            .with_context(|| format!("cannot write to '{}'", folder.display()))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn page(command: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    Man::new(command.clone()).render(&mut page)?;
    Ok(page)
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let name = Man::new(command.clone()).get_filename();
    write_atomically(&folder.join(name), |file| file.write_all(&page(command)?))?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}
