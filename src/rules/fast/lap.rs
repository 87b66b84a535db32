//! Where the seeds of one lap fall. The boards keep this in tables, in their own lane formats.

use crate::rules::MAX_PITS;

/// A lap seen from the mover.
pub(super) struct Lap {
    /// Seeds dropped in each pit of the mover's row, then the other's.
    pub dropped: [[u16; MAX_PITS]; 2],
    pub stored: u16,
    /// The row and pit of the last seed, or `None` for the store.
    pub last: Option<(usize, usize)>,
}

impl Lap {
    pub(super) fn new(width: usize, has_store: bool, from: (usize, usize), seeds: usize) -> Lap {
        let other_row_start = width + usize::from(has_store);
        let circuit = other_row_start + width;
        let start = from.0 * other_row_start + from.1;
        let dropped_at = |place: usize| {
            let distance = (place + circuit - start - 1) % circuit;
            ((seeds + circuit - 1 - distance) / circuit) as u16
        };
        let mut dropped = [[0; MAX_PITS]; 2];
        for (row, first) in dropped.iter_mut().zip([0, other_row_start]) {
            for (pit, count) in row[..width].iter_mut().enumerate() {
                *count = dropped_at(first + pit);
            }
        }
        let last = match (start + seeds) % circuit {
            place if place < width => Some((0, place)),
            place => place.checked_sub(other_row_start).map(|pit| (1, pit)),
        };
        Lap { dropped, stored: if has_store { dropped_at(width) } else { 0 }, last }
    }
}
