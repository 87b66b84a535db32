//! Positions as text: `<South's pits>/<North's pits> <South's store> <North's store> <s|n> [<state>]`.

use std::fmt;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{anychar, char, digit1, one_of, space0, space1};
use nom::combinator::{cut, eof, map_opt, opt, value};
use nom::error::{ContextError, ErrorKind, ParseError, context};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};
use nom::{Finish, Parser};

use super::{MAX_PITS, Mark, Phase, Pit, Position, RuleOption, Rules, Side, Variant, excerpt};

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(String);

#[derive(Clone, Copy)]
struct Hole {
    seeds: u32,
    mark: Option<Mark>,
}

#[derive(Clone, Copy)]
enum Stage {
    Pie,
    Setup,
    MovesSinceCapture(u32),
}

/// A well-formed FEN, not yet held against any rules.
struct FenFields {
    rows: [Vec<Hole>; 2],
    stores: [u32; 2],
    mover: Side,
    state: Option<Stage>,
}

/// Where parsing stopped, and the innermost thing that was expected there.
struct Stop<'a> {
    rest: &'a str,
    expected: Option<&'static str>,
}

impl<'a> ParseError<&'a str> for Stop<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Stop { rest, expected: None }
    }

    fn append(_: &'a str, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

impl<'a> ContextError<&'a str> for Stop<'a> {
    fn add_context(_: &'a str, expected: &'static str, mut inner: Self) -> Self {
        inner.expected.get_or_insert(expected);
        inner
    }
}

impl From<Stop<'_>> for FenError {
    fn from(stop: Stop<'_>) -> FenError {
        let expected = stop.expected.unwrap_or("a position");
        FenError(match stop.rest.split_whitespace().next().map(excerpt) {
            Some(found) => format!("the FEN has '{found}' where {expected} was expected"),
            None => format!("the FEN ends where {expected} was expected"),
        })
    }
}

type Parsed<'a, T> = nom::IResult<&'a str, T, Stop<'a>>;

/// A count. One too large to hold saturates, so that the limits refuse it by name.
fn count(input: &str) -> Parsed<'_, u32> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(u32::MAX)).parse(input)
}

fn hole(input: &str) -> Parsed<'_, Hole> {
    let marked =
        (count, opt(map_opt(anychar, Mark::of_letter))).map(|(seeds, mark)| Hole { seeds, mark });
    cut(context("a pit's number of seeds", marked)).parse(input)
}

fn row(input: &str) -> Parsed<'_, Vec<Hole>> {
    separated_list1((space0, char(','), space0), hole).parse(input)
}

fn fields(input: &str) -> Parsed<'_, FenFields> {
    let slash = context("a comma or a slash", delimited(space0, char('/'), space0));
    let (rest, (south, _, north)) = (row, slash, row).parse(input)?;
    let rows = [south, north];
    if rest.is_empty() {
        return Ok((rest, FenFields { rows, stores: [0; 2], mover: Side::South, state: None }));
    }
    let side = alt((value(Side::South, one_of("sS")), value(Side::North, one_of("nN"))));
    let state = alt((
        value(Stage::Pie, tag_no_case("pie")),
        value(Stage::Setup, tag_no_case("setup")),
        count.map(Stage::MovesSinceCapture),
    ));
    let (rest, (south_store, north_store, mover, state, _)) = (
        context("South's store", preceded(space1, count)),
        context("North's store", preceded(space1, count)),
        context("the side to move, s or n,", preceded(space1, side)),
        opt(preceded(space1, cut(context("pie, setup or a move count", state)))),
        context("the end", eof),
    )
        .parse(rest)?;
    Ok((rest, FenFields { rows, stores: [south_store, north_store], mover, state }))
}

impl FenFields {
    fn holes(&self) -> impl Iterator<Item = &Hole> {
        self.rows.iter().flatten()
    }

    fn check_size(&self, variant: Variant) -> Result<(), FenError> {
        let ([south, north], game) = (self.rows.each_ref().map(Vec::len), variant.definition());
        let seeds = self.holes().map(|hole| hole.seeds).chain(self.stores);
        let cause = if south != north {
            format!("the FEN's rows have {south} and {north} pits, expected equal rows")
        } else if let Some(width) = game.fixed_row.map(<[u16]>::len).filter(|&it| it != south) {
            format!(
                "the FEN has {south} pits a side, expected {width} in {variant}: \
                 for another game set the Variant option"
            )
        } else if south > MAX_PITS {
            format!("the FEN has {south} pits a side, expected at most {MAX_PITS}")
        } else if seeds.fold(0, u32::saturating_add) > game.seed_limit {
            format!(
                "the FEN holds too many seeds, expected at most {} in {variant}",
                game.seed_limit
            )
        } else {
            return Ok(());
        };
        Err(FenError(cause))
    }

    fn check_marks(&self, variant: Variant) -> Result<(), FenError> {
        let refuse = |cause: &str| Err(FenError(format!("the FEN {cause}")));
        let require = |what: &str, capability: fn(Variant) -> bool| match capability(variant) {
            true => Ok(()),
            false => refuse(&format!(
                "has {what}, which belongs to another game: set the Variant option to {}",
                Variant::names_where(capability)
            )),
        };
        let has = |mark| self.holes().any(|hole| hole.mark == Some(mark));
        let has_nki = has(Mark::Nki);
        if has_nki {
            require("an nki mark", |game| game.definition().mark == Some(Mark::Nki))?;
        }
        if has(Mark::Tuzdyk) {
            require("a tuzdyk", |game| game.definition().mark == Some(Mark::Tuzdyk))?;
            self.tuzdyk_fault().map_or(Ok(()), refuse)?;
        }
        match self.state {
            Some(Stage::Pie) => require("'pie'", |game| game.has_option(RuleOption::PieRule))?,
            Some(Stage::Setup) if has_nki => {
                refuse("marks a pit as nki during the setup, expected no marks until it is over")?
            }
            Some(Stage::Setup) => require("'setup'", |game| game.definition().has_setup)?,
            Some(Stage::MovesSinceCapture(moves)) => {
                require("a move count", |game| game.definition().has_no_capture_limit)?;
                let most = *Rules::NO_CAPTURE_LIMITS.end();
                if moves > most {
                    refuse(&format!(
                        "counts too many moves since a capture, expected at most {most}"
                    ))?;
                }
            }
            None => {}
        }
        match self.holes().any(|hole| hole.mark == Some(Mark::Nki) && hole.seeds == 0) {
            true => refuse("marks an empty pit as nki, expected seeds in it"),
            false => Ok(()),
        }
    }

    /// Why no game could have these tuzdyks, if none could.
    fn tuzdyk_fault(&self) -> Option<&'static str> {
        let is_tuzdyk = |hole: &Hole| hole.mark == Some(Mark::Tuzdyk);
        let [south, north] = &self.rows;
        if self.holes().any(|hole| is_tuzdyk(hole) && hole.seeds > 0) {
            Some("has seeds in a tuzdyk, expected 0t")
        } else if self.rows.iter().any(|row| row.iter().filter(|hole| is_tuzdyk(hole)).count() > 1)
        {
            Some("has two tuzdyks on a row, expected at most one")
        } else if self.rows.iter().any(|row| row.last().is_some_and(is_tuzdyk)) {
            Some("has a tuzdyk in the last pit of a row, which cannot be one")
        } else if south.iter().zip(north).any(|(one, other)| is_tuzdyk(one) && is_tuzdyk(other)) {
            Some("has tuzdyks in two pits of the same number, which cannot both be one")
        } else if matches!(self.state, Some(Stage::MovesSinceCapture(1..))) {
            Some("counts moves beside a tuzdyk, expected 0: the count stops once there is one")
        } else {
            None
        }
    }
}

impl Position {
    /// Reads a FEN. It sets the board's size and `rules` the game. A finished game is swept.
    pub fn from_fen(fen: &str, rules: Rules) -> Result<Position, FenError> {
        let (_, fields) = fields(fen.trim()).finish()?;
        fields.check_marks(rules.variant())?;
        fields.check_size(rules.variant())?;
        let (phase, moves_since_capture) = match fields.state {
            Some(Stage::Pie) => (Phase::Pie, 0),
            Some(Stage::Setup) => (Phase::Setup, 0),
            Some(Stage::MovesSinceCapture(moves)) => (Phase::Play, moves as u16),
            None => (Phase::Play, 0),
        };
        let mut position = Position {
            rules,
            width: fields.rows[0].len() as u8,
            rows: [[0; MAX_PITS]; 2],
            stores: fields.stores.map(|seeds| seeds as u16),
            marks: [0; 2],
            mover: fields.mover,
            phase,
            moves_since_capture,
        };
        for (side, row) in fields.rows.iter().enumerate() {
            for (index, hole) in row.iter().enumerate() {
                position.rows[side][index] = hole.seeds as u16;
                position.marks[side] |= u16::from(hole.mark.is_some()) << index;
            }
        }
        position.end_if_finished(false, &mut ());
        Ok(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, end) in [(Side::South, '/'), (Side::North, ' ')] {
            for (index, seeds) in self.row(side).iter().enumerate() {
                write!(f, "{seeds}")?;
                if let Some(mark) = self.mark(side, Pit::from_index(index)) {
                    write!(f, "{}", mark.letter())?;
                }
                let separator = if index + 1 < self.width() { ',' } else { end };
                write!(f, "{separator}")?;
            }
        }
        let [south, north] = self.stores;
        write!(f, "{south} {north} {}", self.mover.letter())?;
        match self.phase {
            Phase::Pie => f.write_str(" pie"),
            Phase::Setup => f.write_str(" setup"),
            _ if self.rules.definition().has_no_capture_limit => {
                write!(f, " {}", self.moves_since_capture)
            }
            _ => Ok(()),
        }
    }
}
