//! The file of a `--roster` flag.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::option_flag::option;
use crate::protocol::Launch;
use crate::referee::roster::{Entry, read_roster};

pub(super) fn entries(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let name = || path.display().to_string();
    read_roster(File::open(path).with_context(name)?).with_context(name)
}

impl Entry {
    pub(super) fn launch(&self) -> anyhow::Result<Launch> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        ensure!(!self.command.is_empty(), "it has no command");
        Ok(self.command.parse()?)
    }

    pub(super) fn engine_options(&self) -> anyhow::Result<Vec<(String, String)>> {
        self.options.iter().map(|text| option(text)).collect()
    }
}
