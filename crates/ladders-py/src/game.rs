//! A game, and the library's operations on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use ladders::shared::document::{self, STYLE};
use ladders::shared::load_to_design;
use ladders::{Control, Diagnostic, Error, Quiz, Simulation, Solution, Source, draw};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::diagnostics::{Raised, warn};
use crate::keywords::Keywords;
use crate::picture::Picture;
use crate::values::{self, Value};
use crate::work::run;

/// A report as JSON, and the squares that its players were put on.
type Seated = (String, Option<Vec<i64>>);
/// The game, its solution, whether it is what was asked for, the seed, and the questions in a game.
type Designed = (Game, Seated, bool, u64, Option<u64>);
type Documents = BTreeMap<&'static str, String>;

#[pyclass(frozen, module = "ladders._native")]
pub(crate) struct Game(Arc<ladders::Game>);

#[pymethods]
impl Game {
    /// A game of the `boards`, which are presets or paths, with changes.
    #[staticmethod]
    fn load(py: Python, boards: Vec<Value>, changes: Keywords) -> Result<Self, Raised> {
        let paths = boards.iter().map(|board| values::path(board, &"a board's name"));
        let paths: Vec<_> = paths.collect::<PyResult<_>>()?;
        Self::make(py, move || paths.iter().map(Source::named).collect(), &changes)
    }

    fn replace(&self, py: Python, changes: Keywords) -> Result<Self, Raised> {
        let game = self.0.clone();
        Self::make(py, move || Ok(vec![game.draft().into()]), &changes)
    }

    fn warn(&self, py: Python) -> PyResult<()> {
        warn(py, self.0.warnings(), &[])
    }

    fn equals(&self, other: &Self) -> bool {
        (self.0.board(), self.0.rules()) == (other.0.board(), other.0.rules())
    }

    /// Whether they are equal but for their words.
    fn plays_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|game| {
            let board = game.0.board();
            let rules = game.0.rules();
            let asking = board.labels.keys().filter(|_| rules.quiz.contains(&Quiz::Labels));
            let asking: Vec<&u32> = asking.collect();
            (board.size, &board.jumps, &board.roll_again, &board.miss_turn, asking, rules)
        });
        ours == theirs
    }

    /// The JSON of its draft, which has only the rules that were chosen.
    fn draft(&self) -> String {
        json(&self.0.draft())
    }

    fn rules(&self) -> String {
        json(self.0.rules())
    }

    fn json(&self, py: Python) -> Result<String, Raised> {
        self.run(py, |game, _| Ok(json(game)))
    }

    fn check(&self, py: Python) -> Result<String, Raised> {
        self.report(py, |game, control| game.clone().inspected(control), ladders::Game::warnings)
    }

    fn play(&self, py: Python, options: Keywords) -> Result<String, Raised> {
        let options = options.play()?;
        let play = move |game: &_, control: &_| ladders::play(game, &options, control);
        self.report(py, play, |replay| &replay.warnings)
    }

    fn simulate(&self, py: Python, options: Keywords) -> Result<Seated, Raised> {
        let options = options.simulate()?;
        let from = options.seating.from.clone();
        let simulate = move |game: &_, control: &_| ladders::simulate(game, &options, control);
        Ok((self.report(py, simulate, |simulation| &simulation.warnings)?, from))
    }

    fn solve(&self, py: Python, options: Keywords) -> Result<Seated, Raised> {
        let options = options.solve()?;
        let from = options.seating.from.clone();
        let solve = move |game: &_, control: &_| ladders::solve(game, &options, control);
        Ok((self.report(py, solve, |solution| &solution.warnings)?, from))
    }

    /// The report as JSON, and the lesson in each of its forms.
    fn explain(&self, py: Python, seating: Keywords) -> Result<(String, Documents), Raised> {
        let seating = seating.seating()?;
        self.run(py, move |game, control| {
            let explanation = ladders::explain(game, &seating, control)?;
            let body = explanation.html_within_a_page(Some(game));
            let documents = Documents::from([
                ("text", explanation.text()),
                ("markdown", explanation.markdown()),
                ("html", document::page(&body)),
                ("notebook", format!("<style>{STYLE}</style><div class=\"document\">{body}</div>")),
            ]);
            Ok((json(&explanation), documents))
        })
    }

    fn what_if(&self, py: Python, options: Keywords) -> Result<String, Raised> {
        let options = options.what_if()?;
        let what_if = move |game: &_, control: &_| ladders::what_if(game, &options, control);
        self.report(py, what_if, |report| &report.warnings)
    }

    fn strategy(&self, py: Python, options: Keywords) -> Result<String, Raised> {
        let options = options.strategy()?;
        let strategy = move |game: &_, control: &_| ladders::strategy(game, &options, control);
        self.report(py, strategy, |report| &report.warnings)
    }

    /// What a design begins with: the `board`, which is a game, a preset, a path or `None`, with changes.
    #[staticmethod]
    fn to_design(
        py: Python,
        board: Value,
        changes: Keywords,
        options: Keywords,
    ) -> Result<Self, Raised> {
        let game = board.cast::<Self>().ok().map(|game| game.get().0.clone());
        let is_named = game.is_none() && !board.is_none();
        let path = is_named.then(|| values::path(&board, &"a board's name")).transpose()?;
        let (changes, lists) = changes.changes()?;
        let options = options.design()?;
        run(py, move |_| {
            let mut sources = lists()?;
            sources.extend(game.map(|game| game.draft().into()));
            sources.extend(path.map(Source::named).transpose()?);
            Ok(Self(Arc::new(load_to_design(&sources, &changes, &options)?)))
        })
    }

    fn design(&self, py: Python, options: Keywords) -> Result<Designed, Raised> {
        let options = options.design()?;
        let design = self.run(py, move |game, control| ladders::design(game, &options, control))?;
        warn(py, design.game.warnings(), self.0.warnings())?;
        let solution = (json(&design.solution), design.seating.from);
        Ok((Self(Arc::new(design.game)), solution, design.reached, design.seed, design.asked))
    }

    /// Each state's square, and the entries' rows, columns and chances, as the bytes of C arrays.
    fn transition_matrix(&self, py: Python) -> Result<[Vec<u8>; 4], Raised> {
        self.run(py, |game, control| {
            let matrix = ladders::transition_matrix(game, control)?;
            let entries = || matrix.entries.iter();
            Ok([
                matrix.squares.iter().flat_map(|square| square.to_ne_bytes()).collect(),
                entries().flat_map(|entry| entry.0.to_ne_bytes()).collect(),
                entries().flat_map(|entry| entry.1.to_ne_bytes()).collect(),
                entries().flat_map(|entry| entry.2.to_ne_bytes()).collect(),
            ])
        })
    }

    fn save(&self, py: Python, path: Value) -> Result<(), Raised> {
        let path = values::path(&path, &"path")?;
        let lost = self.run(py, |game, _| ladders::save(game, path))?;
        Ok(warn(py, &lost, &[])?)
    }

    fn draw(&self, py: Python, options: Keywords) -> Result<Picture, Raised> {
        let options = options.draw()?;
        Picture::new(py, self.run(py, move |game, control| draw::board(game, &options, control))?)
    }

    fn draw_strategy(
        &self,
        py: Python,
        options: Keywords,
        report: &str,
    ) -> Result<Picture, Raised> {
        let options = options.draw()?;
        let best = read(report)?;
        let draw = move |game: &_, control: &_| draw::strategy(game, &best, &options, control);
        Picture::new(py, self.run(py, draw)?)
    }

    fn plot_simulation(
        &self,
        py: Python,
        seating: Keywords,
        report: &str,
    ) -> Result<Picture, Raised> {
        let seating = seating.seating()?;
        let simulation: Simulation = read(report)?;
        let plot =
            move |game: &_, control: &_| Ok(draw::histogram(game, &seating, &simulation, control));
        Picture::new(py, self.run(py, plot)?)
    }

    fn plot_solution(
        &self,
        py: Python,
        seating: Keywords,
        report: &str,
    ) -> Result<Picture, Raised> {
        let seating = seating.seating()?;
        let solution: Solution = read(report)?;
        let plot = move |game: &_, _: &_| draw::distribution(game, &seating, &solution);
        Picture::new(py, self.run(py, plot)?)
    }
}

impl Game {
    fn make(
        py: Python,
        boards: impl FnOnce() -> Result<Vec<Source>, Error> + Send + 'static,
        changes: &Keywords,
    ) -> Result<Self, Raised> {
        let (changes, lists) = changes.changes()?;
        run(py, move |_| {
            let sources: Vec<Source> = boards()?.into_iter().chain(lists()?).collect();
            Ok(Self(Arc::new(ladders::load(&sources, &changes)?)))
        })
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python,
        job: impl FnOnce(&ladders::Game, &Control) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Raised> {
        let game = self.0.clone();
        run(py, move |control| job(&game, control))
    }

    /// A report as JSON. The game's own warnings were issued when it was made.
    fn report<T: Serialize + 'static>(
        &self,
        py: Python,
        job: impl FnOnce(&ladders::Game, &Control) -> Result<T, Error> + Send + 'static,
        warnings: fn(&T) -> &[Diagnostic],
    ) -> Result<String, Raised> {
        let (report, warnings) = self.run(py, move |game, control| {
            job(game, control).map(|report| (json(&report), warnings(&report).to_vec()))
        })?;
        warn(py, &warnings, self.0.warnings())?;
        Ok(report)
    }
}

#[pyfunction]
pub(crate) fn add_simulations(py: Python, first: &str, second: &str) -> Result<String, Raised> {
    let first: Simulation = read(first)?;
    let second = read(second)?;
    run(py, move |_| Ok(json(&first.merge(&second)?)))
}

fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report is plain data")
}

fn read<T: DeserializeOwned>(report: &str) -> PyResult<T> {
    serde_json::from_str(report)
        .map_err(|cause| PyValueError::new_err(format!("this result is damaged: {cause}")))
}
