//! House rules and seats again, as plainly as they can be put, and random mixes of them.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use ladders::{Again, Control, Draft, Game, Referee, Roll, Seating, Third, Unit};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{Model, models};

/// A total, and whether it was doubles.
pub(crate) type Throw = (u32, bool);

#[derive(Clone, Debug)]
pub(crate) struct House {
    pub model: Model,
    /// The sides of each of two dice, which replace the model's die.
    pub two_dice: Option<u32>,
    pub again: Again,
    pub third: Third,
    pub enter: Option<u32>,
    pub capture: bool,
    pub roll_again: BTreeSet<u32>,
    pub miss_turn: BTreeSet<u32>,
    pub from: Vec<u32>,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Token {
    pub square: u32,
    in_a_row: u32,
    began: u32,
    pub misses: bool,
}

impl Token {
    pub(crate) fn on(square: u32) -> Self {
        Self { square, in_a_row: 0, began: square, misses: false }
    }
}

impl House {
    /// One player, and no house rules.
    pub(crate) fn plain(model: Model) -> Self {
        let (again, third, from) = (Again::None, Third::Allow, vec![model.start]);
        let (roll_again, miss_turn) = Default::default();
        Self {
            model,
            two_dice: None,
            again,
            third,
            enter: None,
            capture: false,
            roll_again,
            miss_turn,
            from,
            unit: Unit::Rolls,
        }
    }

    pub(crate) fn draft(&self) -> Draft {
        let mut draft = self.model.draft();
        if let Some(sides) = self.two_dice {
            draft.rules.die = Some(format!("2d{sides}").parse().unwrap());
        }
        (draft.rules.again, draft.rules.third) = (Some(self.again), Some(self.third));
        (draft.rules.enter, draft.rules.capture) =
            (Some(self.enter.map(i64::from)), Some(self.capture));
        draft.roll_again = self.roll_again.iter().map(|&square| square.into()).collect();
        draft.miss_turn = self.miss_turn.iter().map(|&square| square.into()).collect();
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
        let Some(sides) = self.two_dice else {
            return self.model.die.iter().map(|(&face, &weight)| ((face, false), weight)).collect();
        };
        let mut throws = BTreeMap::new();
        for (a, b) in (1..=sides).flat_map(|a| (1..=sides).map(move |b| (a, b))) {
            *throws.entry((a + b, a == b)).or_default() += 1;
        }
        throws
    }

    pub(crate) fn throw_of(roll: &Roll) -> Throw {
        let faces =
            Vec::from_iter(roll.to_string().split('+').map(|face| face.parse::<u32>().unwrap()));
        (faces.iter().sum(), faces.len() == 2 && faces[0] == faces[1])
    }

    pub(crate) fn turns_are_uneven(&self) -> bool {
        self.again != Again::None || !self.roll_again.is_empty() || !self.miss_turn.is_empty()
    }

    /// The token after a throw, whether it moved, and whether its player rolls again.
    pub(crate) fn step(&self, token: Token, (total, doubles): Throw) -> (Token, bool, bool) {
        let Model { size, start, .. } = self.model;
        let highest =
            self.two_dice.map_or_else(|| *self.model.die.keys().last().unwrap(), |sides| 2 * sides);
        let earns = self.again == Again::Highest && total == highest
            || self.again == Again::Doubles && doubles;
        let is_third = earns && token.in_a_row == 2 && self.third != Third::Allow;
        match self.third {
            Third::Cancel if is_third => return (Token::on(token.began), false, false),
            Third::Restart if is_third => return (Token::on(start), false, false),
            _ => {}
        }
        let waits = token.square == start && self.enter.is_some_and(|needed| needed != total);
        let moved = !waits && self.model.moves(token.square, total);
        let square = if moved { self.model.step(token.square, total) } else { token.square };
        let misses = moved && square != size && self.miss_turn.contains(&square);
        let again = square != size
            && !misses
            && !is_third
            && (earns || moved && self.roll_again.contains(&square));
        let in_a_row = if earns { (token.in_a_row + 1).min(2) } else { 0 };
        (
            if again && self.third != Third::Allow {
                Token { square, in_a_row, ..token }
            } else {
                Token { misses, ..Token::on(square) }
            },
            moved,
            again,
        )
    }

    /// The tokens that the seats can come to, and that can finish if they play alone.
    pub(crate) fn hopeful(&self) -> HashSet<Token> {
        let throws = self.throws();
        let after = |token| throws.keys().map(move |&throw| self.step(token, throw).0);
        let mut tokens = Vec::from_iter(self.from.iter().map(|&square| Token::on(square)));
        let (mut seen, mut explored) = (HashSet::<Token>::from_iter(tokens.clone()), 0);
        while let Some(&token) = tokens.get(explored) {
            tokens.extend(
                after(token)
                    .chain([Token { misses: false, ..token }])
                    .filter(|&next| seen.insert(next)),
            );
            explored += 1;
        }
        tokens.sort_by_key(|token| self.model.size - token.square);
        let mut hopeful = HashSet::from([Token::on(self.model.size)]);
        loop {
            let before = hopeful.len();
            for &token in &tokens {
                if after(token).any(|next| hopeful.contains(&next)) {
                    hopeful.insert(token);
                }
            }
            if hopeful.len() == before {
                return hopeful;
            }
        }
    }

    pub(crate) fn length(&self, turn: u64, rolls: u64) -> u64 {
        match self.unit {
            Unit::Rolls => rolls,
            Unit::Turns => turn,
            _ => (turn - 1) / self.from.len() as u64 + 1,
        }
    }
}

/// A game in progress.
pub(crate) struct Sitting {
    pub tokens: Vec<Token>,
    pub turn: u64,
    pub rolls: u64,
}

impl Sitting {
    pub(crate) fn new(house: &House) -> Self {
        Self {
            tokens: house.from.iter().map(|&square| Token::on(square)).collect(),
            turn: 1,
            rolls: 0,
        }
    }

    pub(crate) fn seat(&self) -> usize {
        (self.turn - 1) as usize % self.tokens.len()
    }

    /// Plays a throw. If it wins, the turn stays as it is.
    pub(crate) fn wins_with(&mut self, house: &House, throw: Throw) -> bool {
        let (seat, start) = (self.seat(), house.model.start);
        let (token, moved, again) = house.step(self.tokens[seat], throw);
        for other in &mut self.tokens {
            if house.capture && moved && other.square == token.square && token.square != start {
                *other = Token::on(start);
            }
        }
        self.tokens[seat] = token;
        self.rolls += 1;
        if token.square == house.model.size {
            return true;
        }
        self.turn += u64::from(!again);
        while self.tokens[self.seat()].misses {
            let seat = self.seat();
            self.tokens[seat].misses = false;
            self.turn += 1;
        }
        false
    }
}

/// Games of up to `most` squares for up to four players, under any mix of rules.
pub(crate) fn houses(most: u32) -> impl Strategy<Value = House> {
    let again = select(&[Again::None, Again::None, Again::Highest, Again::Highest, Again::Doubles]);
    let third = select(&[Third::Allow, Third::End, Third::Cancel, Third::Restart]);
    let rules =
        (again, third, prop::option::weighted(0.25, 0..12usize), prop::bool::weighted(0.25));
    let marks = prop_oneof![Just(BTreeMap::new()), btree_map(0..=most, any::<bool>(), 0..8)];
    let seats = (
        vec(prop::option::weighted(0.3, 0..most), 1..=4),
        select(&[Unit::Rolls, Unit::Turns, Unit::Rounds]),
    );
    (models(most), 1..=6u32, rules, marks, seats)
        .prop_map(|(model, sides, (again, third, enter, capture), marks, (from, unit))| {
            let Model { size, start, .. } = model;
            let mut house = House { again, capture, unit, ..House::plain(model) };
            house.two_dice = (again == Again::Doubles || sides == 6).then_some(sides);
            house.third = if again == Again::None { Third::Allow } else { third };
            house.enter =
                enter.and_then(|nth| house.throws().keys().cycle().nth(nth).map(|throw| throw.0));
            for (square, again) in marks
                .into_iter()
                .map(|(square, again)| (square % (size + 1), again))
                .collect::<BTreeMap<_, _>>()
            {
                if again { &mut house.roll_again } else { &mut house.miss_turn }.insert(square);
            }
            house.from = from
                .into_iter()
                .map(|square| square.map_or(start, |square| square % size))
                .collect();
            house
        })
        .prop_filter("an endless turn", |house| {
            Referee::new(&house.game(), &house.seating(), &Control::new()).is_ok()
        })
}
