//! The two exercises, behind one interface.

use ladders::{Diagnostic, Game, Overshoot};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{referee, simulation};

pub(crate) enum Exercise {
    Referee(Overshoot),
    Simulation(Box<Game>),
}

/// How an exercise is checked, apart from its calls.
#[derive(Serialize)]
pub(crate) struct Terms {
    /// As the settings name it. The checker has a module of that name.
    pub kind: &'static str,
    /// What may be imported, besides Python's own modules.
    pub libraries: &'static [&'static str],
    /// The rules of ruff that the exercise's own example breaks.
    pub ignored_rules: &'static [&'static str],
    /// Whether the file is to run an experiment, which may take long and print much.
    pub has_experiment: bool,
    /// Whether it bans something even where the course bans nothing.
    pub has_bans: bool,
}

#[derive(Serialize)]
pub(crate) struct Behaviour {
    /// As the checker knows it.
    key: &'static str,
    pub words: &'static str,
}

impl Exercise {
    pub(crate) fn terms(&self) -> Terms {
        match self {
            Self::Referee(_) => Terms {
                kind: "referee",
                libraries: &[],
                ignored_rules: &[],
                has_experiment: false,
                has_bans: true,
            },
            Self::Simulation(_) => Terms {
                kind: "simulation",
                libraries: &["matplotlib", "pylab", "numpy"],
                // The tutorial imports matplotlib in the middle of its file.
                ignored_rules: &["E402"],
                has_experiment: true,
                has_bans: false,
            },
        }
    }

    /// Each function's calls and known mistakes.
    pub(crate) fn functions(&self, seed: u64) -> Map<String, Value> {
        match self {
            Self::Referee(overshoot) => referee::functions(*overshoot, seed),
            Self::Simulation(game) => simulation::functions(game, seed),
        }
    }

    /// The things that a function must get right, each of which can earn a share of its points.
    pub(crate) fn behaviours(&self, function: &str) -> Vec<Behaviour> {
        let all: &[_] = match function {
            "make_track" => &[
                ("length", "the length of the track"),
                ("plain", "the squares with no jump"),
                ("jump", "the squares where a jump begins"),
            ],
            "move" => &[
                ("finish", "a token that is on the finish"),
                ("forward", "going forward, also with too high a roll"),
                ("jump", "ladders and {snake}s"),
            ],
            "play" => {
                &[("squares", "the list of squares"), ("turn", "the turn of the first arrival")]
            }
            _ => &[
                ("forward", "going forward to the finish, also with too high a roll"),
                ("jump", "ladders and {snake}s"),
                ("count", "counting the rolls"),
            ],
        };
        let has_jumps = !matches!(self, Self::Simulation(game) if game.board().jumps.is_empty());
        let needed = all.iter().filter(|(key, _)| has_jumps || *key != "jump");
        needed.map(|&(key, words)| Behaviour { key, words }).collect()
    }

    /// The board that the handout shows.
    pub(crate) fn example_game(&self) -> Result<Game, ladders::Error> {
        match self {
            Self::Referee(overshoot) => referee::track10().game(*overshoot),
            Self::Simulation(game) => Ok(Game::clone(game)),
        }
    }

    /// What the checker needs in order to see how a function works.
    pub(crate) fn probe(&self) -> Value {
        match self {
            Self::Referee(overshoot) => referee::probe(*overshoot),
            Self::Simulation(game) => simulation::die(game),
        }
    }

    pub(crate) fn overshoot(&self) -> Overshoot {
        match self {
            Self::Referee(overshoot) => *overshoot,
            Self::Simulation(game) => game.rules().overshoot,
        }
    }

    pub(crate) fn board_warnings(&self) -> &[Diagnostic] {
        match self {
            Self::Referee(_) => &[],
            Self::Simulation(game) => game.warnings(),
        }
    }
}
