//! `sower-verify FILE` checks a certificate from `sower solve --certificate`.
//!
//! It shares no code with the engine, and believes nothing in the file. A certificate claims bounds on
//! a margin, which is to say that each side can take a share of the seeds in play. It gives each a
//! strategy, in parts, and the checker plays those against every reply.
//!
//! Read `rules`, `certificate`, `strategy`, `table`, `endgame` and `proof`, in that order.

#![forbid(unsafe_code)]

mod certificate;
mod endgame;
mod options;
mod proof;
mod rules;
mod strategy;
mod table;

use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use serde_json::json;

use certificate::Certificate;
use options::{Options, USAGE};

fn main() -> ExitCode {
    let arguments = || std::env::args_os().skip(1);
    let has = |flags: [&str; 2]| arguments().any(|it| flags.iter().any(|&flag| it == flag));
    let outcome = match Options::parse(arguments()) {
        _ if has(["--help", "-h"]) => Ok(USAGE.into()),
        _ if has(["--version", "-V"]) => Ok(format!("sower-verify {}", env!("CARGO_PKG_VERSION"))),
        Ok(options) => verify(&options).map_err(|cause| {
            let cause = format!("'{}' is not verified: {cause}", options.file.display());
            if options.json {
                let _ = writeln!(io::stdout(), "{}", json!({ "verified": false, "error": cause }));
            }
            cause
        }),
        Err(cause) => {
            say(&format!("error: {cause} (see --help)"));
            return ExitCode::from(2);
        }
    };
    match outcome.and_then(|text| writeln!(io::stdout(), "{text}").map_err(|e| e.to_string())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            say(&format!("error: {cause}"));
            ExitCode::FAILURE
        }
    }
}

fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Returns the report.
fn verify(options: &Options) -> Result<String, Box<dyn Error>> {
    let (mut file, mut bytes) = (File::open(&options.file)?, Vec::new());
    (&mut file).take(12).read_to_end(&mut bytes)?;
    certificate::version(&bytes)?;
    file.read_to_end(&mut bytes)?;
    let certificate = Certificate::read(&bytes)?;
    options.check(&certificate)?;
    let [moves, nodes] = proof::check(&certificate, options.threads, say)?;

    let Certificate { rules, bounds: [at_least, at_most], endgame_seeds, .. } = certificate;
    let (fen, parts) = (certificate.fen(), certificate.parts.len());
    let margin = (at_least == at_most).then_some(at_least);
    let outcome = (at_least.signum() == at_most.signum())
        .then_some(["loss", "draw", "win"][(at_least.signum() + 1) as usize]);
    if options.json {
        let rules = json!({
            "variant": rules.variant(), "pits": rules.pits, "empty_capture": rules.empty_capture,
            "no_captures": rules.no_captures, "end_on_mover_empty": rules.end_on_mover_empty,
            "sweep_to_empty": rules.sweep_to_empty, "sweep_to_mover": rules.sweep_to_mover,
        });
        let report = json!({
            "verified": true, "rules": rules, "fen": fen, "at_least": at_least, "at_most": at_most,
            "margin": margin, "outcome": outcome, "parts": parts, "moves": moves, "nodes": nodes,
        });
        return Ok(report.to_string());
    }
    let value = match (margin, outcome) {
        (Some(margin), _) => format!("margin    {margin}"),
        (None, Some(outcome)) => format!("outcome   {outcome}\nbounds    {at_least}..{at_most}"),
        (None, None) => format!("bounds    {at_least}..{at_most}"),
    };
    Ok(format!(
        "rules     {rules}\nposition  {fen}\n{value}\nverified  {moves} moves of strategy, and \
         {nodes} nodes of endgames of up to {endgame_seeds} seeds"
    ))
}
