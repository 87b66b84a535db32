//! The flags of a sequential test, shared by `match` and `report`.

use std::io;
use std::process::ExitCode;

use anyhow::{bail, ensure};

use crate::referee::stats::{Hypothesis, Sprt};

/// Beyond this an expected score is too near 0 or 1 to test.
const MAX_ELO: f64 = 1000.0;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Sequential test")]
pub(super) struct SprtFlags {
    /// Test whether the first engine is ELO0 (H0) or ELO1 (H1) stronger. A match stops once it
    /// is known
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<String>,
    /// The chance of accepting H1 when H0 is true
    #[arg(long, default_value_t = 0.05, value_name = "P", requires = "sprt")]
    alpha: f64,
    /// The chance of accepting H0 when H1 is true
    #[arg(long, default_value_t = 0.05, value_name = "P", requires = "sprt")]
    beta: f64,
    /// Exit with 0 if H1 is accepted, 3 if H0 is, and 4 if the test is undecided
    #[arg(long)]
    sprt_exit_code: bool,
}

impl SprtFlags {
    pub(super) fn check_exit_code(&self, has_test: bool) -> anyhow::Result<()> {
        ensure!(has_test || !self.sprt_exit_code, "--sprt-exit-code needs --sprt and two players");
        Ok(())
    }

    /// A reader that stops early must not turn the verdict into a plain success.
    pub(super) fn exit_code(
        &self,
        verdict: Option<Hypothesis>,
        printed: io::Result<()>,
    ) -> io::Result<ExitCode> {
        match (printed, verdict) {
            (Err(error), _) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            (_, Some(Hypothesis::H0)) if self.sprt_exit_code => Ok(3.into()),
            (_, None) if self.sprt_exit_code => Ok(4.into()),
            _ => Ok(ExitCode::SUCCESS),
        }
    }

    pub(super) fn test(&self) -> anyhow::Result<Option<Sprt>> {
        let Some(text) = &self.sprt else { return Ok(None) };
        // Nine decimals are read back from a record exactly, which resuming depends on.
        let rounded = |value: f64| (value * 1e9).round() / 1e9;
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        let elos = text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1)));
        let elos = elos.map(|(elo0, elo1)| (rounded(elo0), rounded(elo1)));
        let Some((elo0, elo1)) = elos.filter(|(elo0, elo1)| elo0 < elo1) else {
            bail!(
                "--sprt is '{text}', expected two Elo differences within {MAX_ELO} of 0, \
                 the lower first, such as 0,10"
            );
        };
        let (alpha, beta) = (rounded(self.alpha), rounded(self.beta));
        for (flag, chance) in [("--alpha", alpha), ("--beta", beta)] {
            ensure!(chance > 0.0 && chance < 0.5, "{flag} is {chance}, expected between 0 and 0.5");
        }
        Ok(Some(Sprt { elo0, elo1, alpha, beta }))
    }
}
