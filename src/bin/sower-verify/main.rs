//! `sower-verify FILE` checks a certificate from `sower solve --certificate`.
//!
//! It shares no code with the engine, and believes nothing in the file. A certificate claims a
//! margin, which is to say how the seeds in play are shared. If each side has a strategy that takes
//! its share against every reply, then neither can do better, and the margin is exact.

#![forbid(unsafe_code)]

mod certificate;
mod endgame;
mod rules;
mod strategy;

use std::collections::HashMap;
use std::error::Error;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use certificate::Certificate;
use endgame::Endgame;
use rules::sum;
use strategy::Strategy;

const USAGE: &str = "Check a proof from `sower solve --certificate FILE`, without the engine

Usage: sower-verify FILE

It prints the rules, the position and the margin for the side to move, or where the proof fails.";

/// The checks recurse once for each move of a game.
const STACK_BYTES: usize = 256 << 20;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match &arguments[..] {
        [flag] if flag == "--help" || flag == "-h" => Ok(USAGE.into()),
        [flag] if flag == "--version" || flag == "-V" => {
            Ok(concat!("sower-verify ", env!("CARGO_PKG_VERSION")).into())
        }
        [path] => verify_file(path.as_ref())
            .map_err(|cause| format!("'{}' is not verified: {cause}", path.display())),
        _ => {
            let _ = writeln!(io::stderr(), "error: expected one file (see --help)");
            return ExitCode::from(2);
        }
    };
    match outcome.and_then(|text| writeln!(io::stdout(), "{text}").map_err(|e| e.to_string())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            let _ = writeln!(io::stderr(), "error: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn verify_file(path: &Path) -> Result<String, Box<dyn Error>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    (&mut file).take(12).read_to_end(&mut bytes)?;
    certificate::check_start(&bytes)?;
    file.read_to_end(&mut bytes)?;
    let checker = std::thread::Builder::new().stack_size(STACK_BYTES);
    let checker = checker.spawn(move || verify(&Certificate::read(&bytes)?))?;
    Ok(checker.join().map_err(|_| "the checker failed")??)
}

fn verify(certificate: &Certificate) -> Result<String, String> {
    let Certificate { rules, margin, stores, mover, board, endgame_seeds, .. } = *certificate;
    let total = sum(&board[0]) + sum(&board[1]);
    // The margin is the lead in the stores, plus what the mover takes, less the rest.
    let twice_take = margin - (stores[mover] - stores[1 - mover]) + total;
    if twice_take % 2 != 0 {
        return Err(format!("no sharing of the seeds gives a margin of {margin}"));
    }
    let take = twice_take / 2;
    let (endgame, bits) =
        (&mut Endgame::new(rules, endgame_seeds)?, &mut certificate.moves.clone());
    let mut moves = 0;
    for (side, need) in [(mover, take), (1 - mover, total - take)] {
        let mut strategy =
            Strategy { certificate, bits, endgame, shown: HashMap::new(), line: vec![], moves: 0 };
        if let Err(cause) = strategy.check(&board, side == mover, need) {
            let line: String = strategy.line.iter().map(|pit| format!(" {pit}")).collect();
            return Err(format!(
                "{}'s strategy for a margin of {margin} fails at '{}{}{line}': {cause}",
                ["South", "North"][side],
                certificate.fen(),
                if line.is_empty() { "" } else { " moves" },
            ));
        }
        moves += strategy.moves;
    }
    if !bits.is_spent() {
        return Err("it goes on after both strategies have ended".into());
    }
    Ok(format!(
        "rules     {rules}\nposition  {}\nmargin    {margin}\n\
         verified  {moves} moves of strategy, and {} nodes of endgames of up to {endgame_seeds} seeds",
        certificate.fen(),
        endgame.nodes
    ))
}
