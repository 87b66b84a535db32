//! The flags of a sequential test, shared by `match` and `report`.

use anyhow::{Context, ensure};

use crate::referee::stats::Sprt;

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
}

impl SprtFlags {
    pub(super) fn test(&self) -> anyhow::Result<Option<Sprt>> {
        let Some(text) = &self.sprt else { return Ok(None) };
        // Nine decimals are read back from a record exactly, which resuming depends on.
        let rounded = |value: f64| (value * 1e9).round() / 1e9;
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        let (elo0, elo1) = text
            .split_once(',')
            .and_then(|(elo0, elo1)| elo(elo0).map(rounded).zip(elo(elo1).map(rounded)))
            .filter(|(elo0, elo1)| elo0 < elo1)
            .with_context(|| {
                format!(
                    "--sprt is '{text}', expected two Elo differences within {MAX_ELO} of 0, \
                     the lower first, such as 0,10"
                )
            })?;
        let (alpha, beta) = (rounded(self.alpha), rounded(self.beta));
        for (flag, chance) in [("--alpha", alpha), ("--beta", beta)] {
            ensure!(chance > 0.0 && chance < 0.5, "{flag} is {chance}, expected between 0 and 0.5");
        }
        Ok(Some(Sprt { elo0, elo1, alpha, beta }))
    }
}
