//! A real game on a terminal, line by line.

mod prompts;

use ladders::shared::{Narrator, QUESTION_MARK, Roller, estimate, printable};
use ladders::{Control, Error, Event, Game, Move, PlayOptions, Referee, Roll};

use self::prompts::{Command, HELP, Verdict};
use crate::args::{CommandLine, Names, seats};
use crate::failure::Failure;
use crate::output::{BOLD, diagnose, print_text};
use crate::text;

/// A larger board is shown only when it is asked for, since it would not fit a small terminal.
const MOST_SQUARES_SHOWN: u32 = 100;

/// A game at some moment. Going back to one brings back its die too, so undoing is no way to roll again.
#[derive(Clone)]
struct Moment<'a> {
    referee: Referee<'a>,
    roller: Roller<'a>,
}

struct Table<'a> {
    game: &'a Game,
    narrator: Narrator<'a>,
    now: Moment<'a>,
    /// Each roll so far, with the moment before it.
    history: Vec<(Roll, Moment<'a>)>,
    control: &'a Control,
}

/// Without `names`, it asks for them.
pub(crate) fn play(
    game: &Game,
    mut options: PlayOptions,
    names: Option<Names>,
    typed: &CommandLine,
    control: &Control,
) -> Result<(), Failure> {
    let roller = Roller::for_game(game, options.rng.unwrap_or_default(), options.seed)?;
    let is_seated = seats(&options.seating).is_some();
    // Faults in the flags come before any question.
    Referee::new(game, &options.seating, control)?;
    diagnose(&options.warnings(game));
    print_text(|out| text::write_heading(out, game, &options.seating))?;
    let names = match names {
        Some(names) => names,
        None => match prompts::ask_names(game, &mut options.seating, control)? {
            Some(names) => names,
            None => return print_text(|out| writeln!(out)),
        },
    };

    let at_the_start = options.referee(game, Some(roller.seed()), control)?;
    let players = at_the_start.squares().len();
    let narrator = Narrator::new(game, &names.0, players);
    print_text(|out| text::write_welcome(out, game, &narrator, players, roller.seed()))?;
    let now = Moment { referee: at_the_start.clone(), roller };
    let mut table = Table { game, narrator, now, history: Vec::new(), control };
    table.show_small_board()?;
    while table.take_turn()? {}

    let referee = &table.now.referee;
    if let (Some(winner), Some(length)) = (referee.winner(), referee.length()) {
        print_text(|out| {
            writeln!(out, "\n{BOLD}{}{BOLD:#}", printable(&table.narrator.wins(&[winner])))
        })?;
        let usual = estimate(&at_the_start, control).ok();
        print_text(|out| text::write_comparison(out, length, referee.unit(), usual.as_ref()))?;
    }
    let mut added = Vec::new();
    if !names.0.is_empty() {
        added.extend(["--names".into(), names.0.join(",")]);
    } else if !is_seated && players > 1 {
        added.extend(["--players".into(), players.to_string()]);
    }
    let rolls: Vec<String> = table.history.iter().map(|(roll, _)| roll.to_string()).collect();
    added.extend(["--rolls".into(), rolls.join(",")]);
    if game.deals_cards() {
        let next = referee.deck();
        print_text(|out| {
            writeln!(out, "\nTo go on through the deck in the next game, add --deck {next}.")
        })?;
        added.extend(["--deck".into(), at_the_start.deck().to_string()]);
    }
    let replay = typed.rewrite("play", &["--seed=", "--rng=", "--names=", "--deck="], &added);
    print_text(|out| writeln!(out, "\nTo replay this game:\n  {replay}"))
}

impl<'a> Table<'a> {
    /// Does one thing that the player asks for, and returns whether the game goes on.
    fn take_turn(&mut self) -> Result<bool, Failure> {
        let referee = &self.now.referee;
        // On a board too large to survey, the game goes on without the check.
        if referee.is_stalemate(self.control) == Ok(true) {
            let stalemate = "Nobody can win: no token can reach the finish any more.";
            print_text(|out| writeln!(out, "\n{BOLD}{stalemate}{BOLD:#}"))?;
            return Ok(false);
        }
        let name = self.narrator.name(referee.player());
        let square = referee.squares()[referee.player() - 1];
        let prompt = match self.narrator.uses_signs() {
            true => format!(" ({square}): {}", printable(self.narrator.words().roll)),
            false => format!(", on square {square}"),
        };
        print_text(|out| write!(out, "\n{BOLD}{name}{BOLD:#}{prompt}> "))?;
        let before = self.now.clone();
        match prompts::command(self.control) {
            None => return Ok(false),
            Some(Command::Help) => print_text(|out| writeln!(out, "{HELP}"))?,
            Some(Command::Board) => self.show_board()?,
            Some(Command::Undo) => self.undo()?,
            Some(Command::TimeIsUp) => {
                let wins = printable(&self.narrator.wins(&referee.leaders()));
                return print_text(|out| writeln!(out, "\n⏰ {BOLD}{wins}{BOLD:#}"))
                    .map(|()| false);
            }
            Some(Command::Shown(roll)) => return self.play(roll, before),
            Some(Command::Roll) => {
                let roll = self.now.roller.roll();
                return self.play(Ok(roll), before);
            }
        }
        Ok(true)
    }

    /// Puts any question that the roll leads to, and plays it. Returns whether the game goes on.
    fn play(&mut self, roll: Result<Roll, Error>, before: Moment<'a>) -> Result<bool, Failure> {
        let referee = &mut self.now.referee;
        let roll = match roll.and_then(|roll| Ok((referee.question(&roll)?, roll))) {
            Ok((Some(question), roll)) if roll.answer().is_none() => {
                let asked = self.narrator.ask(referee.player(), &roll, question).join("; ");
                let card = self.narrator.card(question.square, question.card);
                match prompts::put_question(&self.narrator, &card, &asked, self.control)? {
                    Verdict::Judged { is_right } => Ok(roll.with_answer(Some(is_right))),
                    Verdict::Quit => return Ok(false),
                    Verdict::Undo => {
                        self.history.push((roll, before));
                        return self.undo().map(|()| true);
                    }
                }
            }
            other => other.map(|(_, roll)| roll),
        };
        match roll.and_then(|roll| referee.roll(&roll)) {
            Ok(played) => {
                self.tell(&played)?;
                self.history.push((played.dice, before));
            }
            Err(error) => prompts::complain_of_roll(&error),
        }
        Ok(self.now.referee.winner().is_none())
    }

    fn undo(&mut self) -> Result<(), Failure> {
        let Some((roll, before)) = self.history.pop() else {
            return print_text(|out| writeln!(out, "There is no roll to take back."));
        };
        self.now = before;
        self.show_small_board()?;
        let name = self.narrator.name(self.now.referee.player());
        print_text(|out| {
            writeln!(out, "Took back the {} that {name} rolled.", roll.with_answer(None))
        })
    }

    fn show_small_board(&self) -> Result<(), Failure> {
        if self.game.board().size > MOST_SQUARES_SHOWN { Ok(()) } else { self.show_board() }
    }

    fn show_board(&self) -> Result<(), Failure> {
        print_text(|out| {
            text::position(out, self.game, &self.narrator, &self.now.referee.squares())
        })
    }

    fn tell(&self, played: &Move) -> Result<(), Failure> {
        self.show_small_board()?;
        print_text(|out| writeln!(out, "{}", self.narrator.tell(played, true)))?;
        // A question has been shown already.
        let was_asked = played.events.iter().any(|event| matches!(event, Event::Answer { .. }));
        for square in self.narrator.squares_read_out(played) {
            let label = self.game.board().labels.get(&square).map_or("", |label| label.trim());
            if was_asked || label.is_empty() || label == QUESTION_MARK {
                continue;
            }
            let place = match square == played.to {
                _ if self.narrator.uses_signs() => square.to_string(),
                true => "the square says".into(),
                false => format!("square {square} says"),
            };
            print_text(|out| writeln!(out, "  {place}: {BOLD}{}{BOLD:#}", printable(label)))?;
        }
        let referee = &self.now.referee;
        let is_a_race = referee.squares().len() > 1 && referee.winner().is_none();
        if is_a_race && let Ok(rest) = estimate(referee, self.control) {
            print_text(|out| text::write_chances(out, &self.narrator, &rest))?;
        }
        Ok(())
    }
}
