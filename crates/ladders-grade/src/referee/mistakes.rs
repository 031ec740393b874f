//! The mistakes that students make, each as what it would return.

use ladders::Overshoot;

use super::cases::{Board, Rolls, Turn};

/// A hint, and a call's result as Python spells it, or the name of the exception.
pub(super) type Mistake<Call> = (&'static str, fn(&Call, Overshoot) -> String);

const INDEX_ERROR: &str = "IndexError";

pub(super) const MAKE_TRACK: &[Mistake<Board>] = &[
    (
        "The track that your code makes is one short. It needs square 0 as well as the squares 1 to `size`.",
        |board, _| with_jumps(0..board.size, &board.jumps),
    ),
    (
        "The track that your code makes is one too long. Its last square should be `size`.",
        |board, _| with_jumps(0..board.size + 2, &board.jumps),
    ),
    ("In your code the track begins with 1, but the first square is 0.", |board, _| {
        with_jumps(1..=board.size, &board.jumps)
    }),
    (
        "Your code puts 0 on a square without a jump. Such a square must hold its own number.",
        |board, _| with_jumps((0..=board.size).map(|_| 0), &board.jumps),
    ),
    (
        "Your code has the starts and ends swapped. The start is the index, and the end is the value.",
        |board, _| {
            let swapped: Vec<_> = board.jumps.iter().map(|&(start, end)| (end, start)).collect();
            with_jumps(0..=board.size, &swapped)
        },
    ),
    ("In your code, the jumps never get into the track.", |board, _| {
        with_jumps(0..=board.size, &[])
    }),
    (
        "Only the first jump gets into the track. Does your code `return` inside the loop?",
        |board, _| with_jumps(0..=board.size, &board.jumps[..board.jumps.len().min(1)]),
    ),
    ("In your code, the last jump is left out. Does the loop stop one short?", |board, _| {
        with_jumps(0..=board.size, &board.jumps[..board.jumps.len().saturating_sub(1)])
    }),
    ("In your code, the first jump is left out. A list's first index is 0.", |board, _| {
        with_jumps(0..=board.size, &board.jumps[board.jumps.len().min(1)..])
    }),
];

fn with_jumps(squares: impl Iterator<Item = u32>, jumps: &[(u32, u32)]) -> String {
    let mut track: Vec<u32> = squares.collect();
    for &(start, end) in jumps {
        track[start as usize] = end;
    }
    format!("{track:?}")
}

const NO_BOUNCE: &str =
    "Your code has no bounce. A token that goes past the finish should come back from it.";
const MUST_STAY: &str = "Your code moves a token whose roll would take it past the finish. Such a token stays where it is.";
const MUST_WIN: &str =
    "Your code does something else with too high a roll. Such a token lands on the finish.";
const LAST_INDEX: &str = "Your code has the finish one too high. It is the track's last index, which is one less than its length.";

const ANY_MOVE: &[Mistake<Turn>] = &[
    (
        "No jump is ever taken in your code. The track tells where the square reached sends a token.",
        |turn, rule| {
            let mut board = turn.board.clone();
            board.jumps.clear();
            Turn { board, ..*turn }.right(rule).to_string()
        },
    ),
    (
        "{Snake}s are not taken in your code. A jump counts whether it leads up or down.",
        |turn, rule| {
            let mut board = turn.board.clone();
            board.jumps.retain(|(start, end)| end > start);
            Turn { board, ..*turn }.right(rule).to_string()
        },
    ),
];

const BOUNCING_MOVE: &[Mistake<Turn>] = &[
    (
        "Your code takes no jump after a bounce. Look up the square once the bounce is over.",
        |turn, rule| {
            on_overshoot(turn, rule, |excess| (i64::from(turn.board.size) - excess).to_string())
        },
    ),
    (
        "Your code bounces back from where the token stood. It should go back from the finish.",
        |turn, rule| {
            on_overshoot(turn, rule, |excess| look_up(turn, i64::from(turn.position) - excess))
        },
    ),
    (
        "In your code, the bounce is one square short. Count only the steps that are past the finish.",
        |turn, rule| {
            on_overshoot(turn, rule, |excess| {
                look_up(turn, i64::from(turn.board.size) - excess + 1)
            })
        },
    ),
    (
        "In your code, the bounce is one square too long. Count only the steps that are past the finish.",
        |turn, rule| {
            on_overshoot(turn, rule, |excess| {
                look_up(turn, i64::from(turn.board.size) - excess - 1)
            })
        },
    ),
    (
        "In your code, the token leaves the finish. Once there, it should stay, whatever is rolled.",
        |turn, _| bounced_off(turn, turn.board.size),
    ),
    (LAST_INDEX, |turn, _| bounced_off(turn, turn.board.size + 1)),
];

const STAYING_MOVE: &[Mistake<Turn>] = &[
    (
        "In your code, the token never finishes. A roll that lands on the finish exactly counts.",
        |turn, rule| {
            let lands = turn.position + turn.roll == turn.board.size;
            if lands { turn.position } else { turn.right(rule) }.to_string()
        },
    ),
    (LAST_INDEX, |turn, rule| {
        let is_one_past = turn.position + turn.roll == turn.board.size + 1;
        if is_one_past { INDEX_ERROR.into() } else { turn.right(rule).to_string() }
    }),
];

pub(super) fn of_move(overshoot: Overshoot) -> Vec<Mistake<Turn>> {
    let (hint, own) = match overshoot {
        Overshoot::Bounce => (NO_BOUNCE, BOUNCING_MOVE),
        Overshoot::Stay => (MUST_STAY, STAYING_MOVE),
        _ => (MUST_WIN, &[][..]),
    };
    let mut mistakes = [ANY_MOVE, own].concat();
    mistakes.push((hint, |turn, rule| on_overshoot(turn, rule, |_| INDEX_ERROR.into())));
    mistakes.push((hint, |turn, rule| {
        on_overshoot(turn, rule, |_| (turn.position + turn.roll).to_string())
    }));
    if overshoot != Overshoot::Bounce {
        mistakes.push((hint, |turn, _| turn.right(Overshoot::Bounce).to_string()));
    }
    if overshoot != Overshoot::Stay {
        mistakes.push((hint, |turn, _| turn.right(Overshoot::Stay).to_string()));
    }
    if overshoot != Overshoot::Win {
        mistakes.push((hint, |turn, _| turn.right(Overshoot::Win).to_string()));
    }
    mistakes
}

/// The right result, unless the roll takes the token past the finish by some excess.
fn on_overshoot(turn: &Turn, rule: Overshoot, result: impl Fn(i64) -> String) -> String {
    let excess = i64::from(turn.position + turn.roll) - i64::from(turn.board.size);
    if excess > 0 && turn.position < turn.board.size {
        result(excess)
    } else {
        turn.right(rule).to_string()
    }
}

fn bounced_off(turn: &Turn, wall: u32) -> String {
    let aimed = i64::from(turn.position + turn.roll);
    look_up(turn, aimed.min(2 * i64::from(wall) - aimed))
}

/// As Python indexes a list, where a negative index counts from the end.
fn look_up(turn: &Turn, index: i64) -> String {
    let track = turn.board.track();
    let index = if index < 0 { index + track.squares().len() as i64 } else { index };
    let item = usize::try_from(index).ok().and_then(|index| track.squares().get(index));
    item.map_or(INDEX_ERROR.into(), u32::to_string)
}

const NEVER_ARRIVED: &str = "Your code gives another value if the token never reaches the finish. In that case the turn is -1.";

const ROLL_FOR_TURN: &str = "Your code gives a roll, which is what the die showed. It should give the number of the turn, counted from 1.";
const NEVER_SET: &str = "Your code never sets the turn. It should begin as -1, and change when the token first reaches the finish.";

pub(super) const PLAY: &[Mistake<Rolls>] = &[
    (
        "Your code gives the last turn on the finish. The one that counts is the first.",
        |game, rule| with_arrival(game, rule, |_| game.rolls.len() as i64),
    ),
    ("In your code, turns are counted from 0, but the first turn is turn 1.", |game, rule| {
        with_arrival(game, rule, |turn| turn - 1)
    }),
    ("The turn that your code gives is one too high. The first roll is turn 1.", |game, rule| {
        with_arrival(game, rule, |turn| turn + 1)
    }),
    (
        "In your code, the arrival is never noticed. Is the turn ever set? The finish is the track's last index.",
        |game, rule| with_arrival(game, rule, |_| -1),
    ),
    (
        "Your code notices the arrival, and forgets it on a later turn. Once the turn is set, no `else` may set it back.",
        |game, rule| {
            // The next turn sets it back, the one after that sets it again, and so on.
            let last = game.rolls.len() as i64;
            with_arrival(game, rule, |turn| if (last - turn) % 2 == 1 { -1 } else { last })
        },
    ),
    (ROLL_FOR_TURN, |game, rule| {
        with_arrival(game, rule, |turn| game.rolls[turn as usize - 1].into())
    }),
    (ROLL_FOR_TURN, |game, rule| {
        with_arrival(game, rule, |_| game.rolls[game.rolls.len() - 1].into())
    }),
    (
        "Your code gives the square of the finish. It should give the number of the turn.",
        |game, rule| with_arrival(game, rule, |_| game.board.size.into()),
    ),
    (NEVER_SET, |game, rule| format!("({:?}, 0)", game.right(rule).0)),
    (NEVER_SET, |game, rule| format!("({:?}, None)", game.right(rule).0)),
    ("Your code plays only the first roll. Is its `return` inside the loop?", |game, rule| {
        match game.rolls.first() {
            Some(&roll) => format!("{:?}", game.board.play(rule, &[roll])),
            None => "None".into(),
        }
    }),
    (NEVER_ARRIVED, |game, rule| with_arrival(game, rule, |turn| turn).replace("-1", "0")),
    (NEVER_ARRIVED, |game, rule| with_arrival(game, rule, |turn| turn).replace("-1", "None")),
    ("Your code stops early. Every roll gets a square, even after the finish.", |game, rule| {
        let (mut squares, turn) = game.right(rule);
        squares.truncate(turn.try_into().unwrap_or(usize::MAX));
        format!("{:?}", (squares, turn))
    }),
    (
        "Your code begins the list with square 0. It should have the square after each roll, and not the start as well.",
        |game, rule| {
            let (squares, turn) = game.right(rule);
            format!("{:?}", ([vec![0], squares].concat(), turn))
        },
    ),
    ("Your code lists the square before each roll, instead of after it.", |game, rule| {
        let (squares, turn) = game.right(rule);
        format!("{:?}", (&[vec![0], squares].concat()[..game.rolls.len()], turn))
    }),
    (
        "In your code, the token never leaves the start. Is the result of `{move}` kept?",
        |game, _| format!("{:?}", (vec![0; game.rolls.len()], -1)),
    ),
    (
        "Your code returns the turn first. The squares come first in the tuple, and the turn second.",
        |game, rule| {
            let (squares, turn) = game.right(rule);
            format!("{:?}", (turn, squares))
        },
    ),
    ("In your code, the last roll is left out. Does the loop stop one short?", |game, rule| {
        let all_but_last = &game.rolls[..game.rolls.len().saturating_sub(1)];
        format!("{:?}", game.board.play(rule, all_but_last))
    }),
    ("In your code, the token begins on square 1, but the start is square 0.", |game, rule| {
        rolled_from(game, rule, |last| last.unwrap_or(1))
    }),
    (
        "In your code, each roll moves from the start. It should move on from the last square.",
        |game, rule| rolled_from(game, rule, |_| 0),
    ),
];

fn with_arrival(game: &Rolls, rule: Overshoot, change: impl Fn(i64) -> i64) -> String {
    let (squares, turn) = game.right(rule);
    format!("{:?}", (squares, if turn == -1 { turn } else { change(turn) }))
}

/// Each roll is made from the square that `begin` makes of the last one.
fn rolled_from(game: &Rolls, rule: Overshoot, begin: impl Fn(Option<u32>) -> u32) -> String {
    let mut squares = Vec::new();
    for &roll in &game.rolls {
        let position = begin(squares.last().copied());
        squares.push(game.board.move_token(rule, position, roll));
    }
    let arrival = squares.iter().position(|&square| square == game.board.size);
    format!("{:?}", (squares, arrival.map_or(-1, |index| index as i64 + 1)))
}
