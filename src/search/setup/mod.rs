//! Searching Kiothi's setup, which has far too many moves to list.
//!
//! The first depths each propose another setup for every pit, and give each of South's its own list
//! of North's best answers. After that the lists stand, so that the value settles as any other does.

mod proposals;

use super::alpha_beta::AlphaBeta;
use super::control::Aborted;
use super::root::{Root, RootScore};
use super::units::INFINITY;
use crate::rules::fast::FastGame;
use crate::rules::{Move, Phase, Pit, Position, Setup};
use proposals::{Answer, Climber};

/// The depths that lengthen the lists.
const ROUNDS: u32 = 8;
/// South's climbs are against this many of North's latest best answers.
const POOL: usize = 6;

#[derive(Clone)]
struct Candidate {
    setup: Setup,
    /// In the order proposed. It seeds the climbs for answers.
    number: u64,
    /// The latest to refute it first. Empty if no setup follows.
    answers: Vec<Answer>,
    /// The rounds of climbs that those are from.
    rounds: u32,
    score: RootScore,
}

#[derive(Clone)]
pub(super) struct SetupRoot {
    position: Position,
    pits: Vec<Pit>,
    /// How many pits need an exact value. The best setup of each of those comes first.
    lines: usize,
    candidates: Vec<Candidate>,
    /// The newest first.
    pool: Vec<Setup>,
    /// The climbs for candidates so far, which take the pits in turn.
    climbs: usize,
    seed: u64,
}

impl SetupRoot {
    /// Starts from a random setup for each of `choices`, judged by static evaluation.
    pub(super) fn new<G: FastGame>(
        search: &mut AlphaBeta<G>,
        position: Position,
        choices: &[Move],
        lines: usize,
        seed: u64,
    ) -> Self {
        let pits: Vec<_> = choices.iter().filter_map(Move::pit).collect();
        let (mut climber, mut candidates) = (Climber::new(search, seed), Vec::new());
        for (number, &pit) in (0..).zip(&pits) {
            let setup = climber.random(&position, pit);
            let (value, _) = climber.value(&position, setup, &[], -INFINITY);
            candidates.push(Candidate::new(setup, number, value));
        }
        candidates.sort_by_key(|candidate| -candidate.score.value);
        let lines = lines.min(pits.len());
        SetupRoot { position, pits, lines, candidates, pool: Vec::new(), climbs: 0, seed }
    }

    /// Climbs from the next pit's latest setup, or every third time from a new one.
    fn propose<G: FastGame>(&mut self, search: &mut AlphaBeta<G>) -> Result<(), Aborted> {
        let (pit, number) =
            (self.pits[self.climbs % self.pits.len()], (self.pits.len() + self.climbs) as u64);
        let mut climber = Climber::new(search, self.seed ^ number << 32);
        let latest =
            self.candidates.iter().filter(|it| it.setup.pit == pit).max_by_key(|it| it.number);
        let goes_on = !(self.climbs / self.pits.len()).is_multiple_of(3);
        let start = latest
            .filter(|_| goes_on)
            .map_or_else(|| climber.random(&self.position, pit), |it| it.setup);
        let Answer { setup, value } = climber.climb(&self.position, start, &self.pool)?;
        if self.candidates.iter().all(|candidate| candidate.setup != setup) {
            let mut candidate = Candidate::new(setup, number, value);
            let after = self.position.after(Move::Setup(setup));
            if after.phase() == Phase::Setup {
                (candidate.answers, candidate.rounds) =
                    (climber.answers(&after, &[], &self.pool)?, 1);
                self.pool.insert(0, candidate.answers[0].setup);
                self.pool.truncate(POOL);
            }
            self.candidates.push(candidate);
        }
        self.climbs += 1;
        Ok(())
    }

    /// Brings to `rank` the best setup of the pits that are not yet ranked.
    fn search_rank<G: FastGame>(
        &mut self,
        search: &mut AlphaBeta<G>,
        rank: usize,
        depth: u32,
    ) -> Result<(), Aborted> {
        let mut alpha = -INFINITY;
        for index in rank..self.candidates.len() {
            let (ranked, rest) = self.candidates.split_at_mut(rank);
            let candidate = &mut rest[index - rank];
            if ranked.iter().any(|other| other.setup.pit == candidate.setup.pit) {
                continue;
            }
            let after = self.position.after(Move::Setup(candidate.setup));
            if candidate.beats(search, &after, alpha, depth)? {
                // Only a setup that may be the best is worth the climbs that the best has had.
                candidate.find_answers(search, &after, depth.min(ROUNDS), self.seed)?;
                if let Some(score) = candidate.search(search, &after, alpha, depth)? {
                    (alpha, candidate.score) = (score.value, score);
                    self.candidates[rank..=index].rotate_right(1);
                }
            }
        }
        Ok(())
    }
}

impl<G: FastGame> Root<G> for SetupRoot {
    fn deepen(&mut self, search: &mut AlphaBeta<G>, depth: u32) -> Result<(), Aborted> {
        while self.climbs < self.pits.len() * depth.min(ROUNDS) as usize {
            self.propose(search)?;
        }
        (0..self.lines).try_for_each(|rank| self.search_rank(search, rank, depth))
    }

    fn scores(&self) -> Vec<RootScore> {
        let mut scores: Vec<RootScore> = Vec::new();
        for candidate in &self.candidates {
            if scores.iter().all(|score| score.moves[0].pit() != Some(candidate.setup.pit)) {
                scores.push(candidate.score.clone());
            }
        }
        RootScore::sort(&mut scores[..self.lines]);
        scores
    }
}

impl Candidate {
    fn new(setup: Setup, number: u64, value: i32) -> Candidate {
        let score = RootScore { value, moves: vec![Move::Setup(setup)] };
        Candidate { setup, number, answers: Vec::new(), rounds: 0, score }
    }

    /// Brings the list of answers up to so many rounds. Every other one starts afresh.
    fn find_answers<G: FastGame>(
        &mut self,
        search: &mut AlphaBeta<G>,
        after: &Position,
        rounds: u32,
        seed: u64,
    ) -> Result<(), Aborted> {
        while after.phase() == Phase::Setup && self.rounds < rounds {
            let mut best = self.answers.clone();
            best.sort_by_key(|answer| -answer.value);
            let starts = best.iter().map(|answer| answer.setup).filter(|_| self.rounds % 2 == 1);
            let mut climber =
                Climber::new(search, seed ^ self.number << 32 ^ u64::from(self.rounds + 1));
            self.answers = climber.answers(after, &best, &starts.collect::<Vec<_>>())?;
            self.rounds += 1;
        }
        Ok(())
    }

    /// Whether it is worth more than `alpha`, against the answers that it has.
    fn beats<G: FastGame>(
        &mut self,
        search: &mut AlphaBeta<G>,
        after: &Position,
        alpha: i32,
        depth: u32,
    ) -> Result<bool, Aborted> {
        if alpha == -INFINITY {
            return Ok(true);
        }
        if after.phase() != Phase::Setup {
            let window = [-alpha - 1, -alpha];
            return Ok(
                -search.search_position::<false>(after, window, depth as i32 - 1, 1)? > alpha
            );
        }
        for index in 0..self.answers.len() {
            let reached = after.after(Move::Setup(self.answers[index].setup));
            if search.search_position::<false>(&reached, [alpha, alpha + 1], depth as i32 - 2, 2)?
                <= alpha
            {
                self.answers[..=index].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Its value and line, if that is above `alpha`.
    fn search<G: FastGame>(
        &mut self,
        search: &mut AlphaBeta<G>,
        after: &Position,
        alpha: i32,
        depth: u32,
    ) -> Result<Option<RootScore>, Aborted> {
        let (own, depth) = (Move::Setup(self.setup), depth as i32);
        if after.phase() != Phase::Setup {
            let value =
                -search.search_position::<true>(after, [-INFINITY, -alpha], depth - 1, 1)?;
            let moves = std::iter::once(own).chain(search.moves_from(1)).collect();
            return Ok((value > alpha).then_some(RootScore { value, moves }));
        }
        let mut worst = RootScore { value: INFINITY, moves: Vec::new() };
        for index in 0..self.answers.len() {
            let answer = Move::Setup(self.answers[index].setup);
            let (reached, beta) = (after.after(answer), worst.value);
            if index > 0
                && search.search_position::<false>(&reached, [beta - 1, beta], depth - 2, 2)?
                    >= beta
            {
                continue;
            }
            let value = search.search_position::<true>(&reached, [alpha, beta], depth - 2, 2)?;
            if value < beta {
                self.answers[..=index].rotate_right(1);
                if value <= alpha {
                    return Ok(None);
                }
                let moves = [own, answer].into_iter().chain(search.moves_from(2)).collect();
                worst = RootScore { value, moves };
            }
        }
        Ok(Some(worst))
    }
}
