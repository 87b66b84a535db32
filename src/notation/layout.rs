//! Which of a board's numbers are which pits, and which the stores.

use super::board::numbered_player;
use super::error::{Meaning, Unreadable};
use super::tokens::{Gap, Suffix, Token};
use crate::rules::{Position, Rules};

const ROWS: &str = "South's pits, then North's";
const ROWS_THEN_STORES: &str = "South's pits, North's pits, then their stores";
const SOWING_ORDER: &str = "South's pits and store, then North's";
const STORE_FIRST: &str = "North's store, South's pits, South's store, North's pits";
const DRAWN: &str = "a drawn board, with North's row on top and its store on the left";

/// One way to take the numbers.
pub(super) struct Layout<'a> {
    pub description: &'static str,
    rows: [Vec<&'a Token>; 2],
    stores: Option<[&'a Token; 2]>,
}

type Group<'a, 'b> = &'b [&'a Token];

impl<'a> Layout<'a> {
    pub(super) fn new(
        description: &'static str,
        south: Group<'a, '_>,
        north: Group<'a, '_>,
        stores: Option<[&'a Token; 2]>,
    ) -> Layout<'a> {
        Layout { description, rows: [south.to_vec(), north.to_vec()], stores }
    }

    /// Two equal groups of two numbers or more, each ending in its store.
    fn in_sowing_order(south: Group<'a, '_>, north: Group<'a, '_>) -> Layout<'a> {
        let width = south.len() - 1;
        let stores = Some([south[width], north[width]]);
        Layout::new(SOWING_ORDER, &south[..width], &north[..width], stores)
    }

    fn drawn(top: Group<'a, '_>, bottom: Group<'a, '_>, stores: Option<[&'a Token; 2]>) -> Self {
        Layout::new(DRAWN, bottom, &Vec::from_iter(top.iter().rev().copied()), stores)
    }

    /// `tail` is the side to move and the state.
    pub(super) fn fen(&self, tail: &str) -> String {
        let written =
            |token: &Token| token.text.clone() + if token.suffix == Suffix::Nki { "n" } else { "" };
        let row = |row: &Vec<&Token>| Vec::from_iter(row.iter().map(|pit| written(pit))).join(",");
        let stores = self.stores.map_or("0 0".into(), |stores| stores.map(written).join(" "));
        format!("{}/{} {stores} {tail}", row(&self.rows[0]), row(&self.rows[1]))
    }

    fn width(&self) -> usize {
        self.rows[0].len()
    }

    fn seeds(&self) -> u64 {
        let all = self.rows.iter().flatten().chain(self.stores.iter().flatten());
        all.filter_map(|token| token.number()).map(u64::from).sum()
    }

    /// No seed leaves a game, so its boards hold a whole number of seeds for each pit.
    fn could_be_reached(&self) -> bool {
        self.seeds() > 0 && self.seeds().is_multiple_of(2 * self.width() as u64)
    }

    fn is_a_start(&self) -> bool {
        let each = self.seeds() / (2 * self.width() as u64);
        let is_full = |pit: &&Token| pit.number().map(u64::from) == Some(each);
        self.could_be_reached() && self.rows.iter().flatten().all(is_full)
    }
}

/// What the numbers of a board are judged by.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'t> {
    pub rules: Rules,
    pub tail: &'t str,
}

impl Numbers<'_> {
    pub(super) fn lay_out<'a>(self, tokens: &'a [Token]) -> Result<Layout<'a>, Unreadable> {
        let (all, gaps) = numbers_and_gaps(tokens);
        if gaps.first() == Some(&Gap::Angle) {
            return kgp(&all);
        }
        if let Some(slash) = (1..all.len()).find(|&at| gaps[at] == Gap::Slash)
            && gaps.iter().filter(|&&gap| gap == Gap::Slash).count() == 1
        {
            return match all.split_at(slash) {
                (south, north) if north.len() == slash + 2 => {
                    let stores = Some([north[slash], north[slash + 1]]);
                    Ok(Layout::new("a FEN", south, &north[..slash], stores))
                }
                (south, north) if north.len() == slash => self.two_groups(south, north, Gap::Slash),
                (_, north) => Err(Unreadable::Other(format!(
                    "{slash} numbers come before the slash and {} after it, \
                     expected equal rows and then two stores",
                    north.len()
                ))),
            };
        }
        match groups(&all, &gaps)[..] {
            [flat] => self.flat(flat),
            [flat, [player]] if flat.len() > 3 => Err(numbered_player(player)),
            [south, north] if south.len() == north.len() => {
                self.two_groups(south, north, gaps[south.len()])
            }
            [south, north, &[one, other]] | [south, north, &[one], &[other]]
                if south.len() == north.len() =>
            {
                Ok(Layout::new(ROWS_THEN_STORES, south, north, Some([one, other])))
            }
            [pits, &[one, other]] | [pits, &[one], &[other]] if pits.len() % 2 == 0 => {
                let (south, north) = pits.split_at(pits.len() / 2);
                Ok(Layout::new(ROWS_THEN_STORES, south, north, Some([one, other])))
            }
            [south, &[one], north, &[other]] => {
                Ok(Layout::new(SOWING_ORDER, south, north, Some([one, other])))
            }
            [top, &[left, right], bottom] | [top, &[left], &[right], bottom]
                if gaps[top.len()] == Gap::Newline =>
            {
                Ok(Layout::drawn(top, bottom, Some([right, left])))
            }
            // Lines were wrapped, or commas left out.
            _ if gaps.iter().skip(1).all(|&gap| gap < Gap::Newline) => self.flat(&all),
            _ => Err(Unreadable::Other(
                "the numbers are not grouped as two rows and two stores".into(),
            )),
        }
    }

    fn flat<'a>(self, all: Group<'a, '_>) -> Result<Layout<'a>, Unreadable> {
        let (count, width) = (all.len(), Position::start(self.rules).width());
        if count == 2 * width + 3 && all[count - 1].number() <= Some(2) {
            return Err(numbered_player(all[count - 1]));
        }
        if count < 4 || count % 2 == 1 {
            return Err(Unreadable::Other(format!(
                "a board of {width} pits has {} numbers, {SOWING_ORDER}, but this has {count}",
                2 * width + 2
            )));
        }
        let (south, north) = all.split_at(count / 2);
        let layout = self.two_groups(south, north, Gap::Space)?;
        // Programs keep their stores in other places too, which only a start gives away.
        let pits = count / 2 - 1;
        let stores_last = Some([all[count - 2], all[count - 1]]);
        let others = [
            Layout::new(ROWS_THEN_STORES, &all[..pits], &all[pits..2 * pits], stores_last),
            Layout::new(STORE_FIRST, &south[1..], &north[1..], Some([north[0], south[0]])),
        ];
        match others.into_iter().find(Layout::is_a_start) {
            Some(other) => Err(self.either(layout, other)),
            None => Ok(layout),
        }
    }

    /// South's numbers and North's, either of which may end in its store.
    pub(super) fn two_groups<'a>(
        self,
        south: Group<'a, '_>,
        north: Group<'a, '_>,
        between: Gap,
    ) -> Result<Layout<'a>, Unreadable> {
        let rows = Layout::new(ROWS, south, north, None);
        let start = Position::start(self.rules);
        let stores_fit = south.len() == start.width() + 1;
        let is_start = rows.is_a_start() && !(stores_fit && between == Gap::Space);
        if south.len() != north.len() || south.len() < 2 || is_start {
            return Ok(rows);
        }
        if between == Gap::Newline {
            return Err(self.either(rows, Layout::drawn(south, north, None)));
        }
        let stores = Layout::in_sowing_order(south, north);
        let is_whole = rows.seeds() == u64::from(start.seeds_in_play());
        let rows_fit = rows.width() == start.width();
        let (may_be_rows, may_have_stores) = match between {
            Gap::Slash => (true, stores_fit),
            _ if stores_fit => (false, true),
            _ if stores.is_a_start() && !rows_fit => (false, true),
            Gap::Space if rows_fit => (true, !is_whole || stores.is_a_start()),
            Gap::Space => (rows.could_be_reached() || !stores.could_be_reached(), true),
            _ => (true, !rows_fit && stores.could_be_reached()),
        };
        match (may_be_rows, may_have_stores) {
            (true, true) => Err(self.either(rows, stores)),
            (true, false) => Ok(rows),
            (false, _) => Ok(stores),
        }
    }

    /// Names both meanings, unless one of them is no position under the rules.
    pub(super) fn either(self, one: Layout, other: Layout) -> Unreadable {
        let meaning = |layout: Layout| {
            let written = layout.fen(self.tail);
            Position::from_fen(&written, self.rules)?;
            let description = format!("{} ({} pits a side)", layout.description, layout.width());
            Ok(Meaning { description, written })
        };
        match (meaning(one), meaning(other)) {
            (Ok(one), Ok(other)) => Unreadable::ambiguous(one, other),
            (Ok(only), Err(_)) | (Err(_), Ok(only)) => {
                Unreadable::Other(format!("the stores cannot be told from the pits: for {only}"))
            }
            (Err(cause), Err(_)) => Unreadable::Fen(cause),
        }
    }
}

/// The numbers, and the strongest mark before each. A word between two parts them as a bracket does.
fn numbers_and_gaps(tokens: &[Token]) -> (Vec<&Token>, Vec<Gap>) {
    let mut gap = Gap::Space;
    let numbers = tokens.iter().filter_map(|token| {
        gap = gap.max(token.gap);
        if token.number().is_none() {
            gap = gap.max(Gap::Bracket);
            return None;
        }
        let gap = std::mem::replace(&mut gap, Gap::Space);
        Some((token, if gap == Gap::CommaAndSpace { Gap::Comma } else { gap }))
    });
    numbers.unzip()
}

/// The runs of numbers that are joined as the first two are.
fn groups<'a, 'b>(all: Group<'a, 'b>, gaps: &[Gap]) -> Vec<Group<'a, 'b>> {
    let joint = gaps.iter().skip(1).find(|&&gap| gap < Gap::Arrow).or(gaps.get(1));
    let starts: Vec<_> = (0..=all.len())
        .filter(|&at| at == 0 || gaps.get(at).is_none_or(|gap| Some(gap) != joint))
        .collect();
    starts.windows(2).map(|ends| &all[ends[0]..ends[1]]).collect()
}

fn kgp<'a>(all: Group<'a, '_>) -> Result<Layout<'a>, Unreadable> {
    match all {
        [size, mine, theirs, pits @ ..]
            if size.number().map(|size| 2 * u64::from(size)) == Some(pits.len() as u64) =>
        {
            let (south, north) = pits.split_at(pits.len() / 2);
            Ok(Layout::new("a KGP board", south, north, Some([mine, theirs])))
        }
        _ => Err(Unreadable::Other(
            "a KGP board has its size, two stores and two rows of that size, in <>".into(),
        )),
    }
}
