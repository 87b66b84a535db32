//! The explorer's two requests. Each search takes its own turn on an engine, so that a long list
//! holds nobody else up.

use serde_json::{Value, json};

use super::engines::{Engines, Workload};
use super::error::RequestError;
use super::exchange::{Exchange, MoveValue, Patience};
use crate::coach::explorer::{self, Analyst, ESTIMATE_NODES, ScoredLine, Search, USUAL_TURNS};
use crate::coach::{MoveScore, Outlook};
use crate::rules::{Game, Move};

struct Advisers<'a, E>(&'a E);

impl<E: Engines> Analyst for Advisers<'_, E> {
    type Error = RequestError;

    async fn search(
        &mut self,
        game: &Game,
        search: Search,
    ) -> Result<Vec<ScoredLine>, Self::Error> {
        let (rules, game) = (game.position().rules(), game.clone());
        let (command, patience) = match search {
            Search::ProveAll => ("advice wise".into(), Patience::AwaitProof),
            // An adviser's options are never weakened.
            Search::ProveBest => ("go".into(), Patience::AwaitProof),
            Search::EstimateAll => (format!("advice wise nodes {ESTIMATE_NODES}"), Patience::Usual),
        };
        let job = move |exchange: &mut Exchange| exchange.search(&game, &command, patience);
        let line = |MoveValue { centiseeds, proven, pv, .. }| ScoredLine {
            score: MoveScore { centiseeds, proven },
            moves: pv,
        };
        Ok(self.0.run(Workload::Advice, rules, job).await?.values.into_iter().map(line).collect())
    }
}

pub(super) async fn turns(engines: &impl Engines, game: &Game) -> Result<Value, RequestError> {
    explorer::check_explorable(game.position()).map_err(RequestError::Unexplorable)?;
    Ok(json!(explorer::list_turns(&mut Advisers(engines), game, USUAL_TURNS).await?))
}

pub(super) async fn sequel(
    engines: &impl Engines,
    game: &Game,
    turn: Vec<Move>,
    outcome: Outlook,
    line: Vec<Move>,
) -> Result<Value, RequestError> {
    let after = played(game, &turn)?;
    explorer::check_explorable(game.position()).map_err(RequestError::Unexplorable)?;
    played(&after, &line)?;
    let advisers = &mut Advisers(engines);
    let replies = match after.position().mover() == game.position().mover() {
        true => None,
        false => explorer::count_replies(advisers, &after, outcome).await?,
    };
    let line = explorer::perfect_line(advisers, &after, line).await?;
    Ok(json!({"replies": replies, "line": explorer::by_turns(&after, &line)}))
}

fn played(game: &Game, moves: &[Move]) -> Result<Game, RequestError> {
    let mut game = game.clone();
    for &next in moves {
        game.play(next).map_err(|cause| RequestError::Illegal(next, cause))?;
    }
    Ok(game)
}
