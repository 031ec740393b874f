//! Makes a [`Course`] of a settings file, or an error that has the line at fault.

use std::ops::{Range, RangeInclusive};

use ladders::shared::quoted_path;
use ladders::{Changes, Game, Preset, Source};
use toml::Spanned;

use super::bans::Construct;
use super::file::{Handout, Kind, Settings, Word, Words};
use super::{Bans, Course, Test};
use crate::exercise::Exercise;
use crate::{Error, simulation};

pub(super) const SEE_HELP: &str = "`ladders grade --help` shows the settings";

/// Minor versions of Python 3: from the checker's own needs to the newest that ruff knows.
const PYTHONS: RangeInclusive<u8> = 10..=15;
/// Ruff's own defaults change with its releases, and some advise `list()`, which is banned.
const RUFF: [&str; 4] = ["E4", "E7", "E9", "F"];
/// Python's keywords, and the names that a starter uses.
const TAKEN_NAMES: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise return \
    try while with yield print len range random i game_rolls squares finished track rolls";

struct Defaults {
    file: &'static str,
    words: Words,
    functions: &'static [&'static str],
    tests: &'static [(&'static str, Option<f64>)],
}

const REFEREE: Defaults = Defaults {
    file: "chutes.py",
    words: Words::Chutes,
    functions: &["make_track", "move", "play"],
    tests: &[
        ("loading", None),
        ("make_track", Some(20.0)),
        ("move", Some(25.0)),
        ("play", Some(25.0)),
        ("bans", None),
        ("imports", None),
        ("docstring", Some(10.0)),
        ("play_calls_move", Some(10.0)),
        ("ruff", Some(10.0)),
    ],
};
const SIMULATION: Defaults = Defaults {
    file: "snakes.py",
    words: Words::Snakes,
    functions: &["play_game"],
    tests: &[
        ("loading", None),
        ("play_game", Some(80.0)),
        ("bans", None),
        ("imports", None),
        ("docstring", Some(10.0)),
        ("ruff", Some(10.0)),
    ],
};

/// Gives the board file of a name.
pub(crate) type FindBoard<'a> = &'a dyn Fn(&str) -> Result<Source, Error>;

struct Checker<'a> {
    name: &'a str,
    text: &'a str,
    settings: Settings,
}

pub(super) fn course(name: &str, text: &str, find_board: FindBoard) -> Result<Course, Error> {
    let mut checker = Checker { name, text, settings: Settings::default() };
    checker.settings = toml::from_str(text)
        .map_err(|fault| checker.fault(fault.span().unwrap_or(0..0), fault.message(), SEE_HELP))?;
    let settings = &checker.settings;
    let defaults = match settings.exercise.kind {
        Kind::Referee => REFEREE,
        Kind::Simulation => SIMULATION,
    };
    let bans = checker.bans()?;
    let select = settings.ruff.select.as_ref();
    let ruff = select.map(|rules| checker.plain_names(rules.get_ref())).transpose()?;
    Ok(Course {
        exercise: checker.exercise(find_board)?,
        file: checker.file()?.unwrap_or(defaults.file).into(),
        board: checker.board().into(),
        python: checker.python()?,
        names: checker.names(defaults.functions, &bans)?,
        tests: checker.tests(defaults.tests)?,
        bans,
        ruff: ruff.unwrap_or(RUFF.map(String::from).into()),
        ruff_place: select.map(|rules| checker.place(rules.span())).unwrap_or_default(),
        is_partial: settings.partial,
        has_hints: settings.hints.unwrap_or(true),
        handout: Handout {
            words: settings.handout.words.or(Some(defaults.words)),
            ..settings.handout.clone()
        },
        seed: settings.seed.unwrap_or(1),
        seconds: checker.number("seconds", settings.seconds.as_ref(), 0.5..=100.0)?.unwrap_or(5.0),
    })
}

impl Checker<'_> {
    fn place(&self, span: Range<usize>) -> String {
        let line = self.text.get(..span.start).unwrap_or_default().matches('\n').count() + 1;
        format!("{}, line {line}: ", self.name)
    }

    fn fault(&self, span: Range<usize>, cause: &str, cure: &str) -> Error {
        Error::new(self.place(span) + cause, cure)
    }

    fn number(
        &self,
        what: &str,
        given: Option<&Spanned<f64>>,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>, Error> {
        let Some(given) = given else { return Ok(None) };
        if !range.contains(given.get_ref()) {
            let cause = format!("{what} must be from {} to {}", range.start(), range.end());
            return Err(self.fault(given.span(), &cause, "choose a number in that range"));
        }
        Ok(Some(*given.get_ref()))
    }

    fn plain_names(&self, words: &[Word]) -> Result<Vec<String>, Error> {
        if let Some(odd) = words.iter().find(|word| !is_plain_name(word.get_ref())) {
            let cause = format!("{:?} is not one plain name", odd.get_ref());
            let cure = "begin each name with a letter, and go on with letters, digits and _";
            return Err(self.fault(odd.span(), &cause, cure));
        }
        Ok(words.iter().map(|word| word.get_ref().clone()).collect())
    }

    fn expect_among<'w>(
        &self,
        words: impl IntoIterator<Item = &'w Word>,
        known: &[&str],
    ) -> Result<(), Error> {
        let Some(odd) = words.into_iter().find(|word| !known.contains(&word.get_ref().as_str()))
        else {
            return Ok(());
        };
        let cure = format!("here, this exercise has {}", known.join(", "));
        Err(self.fault(odd.span(), &format!("unknown field `{}`", odd.get_ref()), &cure))
    }

    fn file(&self) -> Result<Option<&str>, Error> {
        let Some(file) = &self.settings.exercise.file else { return Ok(None) };
        let stem = file.get_ref().strip_suffix(".py").unwrap_or_default();
        if !is_plain_name(&stem.replace('-', "_")) || stem.starts_with("__") || stem == "random" {
            let cause = format!("{} is no name for a student's file", quoted_path(file.get_ref()));
            return Err(self.fault(file.span(), &cause, "choose a plain one, such as game.py"));
        }
        Ok(Some(file.get_ref()))
    }

    fn python(&self) -> Result<u8, Error> {
        let Some(version) = &self.settings.exercise.python else { return Ok(*PYTHONS.start()) };
        let minor =
            version.get_ref().as_str().and_then(|text| text.strip_prefix("3.")?.parse().ok());
        minor.filter(|minor| PYTHONS.contains(minor)).ok_or_else(|| {
            let cause = format!("python must be from 3.{} to 3.{}", PYTHONS.start(), PYTHONS.end());
            let cure = match version.get_ref().is_str() {
                true => "choose one of those",
                false => "write one of those, in quotes",
            };
            self.fault(version.span(), &cause, cure)
        })
    }

    fn names(
        &self,
        functions: &[&'static str],
        bans: &Bans,
    ) -> Result<Vec<(&'static str, String)>, Error> {
        let given = &self.settings.exercise.names;
        self.expect_among(given.keys(), functions)?;
        let name_of = |key: &str| given.get(key).map_or(key, |name| name.get_ref()).to_owned();
        let names: Vec<_> = functions.iter().map(|&key| (key, name_of(key))).collect();
        for word in given.values() {
            let name = &self.plain_names(std::slice::from_ref(word))?[0];
            let why = if TAKEN_NAMES.split(' ').any(|taken| taken == name) {
                "Python or the starter has another use for it"
            } else if bans.calls.contains(name) {
                "calls of it are banned"
            } else if names.iter().filter(|(_, other)| other == name).count() > 1 {
                "two functions would have it"
            } else {
                continue;
            };
            let cause = format!("`{name}` is no name for a function, since {why}");
            return Err(self.fault(word.span(), &cause, "choose another"));
        }
        Ok(names)
    }

    fn tests(&self, defaults: &[(&'static str, Option<f64>)]) -> Result<Vec<Test>, Error> {
        let Settings { points, hidden, .. } = &self.settings;
        let all: Vec<&str> = defaults.iter().map(|test| test.0).collect();
        let with_points: Vec<&str> =
            defaults.iter().filter_map(|test| test.1.and(Some(test.0))).collect();
        self.expect_among(hidden, &all)?;
        self.expect_among(points.keys(), &with_points)?;
        let mut tests = Vec::new();
        for &(key, usual) in defaults {
            let points = self.number("points", points.get(key), 0.0..=1e6)?.or(usual);
            let is_hidden = hidden.iter().any(|word| word.get_ref() == key);
            tests.push(Test { key, points, is_hidden });
        }
        Ok(tests)
    }

    fn bans(&self) -> Result<Bans, Error> {
        let given = &self.settings.bans;
        let is_referee = self.settings.exercise.kind == Kind::Referee;
        let mut bans = if is_referee { Bans::of_referee() } else { Bans::none() };
        if let Some(constructs) = &given.constructs {
            bans.constructs = constructs.iter().map(|construct| *construct.get_ref()).collect();
            let import = constructs.iter().find(|one| *one.get_ref() == Construct::Import);
            if let Some(import) = import.filter(|_| !is_referee) {
                let cause = "a simulation has to import `random`";
                return Err(self.fault(import.span(), cause, "take that ban out"));
            }
        }
        if let Some(calls) = &given.calls {
            bans.calls = self.plain_names(calls)?;
        }
        bans.penalty = self.number("the penalty", given.penalty.as_ref(), 0.0..=1e6)?;
        Ok(bans)
    }

    fn board(&self) -> &str {
        self.settings.exercise.board.as_ref().map_or("mini", |name| name.get_ref())
    }

    fn exercise(&self, find_board: FindBoard) -> Result<Exercise, Error> {
        let given = &self.settings.exercise;
        let overshoot = given.overshoot.as_ref().map(|rule| *rule.get_ref());
        let board = given.board.as_ref();
        if given.kind == Kind::Referee {
            let Some(board) = board else {
                return Ok(Exercise::Referee(overshoot.unwrap_or_default()));
            };
            let cure = "leave it out, or set kind = \"simulation\"";
            return Err(self.fault(board.span(), "the referee exercise has no one board", cure));
        }

        let name = self.board();
        let mut changes = Changes::default();
        changes.rules.overshoot = overshoot;
        let load = || -> Result<Game, Error> {
            let preset = Preset::named(name).map(|preset| Ok(preset.draft().into()));
            let game = ladders::load(&[preset.unwrap_or_else(|| find_board(name))?], &changes)?;
            simulation::check(&game).map(|()| game)
        };
        let span = board.map_or(0..0, Word::span);
        let game = load().map_err(|fault| self.fault(span, &fault.cause, &fault.cure))?;
        Ok(Exercise::Simulation(Box::new(game)))
    }
}

fn is_plain_name(name: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || c == '_';
    name.starts_with(is_letter) && name.chars().all(|c| is_letter(c) || c.is_ascii_digit())
}
