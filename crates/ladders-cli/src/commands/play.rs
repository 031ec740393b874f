//! The command `play`.

use std::io::{self, IsTerminal, Write};
use std::mem;

use clap::Args;
use ladders::shared::{Narrator, parse, printable};
use ladders::{Control, Deal, Event, Game, Move, PlayOptions, Replay, Rng, Setting};

use crate::args::{BoardArgs, CommandLine, Names, PlayerArgs, count};
use crate::failure::Failure;
use crate::input::{self, STANDARD_INPUT};
use crate::output::{diagnose, print_data, print_text, remark_on_overshoot};
use crate::{interactive, text};

const USUAL_BOARD: &str = "classic";

/// Play a game, or referee one from a list of rolls
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  ladders play classic --names Ann,Bob --again highest --capture
  ladders play track30 --rolls 3,5,6,4,2,6,5,3,6,6,1,4
  ladders play --size 10 --jumps 2:7,9:4 --rolls 6,5,3 --explain
  ladders play classic --die 2d6 --rolls 3+4,9
  echo 2 1 2 | ladders play track10 --rolls -

Without --rolls, it is a game to play on a terminal, and elsewhere it plays itself. Its board is
then classic, unless another is named."
)]
pub(crate) struct Play {
    /// The rolls, like 3,5,6; two dice as 3+4 or as their total; answers as 4y or 2n; - reads standard input
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    rolls: Option<String>,
    /// Without --rolls: a whole number below 2^53; the same seed rolls the same [default: random]
    #[arg(long, value_name = "N", value_parser = count(Setting::Seed))]
    seed: Option<u64>,
    /// Without --rolls: fast, or python to roll what random.randint would [default: fast]
    #[arg(long, value_name = Rng::NAMES.join("|"))]
    rng: Option<Rng>,
    /// The seed that shuffles the deck, and how many cards to pass over [default: the rolls' seed, or 0:0]
    #[arg(long, value_name = "SEED:N")]
    deck: Option<Deal>,
    /// The players' names, like Ann,Bob; this implies their number
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    names: Option<String>,
    /// Also tell each bounce, ladder, snake and house rule that acts
    #[arg(long)]
    explain: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    board: BoardArgs,
}

pub(super) fn run(
    mut args: Play,
    mut typed: CommandLine,
    control: &Control,
) -> Result<(), Failure> {
    // Given rolls belong to some board, which is not to be guessed.
    if args.rolls.is_none() && args.board.default_to(USUAL_BOARD) {
        typed.0.insert(2, USUAL_BOARD.into());
    }
    let rolls = match args.rolls.as_deref() {
        Some(STANDARD_INPUT) if args.board.reads_standard_input() => {
            let cause = "the board and the rolls cannot both come from standard input";
            let cure = "name a board file, or list the rolls after --rolls";
            return Err(Failure::usage(cause, cure));
        }
        Some(STANDARD_INPUT) => Some(input::rolls(control)?),
        _ => args.rolls.clone(),
    };
    let mut options = PlayOptions::default();
    options.seating = args.players.seating();
    options.rolls = rolls.as_deref().map(parse::rolls).transpose()?;
    options.seed = args.seed;
    options.rng = args.rng;
    options.deck = args.deck;
    let game = args.board.load(control)?;
    let names = args.names.as_deref().map(|list| Names::seat(list, &mut options.seating));
    let cure = "give each player a name of their own (--names)";
    let names = names.transpose().map_err(|cause| Failure::usage(cause, cure))?;
    if rolls.is_none() && !args.json && io::stdin().is_terminal() && io::stdout().is_terminal() {
        return interactive::play(&game, options, names, &typed, control);
    }

    // Millions of moves would not fit in memory, and a faulty list must print nothing. So the game
    // is played once for its outcome, and once more while it is printed.
    let mut has_bounced = false;
    let mut last_move = None;
    let replay = ladders::play_each(&game, &options, control, |played| {
        has_bounced |= played.events.iter().any(|event| matches!(event, Event::Bounce { .. }));
        last_move = Some(played);
    })?;
    options.seed = replay.seed;
    diagnose(&replay.warnings);
    if args.json {
        return print_data(|out| write_json(out, &game, &options, &replay, control));
    }
    let explain = args.explain || rolls.is_none();
    if !explain && has_bounced {
        remark_on_overshoot(&game);
    }
    let names = names.unwrap_or_default();
    let narrator = Narrator::new(&game, &names.0, replay.final_squares.len());
    print_text(|out| {
        if explain {
            text::write_heading(out, &game, &options.seating)?;
        }
        write_moves(&game, &options, control, |played| {
            writeln!(out, "{}", narrator.tell(played, explain))?;
            match played.card.filter(|_| explain) {
                Some(card) => writeln!(
                    out,
                    "  {}. {}",
                    card + 1,
                    printable(&game.board().questions[card].text)
                ),
                None => Ok(()),
            }
        })?;
        text::write_outcome(out, &game, &narrator, &replay, last_move.as_ref())
    })
}

/// The JSON of a `replay` that has no moves, with its moves filled in.
fn write_json(
    out: &mut dyn Write,
    game: &Game,
    options: &PlayOptions,
    replay: &Replay,
    control: &Control,
) -> io::Result<()> {
    const MOVES: &str = r#""moves":["#;
    let json = serde_json::to_string(replay)?;
    let (before, after) = json.split_once(MOVES).expect("a replay has moves");
    write!(out, "{before}{MOVES}")?;
    let mut separator = "";
    write_moves(game, options, control, |played| {
        write!(out, "{}", mem::replace(&mut separator, ","))?;
        Ok(serde_json::to_writer(&mut *out, played)?)
    })?;
    writeln!(out, "{after}")
}

/// Plays a game that is known to be sound, and writes each move. Only Ctrl-C can cut it short.
fn write_moves(
    game: &Game,
    options: &PlayOptions,
    control: &Control,
    mut write: impl FnMut(&Move) -> io::Result<()>,
) -> io::Result<()> {
    let mut written = Ok(());
    let played = ladders::play_each(game, options, control, |played| {
        if written.is_ok() {
            written = write(&played);
        }
    });
    played.map_err(|_| io::ErrorKind::Interrupted)?;
    written
}
