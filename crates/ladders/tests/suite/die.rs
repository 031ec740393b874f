use ladders::{Code, Die, Draft};

use crate::{codes, simulated, with_die};

#[test]
fn spellings_of_one_die_play_the_same_games() {
    let games = |die| simulated(&with_die(Draft::new(20, [(9, 2)]), die), 2_000, |_| {}).histogram;
    for spellings in [
        &["d3", " D3 ", "1d3", "3,1,2", "1, 1, 2, 2, 3, 3", "1:1/3,2:2/6,3:1/3,4:0"][..],
        &["1,2,2,2", "1:0.25,2:3/4", "2:.3, 1:0.10", "1:5,2:15"],
        &["2d3", "2:1,3:2,4:3,5:2,6:1"],
    ] {
        for spelling in spellings {
            assert_eq!(games(spelling), games(spellings[0]), "{spelling}");
        }
    }
    assert_ne!(games("1,2,2,2"), games("1,1,1,2"));
}

#[test]
fn malformed_dice_are_refused() {
    for spelling in [
        "", "d", "d0", "0d6", "d6+1", "2d6d6", "six", "1,,2", "1,-2", "1.5,2", "1 2", "1:1,2",
        "1:0", "1:1/0", "1:-1", "1:1,1:2", "1:.", "1:0.5.5", "1:1e3", "1:nan",
    ] {
        assert_eq!(codes(&spelling.parse::<Die>().unwrap_err()), [Code::BadValue], "{spelling:?}");
    }
}

#[test]
fn limits_hold_exactly() {
    let faces = |count: u32| (0..count).map(|face| face.to_string()).collect::<Vec<_>>().join(",");
    for (within, past) in [
        ("d1000", "d1001"),
        ("20d6", "21d6"),
        ("2d500", "2d501"),
        ("20d8", "20d9"),
        ("1,10000000", "1,10000001"),
        ("1:1,2:9223372036854775806", "1:1,2:9223372036854775807"),
        (&faces(1_000), &faces(1_001)),
    ] {
        assert!(within.parse::<Die>().is_ok(), "{within}");
        assert_eq!(codes(&past.parse::<Die>().unwrap_err()), [Code::Limit], "{past}");
    }
}

#[test]
fn a_lone_number_is_doubted() {
    assert_eq!(with_die(Draft::new(12, []), "6").warnings()[0].code, Code::OneFace);
    assert_eq!(with_die(Draft::new(12, []), "6:1").warnings(), []);
}
