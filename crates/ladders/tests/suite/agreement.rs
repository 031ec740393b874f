//! Referee, simulator and solver agree, over random mixes of rules.

use ladders::shared::Roller;
use ladders::{Code, Control, Game, PlayOptions, Referee, Rng, Roll, Solution, SolveOptions, Unit};
use proptest::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::fit::{by_length, misfit};
use crate::scenario::{GameState, Scenario, scenarios};
use crate::{assert_close, seeded, simulated};

/// Games are compared up to this length.
const LONGEST: usize = 120;

/// Mixes that the solver answers, and whose turns are not so long as to slow the tests.
fn solvable() -> impl Strategy<Value = (Scenario, Solution)> {
    scenarios(24).prop_filter_map("not solved", |scenario| {
        let mut options = SolveOptions::default();
        options.seating = scenario.seating();
        options.squares = true;
        let solution =
            ladders::solve(&scenario.game(), &options, &Control::with_budget(3_000_000)).ok()?;
        let ordinary = scenario.rolls().values().all(|&weight| weight < 60);
        (ordinary && solution.details.as_ref()?.omitted.is_empty()).then_some((scenario, solution))
    })
}

/// A die, and pupils who answer as well as the game says.
struct Table<'a> {
    die: Roller<'a>,
    pupils: SmallRng,
    success: (u64, u64),
}

impl<'a> Table<'a> {
    fn new(game: &'a Game, seed: u64) -> Self {
        let die = Roller::new(&game.rules().die, Rng::Fast, Some(seed)).unwrap();
        Self {
            die,
            pupils: SmallRng::seed_from_u64(seed),
            success: game.rules().success.fraction(),
        }
    }

    fn roll(&mut self, referee: &Referee) -> Roll {
        let (right, all) = self.success;
        answered(referee, &self.die.roll(), self.pupils.random_range(0..all) < right)
    }
}

fn answered(referee: &Referee, roll: &Roll, is_right: bool) -> Roll {
    roll.with_answer(referee.question(roll).unwrap().map(|_| is_right))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_referee_follows_the_rules(scenario in scenarios(24), seed in 0..1_000u64) {
        let game = scenario.game();
        let mut referee = Referee::new(&game, &scenario.seating(), &Control::new()).unwrap();
        let mut state = GameState::new(&scenario);
        let mut table = Table::new(&game, seed);
        while referee.winner().is_none() && state.rolls < 200 {
            let roll = table.roll(&referee);
            let played = referee.roll(&roll).unwrap();
            prop_assert_eq!((played.turn, played.player), (state.turn, state.seat() + 1));
            let won = state.play(&scenario, Scenario::throw_of(&roll));
            prop_assert_eq!(referee.squares(), state.tokens.iter().map(|token| token.square).collect::<Vec<_>>());
            prop_assert_eq!(referee.length(), won.then(|| scenario.length(state.turn, state.rolls)));
        }
    }

    #[test]
    fn the_distribution_has_the_solved_moments((_, solution) in solvable()) {
        let details = solution.details.unwrap();
        let distribution = details.distribution.unwrap();
        let total = solution.finish_probability;
        let far_tail = total - distribution.iter().map(|&(_, chance)| chance).sum::<f64>();
        prop_assert!(far_tail.abs() <= 1e-12 * total);
        // The far tail is not listed, but lies past the last length, and counts where the mean is small.
        let past_the_last = distribution.last().map(|&(length, _)| (length + 1, far_tail));
        let expect = |f: &dyn Fn(f64) -> f64| {
            distribution.iter().chain(&past_the_last).map(|&(n, p)| p * f(n as f64)).sum::<f64>()
        };
        assert_close(details.wins.iter().sum(), total, 1e-12);
        prop_assert_eq!(details.min, distribution.first().map(|&(length, _)| length));
        prop_assert_eq!(details.mean_if_finished.is_some(), total > 0.0);
        if let Some(mean) = details.mean_if_finished {
            assert_close(expect(&|n| n) / total, mean, 1e-10);
        }
        if let Some((mean, std_dev)) = solution.mean.zip(solution.std_dev) {
            prop_assert_eq!(details.mean_if_finished, Some(mean));
            assert_close(expect(&|n| (n - mean).powi(2)), std_dev.powi(2), 1e-7);
        }
    }

    #[test]
    fn the_shortest_rolls_give_the_shortest_game((scenario, solution) in solvable()) {
        let details = solution.details.unwrap();
        let mut options = PlayOptions::default();
        options.seating = scenario.seating();
        options.rolls = Some(details.shortest_rolls.unwrap_or_default());
        let replay = ladders::play(&scenario.game(), &options, &Control::new()).unwrap();
        prop_assert_eq!((replay.length, replay.unused_rolls), (details.min, 0));
    }

    #[test]
    fn the_table_of_squares_agrees_with_games_from_them((scenario, solution) in solvable(), pick: prop::sample::Index) {
        let alone = |square, unit| {
            let mut options = SolveOptions::default();
            options.seating = Scenario { from: vec![square], unit, ..scenario.clone() }.seating();
            options.brief = true;
            ladders::solve(&scenario.game(), &options, &Control::new()).unwrap().mean
        };
        let squares = solution.usage.unwrap().squares;
        let row = squares[pick.index(squares.len() - 1)];
        let all_visits: Option<f64> = squares.iter().map(|row| row.visits).sum();
        for (got, expected) in [(row.remaining, alone(row.square, scenario.unit)), (all_visits, alone(scenario.from[0], Unit::Rolls))] {
            prop_assert_eq!(got.is_some(), expected.is_some());
            assert_close(got.unwrap_or(0.0), expected.unwrap_or(0.0), 1e-11);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn simulated_games_fit_the_solution((scenario, solution) in solvable()) {
        let games = 20_000;
        let details = solution.details.unwrap();
        let simulation = simulated(&scenario.game(), games, |options| options.seating = scenario.seating());
        let chances = by_length(&details.distribution.unwrap(), LONGEST);
        prop_assert!(misfit(games, &by_length(&simulation.histogram, LONGEST), &chances) < 4.0);
        let wins: Vec<_> = simulation.wins.iter().map(|share| (share * games as f64).round() as u64).collect();
        prop_assert!(misfit(games, &wins, &details.wins) < 4.0);
        prop_assert_eq!(simulation.unit, solution.unit);
    }

    #[test]
    fn games_rolled_through_the_referee_fit_the_solution((scenario, solution) in solvable()) {
        let games = 1_500;
        let game = scenario.game();
        let control = Control::new();
        let mut table = Table::new(&game, 1);
        let seated = Referee::new(&game, &scenario.seating(), &control).unwrap();
        let mut counts = vec![0; LONGEST / 4 + 1];
        for _ in 0..games {
            let mut referee = seated.clone();
            for roll in 1..=2_000 {
                let turn = referee.roll(&table.roll(&referee)).unwrap().turn;
                let Some(count) = counts.get_mut(scenario.length(turn, roll) as usize) else { break };
                if referee.winner().is_some() {
                    *count += 1;
                    break;
                }
            }
        }
        let chances = by_length(&solution.details.unwrap().distribution.unwrap(), LONGEST / 4);
        prop_assert!(misfit(games, &counts, &chances) < 4.0);
    }

    /// A seat's chance is the average of its chances after the next roll.
    #[test]
    fn live_chances_begin_at_the_solution_and_stay_fair((scenario, solution) in solvable(), rolls in 0..12) {
        let game = scenario.game();
        let control = Control::new();
        let mut referee = Referee::new(&game, &scenario.seating(), &control).unwrap();
        let assert_all_close = |got: Vec<f64>, expected: &[f64]| {
            got.iter().zip(expected).for_each(|(&got, &expected)| assert_close(got, expected, 1e-10));
        };
        assert_all_close(referee.chances(&control).unwrap(), &solution.details.unwrap().wins);

        let mut table = Table::new(&game, 1);
        for _ in 0..rolls {
            let mut next = referee.clone();
            next.roll(&table.roll(&referee)).unwrap();
            referee = if next.winner().is_none() { next } else { referee };
        }
        let weighted: Vec<(String, u64)> = match scenario.dice {
            Some((_, n)) => (0..n * n).map(|both| (format!("{}+{}", 1 + both / n, 1 + both % n), 1)).collect(),
            None => scenario.model.die.iter().map(|(face, &weight)| (face.to_string(), weight)).collect(),
        };
        let mut average = vec![0.0; scenario.from.len()];
        let sum = scenario.throws().values().sum::<u64>() as f64;
        for (roll, weight) in weighted {
            for (is_right, share) in scenario.answers() {
                let mut next = referee.clone();
                next.roll(&answered(&referee, &roll.parse().unwrap(), is_right)).unwrap();
                for (average, chance) in average.iter_mut().zip(next.chances(&control).unwrap()) {
                    *average += chance * (weight * share) as f64 / sum;
                }
            }
        }
        assert_all_close(referee.chances(&control).unwrap(), &average);
    }

    /// With so small a budget, what can be refused is.
    #[test]
    fn only_tokens_that_are_tied_are_said_to_need_simulation(scenario in scenarios(12)) {
        let mut options = SolveOptions::default();
        options.seating = scenario.seating();
        options.brief = true;
        let solved = ladders::solve(&scenario.game(), &options, &Control::with_budget(100));
        prop_assert_eq!(solved.is_err_and(|error| error.has(Code::NeedsSimulation)), scenario.is_tied());
    }
}
