//! One game, from its tags and its main line.

use super::super::context::Context;
use super::super::dialect::Dialect;
use super::super::error::Unreadable;
use super::super::read::in_any_notation;
use super::super::tags::Tags;
use super::super::{auale, moves, playok, playstrategy, tokens};
use super::movetext::{Ending, Movetext, Word};
use super::numbering::Numbering;
use super::replay::{Fault, Replay, goes_past_the_row};
use crate::rules::{Game, KIOTHI_PITS, OWARE_PITS, Outcome, Rules, counted};

/// Moves that none of these recognises are numbers.
const DIALECTS: [&Dialect; 3] = [&auale::DIALECT, &playstrategy::DIALECT, &playok::DIALECT];

/// A game that was read.
pub(crate) struct Transcript {
    /// As far as the rules let it go.
    pub game: Game,
    pub tags: Tags,
    /// What the text says, which in a game that was not played out is all there is to go by.
    pub result: Option<Outcome>,
    /// The moves that are written after the end of the game.
    pub surplus: usize,
    /// It has a mark of a game's notation, so it is no board or list of moves with a slip in it.
    pub is_unmistakable: bool,
    /// What its reader should know of how it was read.
    pub notes: Vec<String>,
}

impl Transcript {
    /// `text` has no comments or variations.
    pub(super) fn read(
        tags: Tags,
        text: &str,
        mut context: Context,
    ) -> Result<Transcript, Unreadable> {
        let named = tags.rules()?;
        context.named = named.unwrap_or(context.named);
        let assumed = context.rules().ok().map(Rules::variant);
        let (board, list) =
            split_board(text, assumed.is_some_and(|it| it.definition().has_no_capture_limit));
        let mut movetext = Movetext::of(list, !tags.is_empty());
        let texts = Vec::from_iter(movetext.words.iter().map(|word| word.text));
        let dialect = DIALECTS.into_iter().find(|dialect| {
            named.is_none_or(|named| named.variant == Some(dialect.variant))
                && (dialect.recognises)(&tags, &texts, assumed)
        });
        let context = dialect.map_or(context, |it| context.naming(it.rules(&context)));
        let start = start(&tags, board, &context)?;

        let highest_pit = 2 * start.position().width() as u32 + 1;
        movetext.drop_score(|score @ [south, north]| {
            dialect.is_some()
                || score.iter().any(|number| !(1..=highest_pit).contains(number))
                || tags.get("result") == Some(&format!("{south}-{north}"))
        });
        let (numbering, replay) = match dialect {
            Some(dialect) => (Numbering::Usual, Replay::of(&start, &movetext.words, &dialect.read)),
            None => Replay::of_numbers(&start, &movetext.words)?,
        };
        let how = (!matches!(numbering, Numbering::Usual)).then(|| numbering.name());
        let Replay { mut game, surplus, slip, fault, .. } = replay;
        // The reader of positions knows more ways to punctuate a list.
        let is_unread = matches!(fault, Some(Fault::NotAMove(_))) || game.length() == 0;
        match (is_unread && tags.is_empty()).then(|| in_any_notation(text, &context)) {
            Some(Ok(reading)) if reading.game.length() > game.length() => game = reading.game,
            _ => fault.map_or(Ok(()), |fault| {
                let rules =
                    (named.is_none() && dialect.is_none()).then(|| start.position().rules());
                let hint = counted_from_zero(&start, &movetext.words, list);
                Err(hint.unwrap_or_else(|| refusal(fault, rules, how.as_deref())))
            })?,
        }

        let result = tags.result().or(movetext.ending.and_then(|ending| match ending {
            Ending::Result(result) => result,
            Ending::Resignation(name) => {
                let loser = name.and_then(|name| tags.side_named(name));
                Some(Outcome::win_for(!loser.unwrap_or(game.position().mover())))
            }
        }));
        let mut notes = Vec::from_iter(how.map(|how| format!("read with {how}")));
        notes.extend(
            slip.map(|(_, name)| format!("{name} ends in another pit, so only its first is read")),
        );
        notes.extend(movetext.goes_on.then(|| "what follows its result is left out".into()));
        notes.extend(note_on_the_end(&game, surplus, result));
        let is_unmistakable = !tags.is_empty()
            || dialect.is_some()
            || movetext.words.iter().any(|word| word.turn.is_some())
            || goes_past_the_row(&start, &movetext.words);
        Ok(Transcript { game, tags, result, surplus, is_unmistakable, notes })
    }
}

fn start(tags: &Tags, board: &str, context: &Context) -> Result<Game, Unreadable> {
    let read = |text| in_any_notation(text, context).map(|reading| reading.game);
    match tags.get("fen") {
        // Sower's own FEN says itself whether the pie rule is open.
        Some(fen) if tags.get("rules").is_some() => context.exact_board(fen).or_else(|_| read(fen)),
        Some(fen) => read(fen),
        None if board.contains(char::is_numeric) => read(board),
        None => context.start(),
    }
}

/// Whether a line begins with a board or with `startpos`, and so begins a game.
pub(super) fn begins_with_board(line: &str) -> bool {
    !split_board(line, false).0.is_empty()
}

/// Splits the board that a text may begin with from the moves that follow it. `is_counted` says that
/// the game is known to have a count of moves in its FEN.
fn split_board(text: &str, is_counted: bool) -> (&str, &str) {
    let is_keyword = |word: &&str| ["position", "fen", "fen:"].contains(&&*word.to_lowercase());
    let words: Vec<_> = text.split_whitespace().skip_while(is_keyword).take(5).collect();
    let after =
        |word: &str| text.split_at(word.as_ptr().addr() + word.len() - text.as_ptr().addr());
    let bare = |word: &str| word.trim_matches(['"', ',']).to_lowercase();
    let is_side = |word: &str| ["s", "n"].contains(&&*bare(word));
    let is_rows = |word: &str| word.contains('/') && word.contains(',');
    match words[..] {
        [first, ..] if bare(first) == "startpos" => after(first),
        [first, ..]
            if first.matches('-').count() == 2 * OWARE_PITS + 2
                && first.rsplit('-').next().is_some_and(is_side) =>
        {
            after(first)
        }
        [rows, _, _, side, ref rest @ ..] if rows.contains('/') && is_side(side) => {
            // A number is a count of moves or PlayStrategy's move number. Other FENs end in none.
            let has_count = is_counted
                || bare(rows).contains('s')
                || rows.split([',', '/']).count() == 2 * KIOTHI_PITS;
            let is_state = |word: &&&str| match bare(word).as_str() {
                "pie" | "setup" => true,
                word => has_count && word.parse::<u32>().is_ok(),
            };
            after(rest.first().filter(is_state).unwrap_or(&side))
        }
        _ => match text.to_ascii_lowercase().find("moves") {
            Some(at) if text[..at].contains(char::is_numeric) => text.split_at(at),
            None if words.first().is_some_and(|it| is_rows(it)) => (text, ""),
            _ => ("", text),
        },
    }
}

/// Moves that count from 0 are refused, since a short list with no 0 would be misread.
fn counted_from_zero(start: &Game, words: &[Word], list: &str) -> Option<Unreadable> {
    words.iter().find(|word| word.text == "0")?;
    moves::in_other_numbering(start, &tokens::tokens(list).ok()?)
}

/// A fault with what was assumed, since that may be the real mistake.
fn refusal(fault: Fault, rules: Option<Rules>, numbering: Option<&str>) -> Unreadable {
    let (Fault::NotAMove(cause) | Fault::Illegal(cause)) = fault;
    let rules = rules.map(|rules| format!("as {rules}"));
    let assumed: Vec<_> =
        rules.into_iter().chain(numbering.map(|it| format!("with {it}"))).collect();
    match assumed.is_empty() {
        true => Unreadable::Other(cause),
        false => Unreadable::Other(format!("{cause} (read {})", assumed.join(", "))),
    }
}

/// Other programs play on where Sower's rules end a game, as Aalina does after a majority.
fn note_on_the_end(game: &Game, surplus: usize, written: Option<Outcome>) -> Option<String> {
    let outcome = game.position().outcome()?;
    let left_out =
        (surplus > 0).then(|| format!(", which leaves out {}", counted(surplus, "move")));
    let differs =
        written.filter(|&it| it != outcome).map(|_| ", with another result than it gives");
    left_out.as_deref().or(differs)?;
    let (left_out, differs) = (left_out.unwrap_or_default(), differs.unwrap_or_default());
    Some(format!("by Sower's rules it ends at move {}{differs}{left_out}", game.length()))
}
