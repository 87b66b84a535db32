//! One of Aualé's engines, as an engine of the protocol.

use std::io::{Read, Write};

use super::relay::{Relayed, Translation, relay};
use crate::adapters::bridge::Capabilities;
use crate::notation::auale::{board, letters, moves, rules};
use crate::protocol::command::{Command, Go, Intent, MoveList};
use crate::protocol::{Dialect, Engine, Launch, Received, Reply, is_rule_option};
use crate::rules::{Game, Position, Side, excerpt};

/// The dialect has no clocks, so a move gets its increment and one part in this many of the time
/// left, unless `movestogo` says how many.
const MOVES_AHEAD: u32 = 40;
/// Aalina reads its limits as 32-bit integers.
const LARGEST_LIMIT: u64 = i32::MAX as u64;

pub(crate) fn wrap(
    launch: Launch,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> anyhow::Result<()> {
    let mut engine = Engine::start(&launch.with_dialect(Dialect::Uci))?;
    engine.set_rules(rules())?;
    let name = engine.name().map(|name| Reply::IdName(name.into()));
    let options = engine.options().iter().filter(|option| !is_rule_option(&option.name));
    let lines = name.into_iter().chain(options.cloned().map(Reply::Option));
    let mut introduction: String = lines.map(|line| format!("{line}\n")).collect();
    let capabilities = Capabilities::new(rules(), &["movetime", "tc", "depth"]);
    introduction += &capabilities.option_lines();
    let position = translated(None, &MoveList::default()).ok();
    relay(engine, Wrapper { introduction, capabilities, position }, input, output)
}

struct Wrapper {
    introduction: String,
    capabilities: Capabilities,
    /// The command for the engine, and where it leads. `None` after one that was refused.
    position: Option<(String, Position)>,
}

fn translated(start: Option<String>, moves: &MoveList) -> Result<(String, Position), String> {
    let read =
        |text: String| crate::notation::parse(&text, rules()).map_err(|error| error.to_string());
    let start = *start.map_or(Ok(Game::start(rules())), read)?.position();
    let mut command = match start == Position::start(rules()) {
        true => "position startpos".into(),
        false => format!("position fen {}", board(&start)),
    };
    let mut reached = Game::new(start);
    for played in moves.iter() {
        reached.play(played).map_err(|cause| format!("move {played} is illegal: {cause}"))?;
    }
    if reached.length() > 0 {
        command += &format!(" moves {}", letters(start.mover(), moves.iter()));
    }
    Ok((command, *reached.position()))
}

fn go_line(go: &Go, mover: Side) -> String {
    let (left, increment) = (go.times[mover.index()], go.increments[mover.index()]);
    let moves = i64::from(go.moves_to_go.unwrap_or(MOVES_AHEAD).max(1));
    let share =
        left.map(|left| (left / moves).saturating_add(increment).min(left / 2).max(1) as u64);
    // Given only a depth, Aalina would also stop at its default time.
    let unlimited = go.depth.map(|_| LARGEST_LIMIT);
    let movetime = go.movetime.into_iter().chain(share).chain(unlimited).min();
    let limits = [("depth", go.depth.map(u64::from)), ("movetime", movetime)].into_iter();
    let limits =
        limits.filter_map(|(name, value)| Some(format!(" {name} {}", value?.min(LARGEST_LIMIT))));
    let flags = [(" ponder", go.ponder), (" infinite", go.infinite)];
    let flags = flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0.into());
    std::iter::once("go".to_owned()).chain(limits).chain(flags).collect()
}

impl Translation for Wrapper {
    fn command(&mut self, line: &str) -> Relayed {
        let no_move = Reply::BestMove { best: None, ponder: None };
        let refuse_go = |cause| Relayed::NoSearch(format!("{}\n{no_move}", Reply::Error(cause)));
        match Command::parse(line) {
            Ok(Some(Command::Ugi)) => Relayed::Answer(format!("{}\nugiok", self.introduction)),
            Ok(Some(Command::Uci)) => Relayed::Answer(format!("{}\nuciok", self.introduction)),
            Ok(Some(Command::IsReady)) => Relayed::IsReady,
            Ok(Some(Command::NewGame)) => Relayed::Tell("ucinewgame".into()),
            Ok(Some(Command::SetOption { name, value })) if is_rule_option(&name) => self
                .capabilities
                .set_option(&name, &value)
                .map_or_else(Relayed::error, |()| Relayed::Nothing),
            Ok(Some(Command::SetOption { .. } | Command::Stop | Command::PonderHit)) => {
                Relayed::Tell(line.into())
            }
            Ok(Some(Command::Position { start, moves })) => {
                let position = translated(start, &moves);
                self.position = position.clone().ok();
                position.map_or_else(Relayed::error, |_| Relayed::Nothing)
            }
            Ok(Some(Command::Go(go))) => match (self.capabilities.check_go(&go), &self.position) {
                (Err(cause), _) => refuse_go(cause),
                (_, Some((command, position))) if !position.is_over() => Relayed::search(
                    [command.clone(), go_line(&go, position.mover())],
                    &go,
                    position.mover(),
                ),
                _ => Relayed::NoSearch(no_move.to_string()),
            },
            Ok(Some(Command::Quit)) => Relayed::Quit,
            Ok(_) => Relayed::Nothing,
            Err(refusal) if refusal.intent == Intent::Go => refuse_go(refusal.cause),
            Err(refusal) => {
                self.position.take_if(|_| refusal.intent == Intent::Position);
                Relayed::error(refusal.cause)
            }
        }
    }

    fn report(&self, line: &Received, mover: Side) -> Option<String> {
        let mut words = line.text.split_whitespace();
        match &line.reply {
            Ok(Reply::Info(info)) => {
                let (mut info, written) =
                    (info.clone(), words.skip_while(|&word| word != "pv").nth(1));
                info.pv = written.and_then(|pv| moves(mover, pv).ok()).unwrap_or_default();
                Some(info.to_string())
            }
            _ => match moves(mover, words.nth(1).unwrap_or_default()).as_deref() {
                Ok(&[best]) => Some(Reply::BestMove { best: Some(best), ponder: None }.to_string()),
                _ if matches!(line.reply, Ok(Reply::BestMove { best: None, .. })) => {
                    Some("bestmove none".into())
                }
                // Passed on as it is, a pit's number would be taken for a move.
                _ => Some(format!(
                    "info string error: '{}' is not in Aualé's dialect: enter an engine that \
                     numbers its pits without 'sower wrap auale'\nbestmove none",
                    excerpt(&line.text)
                )),
            },
        }
    }
}
