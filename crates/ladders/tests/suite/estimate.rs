//! Estimates from the middle of a game, against chances that are worked out position by position.

use std::collections::HashMap;

use ladders::shared::Estimate;
use ladders::{Again, Control, Draft, Game, Overshoot, Referee, Seating, Third, Unit};

use crate::assert_close;

fn after<'a>(game: &'a Game, players: u64, rolls: &[u32]) -> Referee<'a> {
    let mut seating = Seating::default();
    seating.players = Some(players);
    seating.count = Some(Unit::Turns);
    let mut referee = Referee::new(game, &seating, &Control::new()).unwrap();
    for &roll in rolls {
        referee.roll(&roll.into()).unwrap();
    }
    referee
}

fn estimate(referee: &Referee) -> Estimate {
    ladders::shared::estimate(referee, &Control::new()).unwrap()
}

/// The share of games that the first seat wins, when the referee plays them out one by one.
fn played_out(referee: &Referee, game: &Game) -> f64 {
    const GAMES: u32 = 20_000;
    let mut roller =
        ladders::shared::Roller::new(&game.rules().die, ladders::Rng::Fast, Some(7)).unwrap();
    let mut winners: HashMap<usize, u32> = HashMap::new();
    for _ in 0..GAMES {
        let mut referee = referee.clone();
        while referee.winner().is_none() {
            referee.roll(&roller.roll()).unwrap();
        }
        *winners.entry(referee.winner().unwrap()).or_default() += 1;
    }
    f64::from(winners[&1]) / f64::from(GAMES)
}

fn assert_first_seat_wins(draft: Draft, rolls: &[u32], truth: f64) {
    let game = draft.check().unwrap();
    let referee = after(&game, 2, rolls);
    let solved = estimate(&referee);
    assert!(solved.games.is_none() && (solved.wins[0] - truth).abs() < 0.01, "{solved:?}");
    let estimate = ladders::shared::estimate(&referee, &Control::with_budget(0)).unwrap();
    assert_eq!(estimate.games, Some(20_000));
    assert!((estimate.wins[0] - truth).abs() < 0.015, "{:?}", estimate.wins);
    let difference = estimate.wins[0] - played_out(&referee, &game);
    assert!(difference.abs() < 5.0 * estimate.error_of_wins().unwrap(), "off by {difference}");
}

#[test]
fn an_owed_turn_counts_under_capture() {
    let mut draft = Draft::new(12, []);
    draft.miss_turn = vec![6];
    draft.rules.overshoot = Some(Overshoot::Win);
    draft.rules.capture = Some(true);
    assert_first_seat_wins(draft, &[6], 0.56);
}

#[test]
fn a_run_of_sixes_counts_under_capture() {
    let mut draft = Draft::new(30, []);
    draft.rules.overshoot = Some(Overshoot::Win);
    draft.rules.again = Some(Again::Highest);
    draft.rules.third = Some(Third::Restart);
    draft.rules.capture = Some(true);
    assert_first_seat_wins(draft, &[6, 6], 0.80);
}

#[test]
fn solved_and_simulated_estimates_agree() {
    let mut draft = Draft::new(20, [(3, 11), (17, 5)]);
    draft.miss_turn = vec![4];
    draft.rules.again = Some(Again::Highest);
    draft.rules.third = Some(Third::Cancel);
    let game = draft.check().unwrap();
    for rolls in [&[][..], &[4], &[4, 6, 6], &[3, 4, 2, 6]] {
        let referee = after(&game, 3, rolls);
        let solved = estimate(&referee);
        let simulated = ladders::shared::estimate(&referee, &Control::with_budget(0)).unwrap();
        assert_eq!((solved.games, solved.std_error), (None, None));
        let error = simulated.std_error.unwrap();
        assert!((simulated.mean.unwrap() - solved.mean.unwrap()).abs() < 4.0 * error);
        let chances = referee.chances(&Control::new()).unwrap();
        for (seat, chance) in chances.into_iter().enumerate() {
            assert_close(solved.wins[seat], chance, 1e-12);
            let difference = simulated.wins[seat] - chance;
            assert!(difference.abs() < 4.0 * simulated.error_of_wins().unwrap());
        }
    }
}

#[test]
fn a_game_that_is_won_has_no_more_to_come() {
    let game = Draft::new(6, []).check().unwrap();
    let estimate = estimate(&after(&game, 2, &[1, 6]));
    assert_eq!((estimate.wins, estimate.mean), (vec![0.0, 1.0], Some(0.0)));
}
