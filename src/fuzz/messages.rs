//! What other programs say to this one.

use super::{Target, owned};
use crate::adapters::{kgp, mankalah};
use crate::page_backend::request::{self, PageMessage, PageRequest};
use crate::protocol::command::{Command, FilteredLine, Intent, Refusal};
use crate::protocol::{Reply, position_command};
use crate::session::Setting;

pub const COMMANDS: Target = Target {
    samples: || {
        owned(&[
            "position fen 1,2/3,4 0 0 s moves 1 swap 8:1,1,20",
            "position startpos",
            "go wtime -5 btime 7 winc 1 binc 2 movestogo 3 searchmoves 1 2 ponder",
            "go perft 3",
            "advice novice depth 2 nodes 9",
            "setoption name Clear Hash value é",
            "setoption name Level value 3",
            "setoption name Pits value 7",
            "query trace 3",
            "moves 1 2",
            "debug on",
            "go mate 2 movetime 1.5e3",
            "position startpos moves [3, 6]",
        ])
    },
    accepts: |input| match filtered_and_parsed(&String::from_utf8_lossy(input)) {
        Ok(Some(Command::SetOption { name, value })) => Setting::parse(&name, &value).is_ok(),
        Ok(command) => command.is_some(),
        Err(refusal) => {
            assert!(refusal.cause.contains("expected"), "{refusal:?}");
            false
        }
    },
};

/// A `go` is never refused once its unknown words are skipped, since that would lose a game.
fn filtered_and_parsed(line: &str) -> Result<Option<Command>, Refusal> {
    let known = FilteredLine::new(line).known;
    assert!(Intent::of(&known) != Some(Intent::Go) || Command::parse(&known).is_ok(), "{known}");
    Command::parse(line)
}

/// Each sample is in the exact form that is written.
pub const REPLIES: Target = Target {
    samples: || {
        owned(&[
            "id name Sower 1",
            "id author a b",
            "option name Clear Hash type button",
            "option name Pits type spin default 6 min -1 max 16",
            "option name Level type combo default very wise var very wise var foolish",
            "option name Ponder type check default true",
            "option name Path type string default a  b",
            "uciok",
            "readyok",
            "info depth 1 seldepth 2 multipv 3 score cp -4 proven nodes 5 nps 6 hashfull 7 \
             tbhits 8 time 9 pv 1 swap 8:1,20",
            "info score cp 5 lowerbound",
            "info score mate -3 pv 1",
            "info score cp 700 proven mate 2",
            "info string reason capture: it takes 5",
            "info string error: no",
            "bestmove 3 ponder 4",
            "advice none",
            "response 1 2 4",
            "swap: 12",
            "nodes none",
        ])
    },
    accepts: |input| {
        let Ok(reply) = String::from_utf8_lossy(input).parse::<Reply>() else { return false };
        assert!(reply.to_string().parse::<Reply>().is_ok(), "{reply}");
        true
    },
};

pub const KGP: Target = Target {
    samples: || {
        owned(&[
            "2 kgp 1 0 1",
            "8 state <6,0,1,5,5,5,4,4,4,4,4,4,4,4,0>",
            "4 problem <3, 10, 2, 1, 2, 3, 4, 2, 0> 2",
            "12@8 error \"No \\\"state\\\"\"",
            "set time:clock 5",
        ])
    },
    accepts: |input| {
        use kgp::message::{KgpCommand, KgpMessage};
        let Ok(message) = String::from_utf8_lossy(input).parse::<KgpMessage>() else {
            return false;
        };
        if let KgpCommand::State(board) | KgpCommand::Problem(board, _) = message.command {
            assert!(format!("state {board}").parse::<KgpMessage>().is_ok(), "{board}");
        }
        true
    },
};

pub const MANKALAH: Target = Target {
    samples: || {
        owned(&[
            "START;South",
            "CHANGE;1;7,7,7,7,7,7,7,0,0,8,8,8,8,8,8,1;OPP",
            "CHANGE;SWAP;7,7,7,7,7,7,7,0,0,8,8,8,8,8,8,1;YOU",
            "END",
        ])
    },
    accepts: |input| String::from_utf8_lossy(input).parse::<mankalah::message::Message>().is_ok(),
};

pub const BROWSER: Target = Target {
    samples: || {
        owned(&[
            r#"{"id":1,"ask":"open","game":{"rules":{"variant":"kalah","pits":4,"pie_rule":true},"moves":["1","swap"]}}"#,
            r#"{"id":2,"ask":"open","game":{"rules":{"variant":"kiothi"},"moves":["6:1,1,3,12,15,20"]}}"#,
            r#"{"id":3,"ask":"tree","depth":2,"position":{"rules":{"variant":"kalah"},"fen":"1,2/3,4 0 0 s"}}"#,
            r#"{"id":4,"ask":"play","move":"3","position":{"rules":{"variant":"avalanche"}}}"#,
            r#"{"id":5,"ask":"advice","level":"wise","position":{"rules":{"variant":"kalah"}}}"#,
            r#"{"id":6,"ask":"cancel"}"#,
        ])
    },
    accepts: |input| {
        let request = match request::parse(&String::from_utf8_lossy(input)) {
            Ok(PageMessage::Request(_, request)) => *request,
            other => return other.is_ok(),
        };
        if let PageRequest::Open { game }
        | PageRequest::Play { position: game, .. }
        | PageRequest::Advice { position: game, .. }
        | PageRequest::Tree { position: game, .. } = request
        {
            // None of a page's own text may reach an engine.
            let line = position_command(&game.0);
            assert!(!line.contains(char::is_control), "{line:?}");
            assert!(matches!(Command::parse(&line), Ok(Some(Command::Position { .. }))), "{line}");
        }
        true
    },
};
