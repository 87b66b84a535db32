//! The grammar of commands.

use nom::branch::alt;
use nom::combinator::{opt, recognize, rest, value};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{Finish, Parser};

use super::move_list::MoveList;
use super::types::{Command, Go, Intent, Query, Refusal};
use crate::protocol::words::{
    Parsed, depth, end, expect, keyword, move_except, parsed, phrase, signed, unsigned, word,
    word_except,
};
use crate::rules::StartKind;

const COMMANDS: &str = "a command such as position, go or help";
const QUERIES: &str =
    "p1turn, gameover, result, fen, moves, trace, board, tree, counts, eval or start";
const LIMITS: &str = "a limit: depth, nodes, movetime, p1time, p2time, p1inc, p2inc, movestogo, \
                      mate, solve, infinite, ponder or searchmoves";
#[rustfmt::skip]
const LIMIT_KEYWORDS: &[&str] = &[
    "depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "wtime", "btime", "winc",
    "binc", "movestogo", "mate", "solve", "infinite", "ponder", "searchmoves",
];

impl Command {
    /// Parses a line. A blank one or a comment is `None`.
    pub(crate) fn parse(line: &str) -> Result<Option<Command>, Refusal> {
        let Some(intent) = Intent::of(line) else {
            return Ok(None);
        };
        terminated(expect(COMMANDS, command), expect("the end of the line", end))
            .parse(line)
            .finish()
            .map(|(_, command)| Some(command))
            .map_err(|error| Refusal { intent, cause: error.0 })
    }
}

impl Intent {
    /// Classifies a line by its first words. A blank one or a comment is `None`.
    pub(crate) fn of(line: &str) -> Option<Intent> {
        if line.trim_start().starts_with('#') {
            return None;
        }
        let mut intent = alt((
            value(Intent::Position, keyword(&["position", "moves"])),
            value(Intent::Perft, (keyword(&["go"]), keyword(&["perft"]))),
            value(Intent::Go, keyword(&["go"])),
            value(Intent::Advice, keyword(&["advice"])),
            value(Intent::Query, keyword(&["query"])),
            value(Intent::Other, word),
        ));
        intent.parse(line).ok().map(|(_, intent)| intent)
    }
}

fn command(input: &str) -> Parsed<'_, Command> {
    alt((
        preceded(keyword(&["position"]), position_or_pasted),
        preceded(keyword(&["moves"]), move_list).map(Command::Moves),
        preceded((keyword(&["go"]), keyword(&["perft"])), depth).map(Command::Perft),
        preceded(keyword(&["go"]), limits).map(Command::Go),
        preceded(keyword(&["advice"]), advice),
        preceded(keyword(&["query"]), expect(QUERIES, query)).map(Command::Query),
        preceded(keyword(&["setoption"]), set_option),
        value(Command::Ugi, keyword(&["ugi"])),
        value(Command::Uci, keyword(&["uci"])),
        value(Command::IsReady, keyword(&["isready"])),
        value(Command::NewGame, keyword(&["uginewgame", "ucinewgame"])),
        value(Command::NoEffect, (keyword(&["debug"]), opt(keyword(&["on", "off"])))),
        value(Command::NoEffect, (keyword(&["register"]), rest)),
        value(Command::Stop, keyword(&["stop"])),
        value(Command::PonderHit, keyword(&["ponderhit"])),
        value(Command::Quit, keyword(&["quit"])),
        value(Command::Draw, keyword(&["d"])),
        value(Command::Help, keyword(&["help"])),
    ))
    .parse(input)
}

/// Text outside the grammar, such as `moves [3, 6]` or bare numbers, is passed on to `notation`.
fn position_or_pasted(input: &str) -> Parsed<'_, Command> {
    let is_punctuated = || input.contains(|c: char| !(c.is_alphanumeric() || c.is_whitespace()));
    let is_keyword = |word| keyword(&["startpos", "fen"]).parse(word).is_ok();
    let is_bare = || input.contains(char::is_numeric) && !input.split_whitespace().any(is_keyword);
    let pasted =
        || Command::Position { start: Some(input.trim().into()), moves: MoveList::default() };
    position(input).or_else(|error| match is_punctuated() || is_bare() {
        true => Ok(("", pasted())),
        false => Err(error),
    })
}

fn position(input: &str) -> Parsed<'_, Command> {
    let fen = recognize(many1_count(word_except(&["moves"]))).map(str::trim);
    let start = alt((
        value(None, (opt(keyword(&["fen"])), keyword(&["startpos"]))),
        preceded(keyword(&["fen"]), expect("a FEN", fen)).map(|fen| Some(format!("fen {fen}"))),
    ));
    let moves = alt((value(MoveList::default(), end), preceded(keyword(&["moves"]), move_list)));
    (
        expect("startpos or fen, as in 'position startpos moves 3 6'", start),
        expect("moves or the end of the line", moves),
    )
        .map(|(start, moves)| Command::Position { start, moves })
        .parse(input)
}

/// Referees add their own `moves` to an opening that already has one.
fn move_list(input: &str) -> Parsed<'_, MoveList> {
    let item = alt((keyword(&["moves"]), recognize(move_except(&[]))));
    recognize(many0_count(item)).map(|text: &str| MoveList(text.into())).parse(input)
}

fn advice(input: &str) -> Parsed<'_, Command> {
    (opt(word_except(LIMIT_KEYWORDS)), limits)
        .map(|(level, go)| Command::Advice { level: level.map(str::to_owned), go })
        .parse(input)
}

fn limits(mut input: &str) -> Parsed<'_, Go> {
    let mut go = Go::default();
    while end(input).is_err() {
        input = limit(input, &mut go)?.0;
    }
    Ok((input, go))
}

fn limit<'a>(input: &'a str, go: &mut Go) -> Parsed<'a, ()> {
    let (input, name) = expect(LIMITS, keyword(LIMIT_KEYWORDS)).parse(input)?;
    let clock = expect("a whole number of milliseconds", signed);
    let move_count = expect("a number of moves", signed)
        .map(|moves| u32::try_from(moves).ok().filter(|&moves| moves > 0));
    match name.to_ascii_lowercase().as_str() {
        "depth" => depth.map(|depth| go.depth = Some(depth)).parse(input),
        "mate" => move_count.map(|moves| go.mate = moves).parse(input),
        "nodes" => expect("0 or more nodes", unsigned).map(|n| go.nodes = Some(n)).parse(input),
        // A referee that subtracts its own delay can send a negative time.
        "movetime" => clock.map(|ms| go.movetime = Some(ms.max(0) as u64)).parse(input),
        "p1time" | "wtime" => clock.map(|ms| go.times[0] = Some(ms)).parse(input),
        "p2time" | "btime" => clock.map(|ms| go.times[1] = Some(ms)).parse(input),
        "p1inc" | "winc" => clock.map(|ms| go.increments[0] = ms).parse(input),
        "p2inc" | "binc" => clock.map(|ms| go.increments[1] = ms).parse(input),
        "movestogo" => move_count.map(|moves| go.moves_to_go = moves).parse(input),
        "searchmoves" => expect("a move", recognize(many1_count(move_except(LIMIT_KEYWORDS))))
            .map(|text: &str| go.search_moves.append(&MoveList(text.into())))
            .parse(input),
        flag => {
            go.solve |= flag == "solve";
            go.infinite |= flag == "infinite";
            go.ponder |= flag == "ponder";
            Ok((input, ()))
        }
    }
}

fn query(input: &str) -> Parsed<'_, Query> {
    alt((
        value(Query::SouthToMove, keyword(&["p1turn"])),
        value(Query::GameOver, keyword(&["gameover"])),
        value(Query::Result, keyword(&["result"])),
        value(Query::Fen, keyword(&["fen"])),
        value(Query::Moves, keyword(&["moves"])),
        value(Query::Board, keyword(&["board"])),
        value(Query::Eval, keyword(&["eval"])),
        preceded(keyword(&["trace"]), expect("a move", move_except(&[]))).map(Query::Trace),
        preceded(keyword(&["tree"]), depth).map(Query::Tree),
        preceded(keyword(&["counts"]), depth).map(Query::Counts),
        preceded(keyword(&["start"]), start),
    ))
    .parse(input)
}

fn start(input: &str) -> Parsed<'_, Query> {
    let kind = alt((
        value(StartKind::Random, keyword(&["random"])),
        value(StartKind::Fair, keyword(&["fair"])),
    ));
    (expect("random or fair", kind), expect("a seed, a whole number", parsed))
        .map(|(kind, seed)| Query::Start(kind, seed))
        .parse(input)
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let name = expect("an option's name", phrase(&["value"]));
    (expect("name", keyword(&["name"])), name, opt(preceded(keyword(&["value"]), rest)))
        .map(|(_, name, value)| Command::SetOption {
            name,
            value: value.unwrap_or_default().trim().to_owned(),
        })
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Command {
        Command::parse(line).unwrap().unwrap()
    }

    #[test]
    fn both_spellings_of_the_clocks_agree() {
        let go = Go { times: [Some(-5), Some(7)], increments: [1, 2], ..Go::default() };
        assert_eq!(parsed("go wtime -5 btime 7 winc 1 binc 2"), Command::Go(go.clone()));
        assert_eq!(parsed("GO\tP1TIME -5  p2time 7 p1inc 1 p2inc 2 movestogo 0"), Command::Go(go));
    }

    #[test]
    fn a_value_keeps_its_case_and_inner_spaces() {
        let (name, value) = ("Two words".to_owned(), "A  b value".to_owned());
        let line = "setoption NAME Two \t words VALUE  A  b value ";
        assert_eq!(parsed(line), Command::SetOption { name, value });
    }
}
