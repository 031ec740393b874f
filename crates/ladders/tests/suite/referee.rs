use ladders::{Chains, Code, Control, Draft, Event, Game, Overshoot, PlayOptions, Replay, Track};
use proptest::prelude::*;

use crate::model::{Model, fair, models};
use crate::{one_player, preset, seeded, with_die};

fn play(game: &Game, rolls: &str) -> Result<Replay, ladders::Error> {
    let mut options = PlayOptions::default();
    options.rolls = Some(ladders::shared::parse::rolls(rolls)?);
    ladders::play(game, &options, &Control::new())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn moves_follow_the_rules_and_events_explain_them(model in models(25), picks in any::<[u8; 32]>()) {
        let game = model.game();
        let faces: Vec<_> = model.die.keys().collect();
        let mut referee = one_player(&game);
        for pick in picks {
            let (from, roll) = (referee.squares()[0], *faces[usize::from(pick) % faces.len()]);
            let played = referee.roll(&roll.into()).unwrap();
            prop_assert_eq!((played.from, played.to), (from, model.step(from, roll)));
            prop_assert_eq!(referee.winner().is_some(), played.to == model.size);

            let mut square = played.landed;
            for event in played.events {
                if let Event::Ladder { from, to } | Event::Snake { from, to } = event {
                    prop_assert_eq!((from, to), (square, model.jumps[&square]));
                    prop_assert_eq!(to > from, matches!(event, Event::Ladder { .. }));
                    square = to;
                }
            }
            prop_assert_eq!(square, played.to);
        }
    }

    #[test]
    fn a_track_moves_by_the_same_rules(model in models(25), square in 0..=25u32, roll in 1..60u32) {
        let jumps: Vec<_> = model.jumps.into_iter().collect();
        let track = Track::new(model.size.into(), jumps.iter().map(|&(from, to)| (from.into(), to.into()))).unwrap();
        let plain = Model::new(model.size, &jumps, &fair(6));
        let expected = (square <= model.size).then(|| plain.step(square, roll));
        prop_assert_eq!(track.move_token(square, roll).ok(), expected);
    }
}

#[test]
fn a_track_gives_the_exercises_examples() {
    let track = Track::new(10, [(2, 7), (9, 4)]).unwrap();
    assert_eq!(Track::new(6, [(5, 1)]).unwrap().squares(), [0, 1, 2, 3, 4, 1, 6]);
    for (square, roll, to) in
        [(0, 2, 7), (8, 4, 8), (6, 5, 4), (10, 3, 10), (7, 6, 7), (3, u32::MAX, 0)]
    {
        assert_eq!(track.move_token(square, roll), Ok(to));
    }
    assert_eq!(track.play(&[6, 3]), (vec![6, 4], None));
    assert_eq!(track.play(&[2, 3, 4, 1, 5]), (vec![7, 10, 10, 10, 10], Some(2)));
    assert_eq!(track.play(&[]), (vec![], None));
}

#[test]
fn only_a_token_that_moves_takes_a_jump() {
    let events = |overshoot, roll| {
        let mut draft = Draft::new(10, [(9, 4), (4, 6)]);
        draft.rules.start = Some(9);
        draft.rules.overshoot = Some(overshoot);
        draft.rules.chains = Some(Chains::Follow);
        play(&with_die(draft, "0,2"), roll).unwrap().moves.remove(0).events
    };
    assert_eq!(events(Overshoot::Bounce, "0"), []);
    assert_eq!(events(Overshoot::Stay, "2"), [Event::Stay]);
    let chain = [
        Event::Bounce { to: 9 },
        Event::Snake { from: 9, to: 4 },
        Event::Ladder { from: 4, to: 6 },
    ];
    assert_eq!(events(Overshoot::Bounce, "2"), chain);
}

#[test]
fn an_empty_list_is_a_game_with_no_turns() {
    let replay = play(&preset("mini"), " ").unwrap();
    assert_eq!((replay.moves, replay.final_squares, replay.winner), (vec![], vec![0], None));
}

#[test]
fn two_dice_come_as_a_total_or_one_by_one() {
    let game = with_die(Draft::new(50, []), "2d6");
    assert_eq!(play(&game, "3+4,7,6+6").unwrap().positions, [7, 14, 26]);
    for roll in ["1", "13", "7+1", "0+3", "1+1+1", "-4"] {
        assert!(play(&game, roll).unwrap_err().has(Code::ImpossibleRoll), "{roll}");
    }
    assert!(play(&preset("mini"), "1+2").unwrap_err().has(Code::ImpossibleRoll));
}

#[test]
fn an_impossible_roll_changes_nothing() {
    let game = preset("mini");
    let mut referee = one_player(&game);
    assert!(referee.roll(&7.into()).is_err());
    let played = referee.roll(&1.into()).unwrap();
    assert_eq!((played.turn, played.from), (1, 0));
}
