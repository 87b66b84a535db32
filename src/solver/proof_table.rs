//! The solver's transposition table. A key names one board and no other, so what it holds is proven.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::null_window::{NullWindow, ScoreBound};
use crate::platform::{AtomicPages, CacheLine, OutOfMemory};
use crate::rules::fast::{FastGame, MINE, THEIRS};
use crate::rules::{GameId, Position, with_game};
use crate::tables::narrow;
use crate::tables::rank::{MAX_SEEDS, Ranker, compositions_up_to};

/// A word keeps this many bits of its key. The bucket's number is the rest.
const TAG_BITS: u32 = 39;
const TAG: u64 = (1 << TAG_BITS) - 1;

/// What is proven of the mover's score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Proof {
    pub at_least: u16,
    pub at_most: u16,
    /// The move that did best.
    pub pit: u8,
    /// The bits in the count of nodes that it took, from 1 to 31. The cheapest is replaced first.
    pub work: u8,
}

impl Proof {
    /// What a search of `nodes` has proven. A score that does not fit weakens the bound, and so
    /// never makes it false.
    #[inline(always)]
    pub(super) fn new(found: ScoreBound, window: NullWindow, nodes: u64) -> Proof {
        let score = u16::try_from(found.score).unwrap_or(u16::MAX);
        let (at_least, at_most) =
            if found.fails_high(window) { (score, u16::MAX) } else { (0, score) };
        Proof { at_least, at_most, pit: found.pit, work: saturated(nodes.ilog2() + 1) }
    }

    /// The bound that tells whether the mover scores `threshold`, if either does.
    #[inline(always)]
    pub(super) fn bound(self, threshold: u32) -> Option<u32> {
        match [self.at_least, self.at_most].map(u32::from) {
            [at_least, _] if at_least >= threshold => Some(at_least),
            [_, at_most] if at_most < threshold => Some(at_most),
            _ => None,
        }
    }

    /// Only for a board with a [`Key`], which has too few seeds to score more than a byte holds.
    #[inline(always)]
    pub(super) fn to_bytes(self) -> [u8; 4] {
        const { assert!(MAX_SEEDS <= u8::MAX as u32) };
        [saturated(self.at_least.into()), saturated(self.at_most.into()), self.pit, self.work]
    }

    #[inline(always)]
    pub(super) fn from_bytes([at_least, at_most, pit, work]: [u8; 4]) -> Proof {
        Proof { at_least: at_least.into(), at_most: at_most.into(), pit, work }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let [at_least, at_most, pit, work] = self.to_bytes().map(u64::from);
        (at_least | at_most << 8 | (pit & 0xf) << 16 | work.clamp(1, 31) << 20) << TAG_BITS
    }

    #[inline(always)]
    fn unpack(word: u64) -> Proof {
        let [at_least, at_most, pit, ..] = (word >> TAG_BITS).to_le_bytes();
        let [work, ..] = (word >> (TAG_BITS + 20)).to_le_bytes();
        Proof::from_bytes([at_least, at_most, pit & 0xf, work])
    }
}

#[inline(always)]
fn saturated(number: u32) -> u8 {
    u8::try_from(number).unwrap_or(u8::MAX)
}

/// A board's number among all boards of its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(pub u64);

pub(crate) struct ProofTable {
    slots: AtomicPages,
    key_bits: u32,
    /// Leaves the top bits of a key, which number its bucket. Past 1 GiB they overlap the tag.
    bucket_shift: u32,
    /// The game that the entries are about.
    game_id: Option<GameId>,
    /// Boards with more seeds are too many to number, and are not kept.
    most_seeds: u32,
    /// Set once two proofs about one board have disagreed.
    contradicted: AtomicBool,
}

impl ProofTable {
    /// A table of the largest power of two within `bytes`.
    pub(crate) fn new(bytes: usize) -> Result<ProofTable, OutOfMemory> {
        let bucket_bits = (bytes / size_of::<CacheLine>()).max(1).ilog2();
        let slots = AtomicPages::zeroed(size_of::<CacheLine>() << bucket_bits)?;
        let key_bits = (TAG_BITS + bucket_bits).min(63);
        Ok(ProofTable {
            slots,
            key_bits,
            bucket_shift: key_bits - bucket_bits,
            game_id: None,
            most_seeds: 0,
            contradicted: AtomicBool::new(false),
        })
    }

    /// The smallest table that can number every board of so many seeds, where positions do not repeat.
    pub(crate) fn bytes_to_number(game_id: GameId, seeds: u32) -> u64 {
        let boards = compositions_up_to(2 * game_id.width(), seeds.min(MAX_SEEDS));
        (boards >> TAG_BITS).saturating_add(1).next_power_of_two() * size_of::<CacheLine>() as u64
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.slots.lines())
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.game_id = None;
        self.contradicted = AtomicBool::new(false);
    }

    /// Whether it holds something false, so that nothing that rests on it is proven.
    pub(super) fn is_contradicted(&self) -> bool {
        self.contradicted.load(Relaxed)
    }

    /// Makes ready for the position's game, forgetting any other.
    pub(crate) fn prepare(&mut self, position: &Position) {
        let game_id = GameId::of(position);
        if self.game_id.is_some_and(|earlier| earlier != game_id) {
            self.clear();
        }
        self.game_id = Some(game_id);
        let states = with_game!(position, |game| game.states());
        let fits = |&seeds: &u32| {
            compositions_up_to(2 * game_id.width(), seeds).saturating_mul(states)
                <= 1 << self.key_bits
        };
        self.most_seeds = (0..=MAX_SEEDS).take_while(fits).last().unwrap_or(0);
    }

    pub(super) fn game_id(&self) -> Option<GameId> {
        self.game_id
    }

    pub(super) fn prefer_huge_pages(&self) {
        self.slots.prefer_huge_pages();
    }

    pub(crate) fn permille(&self) -> u32 {
        self.slots.permille(|_| true)
    }

    #[inline(always)]
    pub(super) fn key<G: FastGame>(&self, game: &G, board: &G::Board, seeds: u32) -> Option<Key> {
        if seeds > self.most_seeds {
            return None;
        }
        let width = game.width();
        let pit_of = |row| move |pit| G::seeds(board, row, pit);
        let rank = Ranker::default().over(width, pit_of(MINE)).over(width, pit_of(THEIRS)).rank();
        Some(Key(rank * game.states() + G::state(board)?))
    }

    /// Whether a key from outside, such as a journal's, is one that this table can tell from all others.
    pub(super) fn can_hold(&self, key: Key) -> bool {
        key.0 >> self.key_bits == 0
    }

    /// The key's bucket and tag. Multiplying by an odd number permutes the keys, so two keys never
    /// share both.
    #[inline(always)]
    pub(super) fn place(&self, key: Key) -> (&CacheLine, u64) {
        let mixed = key.0.wrapping_mul(0x9e37_79b9_7f4a_7c15 >> (64 - self.key_bits) | 1)
            & ((1 << self.key_bits) - 1);
        (&self.slots.lines()[narrow::<_, usize>(mixed >> self.bucket_shift)], mixed & TAG)
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: Key) -> Option<Proof> {
        let (bucket, tag) = self.place(key);
        let mut found = 0;
        for slot in bucket {
            let word = slot.load(Relaxed);
            found = std::hint::select_unpredictable((word & TAG == tag) & (word != 0), word, found);
        }
        (found != 0).then(|| Proof::unpack(found))
    }

    /// Adds to what is known. A race can lose a proof, but never make a false one.
    #[inline(always)]
    pub(super) fn store(&self, key: Key, mut proof: Proof) {
        let (bucket, tag) = self.place(key);
        let (mut victim, mut cheapest) = (0, u64::MAX);
        for (index, slot) in bucket.iter().enumerate() {
            let word = slot.load(Relaxed);
            if word & TAG == tag && word != 0 {
                let known = Proof::unpack(word);
                proof = Proof {
                    at_least: proof.at_least.max(known.at_least),
                    at_most: proof.at_most.min(known.at_most),
                    pit: if proof.at_least > known.at_least { proof.pit } else { known.pit },
                    work: proof.work.max(known.work),
                };
                if proof.at_least > proof.at_most {
                    self.contradicted.store(true, Relaxed);
                }
                return slot.store(proof.pack() | tag, Relaxed);
            }
            victim = std::hint::select_unpredictable(word < cheapest, index, victim);
            cheapest = cheapest.min(word);
        }
        bucket[victim].store(proof.pack() | tag, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::rules::samples;

    fn table(bytes: usize, rules: &str) -> ProofTable {
        let mut table = ProofTable::new(bytes).unwrap();
        table.prepare(&Position::start(samples::rules(rules)));
        table
    }

    fn key(table: &ProofTable, position: &Position) -> Option<Key> {
        with_game!(position, |game| table.key(
            game,
            &game.board(position),
            position.seeds_in_play()
        ))
    }

    fn proof(at_least: u16, at_most: u16, pit: u8, work: u8) -> Proof {
        Proof { at_least, at_most, pit, work }
    }

    #[test]
    fn bounds_only_narrow_and_the_pit_goes_with_the_lower_one() {
        let table = table(64, "kalah");
        assert_eq!(table.probe(Key(0)), None);
        for stored in [proof(3, 255, 1, 9), proof(0, 7, 2, 4), proof(2, 9, 5, 1)] {
            table.store(Key(0), stored);
        }
        assert_eq!(table.probe(Key(0)), Some(proof(3, 7, 1, 9)));
        let known = proof(3, 7, 1, 9);
        assert_eq!(
            [3, 4, 7, 8].map(|threshold| known.bound(threshold)),
            [Some(3), None, None, Some(7)]
        );
    }

    #[test]
    fn a_proof_says_no_more_than_was_found() {
        for (score, threshold) in (0..=1000).flat_map(|score| [(score, 1), (score, 1000)]) {
            let (found, window) =
                (ScoreBound { score, pit: 0 }, NullWindow { threshold, total: 1000 });
            let proof = Proof::new(found, window, 1);
            for asked in 1..=1000 {
                let follows = found.fails_high(window) == (score >= asked);
                assert_eq!(proof.bound(asked), follows.then_some(score));
            }
        }
    }

    #[test]
    fn a_full_bucket_drops_its_cheapest_proof() {
        let table = table(64, "kalah");
        for (number, work) in (0..).zip([9, 8, 7, 2, 6, 5, 4, 3, 1]) {
            table.store(Key(number), proof(1, 200, 0, work));
        }
        let lost: Vec<_> = (0..9).filter(|&number| table.probe(Key(number)).is_none()).collect();
        assert_eq!(lost, [3]);
    }

    #[test]
    fn keys_that_differ_in_any_bit_have_different_places() {
        let table = table(1 << 16, "kalah");
        let keys =
            (0..table.key_bits).flat_map(|bit| [1 << bit, (1 << bit) | 0b101 << 20]).chain(0..5000);
        let keys: HashSet<u64> = keys.collect();
        let place = |&key: &u64| table.place(Key(key));
        let places: HashSet<_> =
            keys.iter().map(place).map(|(line, tag)| (line.as_ptr(), tag)).collect();
        assert_eq!(places.len(), keys.len());
        assert!(!table.can_hold(Key(1 << table.key_bits)));
    }

    /// The pages are never touched, so this takes no memory.
    #[test]
    #[cfg(target_pointer_width = "64")]
    fn a_table_past_a_gibibyte_is_used_to_its_end() {
        let table = table(4 << 30, "kalah");
        let first = table.slots.lines().as_ptr().addr();
        let gibibyte = |key| (table.place(Key(key)).0.as_ptr().addr() - first) >> 30;
        assert_eq!((0..100).map(gibibyte).collect::<HashSet<_>>(), HashSet::from([0, 1, 2, 3]));
    }

    #[test]
    fn two_proofs_that_disagree_are_noticed_until_the_table_is_cleared() {
        let mut table = table(64, "kalah");
        table.store(Key(1), proof(5, 255, 0, 1));
        table.store(Key(1), proof(0, 5, 0, 1));
        assert!(!table.is_contradicted());
        table.store(Key(1), proof(0, 4, 0, 1));
        assert!(table.is_contradicted());
        table.clear();
        assert!(!table.is_contradicted());
    }

    #[test]
    fn no_two_boards_share_a_key() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
        for rules in samples::GAMES.into_iter().chain(["togyzkumalak"]) {
            let (table, mut boards) = (table(1 << 16, rules), HashMap::new());
            for seeds in (2..5).cycle().take(6000) {
                let position = samples::scattered(samples::rules(rules), 6, seeds, &mut rng);
                if position.is_over() {
                    continue;
                }
                let board = with_game!(&position, |game| format!("{:?}", game.board(&position)));
                let key = key(&table, &position).unwrap();
                assert_eq!(*boards.entry(key.0).or_insert(board.clone()), board, "{rules}");
            }
            assert!(boards.len() > 300, "{rules}");
        }
    }

    #[test]
    fn a_board_with_too_many_seeds_to_number_has_no_key() {
        let start = samples::position("kalah", "6,6,6,6,6,6/6,6,6,6,6,6");
        assert_eq!(key(&table(64, "kalah"), &start), None);
        assert!(key(&table(1 << 20, "kalah"), &start).is_some());
    }

    #[test]
    fn only_another_game_empties_the_table() {
        let mut table = table(64, "kalah");
        table.store(Key(5), proof(1, 2, 0, 1));
        for (rules, kept) in [("kalah", true), ("kalah+empty-capture", false)] {
            table.prepare(&Position::start(samples::rules(rules)));
            assert_eq!(table.probe(Key(5)).is_some(), kept);
        }
    }
}
