use ladders::{
    Again, Chains, Changes, Code, Draft, Entry, Jump, Label, Overshoot, Preset, Setting, Third,
};

use crate::{codes, one_player, preset};

#[test]
fn all_faults_are_reported_together() {
    let mut draft = Draft::new(30, [(3, 12), (14, 41), (0, 5), (30, 2), (7, -2), (3, 20)]);
    draft.rules.start = Some(30);
    draft.labels = vec![Label::on(31, "far"), Label::on(5, "one"), Label::on(5, "other")];
    let error = draft.check().unwrap_err();
    use Code::{Conflict, JumpFromEnd, OffBoard};
    let expected =
        [OffBoard, JumpFromEnd, JumpFromEnd, OffBoard, Conflict, OffBoard, Conflict, OffBoard];
    assert_eq!(codes(&error), expected);
    assert_eq!(error.diagnostics()[4].entry, Some(Entry::Jump(3, 20)));
}

#[test]
fn a_bad_size_hides_no_other_fault() {
    for (size, code) in
        [(None, Code::NoSize), (Some(0), Code::Limit), (Some(10_000_001), Code::Limit)]
    {
        let mut draft = Draft::new(0, [(0, 5), (6, 9)]);
        draft.size = size;
        assert_eq!(codes(&draft.check().unwrap_err()), [code, Code::JumpFromEnd]);
    }
}

#[test]
fn harmless_jumps_are_dropped_with_a_warning() {
    let game = Draft::new(10, [(2, 7), (0, 0), (2, 7), (10, 10)]).check().unwrap();
    assert_eq!(game.board().jumps, [Jump { from: 2, to: 7 }]);
    let warnings: Vec<Code> = game.warnings().iter().map(|warning| warning.code).collect();
    assert_eq!(warnings, [Code::JumpToItself, Code::JumpToItself, Code::RepeatedJump]);
}

#[test]
fn a_chain_warns_unless_its_rule_was_chosen() {
    let with = |chains| {
        let mut draft = Draft::new(30, [(3, 12), (12, 21), (21, 3), (25, 12)]);
        draft.rules.chains = chains;
        draft.check()
    };
    assert_eq!(with(None).unwrap().warnings()[0].code, Code::Chain);
    assert_eq!(with(Some(Chains::Single)).unwrap().warnings(), []);
    assert_eq!(codes(&with(Some(Chains::Follow)).unwrap_err()), [Code::ChainLoop]);
}

#[test]
fn a_long_chain_is_followed_to_its_end() {
    let mut draft = Draft::new(200_001, (1..200_000).map(|square| (square, square + 1)));
    draft.rules.chains = Some(Chains::Follow);
    let game = draft.check().unwrap();
    assert_eq!(one_player(&game).roll(&3.into()).unwrap().to, 200_000);
}

#[test]
fn many_like_faults_are_counted_rather_than_listed() {
    let error = Draft::new(10, (11..1_031).map(|square| (square, 1))).check().unwrap_err();
    assert_eq!(error.diagnostics().len(), 20);
    assert!(error.diagnostics()[19].message.ends_with("(and 1,000 more like it)"));
}

#[test]
fn a_jump_is_removed_before_others_are_added() {
    let mut changes = Changes::default();
    changes.remove = vec![8];
    changes.jumps = vec![(8, 11)];
    changes.size = Some(12);
    let mini = || Preset::named("mini").unwrap().draft();
    let game = mini().check_with(&changes).unwrap();
    assert_eq!(game.board().jumps, [Jump { from: 4, to: 7 }, Jump { from: 8, to: 11 }]);

    changes.remove = vec![2];
    assert_eq!(codes(&mini().check_with(&changes).unwrap_err()), [Code::BadValue, Code::Conflict]);
}

#[test]
fn presets_are_sound_and_choose_their_overshoot() {
    for Preset { name, .. } in Preset::ALL {
        assert!(
            preset(name).warnings().is_empty() && !preset(name).overshoot_is_default(),
            "{name}"
        );
    }
}

#[test]
fn rules_that_mean_nothing_together_are_refused() {
    let mut draft = Draft::new(30, []);
    draft.rules.again = Some(Again::Doubles);
    draft.rules.enter = Some(vec![7]);
    assert_eq!(codes(&draft.check().unwrap_err()), [Code::Conflict; 2]);

    let mut draft = Draft::new(30, []);
    draft.rules.third = Some(Third::End);
    draft.roll_again = vec![5, 31];
    draft.miss_turn = vec![5];
    assert_eq!(
        codes(&draft.check().unwrap_err()),
        [Code::OffBoard, Code::Conflict, Code::Conflict]
    );
}

#[test]
fn a_mark_warns_if_no_move_can_end_on_it() {
    let mut draft = Draft::new(30, [(3, 12), (12, 21)]);
    draft.roll_again = vec![3, 12, 21];
    draft.miss_turn = vec![0, 30];
    draft.rules.chains = Some(Chains::Single);
    let game = draft.check().unwrap();
    let idle: Vec<_> = game.warnings().iter().map(|warning| warning.entry.unwrap()).collect();
    assert_eq!(idle, [Entry::Mark(3), Entry::Mark(30)]);
}

#[test]
fn inspection_finds_traps_and_jumps_that_are_never_taken() {
    let inspected = |mut game: ladders::Game| {
        let control = &ladders::Control::new();
        // A second look adds nothing.
        game = game.inspected(control).unwrap().inspected(control).unwrap();
        game.warnings().iter().map(|warning| (warning.code, warning.entry)).collect::<Vec<_>>()
    };
    assert_eq!(inspected(crate::preset("classic")), []);
    assert_eq!(inspected(crate::trap().check().unwrap())[0], (Code::Traps, None));
    assert_eq!(inspected(Draft::new(5_000_000, []).check().unwrap()), [(Code::TooCostly, None)]);

    // Square 5 is only where a ladder ends, so its own is taken only if chains are followed.
    let chained = |chains| {
        let mut draft = Draft::new(11, [(2, 5), (5, 7)]);
        draft.rules.chains = Some(chains);
        inspected(crate::with_die(draft, "0,2"))
    };
    assert_eq!(
        chained(ladders::Chains::Single),
        [(Code::UnreachableJump, Some(ladders::Entry::Jump(5, 7)))]
    );
    assert_eq!(chained(ladders::Chains::Follow), []);
}

#[test]
fn a_mark_on_a_snakes_head_acts_if_a_bounce_takes_no_jump() {
    let mut draft = Draft::new(10, [(9, 4)]);
    draft.miss_turn = vec![9];
    assert_eq!(draft.clone().check().unwrap().warnings()[0].code, Code::IdleMark);
    draft.rules.jump_after_bounce = Some(false);
    assert_eq!(draft.clone().check().unwrap().warnings(), []);

    // No bounce reaches square 4, and under `stay` there is none at all.
    draft.jumps = vec![(4, 2), (9, 3)];
    draft.miss_turn = vec![4, 9];
    let entries = |draft: Draft| -> Vec<Entry> {
        draft.check().unwrap().warnings().iter().filter_map(|warning| warning.entry).collect()
    };
    assert_eq!(entries(draft.clone()), [Entry::Mark(4)]);
    draft.rules.overshoot = Some(Overshoot::Stay);
    let idle_rule = Entry::Setting(Setting::JumpAfterBounce);
    assert_eq!(entries(draft), [idle_rule, Entry::Mark(4), Entry::Mark(9)]);
}

#[test]
fn the_rolls_to_enter_are_put_in_order() {
    let rules = |rolls: &[u32]| {
        let mut draft = Draft::new(30, []);
        draft.rules.enter = Some(rolls.to_vec());
        draft.check().map(|game| game.rules().enter.clone())
    };
    assert_eq!(rules(&[6, 1, 6]).unwrap(), [1, 6]);
    assert!(rules(&[]).unwrap().is_empty());
    assert_eq!(codes(&rules(&[1, 7]).unwrap_err()), [Code::Conflict]);

    let mut draft = Draft::new(30, []);
    draft.rules.enter = Some(vec![6]);
    let mut again = draft.check().unwrap().draft();
    again.rules.enter = None;
    assert!(again.check().unwrap().rules().enter.is_empty());
}
