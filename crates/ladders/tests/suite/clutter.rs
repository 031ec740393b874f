//! A random board, in a random shape and among random clutter, is that board or is refused.

use ladders::Error;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::files::load;
use crate::seeded;

/// How a file gives its size, and one list of jumps: before it, each jump, between two, and after it.
/// `N` is the size, `K` the list's name, and `F` and `T` are the squares.
#[derive(Clone, Copy, Debug)]
struct Shape {
    size: &'static str,
    list: [&'static str; 4],
    /// Whether it must be read when it has the usual names and no clutter.
    is_usual: bool,
}

const PROSE: &[&str] = &[
    "Our board",
    "2-4 players",
    "10-15 minutes",
    "3 to 5 teams",
    "Ages 5-9",
    "2-4 Spieler",
    "Class 3, room 12",
    "Made on 12/11/2024",
    "# 7 20",
    "Version 2",
    "----",
    "",
    "Squares 1 to 9 are red",
    "5-10 minuti",
];
const CODE: &[&str] = &[
    "import random",
    "WIDTH = 800",
    "HEIGHT = 600",
    "CELL_SIZE = 60",
    "GREY = (20, 25, 30)",
    "# old = {7: 20}",
    "roll = random.randint(1, 6)",
    "positions = [0, 0]",
    "print('2-4 players')",
    "draw(10, 20)",
    "",
    "for i in range(1, 10):\n    pass",
    "points = [(7, 20), (25, 14)]",
    "start = 0",
    "n = 4",
    "snakes.clear()",
    "if HARD:\n    snakes[7] = 2",
    "for at in (7, 9):\n    snakes[at] = 2",
];
const KEYS: &[&str] = &[
    "author: Me",
    "players: [2, 4]",
    "version: 3",
    "# 7: 20",
    "about: 10-15 minutes",
    "width: 800",
    "dice: [6, 6]",
    "theme: {border: 7, corner: 20}",
    "hints: [[7, 20]]",
    "enabled: false",
    "",
];
const CLUTTER: [&[&str]; 3] = [PROSE, CODE, KEYS];

const fn shape(size: &'static str, list: [&'static str; 4], is_usual: bool) -> Shape {
    Shape { size, list, is_usual }
}

const SHAPES: &[Shape] = &[
    shape("size N", ["", "F T", "\n", ""], false),
    shape("N squares", ["K", "\nF-T", "", ""], true),
    shape("Squares: N", ["K: ", "F to T", ", ", ""], true),
    shape("size N", ["", "F-T big one", "\n", ""], false),
    shape("size N", ["", "F,T,a big one", "\n", ""], true),
    shape("size N", ["K\n| From | To |\n|---|---|", "\n| F | T |", "", ""], true),
    shape("size N", ["", "K F -> T", "\n", ""], true),
    shape("First to N wins", ["", "F,T", "\n", ""], false),
    shape("size,N", ["K\nto,from,note", "\nT,F,a", "", ""], true),
    shape("size;N", ["", "F.0;T.0", "\n", ""], false),
    shape("size N", ["", "F.0e+00 T.0e+00", "\n", ""], false),
    shape("size: N", ["K:", "\n  F: T", "", ""], true),
    shape("size: N", ["K:", "\n  - to: T\n    from: F", "", ""], true),
    shape("size: N", ["K:", "\n  - von: F\n    nach: T", "", ""], false),
    shape("size = N", ["K = {", "F: T", ",\n    ", "}"], true),
    shape("WIN_SQUARE = N", ["K = [", "(F, T)", ", ", "]"], false),
    shape("def play(goal=N): pass", ["K = [", "[F, T]", ",\n", "]"], false),
    shape("int size = N;", ["int[][] K = {", "{F,T}", ",\n  ", "};"], true),
    shape("int size = N;", ["int[,] K = new int[,]{", "{F,T}", ",\n  ", "};"], false),
    shape("val size = N", ["val K = mapOf(", "F to T", ", ", ")"], true),
    shape("size <- N", ["K <- matrix(c(", "F, T", ",\n  ", "), ncol = 2)"], false),
    shape("int size = N;", ["", "K.put(F, T);", "\n", ""], true),
    shape("size = N", ["", "K[F] = T", "; ", ""], true),
    shape("size = N", ["", "if at == F:\n    at = T", "\n", ""], false),
    shape("int size = N;", ["switch (at) {", "case F: return T;", "\n", "}"], false),
    shape("size = N", ["K = dict(", "zip([F], [T])", " | ", ")"], false),
];

const NAMES: &[[&str; 2]] = &[
    ["ladders", "snakes"],
    ["LADDERS", "CHUTES"],
    ["big_ladders", "big_snakes"],
    ["ups", "snakes"],
    ["ladders", "sankes"],
    ["tikkaat", "käärmeet"],
];

/// A size, and jumps that begin on different squares and reach near the finish.
fn boards() -> impl Strategy<Value = (u32, Vec<(u32, u32)>)> {
    (20..120u32).prop_flat_map(|size| {
        let starts = subsequence((1..size - 1).collect::<Vec<_>>(), 3..12);
        (starts, prop::collection::vec(1..=size, 13)).prop_map(move |(starts, ends)| {
            let jumps = starts.into_iter().chain([size - 1]).zip(ends);
            (size, jumps.filter(|(from, to)| from != to).collect())
        })
    })
}

fn written(shape: Shape, names: [&str; 2], size: u32, jumps: &[(u32, u32)]) -> Vec<String> {
    let [before, each, between, after] = shape.list;
    let fill = |&(from, to): &(u32, u32)| {
        each.replace('F', &from.to_string()).replace('T', &to.to_string())
    };
    let (ladders, snakes): (Vec<_>, Vec<_>) = jumps.iter().partition(|(from, to)| from < to);
    let lists = [ladders, snakes].into_iter().zip(names).filter(|(list, _)| !list.is_empty());
    let lists = lists.map(|(list, name)| {
        let items: Vec<String> = list.iter().map(fill).collect();
        format!("{before}{}{after}", items.join(between)).replace('K', name)
    });
    let (head, tail) = shape.size.rsplit_once('N').unwrap();
    [format!("{head}{size}{tail}")].into_iter().chain(lists).collect()
}

fn read(parts: &[String]) -> Result<(u32, Vec<(u32, u32)>), Error> {
    let game = load(&[&parts.join("\n")])?;
    Ok((game.board().size, game.board().jumps.iter().map(|jump| (jump.from, jump.to)).collect()))
}

/// The file must give that board or be refused. With the usual names and no clutter, it must be read.
fn check(parts: &[String], board: &(u32, Vec<(u32, u32)>), must_be_read: bool) {
    match read(parts) {
        Ok(got) => assert_eq!(&got, board, "{}", parts.join("\n")),
        Err(error) => assert!(!must_be_read, "{}\n{error}", parts.join("\n")),
    }
}

#[test]
fn no_shape_with_any_one_piece_of_clutter_gives_another_board() {
    let board = (30, vec![(3, 12), (8, 21), (17, 5), (28, 9)]);
    for &shape in SHAPES {
        let clean = written(shape, NAMES[0], board.0, &board.1);
        check(&clean, &board, shape.is_usual);
        for clutter in CLUTTER.concat() {
            for place in 0..=clean.len() {
                let mut parts = clean.clone();
                parts.insert(place, clutter.into());
                check(&parts, &board, false);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn no_file_gives_another_board(
        board in boards(),
        shape in select(SHAPES),
        names in select(NAMES),
        clutter in prop::collection::vec((select(CLUTTER.concat()), any::<prop::sample::Index>()), 0..4),
    ) {
        let mut parts = written(shape, names, board.0, &board.1);
        for (piece, place) in &clutter {
            parts.insert(place.index(parts.len() + 1), piece.to_string());
        }
        check(&parts, &board, shape.is_usual && clutter.is_empty() && names == NAMES[0]);
    }
}
