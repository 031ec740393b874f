//! What the players are asked, and what they may type.

use std::io::{self, Write};

use ladders::shared::{Narrator, joined, parse, printable};
use ladders::{Card, Control, Error, Game, Referee, Roll, Seating, Setting};

use crate::args::{Names, seats};
use crate::failure::Failure;
use crate::input;
use crate::output::{BOLD, complain, print_text};

pub(super) const HELP: &str = "\
Enter    roll the die
4        use what a real die showed; several dice go like 3+4
board    show the board
undo     take back the last roll; rolling again gives the same
time     end the game now; the leader wins
q        quit";

/// What a player can ask for on their turn.
pub(super) enum Command {
    Roll,
    /// What a real die showed.
    Shown(Result<Roll, Error>),
    Board,
    Undo,
    TimeIsUp,
    Help,
}

/// `None` if the player quits.
pub(super) fn command(control: &Control) -> Option<Command> {
    answer(control).map(|typed| Command::of(&typed))
}

impl Command {
    fn of(typed: &str) -> Self {
        match typed.to_lowercase().as_str() {
            "" | "r" | "roll" => Self::Roll,
            "b" | "board" | "show" => Self::Board,
            "u" | "undo" | "back" => Self::Undo,
            "time" => Self::TimeIsUp,
            "h" | "help" | "?" => Self::Help,
            _ => Self::Shown(typed.parse()),
        }
    }
}

/// How a question ends.
pub(super) enum Verdict {
    Judged { is_right: bool },
    Undo,
    Quit,
}

/// A choice is judged by its letter. Otherwise the table judges whether the player answered rightly.
pub(super) fn put_question(
    narrator: &Narrator,
    card: &Card,
    asked: &str,
    control: &Control,
) -> Result<Verdict, Failure> {
    let words = narrator.words();
    let [right, wrong, show_answer] = [words.right, words.wrong, words.show_answer].map(printable);
    let stop = if narrator.uses_signs() { "" } else { "." };
    print_text(|out| write_card(out, &format!("{asked}{stop}"), card))?;
    let right_choice = card.right_choice();
    let mut hidden = card.lettered_answer().map(|answer| printable(&answer));
    loop {
        let prompt = match (narrator.uses_signs(), hidden.is_some()) {
            _ if right_choice.is_some() => joined(('A'..='Z').take(card.choices.len()), "/"),
            (true, true) => format!("y: {right}, n: {wrong}, ⏎: {show_answer}"),
            (true, false) => format!("y: {right}, n: {wrong}"),
            (false, true) => "Right or wrong? Type y or n, or Enter to see the answer".into(),
            (false, false) => "Right or wrong? Type y or n".into(),
        };
        print_text(|out| write!(out, "{prompt}> "))?;
        let Some(typed) = answer(control).map(|line| line.to_lowercase()) else {
            return Ok(Verdict::Quit);
        };
        if let Some(chosen) = chosen(card, &typed).filter(|_| right_choice.is_some()) {
            let is_right = card.is_right(&card.choices[chosen]);
            let verdict = if is_right { right } else { wrong };
            print_text(|out| {
                writeln!(out, "{BOLD}{verdict}{BOLD:#}: {}", hidden.unwrap_or_default())
            })?;
            return Ok(Verdict::Judged { is_right });
        }
        match typed.as_str() {
            "y" | "yes" | "r" | "right" => return Ok(Verdict::Judged { is_right: true }),
            "n" | "no" | "w" | "wrong" => return Ok(Verdict::Judged { is_right: false }),
            "undo" => return Ok(Verdict::Undo),
            "help" | "?" | "board" | "time" => {
                let help =
                    "The answer comes first. Or type undo to take the roll back, or q to quit.";
                print_text(|out| writeln!(out, "{help}"))?;
            }
            // A slip of the finger must not give the right choice away.
            _ if right_choice.is_some() => {}
            // A player who types their answer wants to see the true one, too.
            _ => {
                if let Some(answer) = hidden.take() {
                    let lead = if narrator.uses_signs() { "=" } else { "The answer:" };
                    print_text(|out| writeln!(out, "{lead} {answer}"))?;
                }
            }
        }
    }
}

fn write_card(out: &mut dyn Write, asked: &str, card: &Card) -> io::Result<()> {
    writeln!(out, "{asked}\n")?;
    for line in card.text.lines() {
        writeln!(out, "  {BOLD}{}{BOLD:#}", printable(line))?;
    }
    for choice in card.lettered_choices() {
        writeln!(out, "    {}", printable(&choice))?;
    }
    writeln!(out)
}

/// The choice that was typed, by its letter or in full.
fn chosen(card: &Card, typed: &str) -> Option<usize> {
    let by_letter =
        ('a'..='z').take(card.choices.len()).position(|letter| typed == letter.to_string());
    by_letter.or_else(|| card.choices.iter().position(|choice| choice.to_lowercase() == typed))
}

pub(super) fn complain_of_roll(error: &Error) {
    for fault in error.diagnostics() {
        // A flag is no cure in the middle of a game.
        let cure = fault.cure.as_deref().filter(|_| fault.setting.is_none());
        let cure = cure.unwrap_or("type what the die showed");
        let cure = format!("{cure}; or press Enter to roll, or type help");
        complain(fault.severity, &fault.message, None, Some(&cure));
    }
}

/// `None` if the user quits.
fn answer(control: &Control) -> Option<String> {
    input::line(control)
        .filter(|line| !["q", "quit", "exit"].contains(&line.to_lowercase().as_str()))
}

/// Seats the players. `None` if the user quits.
pub(super) fn ask_names(
    game: &Game,
    seating: &mut Seating,
    control: &Control,
) -> Result<Option<Names>, Failure> {
    let mut question =
        "Who is playing? Type how many, or names with commas between them".to_owned();
    loop {
        print_text(|out| write!(out, "{question}, or just Enter> "))?;
        let Some(typed) = answer(control) else { return Ok(None) };
        let mut seated = seating.clone();
        let names = seat(&typed, &mut seated).and_then(|names| {
            let checked = Referee::new(game, &seated, control);
            checked.map(|_| names).map_err(|error| error.to_string())
        });
        match names {
            Ok(names) => {
                *seating = seated;
                return Ok(Some(names));
            }
            Err(fault) => question = format!("Sorry, {fault}. Type the players again"),
        }
    }
}

fn seat(typed: &str, seating: &mut Seating) -> Result<Names, String> {
    if ["help", "?"].contains(&typed)
        || typed.parse::<f64>().is_ok_and(|number| number < 0.0 || number.fract() > 0.0)
    {
        return Err("that should be a number like 2, or names like Ann, Bob".into());
    }
    let number = typed.trim_end_matches("players").trim_end_matches("player");
    let Ok(players) = parse::count(number, Setting::Players) else {
        return Names::seat(&typed.replace(" and ", ",").replace(" & ", ","), seating);
    };
    match seats(seating) {
        Some(seats) if seats != players => return Err(format!("this game is set up for {seats}")),
        _ => seating.players = Some(players),
    }
    Ok(Names::default())
}
