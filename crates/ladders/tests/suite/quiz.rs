//! What is particular to quizzes. `agreement.rs` and `kernels.rs` try their rules in every engine.

use ladders::{
    Chance, Code, Control, DesignOptions, Draft, Game, Label, Quiz, SolveOptions, WhatIfOptions,
};

use crate::{assert_close, codes};

fn worded(words: usize, quiz: &[Quiz]) -> Draft {
    let mut draft = Draft::new(30, [(3, 12), (17, 5)]);
    draft.labels = (0..words).map(|index| Label::word(index.to_string())).collect();
    draft.rules.quiz = Some(quiz.to_vec());
    draft
}

/// Each word's square, in the order of the words.
fn squares(game: &Game) -> Vec<u32> {
    let mut labels: Vec<_> = game.board().labels.iter().collect();
    labels.sort_by_key(|(_, word)| word.parse::<usize>().unwrap());
    labels.into_iter().map(|(&square, _)| square).collect()
}

fn mean(game: &Game) -> f64 {
    ladders::solve(game, &SolveOptions::default(), &Control::new()).unwrap().mean.unwrap()
}

#[test]
fn a_chance_is_read_exactly_or_refused() {
    for text in ["7/10", "0.7", ".70", "0,7", "70%", "70 %", " 14 / 20 "] {
        assert_eq!(text.parse::<Chance>().unwrap().fraction(), (7, 10), "{text}");
    }
    for text in ["120%", "70", "1.1", "-0.1", "1/0", "most", "", "%", "NaN"] {
        assert_eq!(codes(&text.parse::<Chance>().unwrap_err()), [Code::BadValue], "{text}");
    }
}

#[test]
fn words_go_where_they_are_asked_then_on_free_squares_then_on_jumps() {
    let placed = |words, quiz: &[Quiz]| squares(&worded(words, quiz).check().unwrap());
    assert_eq!(placed(29, &[])[23..], [28, 29, 5, 12, 3, 17]);
    assert_eq!(placed(3, &[Quiz::Snakes]), [17, 1, 2]);
    assert_eq!(placed(3, &[Quiz::Snakes, Quiz::Ladders]), [3, 17, 1]);
    assert_eq!(placed(27, &[Quiz::Labels])[25..], [5, 12]);
    // On a jump that does not ask, a question would be lost.
    assert_eq!(codes(&worded(28, &[Quiz::Labels]).check().unwrap_err()), [Code::OffBoard]);

    let game = worded(29, &[]).check().unwrap();
    assert_eq!(game.draft().check().unwrap().board(), game.board());
}

#[cfg(feature = "formats")]
#[test]
fn a_design_holds_its_questions_spreads_them_and_allows_for_them() {
    for (words, minutes) in [(8, 20.0), (60, 25.0)] {
        let mut draft = worded(words, &[Quiz::Labels]);
        draft.jumps.clear();
        draft.rules.success = "60%".parse().ok();
        let mut options = DesignOptions::default();
        options.minutes = Some(minutes);
        options.seconds_per_turn = Some(30.0);
        options.seed = Some(1);
        draft.size = None;
        let base = ladders::shared::load_to_design(&[], &draft, &options).unwrap();
        let game = ladders::design(&base, &options, &Control::new()).unwrap().game;

        assert_close(mean(&game.draft().check().unwrap()), 2.0 * minutes, 0.01);
        let squares = squares(&game);
        assert!(squares.len() == words && squares.is_sorted());
        assert!(4 * squares[words - 1] > 3 * game.board().size, "{squares:?}");
        assert!(game.board().jumps.iter().all(|jump| !squares.contains(&jump.from)));
    }
}

#[test]
fn what_if_leaves_the_questions_on_their_squares() {
    let game = worded(20, &[Quiz::Labels]).check().unwrap();
    let mut draft = Draft::new(30, [(17, 5)]);
    draft.labels = squares(&game).into_iter().map(|square| Label::on(square.into(), "?")).collect();
    draft.rules.quiz = Some(vec![Quiz::Labels]);
    let expected = mean(&draft.check().unwrap());

    let mut options = WhatIfOptions::default();
    for remove in [vec![], vec![3]] {
        options.remove = remove;
        let changes = ladders::what_if(&game, &options, &Control::new()).unwrap().changes;
        let removal =
            changes.iter().find(|it| it.what == ladders::What::Remove { from: 3, to: 12 });
        assert_close(removal.unwrap().mean.unwrap(), expected, 1e-12);
    }
}
