//! `sower serve`.

use std::io::{self, Write};
use std::process::ExitCode;

use super::interrupt;
use super::rule_flags::RuleFlags;
use crate::adapters::web::{DEFAULT_PORT, PublicUrl, Server};

/// Play and teach on a board in the browser
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    sower serve --variant kiothi\n  \
    sower serve --host 0.0.0.0\n  \
    sower serve --host 0.0.0.0 --public-url http://192.168.1.20:8080\n  \
    sower serve --engine 'python3 my_engine.py'")]
pub(crate) struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = DEFAULT_PORT, value_name = "P")]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets a classroom's other machines in
    #[arg(long, default_value = "127.0.0.1", value_name = "ADDRESS")]
    host: String,
    /// The address that browsers use, behind port forwarding or a proxy; may be repeated
    #[arg(long, value_name = "URL")]
    public_url: Vec<PublicUrl>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Another engine that either seat can be given to
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let guest = args.engine.as_deref().map(str::parse).transpose()?;
    let server = Server::bind(&args.host, args.port, args.public_url, args.rules.rules()?, guest)?;
    let url = server.url();
    let pupils = match server.shared_urls() {
        None => String::new(),
        Some(urls) if urls.is_empty() => "Pupils cannot join: found no network address\n".into(),
        Some(urls) => urls.iter().map(|url| format!("Pupils open {url}\n")).collect(),
    };
    // Process 1 of a container gets only the signals that it listens for.
    interrupt::listen(|| std::process::exit(0))?;
    // One write, so that a script may close the pipe after the first line.
    io::stdout().write_all(format!("{url}\n{pupils}Ctrl-C stops the server.\n").as_bytes())?;
    if !args.no_open {
        // Some launchers return only when the browser is closed.
        std::thread::spawn(move || {
            if open::that(&url).is_err() {
                let _ = writeln!(io::stderr(), "No browser could be started: open {url} in one.");
            }
        });
    }
    match server.run()? {}
}
