//! Boards made to order.

use std::collections::BTreeSet;

use ladders::{
    Code, Control, Design, DesignOptions, Draft, Error, Game, Grid, Label, SolveOptions,
};
use proptest::prelude::*;

use crate::{assert_close, codes, preset, seeded, simulated};

fn design(base: &Game, change: impl FnOnce(&mut DesignOptions)) -> Result<Design, Error> {
    let mut options = DesignOptions::default();
    options.seed = Some(1);
    change(&mut options);
    ladders::design(base, &options, &Control::new())
}

fn empty(size: i64) -> Game {
    Draft::new(size, []).check().unwrap()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_board_is_fit_to_play_and_look_at(size in 25..90i64, share in 0.9..1.5, seed in 0..1_000u64, overshoot in prop::sample::select(&["bounce", "stay", "win"])) {
        let mut draft = Draft::new(size, []);
        draft.rules.overshoot = overshoot.parse().ok();
        draft.miss_turn = vec![7];
        let target = share * (size as f64 / 3.5 + 4.0);
        let made = design(&draft.check().unwrap(), |options| (options.mean, options.seed) = (Some(target), Some(seed))).unwrap();
        let mean = ladders::solve(&made.game, &SolveOptions::default(), &Control::new()).unwrap().mean.unwrap();
        prop_assert!(made.reached && (mean / target - 1.0).abs() <= 0.01 && made.game.warnings().is_empty());

        let jumps = &made.game.board().jumps;
        let grid = Grid::new(size as u32, None).unwrap();
        let ends: BTreeSet<_> = jumps.iter().flat_map(|jump| [jump.from, jump.to]).collect();
        prop_assert_eq!(ends.len(), 2 * jumps.len());
        prop_assert!([0, 7, size as u32].iter().all(|square| !ends.contains(square)));
        let rows = |jump: &ladders::Jump| grid.cell(jump.from).unwrap().1.abs_diff(grid.cell(jump.to).unwrap().1);
        let spans: BTreeSet<_> = jumps.iter().map(rows).collect();
        prop_assert!(!spans.contains(&0) && spans.len() > 1);
        let third = |end: &u32| 3 * (end - 1) / size as u32;
        prop_assert_eq!(ends.iter().map(third).collect::<BTreeSet<_>>().len(), 3);
    }
}

#[test]
fn threads_do_not_change_the_board() {
    // So narrow a target takes several attempts, or is missed by all.
    for (any, tolerance) in [(Some(4), 3e-8), (None, 2e-4)] {
        let made = |threads| {
            let made = design(&empty(24), |options| {
                options.any = any;
                options.mean = Some(13.0);
                options.tolerance = Some(tolerance);
                options.threads = Some(threads);
            });
            made.unwrap().game.board().clone()
        };
        assert_eq!(made(1), made(3));
    }
}

#[test]
fn the_puzzle_is_solved() {
    let mut draft = Draft::new(100, []);
    draft.rules.overshoot = Some(ladders::Overshoot::Stay);
    let made = design(&draft.check().unwrap(), |options| {
        options.any = Some(10);
        options.mean = Some(66.978_705);
        options.tolerance = Some(5e-7);
    })
    .unwrap();
    assert!(
        (made.solution.mean.unwrap() - 66.978_705).abs() <= 5e-7
            && made.game.board().jumps.len() <= 10
    );
    // A chain would be warned of.
    assert_eq!(made.game.draft().check().unwrap().warnings(), []);
}

#[test]
fn jumps_of_any_kind_may_crowd_a_board_or_go_unused() {
    let too_short =
        design(&empty(10), |options| (options.any, options.mean) = (Some(9), Some(0.5)));
    assert_eq!(codes(&too_short.unwrap_err()), [Code::Impossible]);
    for (size, most, mean) in [(10, 6, 1.0), (2, 1, 2.0), (10, 50, 7.0)] {
        let made =
            design(&empty(size), |options| (options.any, options.mean) = (Some(most), Some(mean)))
                .unwrap();
        assert!(made.reached && made.game.board().jumps.len() as u64 <= most, "{size} squares");
    }
}

#[test]
fn minutes_and_long_games_are_for_the_players() {
    let made = design(&empty(36), |options| {
        options.seating.players = Some(3);
        options.minutes = Some(10.0);
        options.seconds_per_turn = Some(20.0);
        options.max_p90 = Some(15.0);
    })
    .unwrap();
    assert!(
        made.reached
            && (made.solution.mean.unwrap() - 30.0).abs() <= 0.3
            && made.solution.quantile(0.9).unwrap() <= 45
    );
}

#[test]
fn a_given_board_is_kept_and_its_words_make_way() {
    let mut draft = preset("track30").draft();
    draft.labels = vec![Label::on(20, "Fixed")];
    let words: Vec<String> = (0..18).map(|word| word.to_string()).collect();
    draft.labels.extend(words.iter().map(Label::word));
    let base = draft.check().unwrap();
    let game = design(&base, |options| (options.ladders, options.snakes) = (Some(2), Some(1)))
        .unwrap()
        .game;
    let board = game.board();
    assert!(
        base.board().jumps.iter().all(|jump| board.jumps.contains(jump))
            && game.rules() == base.rules()
    );
    assert_eq!(
        (board.ladders().count(), board.snakes().count(), &*board.labels[&20]),
        (3, 2, "Fixed")
    );
    assert!(
        board.labels.values().filter(|label| *label != "Fixed").eq(&words)
            && board.labels.len() == 19
    );
    assert!(
        board
            .jumps
            .iter()
            .all(|jump| !board.labels.contains_key(&jump.from)
                && !board.labels.contains_key(&jump.to))
    );

    // With more jumps, words go on their ends.
    let crowded = design(&base, |options| options.ladders = Some(3)).unwrap().game;
    let board = crowded.board();
    assert_eq!(board.labels.len(), 19);
    assert!(board.jumps.iter().all(|jump| !board.labels.contains_key(&jump.from)));
    assert_eq!(
        codes(&design(&base, |options| options.ladders = Some(12)).unwrap_err()),
        [Code::Impossible]
    );
}

#[test]
fn a_missed_target_gives_the_closest_board() {
    let made = design(&empty(16), |options| options.mean = Some(900.0)).unwrap();
    assert_eq!((made.reached, made.game.warnings()[0].code), (false, Code::TargetMissed));
    assert!(
        made.solution.mean.unwrap() > design(&empty(16), |_| {}).unwrap().solution.mean.unwrap()
    );
}

#[test]
fn a_cancelled_search_keeps_its_best_board() {
    let mut options = DesignOptions::default();
    let control = Control::new();
    options.mean = Some(40.0);
    options.tolerance = Some(1e-15);
    options.time_limit = Some(1e6);
    control.cancel();
    let made = ladders::design(&empty(100), &options, &control).unwrap();
    assert_eq!((made.reached, made.game.board().jumps.len()), (false, 16));
}

#[test]
fn no_jump_is_put_where_no_token_can_land() {
    let mut two_dice = Draft::new(30, []);
    two_dice.rules.die = "2d6".parse().ok();
    let mut six_to_enter = Draft::new(30, []);
    six_to_enter.rules.enter = Some(vec![6]);
    for draft in [two_dice, six_to_enter] {
        let base = draft.check().unwrap();
        for seed in 0..12 {
            let made = design(&base, |options| options.seed = Some(seed)).unwrap();
            let inspected = made.game.inspected(&Control::new()).unwrap();
            assert_eq!(inspected.warnings(), [], "seed {seed}");
        }
    }
}

#[test]
fn with_capture_the_minutes_are_those_of_the_game_that_is_played() {
    for (players, minutes, is_simulated) in [(2, 5.0, false), (4, 10.0, true)] {
        let mut draft = Draft::new(42, []);
        draft.rules.capture = Some(true);
        let made = design(&draft.check().unwrap(), |options| {
            options.minutes = Some(minutes);
            options.seating.players = Some(players);
            options.threads = Some(1);
        });
        let Design { game, solution, seating, reached, .. } = made.unwrap();
        assert!(reached && game.rules().capture);
        assert_eq!(solution.std_error.is_some(), is_simulated);
        assert_eq!(game.warnings().iter().any(|it| it.code == Code::Estimated), is_simulated);
        let played = simulated(&game, 100_000, |options| {
            options.seating = seating;
            options.seed = Some(77);
        });
        assert_close(played.mean.unwrap(), 6.0 * minutes, 0.02);
    }
}
