//! The words of an explanation.

use std::collections::BTreeSet;

use super::equations::{self, Equation, unknown};
use super::moves::{LETTERS, Outcome};
use super::{Chain, Explanation, jumps_in_use};
use crate::chain::Transitions;
use crate::game::{Game, Jump, Overshoot};
use crate::solve::{Visits, decimal};
use crate::wording::document::{PICTURE, escaped, table};
use crate::wording::{instructions, joined, jump, significant};

pub(super) fn write(
    transitions: &Transitions,
    chain: &Chain,
    report: &Explanation,
    fundamental: &Visits,
) -> String {
    let game = transitions.game;
    let name = game.board.name.as_deref().map(escaped).filter(|name| !name.is_empty());
    let mut parts = vec![
        format!("# How long is a game on {}?", name.as_deref().unwrap_or("this board")),
        rules(game, chain.start),
        PICTURE.into(),
        jumps(game),
        match &report.mean {
            Some(mean) => {
                format!("A game takes **{}** rolls on average. This is why.", with_decimal(mean))
            }
            None => "A game here may never end, and so has **no mean**. This is why.".into(),
        },
    ];
    parts.extend(moves(chain, report));
    parts.extend(matrix(chain, report));
    if report.mean.is_some() {
        parts.extend(working(chain, report));
        parts.extend(matrices(chain, report, fundamental));
        parts.extend(surprises(&jumps_in_use(transitions, chain), chain, report));
    } else {
        parts.push("## 3. No end".into());
        parts.push(format!(
            "No sequence of rolls leads to the finish from these squares: {}. A token can come to one of them, and then \
             plays for ever. However small that chance is, it makes the mean infinite.",
            joined(transitions.traps(), ", ")
        ));
    }
    parts.join("\n\n") + "\n"
}

/// The rules in print, and all else that a student needs for the matrix.
pub(super) fn rules(game: &Game, start: u32) -> String {
    let size = game.board.size;
    let mut sentences = vec![
        format!("One token begins on square {start}, and the finish is square {size}."),
        escaped(&instructions(game).replace("Take turns to roll", "Roll")),
    ];
    if game.rules.overshoot == Overshoot::Bounce {
        let floor = if game.rules.die.highest() > size + 1 { ", but not below 0" } else { "" };
        let jump = if game.rules.jump_after_bounce {
            ", and takes any ladder or snake where it lands"
        } else {
            ""
        };
        sentences.push(format!(
            "A bounce goes back from the finish by the rest of the roll{floor}{jump}."
        ));
    }
    if game.needs().answers {
        sentences.push(format!("An answer is right with the chance {}.", game.rules.success));
    }
    if game.needs().uneven_turns {
        sentences.push("A game's length is its number of rolls, so an extra roll or a missed turn changes nothing.".into());
    }
    sentences.join(" ")
}

pub(super) fn jumps(game: &Game) -> String {
    let row = |jump: &Jump| {
        let kind = if jump.is_ladder() { "Ladder" } else { "Snake" };
        vec![kind.into(), jump.from.to_string(), jump.to.to_string()]
    };
    let none =
        game.board.jumps.is_empty().then(|| vec!["None".into(), String::new(), String::new()]);
    table(&["Jump", "From", "To"], game.board.jumps.iter().map(row).chain(none))
}

/// `300/31 ≈ 9.6774`, `17/2 = 8.5` or `6`.
pub(super) fn with_decimal(fraction: &str) -> String {
    let Some((_, below)) = fraction.split_once('/') else { return fraction.into() };
    let digits = significant(decimal(fraction), 5);
    let ends = below.parse().is_ok_and(|below: u64| 1_000_000_u64.is_multiple_of(below));
    let is_exact = ends && digits == significant(decimal(fraction), 12);
    format!("{fraction} {} {digits}", if is_exact { "=" } else { "≈" })
}

/// A table with a row for each of the `squares`.
fn by_square(
    columns: impl Iterator<Item = String>,
    squares: &[u32],
    row: impl Fn(usize) -> Vec<String>,
) -> String {
    let head: Vec<String> = std::iter::once("From".into()).chain(columns).collect();
    let labelled =
        |(index, square): (usize, &u32)| [vec![format!("**{square}**")], row(index)].concat();
    table(&head, squares.iter().enumerate().map(labelled))
}

fn to_each(squares: &[u32]) -> impl Iterator<Item = String> {
    squares.iter().map(|square| format!("to {square}"))
}

/// The row that has the most to show.
fn example(report: &Explanation) -> usize {
    let letters =
        |row: &usize| report.outcomes[*row].iter().map(|it| it.letters.len()).sum::<usize>();
    (0..report.outcomes.len()).max_by_key(letters).unwrap_or(0)
}

fn moves(chain: &Chain, report: &Explanation) -> Vec<String> {
    let rolls = &report.outcomes[0];
    let chances: BTreeSet<&str> = rolls.iter().map(|it| it.chance.as_str()).collect();
    let chances = match chances.first() {
        Some(chance) if chances.len() == 1 => format!("Each roll has the chance {chance}."),
        _ => {
            let each = rolls.iter().map(|it| format!("{} for {}", it.chance, it.roll));
            format!("The rolls have these chances: {}.", joined(each, "; "))
        }
    };
    let all = || report.outcomes.iter().flatten();
    let used = LETTERS.iter().filter(|(letter, _)| all().any(|it| it.letters.contains(*letter)));
    let legend = joined(used.map(|(letter, meaning)| format!("{letter} marks {meaning}")), ", ");
    let cell = |it: &Outcome| format!("{} {}", it.to, it.letters).trim_end().to_owned();
    let cells = |row: usize| report.outcomes[row].iter().map(cell).collect();

    let row = example(report);
    let told =
        report.outcomes[row].iter().map(|it| format!("- Roll {}: the token {}.", it.roll, it.why));
    let mut opening =
        format!("The table has a row for each square where a token can rest. {chances}");
    if !legend.is_empty() {
        opening += &format!(" {legend}.");
    }
    vec![
        "## 1. Where each roll leads".into(),
        opening,
        by_square(rolls.iter().map(|it| format!("Roll {}", it.roll)), chain.squares(), cells),
        format!("From square {}, for example:", chain.states[row]),
        joined(told, "\n"),
    ]
}

fn matrix(chain: &Chain, report: &Explanation) -> Vec<String> {
    let row = example(report);
    let chances = chain.states.iter().zip(&report.matrix[row]).filter(|(_, chance)| *chance != "0");
    let chances =
        joined(chances.map(|(to, chance)| format!("on {to} with the chance {chance}")), ", ");
    vec![
        "## 2. The transition matrix".into(),
        "What happens next depends only on the token's square, and not on how it got there. That makes the game a \
         *Markov chain*, whose *states* are these squares. Add up the chances of the rolls that lead to the same square, \
         and you have its *transition matrix*, P.".into(),
        by_square(to_each(&chain.states), &chain.states, |row| report.matrix[row].clone()),
        format!(
            "The row of square {} says that one roll later the token is {chances}. Every row adds up to 1, and the finish \
             leads only to itself.",
            chain.states[row]
        ),
    ]
}

fn working(chain: &Chain, report: &Explanation) -> Vec<String> {
    let squares = chain.squares();
    let row = example(report);
    let value = |square: u32| {
        report.remaining[squares.partition_point(|&it| it < square)].as_deref().unwrap_or_default()
    };
    let chances = chain.states.iter().zip(&report.matrix[row]).filter(|(_, chance)| *chance != "0");
    let terms = chances.map(|(&to, chance)| format!("{chance} × {}", unknown('x', to)));
    let multiply = match chain.denominator {
        1 => String::new(),
        all => format!(", and multiply by {all}, to be rid of the fractions"),
    };
    let (alike, steps) = solution(&equations::of_means(chain), value, "Mean rolls left");
    let opening = vec![
        "## 3. An equation for each square".into(),
        "Let xₙ be the mean number of rolls that are still needed from square n. One roll is made in any case. After it the \
         token is on some square, and needs that square's mean. So a row of the matrix gives an equation:".into(),
        format!("{} = 1 + {}", unknown('x', squares[row]), joined(terms, " + ")),
        format!("At the finish, {} = 0. Put that in{multiply}. Do the same for each row.", unknown('x', chain.states[squares.len()])),
    ];
    let result = format!(
        "The token begins on square {}, so a game takes **{}** rolls on average.",
        chain.start,
        with_decimal(value(chain.start))
    );
    [opening, alike, vec!["## 4. Their solution".into()], steps, vec![result]].concat()
}

/// The way to the chance of ever landing on the `goal`, whose `value` from each square is the solver's.
pub(super) fn chance_of_landing<'a>(
    transitions: &Transitions,
    chain: &Chain,
    goal: u32,
    value: impl Fn(u32) -> &'a str + Copy,
) -> String {
    let opening = vec![
        format!("## The chance of landing on square {goal}"),
        format!(
            "Let pₙ be the chance that a token on square n will yet land on {goal}. A roll that lands there counts 1, a roll \
             that finishes counts 0, and any other counts the p of the square where it leads. Multiply by {}, as before.",
            chain.denominator
        ),
    ];
    let (alike, steps) =
        solution(&equations::of_chances(transitions, chain, goal), value, "Chance");
    let result = format!("From the start, the chance is **{}**.", with_decimal(value(chain.start)));
    [opening, alike, steps, vec![result]].concat().join("\n\n") + "\n"
}

/// The equations with the squares that are alike, and then the steps to each square's `value`.
fn solution<'a>(
    all: &[Equation],
    value: impl Fn(u32) -> &'a str + Copy,
    heading: &str,
) -> (Vec<String>, Vec<String>) {
    let own = all.iter().map(|it| vec![it.square.to_string(), it.to_string()]);
    let mut alike = vec![table(&["Square", "Equation"], own)];

    let names = equations::groups(all);
    let group =
        |name: u32| names.iter().filter(move |(_, it)| **it == name).map(|(&square, _)| square);
    let label = |name: u32| joined(group(name), ", ");
    let firsts = all.iter().filter(|it| names[&it.square] == it.square);
    let equations: Vec<Equation> = firsts.map(|it| it.grouped(&names)).collect();
    if equations.len() < all.len() {
        let shared = equations.iter().filter(|it| group(it.square).count() > 1);
        let shared = shared.map(|it| joined(group(it.square).map(|square| it.name(square)), " = "));
        alike.push(format!(
            "Some squares are alike. Try {}, and call each group by its lowest square. All the squares of a group then have \
             the same equation, as you can check. The equations have only one solution, so the guess is right.",
            joined(shared, " and ")
        ));
        let rows = equations.iter().map(|it| vec![label(it.square), it.to_string()]);
        alike.push(table(&["Squares", "Equation"], rows));
    }

    let mut steps = Vec::new();
    let (lines, in_order) = equations::solve(&equations);
    if !lines.is_empty() {
        steps.push("Work from the highest square down. Begin each square with its equation above. To put in a higher \
            square, use the last line that you have for it.".into());
        let rows = lines
            .iter()
            .map(|it| vec![label(it.equation.square), it.step.clone(), it.equation.to_string()]);
        steps.push(table(&["Squares", "Step", "Equation"], rows));
    }
    let result = |equation: &Equation| {
        let sum = equation.sum(value).map_or(String::new(), |sum| format!("{sum} = "));
        let square = equation.square;
        vec![
            label(square),
            format!("{} = {sum}{}", equation.name(square), with_decimal(value(square))),
        ]
    };
    steps.push(
        "In this order, each square's last equation needs only values that are known by then."
            .into(),
    );
    steps.push(table(&["Squares", heading], in_order.iter().map(result)));
    (alike, steps)
}

fn matrices(chain: &Chain, report: &Explanation, fundamental: &Visits) -> Vec<String> {
    let squares = chain.squares();
    let with_sum =
        |row: usize| fundamental.rows[row].iter().chain(&report.remaining[row]).cloned().collect();
    let columns = squares.iter().map(|square| format!("on {square}")).chain(["Sum".into()]);
    vec![
        "## 5. The same with matrices".into(),
        "Leave out the finish's row and column of P, and call the rest Q.".into(),
        by_square(to_each(squares), squares, |row| report.matrix[row][..squares.len()].to_vec()),
        "With 1 for a column of ones, the equations say x = 1 + Qx. That is (I − Q)x = 1, and so x = N1, where \
         N = (I − Q)⁻¹ is the *fundamental matrix*.".into(),
        by_square(columns, squares, with_sum),
        "An entry of N is the mean number of rolls that a token from the row's square makes while it is on the column's. \
         These *visits* add up to the row's mean. They are counts, and not chances: a token can come to one square again \
         and again.".into(),
    ]
}

fn surprises(in_use: &[Jump], chain: &Chain, report: &Explanation) -> Vec<String> {
    let mean = report.mean.as_deref().unwrap_or_default();
    let left_on = |square: u32| {
        let state = chain.states.binary_search(&square).ok()?;
        report.remaining[state].as_deref()
    };
    let mut found = Vec::new();
    for &idle in in_use.iter().filter(|it| report.idle_jumps.contains(&(it.from, it.to))) {
        found.push(format!("- Take away the {}, and the mean is still {mean}.", jump(idle)));
    }
    let is_worse = |pair: &&[u32]| match (left_on(pair[0]), left_on(pair[1])) {
        (Some(near), Some(far)) => near != far && decimal(far) > decimal(near),
        _ => false,
    };
    if let Some(&[low, high]) = chain.states.windows(2).find(is_worse) {
        let [near, far] =
            [low, high].map(|square| with_decimal(left_on(square).unwrap_or_default()));
        found.push(format!(
            "- Further on is not always better. From square {low} a token needs {near} rolls, and from square {high} it needs {far}."
        ));
    }
    let start = decimal(mean);
    let is_behind =
        |jump: &&Jump| left_on(jump.to).is_some_and(|left| left != mean && decimal(left) > start);
    for ladder in in_use.iter().filter(|it| it.is_ladder()).filter(is_behind) {
        found.push(format!(
            "- At the top of the {}, a token has longer to go than from the start.",
            jump(*ladder)
        ));
    }
    if found.is_empty() { found } else { vec!["## 6. Surprises".into(), found.join("\n")] }
}
