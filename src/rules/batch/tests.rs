use super::{Batch, StepError};
use crate::rules::{Encoding, Game, IllegalMove, Pit, Position, Rules, Side, Variant};

/// Each game as it comes, with each of its switches on in turn, and on a small and a wide board.
fn every_kind() -> impl Iterator<Item = Rules> {
    Variant::all().map(Rules::new).flat_map(|plain| {
        let values = ["true", "1", "12", "20"];
        let changes = plain.options().flat_map(move |(name, _)| values.map(|value| (name, value)));
        changes.filter_map(move |(name, value)| plain.with_option(name, value).ok()).chain([plain])
    })
}

fn observation(position: &Position) -> Vec<i16> {
    let encoding = Encoding::of(position);
    let mut observation = vec![-1; encoding.features()];
    encoding.observe(position, position.mover(), &mut observation);
    observation
}

#[test]
fn a_batch_plays_as_single_games_do() {
    for start in every_kind().map(Game::start) {
        let mut batch = Batch::new(&start, 3, 1).unwrap();
        let (encoding, mut games, mut ended) = (batch.encoding(), vec![start.clone(); 3], 0);
        let most = encoding.upper_bounds(start.position());
        while ended < 6 {
            let actions = batch.random_actions();
            let step = batch.step(&actions).unwrap();
            for (index, game) in games.iter_mut().enumerate() {
                let before = *game.position();
                game.play(encoding.move_of(&before, actions[index] as usize).unwrap()).unwrap();
                let margin =
                    game.position().outcome().map(|_| game.position().margin(before.mover()));
                assert_eq!(
                    step.dones[index].then_some(step.margins[index].into()),
                    margin,
                    "{game}"
                );
                if margin.is_some() {
                    (*game, ended) = (start.clone(), ended + 1);
                }
                let position = game.position();
                assert_eq!(batch.game(index).unwrap().position(), position);
                assert_eq!(step.turns[index], position.mover().index() as i8);
                let seen = step.observations.chunks(encoding.features()).nth(index).unwrap();
                assert_eq!(seen, observation(position));
                assert!(seen.iter().zip(&most).all(|(number, most)| (0..=*most).contains(number)));
                let mask = step.masks.chunks(encoding.actions()).nth(index).unwrap();
                for (action, &is_legal) in mask.iter().enumerate() {
                    let chosen = encoding.move_of(position, action).unwrap();
                    assert_eq!(position.check(chosen).is_ok(), is_legal);
                }
            }
        }
        assert_eq!(batch.reset(), Batch::new(&start, 3, 2).unwrap().reset());
    }
}

#[test]
fn an_observation_reads_back_as_the_same_board() {
    for start in every_kind().map(Game::start) {
        let mut batch = Batch::new(&start, 1, 1).unwrap();
        for _ in 0..60 {
            let seen = observation(batch.game(0).unwrap().position());
            let numbers: Vec<_> = seen.iter().map(|&number| number.into()).collect();
            assert_eq!(observation(&batch.encoding().position(&numbers).unwrap()), seen);
            let actions = batch.random_actions();
            batch.step(&actions).unwrap();
        }
    }
}

#[test]
fn a_bad_action_changes_no_game() {
    let mut batch = Batch::new(&Game::start(Rules::default()), 2, 1).unwrap();
    batch.step(&[2, 2]).unwrap();
    let cause = IllegalMove::EmptyPit(Side::South, Pit::from_index(2));
    assert_eq!(batch.step(&[0, 2]), Err(StepError::Illegal { game: 1, action: 2, cause }));
    for action in [-1, 6, 32, i64::MAX] {
        assert_eq!(
            batch.step(&[0, action]),
            Err(StepError::NoSuchAction { game: 1, action, last: 5 })
        );
    }
    assert_eq!(batch.step(&[0]), Err(StepError::Count(1, 2)));
    assert_eq!(batch.game(0).unwrap().to_string(), "fen 4,4,0,5,5,5/4,4,4,4,4,4 1 0 s");
}

#[test]
fn random_actions_are_even_among_the_legal_ones() {
    let start = Position::from_fen("0,1,0,1,1,0/1,1,1,1,1,1", Rules::default()).unwrap();
    let mut counts = [0; 6];
    let actions = Batch::new(&start.into(), 30_000, 1).unwrap().random_actions();
    actions.iter().for_each(|&action| counts[action as usize] += 1);
    assert_eq!(counts.map(|count| (count + 500) / 1000), [0, 10, 0, 10, 10, 0]);
}
