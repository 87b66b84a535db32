//! `sower` with no command: the engine protocol on stdin and stdout.

use std::mem::ManuallyDrop;
use std::process::ExitCode;

use super::option_flag::name_and_value;
use super::rule_flags::RuleFlags;
use super::stdio;
use crate::session::{Session, Setting};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How well to play: foolish, novice, capable, clever, wise or perfect, or 1 to 6 [default: wise].
    /// For a rating, set the options UCI_LimitStrength and UCI_Elo
    #[arg(long, value_parser = |value: &str| Setting::parse("Level", value))]
    level: Option<Setting>,
    /// Threads to search with [default: 1]
    #[arg(long, value_name = "N", value_parser = |value: &str| Setting::parse("Threads", value))]
    threads: Option<Setting>,
    /// The hash table's size [default: 64]
    #[arg(long, value_name = "MIB", value_parser = |value: &str| Setting::parse("Hash", value))]
    hash: Option<Setting>,
    /// Any option's starting value, such as MultiPV=3; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = named_setting)]
    options: Vec<Setting>,
    /// Write the first error to stderr and exit 1, instead of carrying on
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

fn named_setting(text: &str) -> Result<Setting, String> {
    let (name, value) = name_and_value(text);
    Setting::parse(name, value)
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let flags = [args.level, args.threads, args.hash].into_iter().flatten();
    // The tables are never freed, since the process is about to exit and that is quicker.
    let mut session = ManuallyDrop::new(Session::with_rules(args.rules.rules()?));
    for setting in flags.chain(args.options) {
        session.preset(&setting).map_err(anyhow::Error::msg)?;
    }
    session.set_strict(args.strict);
    stdio::serve(&mut session)?;
    Ok(ExitCode::SUCCESS)
}
