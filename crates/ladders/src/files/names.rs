//! What the keys, columns and headings that people choose mean.

use crate::game::rules::{RULES, Rule};

/// The keys of our own file's top level.
pub(super) const OUR_KEYS: &[&str] = &[
    "format",
    "name",
    "size",
    "jumps",
    "ladders",
    "snakes",
    "roll_again",
    "miss_turn",
    "rules",
    "labels",
    "answers",
    "questions",
    "print",
];

/// The kind of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ladder,
    Snake,
}

/// A name for one end of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    From,
    To,
    Head,
    Tail,
    Top,
    Bottom,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// Jumps of one kind or of either: a list of them if the name is plural, and otherwise one.
    Jumps {
        kind: Option<Kind>,
        is_plural: bool,
    },
    /// Where jumps begin or end, as in `snakeHeads`.
    End(Option<Kind>, End),
    /// The kind of each jump.
    Type,
    RowNumber,
    /// What only holds other keys, or a track.
    Section,
    /// What passes whatever it holds: who plays, and what our reports add to a board.
    Aside,
    Setting(Key),
    Unknown,
}

/// All that a file says but its jumps.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Format,
    Name,
    Size,
    /// Like `WIN_SQUARE`, which is taken for the size.
    Finish,
    Rows,
    Columns,
    RollAgain,
    MissTurn,
    Labels,
    Answers,
    Questions,
    Print,
    Rule(&'static Rule),
}

impl Meaning {
    /// Names are matched word by word, so `snakeHeads`, `SNAKE_HEAD` and `Snake head` are one.
    pub(super) fn of(name: &str) -> Self {
        if let Some(key) = key_of_square(name) {
            return Self::Setting(key);
        }
        if let Some(rule) = RULES.iter().find(|rule| is_same(name, rule.key())) {
            return Self::Setting(Key::Rule(rule));
        }
        Self::of_setting(name).or_else(|| Self::of_jumps(name)).unwrap_or(Self::Unknown)
    }

    /// Like `of`, for the heading of a column, where `start` and `finish` are ends and no settings.
    pub(super) fn of_column(name: &str) -> Self {
        let own = key_of_square(name).map(Self::Setting);
        own.or_else(|| Self::of_jumps(name)).unwrap_or_else(|| Self::of(name))
    }

    fn of_setting(name: &str) -> Option<Self> {
        let is_filler =
            |word: &&str| is_among(word, "my the board game self n num number of total");
        let name_less_fillers: String = words(name).filter(|word| !is_filler(word)).collect();
        let is = |list| is_among(&name_less_fillers, list);
        let is_finish = match words(name).collect::<Vec<_>>()[..] {
            [first, last] => {
                is_among(first, "win winning last final finish goal") && is_square(last)
            }
            _ => is("goal"),
        };
        Some(match () {
            _ if name == "#" || is_among(&squashed(name), "id index no nr number unnamed") => {
                Self::RowNumber
            }
            _ if is_among(&squashed(name), "board game config setting rule data track offset") => {
                Self::Section
            }
            _ if is("player warning mean stderror asked uses schema") => Self::Aside,
            _ if is("type kind jumptype snakeorladder ladderorsnake") => Self::Type,
            _ if is("format") => Self::Setting(Key::Format),
            _ if is("name title") => Self::Setting(Key::Name),
            _ if is("size boardsize squares tiles cells finish") => Self::Setting(Key::Size),
            _ if is_finish => Self::Setting(Key::Finish),
            _ if is("rows") => Self::Setting(Key::Rows),
            _ if is("columns cols") => Self::Setting(Key::Columns),
            _ if is("rollagain") => Self::Setting(Key::RollAgain),
            _ if is("missturn") => Self::Setting(Key::MissTurn),
            _ if is("label") => Self::Setting(Key::Labels),
            _ if is("answer") => Self::Setting(Key::Answers),
            _ if is("questions") => Self::Setting(Key::Questions),
            _ if is("print") => Self::Setting(Key::Print),
            _ => return None,
        })
    }

    /// Every word must name jumps or one end, or be a filler.
    fn of_jumps(name: &str) -> Option<Self> {
        let mut kinds = Vec::new();
        let mut ends = Vec::new();
        let mut is_plural = false;
        for word in words(name) {
            if let Some(kind) = jumps_named(word) {
                kinds.push(kind);
                is_plural |= word.ends_with(['s', 'S', 'n', 'N']) && !is_among(word, "transition");
            } else if let Some(end) = end_named(word) {
                ends.push(end);
            } else if is_among(word, "list map dict num number count") {
                is_plural = true;
            } else if is_square(word) {
                is_plural |= word.ends_with(['s', 'S']);
            } else if !is_among(word, "my the and of self goe send you") {
                return None;
            }
        }
        let kind = if let [only] = kinds[..] { only } else { None };
        match ends[..] {
            [] if !kinds.is_empty() => Some(Self::Jumps { kind, is_plural }),
            [end] => Some(Self::End(kind, end)),
            _ => None,
        }
    }
}

/// `None` unless the word names jumps. Then it gives their kind, if it names one.
pub(super) fn jumps_named(word: &str) -> Option<Option<Kind>> {
    if is_among(word, "ladder leiter leitern escalera") {
        Some(Some(Kind::Ladder))
    } else if is_among(word, "snake chute slide serpent schlange schlangen serpiente") {
        Some(Some(Kind::Snake))
    } else {
        let either = "jump move entity entitie portal teleport transition shortcut link";
        is_among(word, either).then_some(None)
    }
}

/// The kind that a cell gives a jump. A lone `L` or `S` will do.
pub(super) fn kind_named(text: &str) -> Option<Option<Kind>> {
    match text {
        "L" | "l" => Some(Some(Kind::Ladder)),
        "S" | "s" => Some(Some(Kind::Snake)),
        _ => jumps_named(text),
    }
}

fn end_named(word: &str) -> Option<End> {
    let ends = [
        ("from start begin source src", End::From),
        ("to end destination dest dst target finish", End::To),
        ("head mouth", End::Head),
        ("tail", End::Tail),
        ("top", End::Top),
        ("bottom foot base", End::Bottom),
    ];
    ends.into_iter().find(|(names, _)| is_among(word, names)).map(|(_, end)| end)
}

pub(super) fn is_square(word: &str) -> bool {
    is_among(word, "square tile cell field space position pos")
}

/// Runs of letters, which also end where a capital follows a small letter.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    // No name is this long, and a cell may be very long.
    let text = &text[..text.floor_char_boundary(200)];
    text.split(|c: char| !c.is_alphabetic()).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let is_hump = |two: &[u8]| two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase();
            let length = run.as_bytes().windows(2).position(is_hump).map_or(run.len(), |at| at + 1);
            let word;
            (word, run) = run.split_at(length);
            (!word.is_empty()).then_some(word)
        })
    })
}

/// Only the letters, in lower case, so that `boardSize` and `BOARD_SIZE` are one name.
pub(super) fn squashed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).take(40).flat_map(char::to_lowercase).collect()
}

/// Our own CSV may have millions of rows with these names, so they are tried first.
fn key_of_square(name: &str) -> Option<Key> {
    match name {
        "label" => Some(Key::Labels),
        "answer" => Some(Key::Answers),
        "roll_again" => Some(Key::RollAgain),
        "miss_turn" => Some(Key::MissTurn),
        _ => None,
    }
}

fn is_same(name: &str, key: &str) -> bool {
    let letters = name.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase());
    letters.eq(key.chars().filter(|&c| c != '_'))
}

/// Whether a word, in any letter case and perhaps with an `s`, is in a list with spaces between.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let mut list = list.as_bytes().split(|&byte| byte == b' ');
    list.any(|known| [word, singular].iter().any(|it| known.eq_ignore_ascii_case(it.as_bytes())))
}
