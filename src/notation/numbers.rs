//! A board as a list of numbers, flat or in groups. South's come first.

use super::board::{FEN, Layout, Turn};
use super::context::Context;
use super::error::{Attempt, Unreadable, refuse};
use super::moves;
use super::tokens::{Gap, Token, is_numbering, tokens};
use crate::rules::Game;

const ROWS: &str = "South's pits, then North's";
const ROWS_THEN_STORES: &str = "South's pits, North's pits, then their stores";
const SOWING_ORDER: &str = "South's pits and store, then North's";
const STORE_FIRST: &str = "North's store, South's pits, South's store, North's pits";

pub(super) fn read(text: &str, context: &Context) -> Attempt {
    let (mut tokens, start) = (tokens(text)?, Game::new(context.usual_start()?));
    let is_bare = !says_it_is_a_board(&tokens);
    let as_moves = is_bare.then(|| moves::play_on(start.clone(), text).ok()).flatten();
    if !text.contains(char::is_numeric)
        || (is_bare && !may_be_a_board(&tokens, &start, as_moves.is_some()))
    {
        return Ok(None);
    }
    let turn = Turn::take(&mut tokens, context)?;
    for token in tokens.iter_mut().filter(|token| token.gap == Gap::CommaAndSpace) {
        token.gap = Gap::Comma;
    }
    let layout = lay_out(&tokens, &turn, context)?;
    let Some(game) = as_moves else { return turn.read(&layout, context) };
    let moves = format!("{} moves, write '{game}'", game.length());
    Err(Unreadable::Ambiguous(moves, turn.meaning(&layout)))
}

/// Whether there is a word or a mark that only a board has.
fn says_it_is_a_board(tokens: &[Token]) -> bool {
    let gaps = || tokens.iter().skip(1).map(|token| token.gap);
    let is_nested = gaps().any(|gap| gap == Gap::Bracket) && gaps().any(|gap| gap < Gap::Bracket);
    let is_label = |token: &Token| token.side().is_some() || token.is(&["fen", "board"]);
    (is_nested && !tokens.iter().any(|token| token.text.ends_with(':')))
        || gaps().any(|gap| gap >= Gap::Border)
        || tokens.iter().any(|token| is_label(token) || token.seeds() != token.number())
}

/// Whether bare numbers may be a board, and not just moves, with or without a slip.
fn may_be_a_board(tokens: &[Token], start: &Game, is_legal: bool) -> bool {
    let (count, width) = (tokens.len(), start.position().width());
    let numbers: Vec<_> = tokens.iter().filter_map(Token::number).map(|it| it as usize).collect();
    let fits = count == 2 * width + 2;
    if moves::has_turn_numbers(tokens)
        || tokens.iter().any(|it| it.gap == Gap::Dash || it.text.ends_with(':'))
    {
        return false;
    } else if is_legal {
        return fits && numbers.len() == count;
    }
    let seeds = numbers.iter().copied().fold(0, usize::saturating_add);
    let is_whole = (fits || count == 2 * width) && seeds == start.position().total_seeds() as usize;
    let slips = numbers.iter().filter(|number| !(1..=width).contains(number)).count();
    // Moves that are numbered on through North's row have no 0, and no number twice running.
    let may_be_moves = moves::in_other_numbering(start, tokens).is_some()
        || (numbers.iter().all(|number| (1..=2 * width + 1).contains(number))
            && numbers.windows(2).all(|pair| pair[0] != pair[1]));
    is_whole || (!may_be_moves && if fits { slips > 0 } else { slips > 1 && count > 5 })
}

fn lay_out(all: &[Token], turn: &Turn, context: &Context) -> Result<Layout, Unreadable> {
    let width = context.usual_start()?.width();
    if all.iter().skip(1).any(|token| token.gap == Gap::Dash) {
        refuse!("a board with hyphens is Aualé's, which has 14 numbers and then S or N");
    }
    // The numbers of one group are separated as the first two are.
    let joint = all.get(1).map(|second| second.gap);
    let groups: Vec<_> = all.chunk_by(|_, next| Some(next.gap) == joint).collect();
    let sides: Vec<_> = all.chunk_by(|_, next| next.gap != Gap::Slash).collect();
    match (&sides[..], &groups[..]) {
        (&[south, north], _) if south.len() == north.len() => {
            two_groups([south, north], Gap::Slash, turn, context)
        }
        (&[south, [north @ .., one, other]], _)
            if south.len() == north.len()
                && (turn.mover.is_some() || south.len() == width || Some(one.gap) != joint) =>
        {
            Ok(Layout::new(FEN, [south, north], &[one, other]))
        }
        ([_, _, ..], _) => refuse!("expected one slash between equal rows, and then two stores"),
        (_, [_]) => flat(all, turn, context),
        (_, &[south, north]) if south.len() == north.len() => {
            two_groups([south, north], north[0].gap, turn, context)
        }
        (_, &[south, north, [one, other]] | &[south, north, [one], [other]])
            if south.len() == north.len() =>
        {
            Ok(Layout::new(ROWS_THEN_STORES, [south, north], &[one, other]))
        }
        (_, &[south, [one], north, [other]]) if south.len() == north.len() => {
            Ok(Layout::new(SOWING_ORDER, [south, north], &[one, other]))
        }
        _ => refuse!("the numbers are not grouped as two rows and two stores"),
    }
}

fn flat(all: &[Token], turn: &Turn, context: &Context) -> Result<Layout, Unreadable> {
    let (count, width) = (all.len(), context.usual_start()?.width());
    let is_drawn_row = count < 2 * width && all.last().is_some_and(|last| last.gap == Gap::Border);
    if count == width || is_drawn_row || (is_numbering(all) && count > 2) {
        refuse!("this is a heading or one row, not a whole board");
    } else if count < 4 || count % 2 == 1 {
        let needed = 2 * width + 2;
        refuse!(
            "a board of {width} pits has {needed} numbers, {SOWING_ORDER}, but this has {count}"
        );
    }
    let (south, north) = all.split_at(count / 2);
    let layout = two_groups([south, north], Gap::Space, turn, context)?;
    // Programs keep their stores in other places too, which only a start gives away.
    let rows = all[..count - 2].split_at(count / 2 - 1).into();
    let others = [
        Layout::new(ROWS_THEN_STORES, rows, &[&all[count - 2], &all[count - 1]]),
        Layout::new(STORE_FIRST, [&south[1..], &north[1..]], &[&north[0], &south[0]]),
    ];
    others.iter().find(|it| it.is_a_start).map_or(Ok(()), |it| Err(turn.either(&layout, it)))?;
    Ok(layout)
}

/// South's numbers and North's, which may each end in a store. The game's width and the number of
/// seeds decide, where they can.
fn two_groups(
    groups: [&[Token]; 2],
    between: Gap,
    turn: &Turn,
    context: &Context,
) -> Result<Layout, Unreadable> {
    let rows = Layout::new(if between == Gap::Slash { FEN } else { ROWS }, groups, &[]);
    let ([south @ .., one], [north @ .., other]) = groups.into() else { return Ok(rows) };
    if south.is_empty() || south.len() != north.len() {
        return Ok(rows);
    }
    let start = context.usual_start()?;
    let stores = Layout::new(SOWING_ORDER, [south, north], &[one, other]);
    let (rows_fit, stores_fit) = (rows.width == start.width(), stores.width == start.width());
    let is_whole = rows.seeds == start.total_seeds() as usize;
    let is_flat = between == Gap::Space;
    match between {
        _ if rows.is_a_start && !(is_flat && stores_fit) => Ok(rows),
        Gap::Newline => Err(turn.either(&rows, &Layout::drawn(groups[0], &[], groups[1]))),
        Gap::Slash if !stores_fit => Ok(rows),
        Gap::Slash => Err(turn.either(&rows, &stores)),
        _ if stores_fit || (stores.is_a_start && !rows_fit) => Ok(stores),
        _ if rows_fit && (!is_flat || (is_whole && !stores.is_a_start)) => Ok(rows),
        _ if is_flat && !rows_fit && stores.could_be_reached && !rows.could_be_reached => {
            Ok(stores)
        }
        _ if !is_flat && !stores.could_be_reached => Ok(rows),
        _ => Err(turn.either(&rows, &stores)),
    }
}
