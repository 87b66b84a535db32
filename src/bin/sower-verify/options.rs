//! The command line, and what it expects the certificate to be about.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::certificate::Certificate;
use crate::rules::{Rules, Variant};

pub const USAGE: &str = "Check a proof from `sower solve --certificate FILE`, without the engine

Usage: sower-verify [OPTIONS] FILE

It prints the rules, the position and what is proven for the side to move, or where the proof fails.

Options:
      --json           Print a line of JSON
      --threads <N>    Threads to work on [default: one a core]
      --margin <N>     Fail unless the file proves this margin
      --at-least <N>   Fail unless it proves this margin or more
      --at-most <N>    Fail unless it proves this margin or less
      --outcome <O>    Fail unless it proves a win, a draw or a loss, as named
      --position <P>   Fail unless it is about this FEN, or startpos
      --variant <V>, --pits <N>, --seeds <N>, --empty-capture, --no-captures,
      --end-on-mover-empty, --sweep-to-empty, --sweep-to-mover
                       The rules expected, as `sower solve` takes them. Any of these or --position
                       names a whole game, with the defaults kalah, 6 pits, 4 seeds and startpos

Example:
  sower-verify --seeds 6 --margin 4 kalah-6-6.sowct";

pub struct Options {
    pub file: PathBuf,
    pub json: bool,
    pub threads: usize,
    /// The rules and the FEN.
    game: Option<(Rules, String)>,
    /// What the proven bounds must lie within.
    bounds: [i32; 2],
}

impl Options {
    pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Options, String> {
        let (mut files, mut json, mut bounds) = (Vec::new(), false, [i32::MIN, i32::MAX]);
        let mut threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (mut rules, mut seeds, mut position) = (None::<Rules>, 4, None);
        while let Some(argument) = arguments.next() {
            let Some(text) = argument.to_str().filter(|text| text.starts_with("--")) else {
                files.push(argument);
                continue;
            };
            let (flag, mut attached) =
                text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
            let mut value = || {
                let next = || arguments.next()?.into_string().ok();
                attached
                    .take()
                    .map(String::from)
                    .or_else(next)
                    .ok_or(format!("{flag} needs a value"))
            };
            let mut number = |least: i32, most: i32| {
                let number = value()?.parse().ok().filter(|it| (least..=most).contains(it));
                number.ok_or(format!("{flag}: expected {least} to {most}"))
            };
            let mut within =
                |least: i32, most: i32| bounds = [bounds[0].max(least), bounds[1].min(most)];
            match flag {
                "--json" => json = true,
                "--threads" => threads = number(1, 1024)? as usize,
                "--margin" => number(-1000, 1000).map(|margin| within(margin, margin))?,
                "--at-least" => within(number(-1000, 1000)?, i32::MAX),
                "--at-most" => within(i32::MIN, number(-1000, 1000)?),
                "--outcome" => match &*value()? {
                    "win" => within(1, i32::MAX),
                    "draw" => within(0, 0),
                    "loss" => within(i32::MIN, -1),
                    _ => return Err("--outcome: expected win, draw or loss".into()),
                },
                _ => {
                    let rules = rules.get_or_insert(Rules { pits: 6, ..Rules::default() });
                    match flag {
                        "--position" => position = Some(value()?),
                        "--pits" => rules.pits = number(1, 16)? as usize,
                        "--seeds" => seeds = number(1, 127)?,
                        "--variant" => match &*value()?.to_lowercase() {
                            "kalah" => rules.variant = Variant::Kalah,
                            "avalanche" => rules.variant = Variant::Avalanche,
                            "mangala" => rules.variant = Variant::Mangala,
                            _ => {
                                return Err(
                                    "--variant: expected kalah, avalanche or mangala".into()
                                );
                            }
                        },
                        "--empty-capture" => rules.empty_capture = true,
                        "--no-captures" => rules.no_captures = true,
                        "--end-on-mover-empty" => rules.end_on_mover_empty = true,
                        "--sweep-to-empty" => rules.sweep_to_empty = true,
                        "--sweep-to-mover" => rules.sweep_to_mover = true,
                        _ => return Err(format!("unexpected argument '{flag}'")),
                    }
                }
            }
            if attached.is_some() {
                return Err(format!("{flag} takes no value"));
            }
        }
        let [file] = <[_; 1]>::try_from(files).map_err(|_| "expected one file")?;
        let game = rules.map(|rules| game(rules, seeds, position.as_deref())).transpose()?;
        Ok(Options { file: file.into(), json, threads, game, bounds })
    }

    /// Fails unless the certificate claims what was expected.
    pub fn check(&self, certificate: &Certificate) -> Result<(), String> {
        let found = (certificate.rules, certificate.fen());
        if let Some((rules, fen)) = self.game.as_ref().filter(|&game| *game != found) {
            return Err(format!(
                "it is about '{}' in {}, expected '{fen}' in {rules}",
                found.1, found.0
            ));
        }
        let ([at_least, at_most], [least, most]) = (certificate.bounds, self.bounds);
        let expected = match () {
            () if at_least >= least && at_most <= most => return Ok(()),
            () if least == most => least.to_string(),
            () if at_least < least => format!("at least {least}"),
            () => format!("at most {most}"),
        };
        let up_to = if at_least == at_most { String::new() } else { format!(" to {at_most}") };
        Err(format!("it claims a margin of {at_least}{up_to}, expected {expected}"))
    }
}

/// The rules and the FEN as a certificate would give them. A FEN has its own width, and may end after its rows.
fn game(mut rules: Rules, seeds: i32, position: Option<&str>) -> Result<(Rules, String), String> {
    let row = vec![seeds.to_string(); rules.pits].join(",");
    let fields: Vec<_> = position.unwrap_or("startpos").split_whitespace().collect();
    let fen = match fields[..] {
        ["startpos"] => format!("{row}/{row} 0 0 s"),
        [rows] if rows.contains('/') => format!("{rows} 0 0 s"),
        [rows, _, _, "s" | "n"] if rows.contains('/') => fields.join(" "),
        _ => return Err("--position: expected startpos, or a FEN such as '4,4/4,4 0 0 s'".into()),
    };
    rules.pits = fen.split([',', '/']).count() / 2;
    if rules.empty_capture && rules.no_captures {
        return Err("--empty-capture does not apply to a game with no captures".into());
    }
    Ok((rules, fen))
}
