//! An engine of the protocol, as Aualé expects one.

use std::io::{Read, Write};

use super::relay::{RelayError, Relayed, Translation, relay};
use crate::adapters::bridge::EngineSetup;
use crate::notation::auale::{letters, rules};
use crate::protocol::command::Command;
use crate::protocol::{
    Bound, Dialect, Engine, Info, Received, Reply, Score, is_rule_option, position_command,
};
use crate::rules::{Game, Side, excerpt};

const NO_MOVE: &str = "bestmove 0000";

pub(crate) fn bridge(
    setup: EngineSetup,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> Result<(), RelayError> {
    let mut engine = setup.start()?;
    engine.set_rules(rules())?;
    // Aualé ponders on the move that an engine expects. One that names none has no such option.
    let _ = engine.set_option("Ponder", true);
    let bridge = Bridge::new(&engine);
    relay(engine, bridge, input, output)
}

struct Bridge {
    handshake: String,
    /// The engine's options that the front end may set.
    options: Vec<String>,
    new_game: String,
    /// `None` after a position that was refused.
    game: Option<Game>,
}

impl Bridge {
    fn new(engine: &Engine) -> Bridge {
        let options = engine.options().iter().filter(|option| !is_rule_option(&option.name));
        let names =
            [Reply::IdName, Reply::IdAuthor].into_iter().zip([engine.name(), engine.author()]);
        let names = names.filter_map(|(reply, text)| Some(reply(text?.into())));
        let replies = names.chain(options.clone().cloned().map(Reply::Option));
        let replies = replies.chain([Reply::HandshakeOk(Dialect::Uci)]).map(|it| it.to_string());
        Bridge {
            handshake: replies.collect::<Vec<_>>().join("\n"),
            options: options.map(|option| option.name.clone()).collect(),
            new_game: format!("{}newgame", engine.dialect()),
            game: Some(Game::start(rules())),
        }
    }

    fn set_position(&mut self, words: &[&str]) -> Relayed {
        self.game = None;
        match crate::notation::read(&words.join(" "), rules()).map(|reading| reading.game) {
            Ok(game) => {
                self.game = Some(game);
                Relayed::Nothing
            }
            Err(cause) => Relayed::Answer(Reply::Error(cause.to_string()).to_string()),
        }
    }
}

impl Translation for Bridge {
    fn command(&mut self, line: &str) -> Relayed {
        let words: Vec<_> = line.split_whitespace().collect();
        match (&words[..], Command::parse(line), &self.game) {
            (["position", rest @ ..], ..) => self.set_position(rest),
            (_, Ok(Some(Command::Uci)), _) => Relayed::Answer(self.handshake.clone()),
            (_, Ok(Some(Command::IsReady)), _) => Relayed::IsReady,
            (_, Ok(Some(Command::NewGame)), _) => Relayed::Tell(self.new_game.clone()),
            (_, Ok(Some(Command::Stop | Command::PonderHit)), _) => Relayed::Tell(line.into()),
            (_, Ok(Some(Command::Quit)), _) => Relayed::Quit,
            // Aualé sets `OwnBook` on every engine.
            (_, Ok(Some(Command::SetOption { name, .. })), _) => {
                match self.options.iter().any(|known| known.eq_ignore_ascii_case(&name)) {
                    true => Relayed::Tell(line.into()),
                    false => Relayed::Nothing,
                }
            }
            (_, Ok(Some(Command::Go(go))), Some(game)) if !game.position().is_over() => {
                Relayed::Search {
                    lines: [position_command(game), line.into()],
                    mover: game.position().mover(),
                    is_unbounded: go.infinite || go.ponder,
                }
            }
            (["go", ..], Err(refusal), _) => {
                Relayed::NoSearch(format!("{}\n{NO_MOVE}", Reply::Error(refusal.cause)))
            }
            (["go", ..], ..) => Relayed::NoSearch(NO_MOVE.into()),
            (_, Ok(None | Some(Command::NoEffect)), _) => Relayed::Nothing,
            _ => Relayed::Answer(format!("info string skipped '{}'", excerpt(line))),
        }
    }

    fn report(&self, line: &Received, mover: Side) -> Option<String> {
        Some(match line.reply.clone() {
            Ok(Reply::Info(mut info)) => {
                let pv = letters(mover, std::mem::take(&mut info.pv));
                let unmarked = |score: Score| match score.bound {
                    Bound::Proven => Score { bound: Bound::Estimate, ..score },
                    _ => score,
                };
                let info = Info { score: info.score.map(unmarked), ..info };
                if pv.is_empty() { info.to_string() } else { format!("{info} pv {pv}") }
            }
            Ok(Reply::BestMove { best: best @ Some(_), ponder }) => {
                let mut line = format!("bestmove {}", letters(mover, best));
                line.extend(ponder.map(|ponder| format!(" ponder {}", letters(!mover, [ponder]))));
                line
            }
            _ => NO_MOVE.into(),
        })
    }
}
