//! A game at some step of its list of rolls. The list is all the state that there is.

use ladders::shared::{
    Estimate, Narrator, Roller, counted, estimate, margin_of_wins, parse, whole_percent,
};
use ladders::{Control, Deal, Event, Game, Move, PlayOptions, Referee, Rng, Roll};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::setup::Setup;

const ROLLS: [f64; 2] = [0.0, 10_000.0];
const MOVES_TOLD: usize = 200;
/// With more faces than this, the page has a field for a roll, and no keys.
const MOST_KEYS: usize = 12;
/// Each point of a chart of the chances may take a simulation.
const MOST_POINTS: usize = 60;

#[derive(Deserialize)]
pub(crate) struct Play {
    setup: Setup,
    names: Vec<String>,
    /// As somebody typed them.
    rolls: String,
    /// How many of them to play. If that is more than there are, it is all.
    step: usize,
    /// Whether to play one more: the next of the list or, at its end, a roll of the die.
    roll: bool,
    /// What decides that roll, and the order of a deck that is not yet taken up.
    seed: Option<u64>,
    /// Where the game took up the deck.
    deck: Option<String>,
    /// Whether the game was ended at this step, so that the leader wins.
    #[serde(default)]
    is_time_up: bool,
}

pub(crate) fn play(request: Play, control: &Control) -> Result<Value, Refusal> {
    let game = request.setup.game()?;
    let mut rolls = parse::rolls(&request.rolls)?;
    if request.roll && request.step >= rolls.len() {
        rolls.push(Roller::new(&game.rules().die, Rng::Fast, request.seed)?.roll());
    }
    let steps = rolls_to_the_end(&game, &request.setup, &rolls, control)?;
    let step = request.step.saturating_add(request.roll.into()).min(steps);
    let mut options = PlayOptions::default();
    options.seating = request.setup.seating();
    options.deck = request.deck.as_deref().map(str::parse).transpose()?;
    let mut referee = options.referee(&game, request.seed, control)?;
    let deck = referee.deck();
    let narrator = Narrator::new(&game, &request.names, referee.squares().len());
    let mut moves = Vec::new();
    let mut asked = None;
    for roll in &rolls[..step] {
        asked = referee.question(roll)?.filter(|_| roll.answer().is_none());
        if asked.is_none() {
            moves.push(referee.roll(roll)?);
        }
    }

    // A card that is still open has been seen, too.
    let next_deck = Deal { dealt: referee.deck().dealt + u64::from(asked.is_some()), ..deck };
    // When time is up, a move whose question is open does not count.
    let is_time_up = request.is_time_up && referee.winner().is_none();
    let asked = asked.filter(|_| !is_time_up);

    let told = moves.iter().rev().take(MOVES_TOLD).map(|played| narrator.tell(played, true));
    let mut squares = referee.squares();
    let (last, rest) = match asked {
        None => {
            let last = moves
                .last()
                .map(|played| shown(played, narrator.clauses(played), &game, &narrator));
            (last, estimate(&referee, control)?)
        }
        Some(asked) => {
            let roll = &rolls[step - 1];
            let (half_done, rest) = before_the_answer(&game, &referee, roll, control)?;
            squares[half_done.player - 1] = asked.square;
            let clauses = narrator.ask(half_done.player, roll, asked);
            (Some(shown(&half_done, clauses, &game, &narrator)), rest)
        }
    };
    let (dice, faces) = game.rules().die.faces();
    let judged = moves
        .last()
        .filter(|played| played.events.iter().any(|it| matches!(it, Event::Answer { .. })));
    let card = asked
        .map(|asked| (asked.square, asked.card))
        .or(judged.map(|played| (played.landed, played.card)));
    let is_stalemate = referee.winner().is_none() && referee.is_stalemate(control)?;
    let name = narrator.name(referee.player());
    let turn = match referee.winner() {
        _ if is_time_up => format!("⏰ {}", narrator.wins(&referee.leaders())),
        Some(_) if squares.len() == 1 && !narrator.uses_signs() => {
            format!("Finished in {}!", counted(step as u64, "roll"))
        }
        Some(winner) => narrator.wins(&[winner]),
        None if is_stalemate => "Nobody can finish".into(),
        None if narrator.uses_signs() => name,
        None if asked.is_some() => format!("{name} to answer"),
        None => format!("{name} to roll"),
    };
    Ok(json!({
        "rolls": rolls.iter().map(ToString::to_string).collect::<Value>(),
        "step": step,
        "steps": steps,
        "squares": squares,
        "player": if is_time_up { referee.leaders()[0] } else { referee.player() },
        "names": (1..=squares.len()).map(|player| narrator.name(player)).collect::<Value>(),
        "turn": turn,
        "words": narrator.words(),
        "uses_signs": narrator.uses_signs(),
        "question": asked.map(|asked| asked.square),
        "card": card.map(|(square, index)| shown_card(&narrator, square, index)),
        "deck": game.deals_cards().then_some(deck),
        "next_deck": game.deals_cards().then_some(next_deck),
        "winner": referee.winner(),
        "is_time_up": is_time_up,
        "is_stalemate": is_stalemate,
        "chances": rest.wins,
        "percents": rest.wins.iter().map(|&chance| whole_percent(chance)).collect::<Value>(),
        "margin": margin_of_wins(&rest),
        "dice": dice,
        "keys": (faces.len() <= MOST_KEYS).then_some(faces),
        "told": told.collect::<Value>(),
        "move": last,
    }))
}

/// A move as far as its question, and the chances to win while the answer is open.
fn before_the_answer(
    game: &Game,
    referee: &Referee,
    roll: &Roll,
    control: &Control,
) -> Result<(Move, Estimate), Refusal> {
    let after = |is_right| {
        let mut referee = referee.clone();
        let played = referee.roll(&roll.with_answer(Some(is_right)))?;
        estimate(&referee, control).map(|rest| (played, rest))
    };
    let (mut played, mut rest) = after(true)?;
    let (_, if_wrong) = after(false)?;
    let (right, all) = game.rules().success.fraction();
    let success = right as f64 / all as f64;
    for (chance, if_wrong) in rest.wins.iter_mut().zip(if_wrong.wins) {
        *chance = success * *chance + (1.0 - success) * if_wrong;
    }
    rest.games = rest.games.or(if_wrong.games);
    played.to = played.landed;
    played.events.retain(|event| matches!(event, Event::Bounce { .. }));
    Ok((played, rest))
}

fn shown_card(narrator: &Narrator, square: u32, index: Option<usize>) -> Value {
    let card = narrator.card(square, index);
    json!({
        "square": square,
        "number": index.map(|index| index + 1),
        "text": card.text,
        "choices": card.lettered_choices().collect::<Value>(),
        "right": card.choices.iter().map(|choice| card.is_right(choice)).collect::<Value>(),
        "answer": card.answer,
    })
}

fn shown(played: &Move, clauses: Vec<String>, game: &Game, narrator: &Narrator) -> Value {
    json!({
        "player": played.player,
        "dice": played.dice.with_answer(None).to_string(),
        "walk": walk(played, game.board().size),
        "to": played.to,
        "visited": narrator.squares_read_out(played),
        "events": played.events,
        "clauses": clauses,
    })
}

/// Checks the whole list, and tells how much of it is played before the game is won. The last roll
/// may still wait for its answer.
fn rolls_to_the_end(
    game: &Game,
    setup: &Setup,
    rolls: &[Roll],
    control: &Control,
) -> Result<usize, Refusal> {
    Refusal::unless_within("rolls", rolls.len() as f64, ROLLS)?;
    let play = |rolls: Vec<Roll>| {
        let mut options = PlayOptions::default();
        options.seating = setup.seating();
        options.rolls = Some(rolls);
        ladders::play(game, &options, control)
    };
    let replay = play(rolls.to_vec()).or_else(|error| {
        let Some((last, others)) = rolls.split_last() else { return Err(error) };
        play([others, &[last.with_answer(Some(false))]].concat()).map_err(|_| error)
    })?;
    let win = replay.moves.iter().position(|played| played.to == game.board().size);
    Ok(win.map_or(replay.moves.len(), |index| index + 1))
}

/// The squares that a token steps on before any jump, as its move's events tell.
fn walk(played: &Move, finish: u32) -> Vec<u32> {
    match played.events.first() {
        Some(Event::Bounce { .. }) => {
            (played.from + 1..=finish).chain((played.landed..finish).rev()).collect()
        }
        Some(Event::Cancel { .. } | Event::Restart { .. }) => vec![played.to],
        _ => (played.from + 1..=played.landed).collect(),
    }
}

#[derive(Deserialize)]
pub(crate) struct Swings {
    setup: Setup,
    rolls: String,
}

/// How a game stood after each of its rolls or, in a long game, after some that are evenly spread.
pub(crate) fn swings(request: Swings, control: &Control) -> Result<Value, Refusal> {
    let game = request.setup.game()?;
    let rolls = parse::rolls(&request.rolls)?;
    let steps = rolls_to_the_end(&game, &request.setup, &rolls, control)?;
    let stride = steps.div_ceil(MOST_POINTS).max(1);
    let mut referee = Referee::new(&game, &request.setup.seating(), control)?;
    let mut points = Vec::new();
    for step in 0..=steps {
        if step > 0 {
            referee.roll(&rolls[step - 1])?;
        }
        // Counting from the end keeps the last roll, which decides.
        if step == 0 || (steps - step).is_multiple_of(stride) {
            let rest = estimate(&referee, control)?;
            points.push(json!({"step": step, "chances": rest.wins, "turns_to_go": rest.mean}));
        }
    }
    Ok(json!({"points": points}))
}
