//! The values in the referee's handout.

use ladders::Overshoot;
use ladders::shared::document::{numbered, table};
use ladders::shared::joined;

use super::cases::{Board, TRACK30_ROLLS, track10, track30};
use crate::kit::question;
use crate::starter::overshoot_words;
use crate::turns::{sends, told};

pub(crate) fn lesson(overshoot: Overshoot) -> String {
    let track = track10().track();
    let squares = track.squares().iter().zip(0..);
    let rows = squares.map(|(&to, square)| vec![square.to_string(), sends(square, to)]);
    let small = Board::new(3, &[]);
    let no_bounce_past =
        if overshoot == Overshoot::Bounce { " No bounce goes past square 0." } else { "" };

    let mut text = include_str!("lesson.txt").to_owned();
    let own = [
        ("first call", making(&small)),
        ("first result", format!("{:?}", small.track().squares())),
        ("track", format!("{:?}", track.squares())),
        ("track table", table(&["Square", "Sends you to"], rows)),
        ("overshoot", overshoot_words(overshoot).into()),
        ("game", whole_game(overshoot)),
        ("no_bounce_past", no_bounce_past.into()),
    ];
    let gaps =
        own.into_iter().chain(make_track()).chain(move_token(overshoot)).chain(play(overshoot));
    for (gap, value) in gaps {
        text = text.replace(&format!("{{{gap}}}"), &value);
    }
    text
}

type Gaps = Vec<(&'static str, String)>;

fn examples(calls: impl IntoIterator<Item = (String, String)>) -> String {
    let row = |(call, result)| vec![format!("`{call}`"), format!("`{result}`")];
    table(&["Call", "Result"], calls.into_iter().map(row))
}

fn making(board: &Board) -> String {
    let (starts, ends): (Vec<u32>, Vec<u32>) = board.jumps.iter().copied().unzip();
    format!("{{make_track}}({}, {starts:?}, {ends:?})", board.size)
}

fn make_track() -> Gaps {
    let Board { size, jumps, .. } = &track10();
    let list = |board: &Board| format!("{:?}", board.track().squares());
    let with = |count: usize| list(&Board::new(*size, &jumps[..count]));
    let mut steps = vec![format!(
        "Begin with no jumps, so that each square holds its own number: `{}`.",
        with(0)
    )];
    for (index, (start, end)) in jumps.iter().enumerate() {
        steps.push(format!(
            "`starts[{index}]` is {start} and `ends[{index}]` is {end}, so index {start} gets the value {end}: `{}`.",
            with(index + 1)
        ));
    }
    let boards = [track10(), Board::new(6, &[(5, 1)]), Board::new(3, &[])];
    let asked = Board::new(4, &[(1, 3)]);
    let reason = "The start counts as a square, so the list has one item more than `size`. Only the index where the jump begins is changed.";
    vec![
        ("making", making(&track10())),
        ("make_track steps", numbered(steps)),
        ("make_track examples", examples(boards.iter().map(|board| (making(board), list(board))))),
        (
            "make_track question",
            question(&format!("What is `{}`?", making(&asked)), &list(&asked), reason),
        ),
    ]
}

fn move_token(overshoot: Overshoot) -> Gaps {
    let game = track10().game(overshoot).expect("the example is sound");
    let call = |(position, roll)| format!("{{move}}(track, {position}, {roll})");
    let result = |(position, roll)| track10().move_token(overshoot, position, roll).to_string();
    let worked = |turn: (u32, u32)| {
        let steps = numbered(told(&game, turn.0, turn.1).sentences);
        format!("This is how `{}` comes to be `{}`:\n\n{steps}", call(turn), result(turn))
    };
    // Only a bounce can show too high a roll and a jump in one turn.
    let (turns, nudge) = match overshoot {
        Overshoot::Bounce => (
            &[(6, 5)][..],
            "A bounce is two subtractions. First find by how many steps the token is past the finish. Then take that many from the finish.",
        ),
        _ => (
            &[(6, 3), (6, 5)][..],
            "Work out where the roll would take the token, and keep that in a variable. Then compare it with the finish.",
        ),
    };
    let calls = [(3, 3), (0, 2), (7, 3), (8, 4), (6, 5), (10, 3)];
    let asked = (7, 4);
    let reason = told(&game, asked.0, asked.1).sentences.join(" ");
    vec![
        ("move steps", joined(turns.iter().copied().map(worked), "\n\n")),
        ("move examples", examples(calls.map(|turn| (call(turn), result(turn))))),
        (
            "move question",
            question(&format!("What is `{}`?", call(asked)), &result(asked), &reason),
        ),
        ("move nudge", nudge.into()),
    ]
}

fn play(overshoot: Overshoot) -> Gaps {
    let call = |rolls: &[u32]| format!("{{play}}(track, {rolls:?})");
    let played = |rolls: &[u32]| track10().play(overshoot, rolls);
    let result = |rolls: &[u32]| format!("{:?}", played(rolls));
    let worked = [2, 1, 2, 1];
    let row = |turn: usize| {
        let (squares, arrival) = played(&worked[..turn]);
        let (roll, square) = (worked[turn - 1], squares[turn - 1]);
        vec![
            turn.to_string(),
            roll.to_string(),
            square.to_string(),
            format!("`{squares:?}`"),
            arrival.to_string(),
        ]
    };
    let head = ["Turn", "Roll", "Square", "The list so far", "First arrival"];
    let games = [&[2, 1, 2, 1, 3][..], &[6, 3], &[2, 5, 2], &[]];
    let asked = [2, 3, 4];
    let reason = format!(
        "The token first reaches the finish on turn {}. The roll after that gets a square too.",
        played(&asked).1
    );
    vec![
        ("playing", call(&worked)),
        ("played", result(&worked)),
        ("play steps", table(&head, (1..=worked.len()).map(row))),
        ("play examples", examples(games.map(|rolls| (call(rolls), result(rolls))))),
        (
            "play question",
            question(&format!("What is `{}`?", call(&asked)), &result(&asked), &reason),
        ),
    ]
}

fn whole_game(overshoot: Overshoot) -> String {
    let (squares, arrival) = track30().play(overshoot, &TRACK30_ROLLS);
    let mut game = String::new();
    for (index, (roll, square)) in TRACK30_ROLLS.iter().zip(squares).enumerate() {
        game += &format!("Turn {}: rolled {roll}, now on square {square}\n", index + 1);
    }
    game + &format!("Reached square 30 on turn {arrival}")
}
