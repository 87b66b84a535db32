//! An engine of the protocol, as Aualé expects one.

use std::io::{Read, Write};

use super::relay::{Relayed, Translation, relay};
use crate::adapters::bridge::{Capabilities, EngineSetup};
use crate::notation::auale::{letters, rules};
use crate::protocol::command::Command;
use crate::protocol::{
    Bound, Dialect, OptionKind, OptionSpec, Received, Reply, is_rule_option, position_command,
};
use crate::rules::{Game, Side, excerpt};

const NO_MOVE: &str = "bestmove 0000";

pub(crate) fn bridge(
    setup: EngineSetup,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> anyhow::Result<()> {
    let mut engine = setup.start()?;
    engine.set_rules(rules())?;
    // Aualé ponders on the move that an engine expects. One that names none has no such option.
    if setup.value_of("Ponder").is_none() {
        let _ = engine.set_option("Ponder", true);
    }
    let options = engine.options().iter().filter(|option| !is_rule_option(&option.name));
    let mut replies = Vec::from_iter(engine.name().map(|name| Reply::IdName(name.into())));
    replies.extend(engine.author().map(|author| Reply::IdAuthor(author.into())));
    replies.extend(options.clone().map(|option| Reply::Option(as_set(option, &setup))));
    let bridge = Bridge {
        handshake: replies.iter().map(|reply| format!("{reply}\n")).collect::<String>() + "uciok",
        options: options.map(|option| option.name.clone()).collect(),
        dialect: engine.dialect(),
        capabilities: Capabilities::new(rules(), &[]),
        game: Some(Game::start(rules())),
    };
    relay(engine, bridge, input, output)
}

struct Bridge {
    handshake: String,
    /// The engine's options that the front end may set.
    options: Vec<String>,
    dialect: Dialect,
    capabilities: Capabilities,
    /// `None` after a position that was refused.
    game: Option<Game>,
}

/// The option with the value of its `--option` as the default, which a front end shows or resends.
fn as_set(option: &OptionSpec, setup: &EngineSetup) -> OptionSpec {
    let mut option = option.clone();
    let Some(value) = setup.value_of(&option.name) else { return option };
    match &mut option.kind {
        OptionKind::Check { default } => *default = value.eq_ignore_ascii_case("true"),
        OptionKind::Spin { default, .. } => *default = value.parse().unwrap_or(*default),
        OptionKind::Combo { default, choices } => {
            let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
            *default = choice.map_or(value, String::as_str).into();
        }
        OptionKind::String { default } => *default = value.into(),
        OptionKind::Button => {}
    }
    option
}

/// A `go` line with its clocks named as the engine expects them.
fn in_dialect(go: &[&str], dialect: Dialect) -> String {
    let words = go.iter().map(|&word| match (dialect, word) {
        (Dialect::Ugi, "wtime") => "p1time",
        (Dialect::Ugi, "btime") => "p2time",
        (Dialect::Ugi, "winc") => "p1inc",
        (Dialect::Ugi, "binc") => "p2inc",
        _ => word,
    });
    words.collect::<Vec<_>>().join(" ")
}

impl Translation for Bridge {
    fn command(&mut self, line: &str) -> Relayed {
        let words: Vec<_> = line.split_whitespace().collect();
        match (&words[..], Command::parse(line), &self.game) {
            (["position", rest @ ..], ..) => {
                let reading = crate::notation::read(&rest.join(" "), rules());
                self.game = reading.as_ref().ok().map(|reading| reading.game.clone());
                reading.map_or_else(Relayed::error, |_| Relayed::Nothing)
            }
            (_, Ok(Some(Command::Uci)), _) => Relayed::Answer(self.handshake.clone()),
            (_, Ok(Some(Command::IsReady)), _) => Relayed::IsReady,
            (_, Ok(Some(Command::NewGame)), _) => Relayed::Tell(format!("{}newgame", self.dialect)),
            (_, Ok(Some(Command::Stop | Command::PonderHit)), _) => Relayed::Tell(line.into()),
            (_, Ok(Some(Command::Quit)), _) => Relayed::Quit,
            (_, Ok(Some(Command::SetOption { name, value })), _) if is_rule_option(&name) => {
                let set = self.capabilities.set_option(&name, &value);
                set.map_or_else(Relayed::error, |()| Relayed::Nothing)
            }
            // Aualé sets `OwnBook` on every engine.
            (_, Ok(Some(Command::SetOption { name, .. })), _) => {
                match self.options.iter().any(|known| known.eq_ignore_ascii_case(&name)) {
                    true => Relayed::Tell(line.into()),
                    false => Relayed::Nothing,
                }
            }
            (_, Ok(Some(Command::Go(go))), Some(game))
                if !game.position().is_over() && self.capabilities.check_rules().is_ok() =>
            {
                let lines = [position_command(game), in_dialect(&words, self.dialect)];
                Relayed::search(lines, &go, game.position().mover())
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
                if let Some(score) = info.score.as_mut().filter(|it| it.bound == Bound::Proven) {
                    score.bound = Bound::Estimate;
                }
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
