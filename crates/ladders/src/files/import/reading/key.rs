//! The settings that a file can have, under their various names.

use super::names::squashed;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    Format,
    Name,
    Size,
    Rows,
    Columns,
    RollAgain,
    MissTurn,
    Labels,
    Overshoot,
    Die,
    Start,
    Chains,
    Again,
    Third,
    Enter,
    Capture,
}

impl Key {
    pub(crate) fn of(name: &str) -> Option<Self> {
        let name = squashed(name);
        let counted =
            ["numberof", "num", "total", "board"].iter().find_map(|word| name.strip_prefix(word));
        Some(match counted.or(name.strip_suffix("count")).unwrap_or(&name) {
            "size" | "squares" | "tiles" | "cells" | "spaces" | "dimension" | "dimensions"
            | "side" | "sidelength" | "gridsize" => Self::Size,
            "square" | "tile" | "cell" if name.ends_with("count") => Self::Size,
            "length" if counted.is_some() => Self::Size,
            "finish" | "goal" | "lastsquare" | "finalsquare" | "winningsquare"
            | "winningposition" | "tracklength" => Self::Size,
            "rows" | "height" => Self::Rows,
            "columns" | "cols" | "width" => Self::Columns,
            "name" | "title" => Self::Name,
            "format" => Self::Format,
            "rollagain" => Self::RollAgain,
            "missturn" | "missaturn" => Self::MissTurn,
            "labels" | "label" => Self::Labels,
            "overshoot" => Self::Overshoot,
            "die" => Self::Die,
            "start" | "startsquare" | "startposition" => Self::Start,
            "chains" => Self::Chains,
            "again" => Self::Again,
            "third" => Self::Third,
            "enter" => Self::Enter,
            "capture" => Self::Capture,
            _ => return None,
        })
    }
}
