//! The command line: one file a subcommand.

mod rule_flags;

use std::process::ExitCode;

use clap::Parser;

/// A mancala engine for Kalah, Avalanche and Kiothi.
#[derive(Debug, Parser)]
#[command(name = "sower", version)]
struct Cli {
    #[command(flatten)]
    rules: rule_flags::RuleFlags,
}

/// Runs the `sower` binary.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    match run(Cli::parse()) {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    cli.rules.rules()?;
    Ok(ExitCode::SUCCESS)
}
