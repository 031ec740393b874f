//! Turns keyword arguments into the library's options. `None` stands for the default.

use ladders::draw::BoardOptions;
use ladders::shared::{RULES, Rule, joined};
use ladders::{
    Changes, DesignOptions, Die, Label, PlayOptions, Print, Seating, SimulateOptions, SolveOptions,
    Source, StrategyOptions, WhatIfOptions,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::diagnostics::Raised;
use crate::rules;
use crate::tables::{Labels, Questions, jumps, labels, questions, words};
use crate::values::{
    Name, Value, amount, by_square, count, die, list, number, roll, squares, switch, text, word,
};

/// A copy of a dict, from which each keyword is taken out as it is read.
#[derive(FromPyObject)]
pub(crate) struct Keywords<'py>(#[pyo3(from_py_with = copy)] Bound<'py, PyDict>);

fn copy<'py>(dict: &Value<'py>) -> PyResult<Bound<'py, PyDict>> {
    dict.cast::<PyDict>()?.copy()
}

impl<'py> Keywords<'py> {
    pub(crate) fn take(&self, name: &str) -> PyResult<Option<Value<'py>>> {
        let value = self.0.get_item(name)?;
        value.as_ref().map(|_| self.0.del_item(name)).transpose()?;
        Ok(value)
    }

    pub(crate) fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Value, Name) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        self.take(name)?.filter(|value| !value.is_none()).map(|v| read(&v, &name)).transpose()
    }

    fn or_default<T: Default>(
        &self,
        name: &str,
        read: impl FnOnce(&Value, Name) -> PyResult<T>,
    ) -> PyResult<T> {
        self.read(name, read).map(Option::unwrap_or_default)
    }

    /// The changes to a board, and a way to read any lists of labels and questions, which may take a while.
    pub(crate) fn changes(
        &self,
    ) -> PyResult<(Changes, impl FnOnce() -> Result<Vec<Source>, ladders::Error> + use<>)> {
        let mut changes = Changes::default();
        changes.name = self.read("name", text)?;
        changes.size = self.read("size", amount)?;
        changes.jumps = self.or_default("jumps", jumps)?;
        changes.remove = self.or_default("remove", squares)?;
        changes.roll_again = self.or_default("roll_again", squares)?;
        changes.miss_turn = self.or_default("miss_turn", squares)?;
        let mut table = None;
        match self.read("labels", labels)? {
            Some(Labels::Given(labels)) => changes.labels = labels,
            Some(Labels::List(list)) => table = Some(list),
            None => {}
        }
        let mut bank = None;
        match self.read("questions", questions)? {
            Some(Questions::Given(cards)) => changes.questions = cards,
            Some(Questions::Bank(list)) => bank = Some(list),
            None => {}
        }
        changes.labels.extend(self.or_default("words", words)?);
        let answers = self.or_default("answers", |answers, name| by_square(answers, name, text))?;
        changes
            .labels
            .extend(answers.into_iter().map(|(square, answer)| Label::answer_on(square, answer)));

        changes.print = self.read("print", print)?;
        changes.rules = rules::take(self)?;

        if let Some(stray) = self.0.keys().iter().next() {
            let rules = joined(RULES.iter().map(Rule::key), ", ");
            return Err(PyTypeError::new_err(format!(
                "{stray:?} is no part of a board; those are name, size, jumps (for ladders and snakes), \
                 remove, roll_again, miss_turn, labels, answers, words, questions, print, and the rules {rules}"
            )));
        }
        let read = || {
            let labels = table.map(|list| list.into_source()?.into_labels());
            let deck = bank.map(|list| list.into_source()?.into_questions());
            labels.into_iter().chain(deck).collect()
        };
        Ok((changes, read))
    }

    pub(crate) fn seating(&self) -> PyResult<Seating> {
        let mut seating = Seating::default();
        seating.players = self.read("players", count)?;
        seating.from = self.read("from_", squares)?;
        seating.count = self.read("count", word)?;
        Ok(seating)
    }

    fn quantiles(&self) -> PyResult<Option<Vec<f64>>> {
        self.read("quantiles", |quantiles, name| list(quantiles, name, number))
    }

    pub(crate) fn play(&self) -> PyResult<PlayOptions> {
        let mut options = PlayOptions::default();
        options.seating = self.seating()?;
        options.rolls = self.read("rolls", |rolls, name| list(rolls, name, roll))?;
        options.seed = self.read("seed", count)?;
        options.rng = self.read("rng", word)?;
        options.deck = self.read("deck", word)?;
        Ok(options)
    }

    pub(crate) fn simulate(&self) -> PyResult<SimulateOptions> {
        let mut options = SimulateOptions::default();
        options.seating = self.seating()?;
        options.games = self.read("games", count)?;
        options.seed = self.read("seed", count)?;
        options.rng = self.or_default("rng", word)?;
        options.skip = self.or_default("skip", count)?;
        options.lengths = self.or_default("lengths", switch)?;
        options.threads = self.read("threads", count)?;
        options.precision = self.read("precision", number)?;
        options.max_rolls = self.read("max_rolls", count)?;
        options.quantiles = self.quantiles()?;
        Ok(options)
    }

    pub(crate) fn solve(&self) -> PyResult<SolveOptions> {
        let mut options = SolveOptions::default();
        options.seating = self.seating()?;
        options.brief = self.or_default("brief", switch)?;
        options.squares = self.or_default("squares", switch)?;
        options.exact = self.or_default("exact", switch)?;
        options.after = self.read("after", count)?;
        options.reach = self.read("reach", amount)?;
        options.before = self.read("before", amount)?;
        options.force = self.or_default("force", switch)?;
        options.quantiles = self.quantiles()?;
        Ok(options)
    }

    pub(crate) fn what_if(&self) -> PyResult<WhatIfOptions> {
        let mut options = WhatIfOptions::default();
        options.seating = self.seating()?;
        options.jumps = self.or_default("jumps", jumps)?;
        options.remove = self.or_default("remove", squares)?;
        Ok(options)
    }

    pub(crate) fn strategy(&self) -> PyResult<StrategyOptions> {
        let mut options = StrategyOptions::default();
        options.seating = self.seating()?;
        options.choose = self.or_default("choose", dice)?;
        options.optional_ladders = self.or_default("optional_ladders", switch)?;
        options.exact = self.or_default("exact", switch)?;
        Ok(options)
    }

    pub(crate) fn design(&self) -> PyResult<DesignOptions> {
        let mut options = DesignOptions::default();
        options.seating = self.seating()?;
        options.ladders = self.read("ladders", count)?;
        options.snakes = self.read("snakes", count)?;
        options.any = self.read("any", count)?;
        options.mean = self.read("mean", number)?;
        options.minutes = self.read("minutes", number)?;
        options.seconds_per_turn = self.read("seconds_per_turn", number)?;
        options.within = self.read("within", number)?;
        options.tolerance = self.read("tolerance", number)?;
        options.max_p90 = self.read("max_p90", number)?;
        options.time_limit = self.read("time_limit", number)?;
        options.seed = self.read("seed", count)?;
        options.threads = self.read("threads", count)?;
        options.columns = self.read("columns", count)?;
        Ok(options)
    }

    pub(crate) fn draw(&self) -> PyResult<BoardOptions> {
        let mut options = BoardOptions::default();
        options.columns = self.read("columns", count)?;
        options.paper = self.read("paper", word)?;
        options.theme = self.or_default("theme", word)?;
        options.tiles = self.read("tiles", word)?;
        options.blank = self.or_default("blank", switch)?;
        options.heat = self.read("heat", word)?;
        options.players = self.read("players", count)?;
        options.seconds_per_turn = self.read("seconds_per_turn", number)?;
        Ok(options)
    }
}

/// A list of dice, each as the rule `die` takes it.
fn dice(value: &Value, name: Name) -> PyResult<Vec<Die>> {
    let parse = |spelling: String| Ok(spelling.parse().map_err(Raised::from)?);
    list(value, name, die)?.into_iter().map(parse).collect()
}

/// A dict like the table `print` of a board file.
fn print(value: &Value, name: Name) -> PyResult<Print> {
    let json: String = value.py().import("json")?.call_method1("dumps", (value,))?.extract()?;
    let refuse = |cause| PyValueError::new_err(format!("{name} is not a table print: {cause}"));
    serde_json::from_str::<serde_json::Value>(&json)
        .and_then(serde_json::from_value)
        .map_err(refuse)
}
