//! A small board of their own for each student, with questions and a key.

use std::collections::{BTreeMap, BTreeSet};

use dashu_int::UBig;
use rand_sfc::Sfc64;
use rand_sfc::rand_core::SeedableRng;
use serde::Serialize;

use super::lesson::{chance_of_landing, jumps, rules, with_decimal};
use super::{Chain, check, explain, jumps_in_use};
use crate::chain::Transitions;
use crate::diagnostic::words::{counted, grouped};
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Setting};
use crate::game::die::{Rng, check_seed, shuffle};
use crate::game::{Draft, Game, RuleOverrides};
use crate::runtime::{Control, limits};
use crate::solve::{SolveOptions, exact_mean, solve};
use crate::step::{Seating, Token};
use crate::wording::document::{self, PICTURE, numbered, table};
use crate::wording::{fixed, joined, jump};

/// So many boards are drawn at random, of which the best are kept.
const ATTEMPTS: u64 = 10_000;
/// A student is to simulate so many.
const GAMES: u64 = 10_000;

/// What [`worksheet`] is to make.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WorksheetOptions {
    /// How many students, up to 500. By default, 30.
    pub count: Option<u64>,
    /// Each board's finish, from 5 to 39. By default, 10.
    pub size: Option<u64>,
    /// How many ladders each board has. By default, 1.
    pub ladders: Option<u64>,
    /// How many snakes. By default, 1.
    pub snakes: Option<u64>,
    /// The rules of every board.
    pub rules: RuleOverrides,
    /// Below 2^53. By default, a random one, which the report gives.
    pub seed: Option<u64>,
}

/// Boards whose means all differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Worksheet {
    /// One for each student.
    pub boards: Vec<Sheet>,
    /// The seed, which gives these boards again.
    pub seed: u64,
    /// What was doubtful in the rules.
    pub warnings: Vec<Diagnostic>,
}

/// One student's board, and the answers. It serialises as a board file with its `mean`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sheet {
    /// The board.
    #[serde(flatten)]
    pub game: Game,
    /// The mean number of rolls, like `300/31`.
    pub mean: String,
    /// The way to the mean, and to the chance of `reach`.
    #[serde(skip)]
    working: String,
    /// The square that the last question asks about, and the chance of reaching it.
    #[serde(skip)]
    reach: (u32, String),
    #[serde(skip)]
    std_dev: f64,
}

/// Makes boards whose means all differ, and prefers those with small denominators.
///
/// If its search finds too few, the error has the code [`Code::Impossible`].
pub fn worksheet(options: &WorksheetOptions, control: &Control) -> Result<Worksheet, Error> {
    let mut findings = Findings::default();
    let mut within = |setting, what, value: Option<u64>, usual, range| {
        findings.keep(limits::within(setting, what, value.unwrap_or(usual), range)).unwrap_or(usual)
    };
    let largest = limits::EXPLAINED_STATES as u64 - 1;
    let count =
        within(Setting::Count, "the number of boards", options.count, 30, 1..=limits::WORKSHEETS);
    let size =
        within(Setting::Size, "the size of a worksheet's board", options.size, 10, 5..=largest);
    let ladders =
        within(Setting::Ladders, "the number of ladders", options.ladders, 1, 0..=largest / 2);
    let snakes =
        within(Setting::Snakes, "the number of snakes", options.snakes, 1, 0..=largest / 2);
    findings.into_warnings()?;
    let ends = 2 * (ladders + snakes);
    if ends >= size {
        let message =
            format!("these jumps need {ends} squares below the finish, and there are {}", size - 1);
        let fault = Diagnostic::error(Code::Impossible, message);
        return Err(fault.cure_by(Setting::Size, "choose a larger size, or fewer jumps").into());
    }
    let empty = Draft { rules: options.rules.clone(), ..Draft::new(size as i64, []) };
    let plain = empty.clone().check()?;
    let start = check(&plain, &Seating::default())?;
    let mut findings = Findings::default();
    let seed = check_seed(&plain.rules.die, Rng::Fast, options.seed, &mut findings);
    findings.into_warnings()?;

    let generator = &mut Sfc64::seed_from_u64(seed);
    let mut tried = BTreeSet::new();
    let mut by_mean = BTreeMap::new();
    let mut squares: Vec<i64> =
        (1..size as i64).filter(|&it| it != i64::from(start.square)).collect();
    for attempt in 0..ATTEMPTS {
        control.check()?;
        control.report(attempt as f64 / ATTEMPTS as f64);
        shuffle(&mut squares, generator);
        let Some(jumps) = paired(&squares, ladders as usize, snakes as usize) else { continue };
        if tried.insert(jumps.clone()) {
            let game = Draft { jumps, ..empty.clone() }.check()?;
            if let Some(mean) = mean_if_suitable(&game, start, control)? {
                by_mean.entry((denominator(&mean), mean)).or_insert(game);
            }
        }
    }
    if by_mean.len() < count as usize {
        let found = counted(by_mean.len() as u64, "board");
        let message = format!(
            "the search found {found}, of the {count} with different means that are wanted"
        );
        let cure = if size < largest {
            "choose a larger size, or other numbers of jumps"
        } else {
            "choose other numbers of jumps"
        };
        return Err(Diagnostic::error(Code::Impossible, message)
            .cure_by(Setting::Size, cure)
            .into());
    }

    // The first student is not to get the easiest.
    let mut games: Vec<Game> = by_mean.into_values().take(count as usize).collect();
    shuffle(&mut games, generator);
    let boards =
        games.into_iter().zip(1..).map(|(game, number)| Sheet::new(&game, number, control));
    let boards: Vec<Sheet> = boards.collect::<Result<_, _>>()?;
    // No two jumps touch, so what is doubtful in one board is so in all.
    let warnings = boards[0].game.warnings.clone();
    Ok(Worksheet { boards, seed, warnings })
}

/// Joins the squares two by two, so that no two jumps touch. `None` if there are too few, or a jump is one square long.
fn paired(squares: &[i64], ladders: usize, snakes: usize) -> Option<Vec<(i64, i64)>> {
    let mut jumps = Vec::new();
    for (index, &[one, other]) in squares.as_chunks().0.get(..ladders + snakes)?.iter().enumerate()
    {
        let (low, high) = (one.min(other), one.max(other));
        jumps.push(if index < ladders { (low, high) } else { (high, low) });
    }
    jumps.sort_unstable();
    jumps.iter().all(|(from, to)| from.abs_diff(*to) > 1).then_some(jumps)
}

/// Every game must end, and every jump be taken in some.
fn mean_if_suitable(game: &Game, start: Token, control: &Control) -> Result<Option<String>, Error> {
    let transitions = Transitions::new(game, [start], control)?;
    let in_use = jumps_in_use(&transitions, &Chain::new(&transitions)?);
    // Each is quick, and would only make the progress flicker.
    let mean = exact_mean(&transitions, &Control::new())?;
    Ok(mean.filter(|_| in_use.len() == game.board.jumps.len()))
}

fn denominator(fraction: &str) -> UBig {
    fraction.split_once('/').and_then(|(_, below)| below.parse().ok()).unwrap_or(UBig::ONE)
}

/// The chance that a token on the square `from` will yet reach the `goal`.
fn reach(game: &Game, from: u32, goal: u32, control: &Control) -> Result<String, Error> {
    let options = SolveOptions {
        seating: Seating { from: Some(vec![from.into()]), ..Seating::default() },
        brief: true,
        exact: true,
        reach: Some(goal.into()),
        ..SolveOptions::default()
    };
    Ok(solve(game, &options, control)?.exact.and_then(|exact| exact.reach).unwrap_or_default())
}

impl Sheet {
    fn new(game: &Game, number: usize, control: &Control) -> Result<Self, Error> {
        let game = Draft { name: Some(format!("Board {number}")), ..game.draft() }.check()?;
        let explanation = explain(&game, &Seating::default(), control)?;
        let start = game.rules.start;
        // Where a jump begins there is no state, so the chance cannot be read off the matrix.
        let goals = game.board.jumps.iter().map(|jump| jump.from);
        let goals = goals.chain(game.board.jumps.is_empty().then_some(game.board.size - 1));
        let chances = goals.map(|goal| Ok((goal, reach(&game, start, goal, control)?)));
        let chances = chances.collect::<Result<Vec<_>, Error>>()?;
        let is_plain = |chance: &str| !chance.contains('/');
        let easiest =
            chances.into_iter().min_by_key(|(_, chance)| (is_plain(chance), denominator(chance)));
        let (goal, chance) = easiest.unwrap_or_default();

        let transitions = Transitions::new(&game, [Token::on(start)], control)?;
        let chain = Chain::new(&transitions)?;
        let mut from = BTreeMap::new();
        for &square in chain.squares() {
            from.insert(square, reach(&game, square, goal, control)?);
        }
        let landing = chance_of_landing(&transitions, &chain, goal, |square| &from[&square]);
        let brief = SolveOptions { brief: true, ..SolveOptions::default() };
        Ok(Self {
            mean: explanation.mean.unwrap_or_default(),
            working: format!("{}\n{landing}", explanation.document),
            reach: (goal, chance),
            std_dev: solve(&game, &brief, control)?.std_dev.unwrap_or_default(),
            game,
        })
    }

    fn name(&self) -> &str {
        self.game.board.name.as_deref().unwrap_or_default()
    }

    fn questions(&self) -> String {
        let questions = [
            "List the squares where a token can rest, and write down the transition matrix for one roll.".into(),
            "Write an equation for the mean number of rolls that are still needed from each square. Solve them, and give \
             the mean length of a game as a fraction.".into(),
            format!("Simulate {} games. Give their mean with its 95% interval. Does that hold your answer to question 2?", grouped(GAMES)),
            format!("What is the chance that the token ever lands on square {}? Give it as a fraction.", self.reach.0),
        ];
        let parts = [
            format!("# {}", self.name()),
            format!("Name: {}", "\\_".repeat(40)),
            rules(&self.game, self.game.rules.start),
            PICTURE.into(),
            jumps(&self.game),
            numbered(questions),
        ];
        parts.join("\n\n") + "\n"
    }
}

impl Worksheet {
    fn sheets_document(&self) -> String {
        joined(self.boards.iter().map(Sheet::questions), "\n")
    }

    fn key_document(&self) -> String {
        let row = |sheet: &Sheet| {
            vec![
                sheet.name().into(),
                joined(sheet.game.board.jumps.iter().map(|&it| jump(it)), ", "),
                with_decimal(&sheet.mean),
                format!(
                    "±{}",
                    fixed(crate::simulate::margin(sheet.std_dev / (GAMES as f64).sqrt()), 2)
                ),
                format!("{}, for square {}", with_decimal(&sheet.reach.1), sheet.reach.0),
            ]
        };
        let head = ["Board", "Jumps", "2. The mean", "3. The interval", "4. The chance"];
        let opening = format!(
            "# The key\n\nThese are the boards of seed {}. In question 3, one student in twenty will rightly find that the \
             interval misses the mean. Each board's matrix and working follow.\n\n{}\n",
            self.seed,
            table(&head, self.boards.iter().map(row))
        );
        let worked = self.boards.iter().map(|sheet| sheet.working.clone());
        joined(std::iter::once(opening).chain(worked), "\n")
    }

    /// The students' sheets as Markdown.
    pub fn markdown(&self) -> String {
        document::markdown(&self.sheets_document())
    }

    /// The key as Markdown.
    pub fn key_markdown(&self) -> String {
        document::markdown(&self.key_document())
    }

    /// The students' sheets as one HTML file, which prints each on a page of its own.
    #[cfg(feature = "svg")]
    pub fn html(&self) -> String {
        self.page("Worksheets", &self.sheets_document())
    }

    /// The key as one HTML file.
    #[cfg(feature = "svg")]
    pub fn key_html(&self) -> String {
        self.page("The key", &self.key_document())
    }

    #[cfg(feature = "svg")]
    fn page(&self, title: &str, text: &str) -> String {
        let pictures = self.boards.iter().map(|sheet| super::picture(&sheet.game));
        document::titled_page(title, &document::html(text, pictures))
    }
}
