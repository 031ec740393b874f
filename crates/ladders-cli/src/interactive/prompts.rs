//! What the players are asked, and what they may type.

use ladders::shared::{Narrator, parse, printable};
use ladders::{Control, Error, Game, Question, Referee, Roll, Seating, Setting};

use crate::args::{Names, seats};
use crate::failure::Failure;
use crate::input;
use crate::output::{BOLD, complain, print_text};

pub(super) const HELP: &str = "\
Enter    roll the die
4        use what a real die showed; several dice go like 3+4
board    show the board
undo     take back the last roll; rolling again gives the same
q        quit";

/// What a player can ask for on their turn.
pub(super) enum Wish {
    Roll,
    /// What a real die showed.
    Shown(Result<Roll, Error>),
    Board,
    Undo,
    Help,
}

/// `None` if the player quits.
pub(super) fn wish(control: &Control) -> Option<Wish> {
    answer(control).map(|typed| Wish::of(&typed))
}

impl Wish {
    fn of(typed: &str) -> Self {
        match typed.to_lowercase().as_str() {
            "" | "r" | "roll" => Self::Roll,
            "b" | "board" | "show" => Self::Board,
            "u" | "undo" | "back" => Self::Undo,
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

/// The table judges whether the player answered rightly.
pub(super) fn put_question(
    game: &Game,
    question: Question,
    [who, stake]: &[String; 2],
    control: &Control,
) -> Result<Verdict, Failure> {
    let board = game.board();
    let label = board.labels.get(&question.square);
    let text = label.map_or(Narrator::OWN_QUESTION.into(), |label| printable(label));
    print_text(|out| writeln!(out, "{who}; {stake}.\n\n  {BOLD}{text}{BOLD:#}\n"))?;
    let mut hidden = board.answers.get(&question.square);
    loop {
        let reveal = if hidden.is_some() { ", or Enter to see the answer" } else { "" };
        print_text(|out| write!(out, "Right or wrong? Type y or n{reveal}> "))?;
        match answer(control).map(|line| line.to_lowercase()).as_deref() {
            None => return Ok(Verdict::Quit),
            Some("y" | "yes" | "r" | "right") => return Ok(Verdict::Judged { is_right: true }),
            Some("n" | "no" | "w" | "wrong") => return Ok(Verdict::Judged { is_right: false }),
            Some("undo") => return Ok(Verdict::Undo),
            Some("help" | "?" | "board") => {
                let help =
                    "The answer comes first. Or type undo to take the roll back, or q to quit.";
                print_text(|out| writeln!(out, "{help}"))?;
            }
            // A player who types their answer wants to see the true one, too.
            Some(_) => {
                if let Some(answer) = hidden.take() {
                    print_text(|out| writeln!(out, "The answer: {}", printable(answer)))?;
                }
            }
        }
    }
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
