//! `sower bridge`: an engine as a player in another program's protocol.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::value_parser;

use super::option_flag::name_and_value;
use crate::adapters::bridge::EngineSetup;
use crate::adapters::kgp::{self, Address, AuthToken};
use crate::adapters::{auale, mankalah};
use crate::protocol::{Launch, is_rule_option};

/// An hour, in milliseconds.
const MOVETIME_LIMIT: u64 = 3_600_000;

/// Play in Aualé, on a KGP server or under the ManKalah referee, by their rules
#[derive(Debug, clap::Args)]
#[command(
    arg_required_else_help = true,
    after_help = "Example:\n  sower bridge kgp tcp://localhost:2671"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    protocol: Protocol,
}

#[derive(Debug, clap::Subcommand)]
enum Protocol {
    /// Be an Oware engine for Aualé, on stdin and stdout
    #[command(after_help = "Example:\n  auale --engine='sower bridge auale'")]
    Auale(BridgedEngine),
    Kgp(KgpArgs),
    /// Be an agent of the ManKalah referee, on stdin and stdout
    #[command(after_help = "Example:\n  \
        java -jar ManKalah.jar 'sower bridge mankalah' 'java -jar MKRefAgent.jar'")]
    Mankalah {
        /// Milliseconds a move
        #[arg(long, default_value_t = 1000, value_name = "MS")]
        #[arg(value_parser = value_parser!(u64).range(1..=MOVETIME_LIMIT))]
        movetime: u64,
        #[command(flatten)]
        engine: BridgedEngine,
    },
}

/// Play on a server of the Kalah Game Protocol
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  KGP_TOKEN=my-secret sower bridge kgp ws://localhost:8080/socket"
)]
struct KgpArgs {
    /// tcp://HOST[:PORT], ws://… or wss://… [default: from KGP_HOST and KGP_PORT]
    url: Option<String>,
    /// What to ask the server for
    #[arg(long, value_enum, default_value_t = Mode::Freeplay)]
    mode: Mode,
    /// Freeplay: milliseconds a move. Servers usually allow 5000, without saying so
    #[arg(long, default_value_t = 4500, value_name = "MS")]
    #[arg(value_parser = value_parser!(u64).range(1..=MOVETIME_LIMIT))]
    movetime: u64,
    /// Verify: how many problems to answer
    #[arg(long, default_value_t = 1000, value_name = "N")]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    problems: u64,
    /// The name that the server shows [default: the engine's]
    #[arg(long)]
    name: Option<String>,
    /// The authors that the server shows
    #[arg(long, value_name = "NAMES")]
    authors: Option<String>,
    /// A file with the secret that identifies this agent [default: the secret in KGP_TOKEN]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Give up after reconnecting in vain this many times in a row
    #[arg(long, default_value_t = 15, value_name = "N")]
    retries: u32,
    /// Freeplay: connect again when the server has been silent for this long. 0 is never
    #[arg(long, default_value_t = 180, value_name = "SECONDS")]
    idle_timeout: u32,
    #[command(flatten)]
    engine: BridgedEngine,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Mode {
    /// Play games until the server says goodbye
    Freeplay,
    /// Have the server test the engine's rules
    Verify,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
struct BridgedEngine {
    /// The engine's command [default: sower itself]
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// Set one of the engine's options, such as Threads=2; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option_but_no_rule)]
    options: Vec<(String, String)>,
}

impl BridgedEngine {
    fn setup(self) -> anyhow::Result<EngineSetup> {
        let launch = Launch::given_or_this_binary(self.engine.as_deref())?;
        Ok(EngineSetup { launch, options: self.options })
    }
}

fn option_but_no_rule(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = name_and_value(text);
    if is_rule_option(name) {
        return Err("the server or referee decides the rules");
    }
    Ok((name.into(), value.into()))
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args.protocol {
        Protocol::Auale(engine) => auale::bridge(engine.setup()?, io::stdin(), io::stdout())?,
        Protocol::Kgp(args) => run_kgp(args)?,
        Protocol::Mankalah { movetime, engine } => {
            let move_time = Duration::from_millis(movetime);
            mankalah::play(engine.setup()?, move_time, io::stdin(), io::stdout(), warn)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn run_kgp(args: KgpArgs) -> anyhow::Result<()> {
    let address = match args.url {
        Some(url) => url.parse()?,
        None => {
            let host = variable("KGP_HOST")?.context("no server: give a URL, or set KGP_HOST")?;
            let address = Address::from_parts(&host, variable("KGP_PORT")?.as_deref());
            address.context("KGP_HOST and KGP_PORT")?
        }
    };
    let token = match args.token_file {
        Some(path) => Some(AuthToken::read(&path).with_context(|| path.display().to_string())?),
        None => {
            variable("KGP_TOKEN")?.map(|it| AuthToken::new(&it).context("KGP_TOKEN")).transpose()?
        }
    };
    // A server takes the name for a missing token, and all users of an engine share its name.
    let token = token.or_else(|| args.name.is_none().then(AuthToken::random));
    let (name, authors, retries) = (args.name, args.authors, args.retries);
    let engine = args.engine.setup()?;
    let client = kgp::KgpClient { address, engine, name, authors, token, retries, warn };
    let blame = |error| match error {
        kgp::KgpError::Engine(error) => error,
        _ => anyhow!(error).context(client.address.to_string()),
    };
    match args.mode {
        Mode::Freeplay => {
            let idle_limit =
                (args.idle_timeout > 0).then(|| Duration::from_secs(args.idle_timeout.into()));
            client.play(Duration::from_millis(args.movetime), idle_limit).map_err(blame)
        }
        Mode::Verify => {
            let right = client.verify(args.problems).map_err(blame)?;
            writeln!(io::stdout(), "{right} of {} problems right", args.problems)?;
            ensure!(right == args.problems, "the engine's rules differ from the server's");
            Ok(())
        }
    }
}

/// An empty variable counts as unset. The error does not show the value, which may be a secret.
fn variable(name: &str) -> anyhow::Result<Option<String>> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    let text = value.map(|value| value.into_string().ok());
    text.map(|text| text.with_context(|| format!("{name} is not UTF-8"))).transpose()
}

fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}
