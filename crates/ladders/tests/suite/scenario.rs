//! The house rules and the players, written again as plainly as they can be, and random mixes of
//! them. It shares no code with the engine, which the tests compare with it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use ladders::{
    Again, Control, Draft, Game, Label, Overshoot, Quiz, Referee, Roll, Seating, Third, Unit,
};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::model::{Model, models};

/// A total, whether it was doubles, and whether any answer is right.
pub(crate) type Throw = (u32, bool, bool);

/// A [`Model`] with its house rules and its players.
#[derive(Clone, Debug)]
pub(crate) struct Scenario {
    pub model: Model,
    /// A number of dice and the sides of each, which replace the model's die.
    pub dice: Option<(u32, u32)>,
    pub again: Again,
    pub third: Third,
    /// The rolls that leave the start. If there are none, any does.
    pub enter: Vec<u32>,
    pub capture: bool,
    pub jump_after_bounce: bool,
    pub roll_again: BTreeSet<u32>,
    pub miss_turn: BTreeSet<u32>,
    pub quiz: Vec<Quiz>,
    /// So many answers in so many are right, in lowest terms.
    pub success: (u64, u64),
    pub labels: BTreeSet<u32>,
    /// Each seat's first square.
    pub from: Vec<u32>,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Token {
    pub square: u32,
    /// How many rolls in a row have earned another.
    streak: u32,
    turn_start: u32,
    misses_turn: bool,
}

impl Token {
    fn on(square: u32) -> Self {
        Self { square, streak: 0, turn_start: square, misses_turn: false }
    }
}

/// Each way in which some dice can fall.
fn every_fall(dice: u32, sides: u32) -> impl Iterator<Item = Vec<u32>> {
    let faces = move |fall| (0..dice).map(|die| 1 + fall / sides.pow(die) % sides).collect();
    (0..sides.pow(dice)).map(faces)
}

pub(crate) fn total_and_doubles(faces: &[u32]) -> (u32, bool) {
    (faces.iter().sum(), faces.len() > 1 && faces.iter().all(|&face| face == faces[0]))
}

/// What one throw does.
struct Step {
    token: Token,
    moved: bool,
    rolls_again: bool,
}

impl Scenario {
    /// One player, and no house rules.
    pub(crate) fn plain(model: Model) -> Self {
        Self {
            dice: None,
            again: Again::None,
            third: Third::Allow,
            enter: Vec::new(),
            capture: false,
            jump_after_bounce: true,
            roll_again: BTreeSet::new(),
            miss_turn: BTreeSet::new(),
            quiz: Vec::new(),
            success: (3, 4),
            labels: BTreeSet::new(),
            from: vec![model.start],
            unit: Unit::Rolls,
            model,
        }
    }

    pub(crate) fn draft(&self) -> Draft {
        let mut draft = self.model.draft();
        if let Some((dice, sides)) = self.dice {
            draft.rules.die = Some(format!("{dice}d{sides}").parse().unwrap());
        }
        draft.rules.again = Some(self.again);
        draft.rules.third = Some(self.third);
        draft.rules.enter = Some(self.enter.clone());
        draft.rules.capture = Some(self.capture);
        draft.rules.jump_after_bounce = Some(self.jump_after_bounce);
        draft.roll_again = self.roll_again.iter().map(|&square| square.into()).collect();
        draft.miss_turn = self.miss_turn.iter().map(|&square| square.into()).collect();
        draft.rules.quiz = Some(self.quiz.clone());
        draft.rules.success = format!("{}/{}", self.success.0, self.success.1).parse().ok();
        draft.labels = self.labels.iter().map(|&square| Label::on(square.into(), "Why?")).collect();
        draft
    }

    pub(crate) fn game(&self) -> Game {
        self.draft().check().unwrap()
    }

    pub(crate) fn seating(&self) -> Seating {
        let mut seating = Seating::default();
        seating.from = Some(self.from.iter().map(|&square| square.into()).collect());
        seating.count = Some(self.unit);
        seating
    }

    /// The weight of each throw, in order.
    pub(crate) fn throws(&self) -> BTreeMap<Throw, u64> {
        let mut throws = BTreeMap::new();
        for ((total, doubles), weight) in self.rolls() {
            for (is_right, share) in self.answers() {
                let doubles = doubles && self.again == Again::Doubles;
                *throws.entry((total, doubles, is_right)).or_default() += weight * share;
            }
        }
        throws
    }

    /// The weight of each answer that can be given. Without a quiz, all are right.
    pub(crate) fn answers(&self) -> Vec<(bool, u64)> {
        let (right, all) = if self.quiz.is_empty() { (1, 1) } else { self.success };
        [(false, all - right), (true, right)].into_iter().filter(|answer| answer.1 > 0).collect()
    }

    /// The weight of each total, with doubles and without.
    pub(crate) fn rolls(&self) -> BTreeMap<(u32, bool), u64> {
        let Some((dice, sides)) = self.dice else {
            return self.model.die.iter().map(|(&face, &weight)| ((face, false), weight)).collect();
        };
        let mut throws = BTreeMap::new();
        for faces in every_fall(dice, sides) {
            *throws.entry(total_and_doubles(&faces)).or_default() += 1;
        }
        throws
    }

    pub(crate) fn throw_of(roll: &Roll) -> Throw {
        let text = roll.with_answer(None).to_string();
        let faces: Vec<u32> = text.split('+').map(|face| face.parse().unwrap()).collect();
        let (total, doubles) = total_and_doubles(&faces);
        (total, doubles, roll.answer().unwrap_or(true))
    }

    pub(crate) fn turns_are_uneven(&self) -> bool {
        self.again != Again::None || !self.roll_again.is_empty() || !self.miss_turn.is_empty()
    }

    /// Whether the solver must follow all tokens at once.
    pub(crate) fn is_tied(&self) -> bool {
        self.from.len() > 1 && (self.capture || self.unit == Unit::Rolls && self.turns_are_uneven())
    }

    fn earns_another(&self, (total, doubles, _): Throw) -> bool {
        let highest = match self.dice {
            Some((dice, sides)) => dice * sides,
            None => *self.model.die.keys().last().unwrap(),
        };
        match self.again {
            Again::Highest => total == highest,
            Again::Doubles => doubles,
            _ => false,
        }
    }

    fn step(&self, token: Token, throw: Throw) -> Step {
        let Model { size, start, .. } = self.model;
        let (total, _, is_right) = throw;
        let earns_another = self.earns_another(throw);
        let is_third = earns_another && token.streak == 2;
        if is_third && matches!(self.third, Third::Cancel | Third::Restart) {
            let square = if self.third == Third::Cancel { token.turn_start } else { start };
            return Step { token: Token::on(square), moved: false, rolls_again: false };
        }

        let waits = token.square == start && !self.enter.is_empty() && !self.enter.contains(&total);
        let mut moved = !waits && self.model.moves(token.square, total);
        let bounced = self.model.overshoot == Overshoot::Bounce && token.square + total > size;
        let landed = match token.square + total {
            _ if !moved => token.square,
            beyond if bounced => (2 * size).saturating_sub(beyond),
            reached => reached.min(size),
        };
        let takes_jumps = moved && (self.jump_after_bounce || !bounced);
        let mut square = if takes_jumps { self.model.step(token.square, total) } else { landed };

        let asks = |kind| moved && self.quiz.contains(&kind);
        match self.model.jumps.get(&landed) {
            Some(&to) if to > landed && asks(Quiz::Ladders) && !is_right => square = landed,
            Some(&to) if to < landed && asks(Quiz::Snakes) && is_right => square = landed,
            Some(&to) if to != landed => {}
            _ if landed == start || landed == size || !self.labels.contains(&landed) => {}
            _ if asks(Quiz::Labels) && !is_right => {
                square = token.square;
                moved = false;
            }
            _ => {}
        }

        let misses_turn = moved && square != size && self.miss_turn.contains(&square);
        let must_stop = square == size || misses_turn || is_third;
        let lands_on_roll_again = moved && self.roll_again.contains(&square);
        let rolls_again = !must_stop && (earns_another || lands_on_roll_again);

        let mut next = Token { misses_turn, ..Token::on(square) };
        // Only the rule `third` looks back within a turn.
        if rolls_again && self.third != Third::Allow {
            next.streak = if earns_another { token.streak + 1 } else { 0 };
            next.turn_start = token.turn_start;
        }
        Step { token: next, moved, rolls_again }
    }

    /// Of all that the seats' tokens can become, those that can finish if nobody hinders them.
    pub(crate) fn tokens_that_can_finish(&self) -> HashSet<Token> {
        let throws = self.throws();
        let successors = |token| throws.keys().map(move |&throw| self.step(token, throw).token);

        let mut reached = HashSet::new();
        let mut pending: Vec<Token> = self.from.iter().map(|&square| Token::on(square)).collect();
        while let Some(token) = pending.pop() {
            if reached.insert(token) {
                pending.extend(successors(token));
                pending.push(Token { misses_turn: false, ..token });
            }
        }

        // From the finish down, few passes are needed.
        let mut tokens: Vec<Token> = reached.into_iter().collect();
        tokens.sort_by_key(|token| self.model.size - token.square);
        let mut can_finish = HashSet::from([Token::on(self.model.size)]);
        loop {
            let known = can_finish.len();
            for &token in &tokens {
                if successors(token).any(|next| can_finish.contains(&next)) {
                    can_finish.insert(token);
                }
            }
            if can_finish.len() == known {
                return can_finish;
            }
        }
    }

    /// The length of a game that ended on this turn, after so many rolls.
    pub(crate) fn length(&self, turn: u64, rolls: u64) -> u64 {
        match self.unit {
            Unit::Rolls => rolls,
            Unit::Turns => turn,
            _ => (turn - 1) / self.from.len() as u64 + 1,
        }
    }
}

/// A game in progress.
pub(crate) struct GameState {
    pub tokens: Vec<Token>,
    pub turn: u64,
    pub rolls: u64,
}

impl GameState {
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let tokens = scenario.from.iter().map(|&square| Token::on(square)).collect();
        Self { tokens, turn: 1, rolls: 0 }
    }

    /// Whose turn it is, from 0.
    pub(crate) fn seat(&self) -> usize {
        (self.turn - 1) as usize % self.tokens.len()
    }

    /// Plays a throw, and returns whether it won. If so, the turn stays as it is.
    pub(crate) fn play(&mut self, scenario: &Scenario, throw: Throw) -> bool {
        let Model { size, start, .. } = scenario.model;
        let seat = self.seat();
        let Step { token, moved, rolls_again } = scenario.step(self.tokens[seat], throw);
        if scenario.capture && moved && token.square != start {
            for other in self.tokens.iter_mut().filter(|other| other.square == token.square) {
                *other = Token::on(start);
            }
        }
        self.tokens[seat] = token;
        self.rolls += 1;
        if token.square == size {
            return true;
        }
        if !rolls_again {
            self.turn += 1;
        }
        while self.tokens[self.seat()].misses_turn {
            let seat = self.seat();
            self.tokens[seat].misses_turn = false;
            self.turn += 1;
        }
        false
    }
}

/// Games of up to `most` squares for up to four players, under any mix of rules.
pub(crate) fn scenarios(most: u32) -> impl Strategy<Value = Scenario> {
    any_scenarios(most).prop_filter("an endless turn", |scenario| {
        Referee::new(&scenario.game(), &scenario.seating(), &Control::new()).is_ok()
    })
}

fn any_scenarios(most: u32) -> impl Strategy<Value = Scenario> {
    let again = select(&[Again::None, Again::None, Again::Highest, Again::Highest, Again::Doubles]);
    let third = select(&[Third::Allow, Third::End, Third::Cancel, Third::Restart]);
    // Indices into the throws, which are not known yet.
    let enter = prop_oneof![2 => Just(Vec::new()), 1 => vec(0..12usize, 1..4)];
    let capture = prop::bool::weighted(0.25);
    let jump_after_bounce = prop::bool::weighted(0.6);
    let rules = (again, third, enter, capture, jump_after_bounce);
    // Squares, each with whether it means to roll again rather than to miss a turn.
    let marks = prop_oneof![Just(BTreeMap::new()), btree_map(0..=most, any::<bool>(), 0..8)];
    let from = vec(prop::option::weighted(0.3, 0..most), 1..=4);
    let unit = select(&[Unit::Rolls, Unit::Turns, Unit::Rounds]);

    let kinds = subsequence(vec![Quiz::Ladders, Quiz::Snakes, Quiz::Labels], 1..=3);
    let success = select(&[(1, 2), (3, 4), (7, 10), (67, 100), (0, 1), (1, 1)]);
    let quiz = prop::option::weighted(0.35, (kinds, success, vec(0..=most, 0..12)));

    let parts = (models(most), 1..=6u32, rules, marks, (from, unit), quiz);
    parts.prop_map(|(model, sides, rules, marks, (from, unit), quiz)| {
        let (again, third, enter, capture, jump_after_bounce) = rules;
        let Model { size, start, .. } = model;
        let mut scenario =
            Scenario { again, capture, jump_after_bounce, unit, ..Scenario::plain(model) };
        if again == Again::Doubles || sides == 6 {
            scenario.dice = Some((2, sides));
        }
        if again != Again::None {
            scenario.third = third;
        }
        let totals: Vec<u32> = scenario.rolls().keys().map(|&(total, _)| total).collect();
        scenario.enter = enter.iter().map(|index| totals[index % totals.len()]).collect();
        for (square, rolls_again) in marks {
            let square = square % (size + 1);
            if rolls_again {
                scenario.roll_again.insert(square);
                scenario.miss_turn.remove(&square);
            } else {
                scenario.miss_turn.insert(square);
                scenario.roll_again.remove(&square);
            }
        }
        // The finest dice leave no room for the chances of an answer.
        let has_room = scenario.rolls().values().sum::<u64>() < 1 << 56;
        if let Some((kinds, success, labels)) = quiz.filter(|_| has_room) {
            scenario.quiz = kinds;
            scenario.success = success;
            scenario.labels = labels.into_iter().map(|square| square % (size + 1)).collect();
        }
        let on_board = |square: Option<u32>| square.map_or(start, |square| square % size);
        scenario.from = from.into_iter().map(on_board).collect();
        scenario
    })
}
