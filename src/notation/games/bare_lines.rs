//! Lines of moves with no tags, turn numbers or blank lines: one game that was wrapped, or a game each.

use super::super::error::Unreadable;
use super::transcript::Transcript;

type Reading = Result<Transcript, Unreadable>;

pub(super) fn joined(lines: &[(usize, String)]) -> String {
    Vec::from_iter(lines.iter().map(|(_, text)| text.as_str())).join(" ")
}

/// The games of two or more lines, each with the number of the line that it begins on.
pub(super) fn read(
    lines: &[(usize, String)],
    read: &dyn Fn(&str) -> Reading,
) -> Vec<(usize, Reading)> {
    let apart: Vec<_> = lines.iter().map(|(number, text)| (*number, read(text))).collect();
    let failures = apart.iter().filter(|(_, game)| game.is_err()).count();
    let goes_on_after =
        |count: usize| read(&joined(&lines[..count])).is_ok_and(|it| !it.game.position().is_over());
    let whole = read(&joined(lines));
    // Nobody lists games of one move, so that is one game in a column.
    let is_one_move = |(_, text): &(usize, String)| {
        let word = text.trim_matches([' ', ',', '"']);
        !word.contains([' ', ',', '\t', ';', '-']) && (word.len() <= 2 || word.contains(':'))
    };
    let is_column = lines.iter().all(|line| is_one_move(line) || line.1.trim() == "swap");
    let mut whole = match (whole.is_ok() && goes_on_after(lines.len() - 1), failures) {
        _ if is_column => whole,
        (true, 0) => Err(Unreadable::Ambiguous(
            "one game, put its moves on one line".into(),
            format!("{} games, put a blank line after each", lines.len()),
        )),
        (true, _) => whole,
        // Either way something is illegal, or follows the end. It is one game if it begins as one.
        (false, _) if 2 * failures >= lines.len() && goes_on_after(2) => whole,
        (false, _) => return apart,
    };
    if let (Ok(game), false) = (&mut whole, is_column) {
        game.notes.push(format!("its {} lines are read as one game", lines.len()));
    }
    vec![(lines[0].0, whole)]
}
