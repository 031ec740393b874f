//! The colours and weights of a theme.

use super::options::Theme;
use crate::game::Game;

/// A snake's skin, the marks on it, and its outline.
pub(super) type Skin = [&'static str; 3];

pub(super) struct Style {
    pub title: &'static str,
    pub ink: &'static str,
    pub frame: &'static str,
    /// The outline of the frame and of each square.
    pub outline: &'static str,
    /// What stands between one row and the next, but for where the path turns.
    pub wall: &'static str,
    pub tiles: &'static [&'static str],
    pub start: &'static str,
    pub finish: &'static str,
    pub roll_again: &'static str,
    pub miss_turn: &'static str,
    /// A ladder's rails, rungs and outline.
    pub wood: [&'static str; 3],
    /// A chute's rims, bed and outline.
    pub slide: [&'static str; 3],
    pub skins: &'static [Skin],
    pub tongue: &'static str,
    /// How thick ladders and snakes are. They slim down where there is much to read beneath them.
    pub thickness: f64,
}

const COLOUR: Style = Style {
    title: "#1f4e79",
    ink: "#26303d",
    frame: "#1f4e79",
    outline: "none",
    wall: "#1f4e79",
    tiles: &["#fff3bf", "#d3f0d0", "#ffdcd2", "#d4eafc", "#ece0f8"],
    start: "#9be39b",
    finish: "#ffcf33",
    roll_again: "#7fdbd4",
    miss_turn: "#ffa8b8",
    wood: ["#d9964a", "#f0c283", "#6b3f14"],
    slide: ["#e5483a", "#ffe9a8", "#7d1a10"],
    skins: &[
        ["#3fb24f", "#d6f57a", "#17561f"],
        ["#ef5545", "#ffe08a", "#7d1a10"],
        ["#8e62d9", "#f3d1ff", "#3e2377"],
        ["#ff9426", "#fff1b8", "#824000"],
        ["#2b9be0", "#c9f3ff", "#0d4670"],
        ["#ec62a8", "#ffe3f1", "#7a1a4c"],
        ["#17b3a0", "#fff7a8", "#08544b"],
    ],
    tongue: "#d81e3c",
    thickness: 1.0,
};

const BLACK_AND_WHITE: Style = Style {
    title: "black",
    ink: "black",
    frame: "white",
    outline: "#777777",
    wall: "black",
    tiles: &["white"],
    start: "white",
    finish: "white",
    roll_again: "white",
    miss_turn: "white",
    wood: ["#dddddd", "#dddddd", "#333333"],
    slide: ["#bbbbbb", "white", "black"],
    skins: &[["#dddddd", "white", "#333333"]],
    tongue: "black",
    thickness: 1.0,
};

impl Style {
    pub(super) fn new(game: &Game, theme: Theme, is_heat_map: bool) -> Self {
        let style = if theme == Theme::Colour { COLOUR } else { BLACK_AND_WHITE };
        let board = &game.board;
        let plain = BLACK_AND_WHITE;
        if is_heat_map {
            // Only the squares have colour, since it is what tells their figures.
            Self {
                title: style.title,
                ink: style.ink,
                wood: ["white", "white", "#444444"],
                slide: ["#bbbbbb", "white", "black"],
                skins: &[["white", "#999999", "#444444"]],
                thickness: 0.6,
                ..plain
            }
        } else if 5 * board.labels.len() > board.size as usize {
            Self { thickness: 0.7, ..style }
        } else if 3 * board.jumps.len() > board.size as usize || board.size < 20 {
            // A thick snake would hide the path on a board that is crowded, and look clumsy on a tiny one.
            Self { thickness: 0.8, ..style }
        } else {
            style
        }
    }
}
