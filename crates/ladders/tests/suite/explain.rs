//! Explanations and worksheets, and the questions that courses ask next.

use std::collections::{BTreeMap, BTreeSet};

use ladders::{
    Chains, Code, Control, Draft, Explanation, Game, Overshoot, Quiz, Seating, Solution,
    SolveOptions, Third, Unit, WorksheetOptions,
};
use proptest::prelude::*;

use crate::model::{Model, models};
use crate::scenario::{GameState, Scenario, scenarios};
use crate::{assert_close, codes, preset, seeded, simulated, trap};

/// Sums are checked modulo this prime, which is exact however many digits they have.
const PRIME: u128 = (1 << 61) - 1;

fn divided(above: u128, below: u128) -> u128 {
    // By Fermat's theorem, the inverse is the power PRIME - 2.
    let inverse = (0..61).rev().fold(1, |power, bit| {
        let factor = if (PRIME - 2) >> bit & 1 == 1 { below } else { 1 };
        power * power % PRIME * factor % PRIME
    });
    above * inverse % PRIME
}

/// One side of an equation, such as `(6 + 2 × 294/31) / 3` or `6 + 2x₂`.
fn value(side: &str, x: &BTreeMap<u32, u128>) -> u128 {
    if let Some((sum, below)) = side.strip_prefix('(').and_then(|rest| rest.split_once(") / ")) {
        divided(value(sum, x), value(below, x))
    } else if let Some((first, rest)) = side.split_once(" + ") {
        (value(first, x) + value(rest, x)) % PRIME
    } else if let Some((first, rest)) = side.split_once(" × ") {
        value(first, x) * value(rest, x) % PRIME
    } else if let Some((above, below)) = side.split_once('/') {
        divided(value(above, x), value(below, x))
    } else if let Some((times, lowered)) = side.split_once(['x', 'p']) {
        let square = lowered.chars().fold(0, |sum, digit| 10 * sum + digit as u32 - '₀' as u32);
        let times = if times.is_empty() { 1 } else { value(times, x) };
        times * x[&square] % PRIME
    } else if let Some((units, decimals)) = side.split_once('.') {
        divided(value(&format!("{units}{decimals}"), x), 10_u128.pow(decimals.len() as u32))
    } else {
        side.chars()
            .fold(0, |sum, digit| (10 * sum + u128::from(digit.to_digit(10).unwrap())) % PRIME)
    }
}

fn exactly(fraction: &str) -> u128 {
    value(fraction, &BTreeMap::new())
}

fn decimal(fraction: &str) -> f64 {
    let (above, below) = fraction.split_once('/').unwrap_or((fraction, "1"));
    above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
}

fn explained(game: &Game) -> Explanation {
    ladders::explain(game, &Seating::default(), &Control::new()).unwrap()
}

fn solved(game: &Game, change: impl FnOnce(&mut SolveOptions)) -> Solution {
    let mut options = SolveOptions::default();
    options.brief = true;
    change(&mut options);
    ladders::solve(game, &options, &Control::new()).unwrap()
}

/// Puts the solution into each equation that is shown, and counts them.
fn check_equations(explanation: &Explanation) -> usize {
    let remaining = explanation.remaining.iter().map(|it| exactly(it.as_ref().unwrap()));
    let x: BTreeMap<u32, u128> = explanation.states.iter().copied().zip(remaining).collect();
    check_equations_in(&explanation.markdown(), 'x', &x)
}

/// The unknowns are called by a `letter`, and have the values `x`.
fn check_equations_in(markdown: &str, letter: char, x: &BTreeMap<u32, u128>) -> usize {
    let is_letter = |c: char| c.is_alphabetic() && c != letter;
    let equations = markdown.split(is_letter).flat_map(|part| part.split(['|', '\n', ',']));
    let mut count = 0;
    for equation in
        equations.filter(|part| part.contains('=') && part.contains(|c| ('₀'..='₉').contains(&c)))
    {
        let exact = equation.split(" ≈ ").next().unwrap().trim_matches([' ', '.']);
        let sides: BTreeSet<u128> = exact.split(" = ").map(|side| value(side, x)).collect();
        assert_eq!(sides.len(), 1, "{equation}\n{markdown}");
        count += 1;
    }
    count
}

/// The cells of the table under a heading, without the first row and column.
fn table_after(markdown: &str, heading: &str) -> Vec<Vec<u128>> {
    let rows =
        markdown.split_once(heading).unwrap().1.lines().skip_while(|it| !it.starts_with('|'));
    let cells =
        |row: &str| row.trim_matches('|').split('|').skip(1).map(|it| exactly(it.trim())).collect();
    rows.take_while(|it| it.starts_with('|')).skip(2).map(cells).collect()
}

/// The chance of reaching a square before another, by following the token for long enough.
fn twin_reach(model: &Model, square: u32, before: Option<u32>) -> f64 {
    let all_weights: u64 = model.die.values().sum();
    let no_jumps = Model { jumps: BTreeMap::new(), ..model.clone() };
    let reached = |from: u32, roll: u32| {
        let mut squares = vec![no_jumps.step(from, roll)];
        while let Some(&next) = model.jumps.get(&squares[squares.len() - 1])
            && (squares.len() == 1 || model.chains == Chains::Follow)
        {
            squares.push(next);
        }
        squares.retain(|_| model.moves(from, roll));
        squares
    };
    // Two more states stand for the two verdicts. Each squaring doubles the rolls.
    let [won, lost] = [1, 2].map(|extra| (model.size + extra) as usize);
    let mut matrix = vec![vec![0.0; lost + 1]; lost + 1];
    matrix[won][won] = 1.0;
    for from in 0..model.size {
        for (&roll, &weight) in &model.die {
            let to = match reached(from, roll)
                .into_iter()
                .find(|&it| it == square || Some(it) == before)
            {
                Some(first) => {
                    if first == square {
                        won
                    } else {
                        lost
                    }
                }
                None => model.step(from, roll) as usize,
            };
            matrix[from as usize][to] += weight as f64 / all_weights as f64;
        }
    }
    for _ in 0..22 {
        let cell =
            |row: &[f64], to: usize| row.iter().zip(&matrix).map(|(p, next)| p * next[to]).sum();
        matrix = matrix.iter().map(|row| (0..=lost).map(|to| cell(row, to)).collect()).collect();
    }
    matrix[model.start as usize][won]
}

fn one_token(scenario: Scenario) -> Scenario {
    Scenario {
        third: Third::Allow,
        from: vec![scenario.model.start],
        unit: Unit::Rolls,
        ..scenario
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_matrix_is_the_twins_and_all_that_is_shown_holds(scenario in scenarios(16).prop_map(one_token)) {
        let Ok(game) = scenario.draft().check() else { return Ok(()) };
        let explanation = match ladders::explain(&game, &scenario.seating(), &Control::new()) {
            Ok(explanation) => explanation,
            Err(error) => {
                // Without `third`, a turn may have no end.
                prop_assert!(ladders::solve(&game, &SolveOptions::default(), &Control::new()).is_err(), "{error}");
                return Ok(());
            }
        };
        let states = &explanation.states;
        let throws = scenario.throws();
        let all_weights: u128 = throws.values().map(|&weight| u128::from(weight)).sum();
        for (&from, row) in states.iter().zip(&explanation.matrix).take(states.len() - 1) {
            let mut weights = vec![0; states.len()];
            for (&throw, &weight) in &throws {
                let mut game = GameState::new(&Scenario { from: vec![from], ..scenario.clone() });
                game.play(&scenario, throw);
                weights[states.binary_search(&game.tokens[0].square).unwrap()] += u128::from(weight);
            }
            for (chance, weight) in row.iter().zip(weights) {
                prop_assert_eq!(exactly(chance), divided(weight % PRIME, all_weights % PRIME));
            }
        }
        let Some(mean) = &explanation.mean else { return Ok(()) };
        prop_assert!(check_equations(&explanation) > states.len());
        let visits = explanation.visits.iter().map(|it| exactly(it.as_ref().unwrap()));
        prop_assert_eq!(visits.sum::<u128>() % PRIME, exactly(mean));

        // N = I + QN
        let markdown = explanation.markdown();
        let [q, n] = ["call the rest Q", "fundamental matrix"].map(|words| table_after(&markdown, words));
        for (i, j) in (0..q.len()).flat_map(|i| (0..q.len()).map(move |j| (i, j))) {
            let product: u128 = (0..q.len()).map(|k| q[i][k] * n[k][j] % PRIME).sum();
            prop_assert_eq!(n[i][j], (u128::from(i == j) + product) % PRIME);
        }
    }

    #[test]
    fn reaching_and_resting_agree_with_the_twin(
        model in models(12).prop_filter("a rare face", |it| it.die.values().all(|&weight| weight <= 3)),
        square in 0..=12u32,
        before in prop::option::of(0..=12u32),
    ) {
        let square = square.min(model.size);
        let before = before.filter(|&other| other != square && other <= model.size);
        let solution = solved(&model.game(), |options| {
            options.exact = true;
            options.reach = Some(square.into());
            options.before = before.map(i64::from);
            options.after = Some(7);
        });
        let reach = twin_reach(&model, square, before);
        assert_close(solution.reach.unwrap(), reach, 1e-6);
        assert_close(decimal(&solution.exact.unwrap().reach.unwrap()), reach, 1e-6);

        let all_weights: u64 = model.die.values().sum();
        let mut chances = BTreeMap::from([(model.start, 1.0)]);
        for _ in 0..7 {
            for (from, chance) in std::mem::take(&mut chances) {
                for (&roll, &weight) in &model.die {
                    *chances.entry(model.step(from, roll)).or_insert(0.0) += chance * weight as f64 / all_weights as f64;
                }
            }
        }
        for (chance, square) in solution.after.unwrap().into_iter().zip(0..) {
            assert_close(chance, chances.get(&square).copied().unwrap_or(0.0), 1e-12);
        }
    }

    #[test]
    fn each_squares_fraction_is_the_mean_from_there(model in models(12)) {
        let all = solved(&model.game(), |options| {
            options.brief = false;
            options.squares = true;
            options.exact = true;
        });
        let remaining = all.exact.unwrap().remaining.unwrap();
        for start in 0..model.size {
            let from_there = solved(&Model { start, ..model.clone() }.game(), |options| options.exact = true);
            prop_assert_eq!(&remaining[start as usize], &from_there.exact.unwrap().mean);
        }
    }
}

#[test]
fn the_working_for_mini_fits_on_a_page() {
    let explanation = explained(&preset("mini"));
    assert!(check_equations(&explanation) > 20);
    let text = explanation.text();
    let working = text.split("3. An equation").nth(1).unwrap().split("5. The same").next().unwrap();
    assert!(working.lines().count() <= 66, "{working}");
    assert!(text.contains("Take away the ladder 4→7, and the mean is still 300/31."), "{text}");
}

#[test]
fn a_game_that_may_never_end_is_explained_too() {
    let explanation = explained(&trap().check().unwrap());
    assert_eq!(explanation.mean, None);
    assert!(explanation.text().contains("no mean"));
}

#[test]
fn a_name_stays_text() {
    let mut draft = Draft::new(5, []);
    draft.name = Some("<b>*a*</b> | [x](y)".into());
    let game = draft.check().unwrap();
    assert!(explained(&game).text().starts_with("How long is a game on <b>*a*</b> | [x](y)?"));
    #[cfg(feature = "svg")]
    assert!(explained(&game).html(&game).contains("on &lt;b&gt;*a*&lt;/b&gt; | [x](y)?</h1>"));
}

#[test]
fn forty_resting_squares_are_the_limit() {
    assert_eq!(explained(&Draft::new(39, []).check().unwrap()).states.len(), 40);
    let larger = Draft::new(40, []).check().unwrap();
    let error = ladders::explain(&larger, &Seating::default(), &Control::new()).unwrap_err();
    assert_eq!(codes(&error), [Code::Limit]);
}

#[test]
fn nineteen_intervals_in_twenty_hold_the_mean() {
    let mini = preset("mini");
    let holds = |&seed: &u64| {
        let [low, high] =
            simulated(&mini, 1_000, |options| options.seed = Some(seed)).interval.unwrap();
        (low..high).contains(&(300.0 / 31.0))
    };
    let held = (0..1_000).filter(holds).count();
    assert!((930..=970).contains(&held), "{held}");
}

#[test]
fn the_games_needed_give_that_precision() {
    let mini = preset("mini");
    let needed = simulated(&mini, 100_000, |options| options.precision = Some(0.05)).games_needed;
    let [low, high] = simulated(&mini, needed.unwrap(), |_| {}).interval.unwrap();
    assert_close(high - low, 0.1, 0.02);
    let unfinished =
        simulated(&trap().check().unwrap(), 1_000, |options| options.precision = Some(0.05));
    assert_eq!(unfinished.games_needed, None);
}

fn worksheet(
    count: u64,
    size: u64,
    change: impl FnOnce(&mut WorksheetOptions),
) -> Result<ladders::Worksheet, ladders::Error> {
    let mut options = WorksheetOptions::default();
    options.count = Some(count);
    options.size = Some(size);
    options.seed = Some(1);
    change(&mut options);
    ladders::worksheet(&options, &Control::new())
}

#[test]
fn each_student_has_a_mean_of_their_own_that_only_the_key_tells() {
    let made = worksheet(30, 9, |options| options.rules.overshoot = Some(Overshoot::Stay)).unwrap();
    let means: BTreeSet<&String> = made.boards.iter().map(|sheet| &sheet.mean).collect();
    assert_eq!(means.len(), 30);
    for sheet in &made.boards {
        assert_eq!(sheet.game.rules().overshoot, Overshoot::Stay);
        let exact = solved(&sheet.game, |options| options.exact = true).exact.unwrap();
        assert_eq!(exact.mean.as_ref(), Some(&sheet.mean));
        assert!(made.key_markdown().contains(&format!("| {}", sheet.mean)));
    }
    assert!(!made.markdown().contains(['/', '≈']));
    #[cfg(feature = "svg")]
    assert!(!made.html().contains("minute") && !made.html().contains("typical"));
}

#[test]
fn the_key_works_out_the_chance_of_landing() {
    for quiz in [vec![], vec![Quiz::Ladders, Quiz::Snakes]] {
        let made = worksheet(12, 10, |options| options.rules.quiz = Some(quiz)).unwrap();
        let key = made.key_markdown();
        let workings = key.split("## The chance of landing on square ").skip(1);
        assert_eq!(workings.clone().count(), 12);
        for (sheet, working) in made.boards.iter().zip(workings) {
            let (goal, working) = working.split("\n# ").next().unwrap().split_once('\n').unwrap();
            let chance = |from: u32| {
                let solution = solved(&sheet.game, |options| {
                    options.exact = true;
                    options.seating.from = Some(vec![from.into()]);
                    options.reach = goal.parse().ok();
                });
                (from, exactly(&solution.exact.unwrap().reach.unwrap()))
            };
            assert!(check_equations_in(working, 'p', &(0..10).map(chance).collect()) > 10);
        }
    }
}

#[test]
fn a_sheet_states_all_that_its_matrix_depends_on() {
    let made = worksheet(1, 8, |options| {
        options.rules.die = "2d6".parse().ok();
        options.rules.quiz = Some(vec![Quiz::Snakes]);
        options.rules.success = "0.6".parse().ok();
    });
    let sheet = made.unwrap().markdown();
    for words in ["right with the chance 0.6", "not below 0", "takes any ladder or snake"] {
        assert!(sheet.contains(words), "{sheet}");
    }
}

#[test]
fn a_small_class_gets_the_smallest_denominators() {
    let denominators = |count| {
        let boards = worksheet(count, 10, |_| {}).unwrap().boards;
        let below =
            |mean: &str| mean.split_once('/').map_or(1, |(_, below)| below.parse().unwrap());
        let mut all: Vec<u64> = boards.iter().map(|sheet| below(&sheet.mean)).collect();
        all.sort_unstable();
        all
    };
    assert_eq!(denominators(5), denominators(60)[..5]);
}

#[test]
fn too_few_boards_are_counted() {
    let error = worksheet(100, 6, |_| {}).unwrap_err();
    assert_eq!(codes(&error), [Code::Impossible]);
    assert!(error.to_string().contains("of the 100 with different means"), "{error}");
}
