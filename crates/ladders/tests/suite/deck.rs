//! A deck of questions: how it is dealt, designed for, saved and printed.

use std::collections::BTreeSet;

use ladders::{
    Card, Code, Control, Deal, Design, DesignOptions, Draft, Game, PlayOptions, Quiz, Replay,
};

use crate::{assert_close, codes, one_player, preset, simulated};

pub(crate) fn cards(count: usize) -> Vec<Card> {
    let card = |number: usize| {
        let mut card = Card::new(format!("What comes after {number}?"));
        card.choices = (1..=3).map(|step| (number + step).to_string()).collect();
        card.answer = Some((number + 1).to_string());
        card.choices.rotate_right(number % 3);
        card
    };
    (0..count).map(card).collect()
}

fn quiz(mut draft: Draft, asks: &[Quiz], count: usize) -> Game {
    draft.rules.quiz = Some(asks.into());
    draft.questions = cards(count);
    draft.check().unwrap()
}

fn classic(count: usize) -> Game {
    quiz(preset("classic").draft(), &[Quiz::Ladders, Quiz::Snakes], count)
}

fn played(game: &Game, change: impl FnOnce(&mut PlayOptions)) -> Replay {
    let mut options = PlayOptions::default();
    options.seating.players = Some(6);
    change(&mut options);
    ladders::play(game, &options, &Control::new()).unwrap()
}

fn asked(replay: &Replay) -> Vec<usize> {
    replay.moves.iter().filter_map(|played| played.card).collect()
}

fn design(base: &Game, within: f64, players: u64) -> Design {
    let mut options = DesignOptions::default();
    options.seed = Some(1);
    options.within = Some(within);
    options.seating.players = Some(players);
    ladders::design(base, &options, &Control::new()).unwrap()
}

#[test]
fn no_card_comes_again_until_all_have_been_asked() {
    let game = classic(5);
    let mut orders = BTreeSet::new();
    for seed in 0..20 {
        let asked = asked(&played(&game, |options| options.seed = Some(seed)));
        assert!(asked.len() > 5, "seed {seed}");
        assert!(asked.windows(5).all(|five| BTreeSet::from_iter(five).len() == 5), "{asked:?}");
        orders.insert(asked[..5].to_vec());
    }
    assert!(orders.len() > 15);
}

#[test]
fn a_deck_changes_no_seeded_roll() {
    let [with, without] = [9, 0].map(|count| played(&classic(count), |it| it.seed = Some(3)));
    assert_eq!(with.positions, without.positions);
    assert_eq!((with.deck, without.deck), (Some(Deal { seed: 3, dealt: 0 }), None));
}

#[test]
fn a_replay_deals_the_same_cards_and_the_next_game_goes_on() {
    let game = classic(500);
    let first = played(&game, |options| options.seed = Some(3));
    let replayed = |deck: &str| {
        asked(&played(&game, |options| {
            options.rolls = Some(first.moves.iter().map(|played| played.dice.clone()).collect());
            options.deck = Some(deck.parse().unwrap());
        }))
    };
    let cards = asked(&first);
    assert_eq!(replayed("3:0"), cards);
    assert_eq!(replayed("3:2")[..cards.len() - 2], cards[2..]);
    assert!(replayed(&format!("3:{}", cards.len())).iter().all(|card| !cards.contains(card)));
    for slip in ["", "a:1", "3:-1", "1:2:3", "9007199254740992:0"] {
        assert_eq!(codes(&slip.parse::<Deal>().unwrap_err()), [Code::BadValue], "{slip}");
    }
}

#[test]
fn a_card_is_not_used_up_until_it_is_answered() {
    let game = classic(9);
    let mut referee = one_player(&game);
    let card = referee.question(&"1".parse().unwrap()).unwrap().unwrap().card;
    assert!(referee.roll(&"1".parse().unwrap()).is_err());
    assert_eq!(referee.roll(&"1y".parse().unwrap()).unwrap().card, card);
    assert_eq!(referee.deck().to_string(), "0:1");
}

#[test]
fn a_right_choice_that_is_always_listed_first_is_moved() {
    let places = |game: &Game| -> BTreeSet<usize> {
        (0..12).filter_map(|index| game.board().card(index)?.right_choice()).collect()
    };
    let mixed = classic(12);
    assert!((0..12).all(|it| mixed.board().card(it).as_ref() == mixed.board().questions.get(it)));
    let mut draft = mixed.draft();
    draft.questions.iter_mut().for_each(|card| card.answer = Some(card.choices[0].clone()));
    assert_eq!(places(&draft.clone().check().unwrap()), [0, 1, 2].into());
    for (last, expected) in
        [("None of the above", &[0, 1][..]), ("None of these", &[0, 1]), ("Both A and B", &[0])]
    {
        draft.questions.iter_mut().for_each(|card| card.choices[2] = last.into());
        assert!(places(&draft.clone().check().unwrap()).iter().eq(expected));
    }
}

#[test]
fn a_faulty_card_is_refused() {
    let slips: [fn(&mut Card); 3] = [
        |card| card.text = " ".into(),
        |card| card.choices.truncate(1),
        |card| card.answer = Some("B".into()),
    ];
    for slip in slips {
        let mut draft = classic(3).draft();
        slip(&mut draft.questions[1]);
        let error = draft.check().unwrap_err();
        assert!(error.to_string().contains("question 2 has"), "{error}");
    }
}

#[test]
fn nine_designed_games_in_ten_end_within_the_time_and_use_most_of_it() {
    for asks in [&[Quiz::Labels][..], &[Quiz::Ladders, Quiz::Snakes]] {
        let made = design(&quiz(Draft::new(49, []), asks, 100), 25.0, 4);
        assert!(made.reached && made.game.warnings().is_empty(), "{asks:?}");
        let games =
            simulated(&made.game, 100_000, |options| options.seating = made.seating.clone());
        // At 30 seconds a turn, 25 minutes are 50 turns.
        let share_within = |turns: u64| {
            let short = games.histogram.iter().filter(|&&(length, _)| length <= turns);
            short.map(|&(_, count)| count).sum::<u64>() as f64 / 100_000.0
        };
        assert!(share_within(50) > 0.897 && share_within(44) < 0.903, "{asks:?}");
    }
}

#[test]
fn a_long_quiz_at_the_jumps_gets_more_snakes_than_ladders() {
    let made = design(&quiz(Draft::new(64, []), &[Quiz::Ladders, Quiz::Snakes], 100), 25.0, 1);
    let board = made.game.board();
    assert!(made.reached && board.snakes().count() > board.ladders().count(), "{board:?}");
}

#[test]
fn a_design_marks_the_squares_that_ask_and_counts_its_questions() {
    let made = design(&quiz(Draft::new(49, []), &[Quiz::Labels], 100), 25.0, 4);
    let board = made.game.board();
    assert!(board.labels.len() > 20 && board.labels.values().all(|label| label == "?"));
    assert!(board.jumps.iter().all(|jump| !board.labels.contains_key(&jump.from)));
    let in_a_game = |seed| {
        asked(&played(&made.game, |it| (it.seed, it.seating) = (Some(seed), made.seating.clone())))
    };
    let mean = (1_000..1_400).map(|seed| in_a_game(seed).len()).sum::<usize>() as f64 / 400.0;
    assert_close(made.asked.unwrap() as f64, mean, 0.1);

    let made = design(&quiz(Draft::new(49, []), &[Quiz::Snakes], 1), 25.0, 4);
    let board = made.game.board();
    assert!(board.labels.keys().copied().eq(board.snakes().map(|snake| snake.from)));
    assert_eq!(made.game.warnings()[0].code, Code::SmallDeck);
}

#[cfg(feature = "formats")]
#[test]
fn a_deck_is_saved_or_warned_of() {
    use ladders::FileType;
    let mut draft = classic(3).draft();
    draft.questions.push(Card::new("Say \"a\\b\"\nthree times"));
    let game = draft.check().unwrap();
    for kind in [FileType::Toml, FileType::Json] {
        assert_eq!(crate::files::load(&[&kind.text(&game).0]).unwrap().board(), game.board());
    }
    assert_eq!(FileType::Csv.text(&game).1[0].code, Code::NotSaved);
}
