//! Turning matrix rows into vector lanes and back, a block of columns at a time.

use super::transpose::transposed;
use crate::platform::Cpu;
use crate::tables::layout::BLOCK;

/// How many opposing rows are worked on at once.
pub(super) const LANES: usize = 64;

/// One value for each of those rows.
pub(super) type Lanes = [u8; LANES];
pub(super) type ByteBlock = [u8; BLOCK];

const PAIR_LANES: usize = 2 * BLOCK;

/// Sets `tile[column][lane]` to `block(lane)[column]`, for at least the first `used` lanes.
#[inline(always)]
pub(super) fn gather(
    cpu: Cpu,
    used: usize,
    block: impl Fn(usize) -> ByteBlock,
    tile: &mut [Lanes; BLOCK],
) {
    for half in 0..LANES / PAIR_LANES {
        let first = half * PAIR_LANES;
        if first < used {
            let lines = transposed(
                cpu,
                #[inline(always)]
                |index| [block(first + index), block(first + BLOCK + index)],
            );
            for (lanes, line) in tile.iter_mut().zip(&lines) {
                lanes[first..][..PAIR_LANES].copy_from_slice(line.as_flattened());
            }
        }
    }
}

/// The reverse of [`gather`], for exactly the first `used` lanes.
#[inline(always)]
pub(super) fn scatter(
    cpu: Cpu,
    used: usize,
    tile: &[Lanes; BLOCK],
    mut put: impl FnMut(usize, ByteBlock),
) {
    for half in 0..LANES / PAIR_LANES {
        let first = half * PAIR_LANES;
        if first < used {
            let lines = transposed(
                cpu,
                #[inline(always)]
                |column| {
                    let blocks = tile[column].as_chunks().0;
                    [blocks[2 * half], blocks[2 * half + 1]]
                },
            );
            for lane in 0..PAIR_LANES.min(used - first) {
                put(first + lane, lines[lane % BLOCK][lane / BLOCK]);
            }
        }
    }
}

/// Raises each of `best` to what the mover takes of `total` seeds when the opponent takes `replies`.
/// A reply of 255, or 255 in `barred`, stands for a move that is not there.
#[inline(always)]
pub(super) fn raise<const N: usize>(
    best: &mut [u8; N],
    total: u8,
    replies: &[u8; N],
    barred: &[u8; N],
) {
    for lane in 0..N {
        best[lane] = best[lane].max(total.saturating_sub(replies[lane] | barred[lane]));
    }
}
