//! The game as a graph of token states, from which the simulator's tables and the solver's rows
//! are made. Edges are worked out by the step when they are asked for, and never stored.

use std::collections::HashMap;

use crate::chain::{Reach, reaching};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::game::Game;
use crate::game::die::Outcome;
use crate::runtime::{Control, limits};
use crate::step::{AfterRoll, Motion, Players, Token};

/// The number of a [`Token`]. A token between turns has the number of its square; those in the
/// middle of a turn, if the rules tell them apart, come after the finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct State(pub u32);

impl State {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What can become of a token in some state, if it plays alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// No token gets here from the roots.
    Unreached,
    /// It can still finish.
    Live,
    /// It can never finish.
    Trapped,
    Finished,
}

/// One roll from some state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub to: State,
    pub weight: u64,
    pub after_roll: AfterRoll,
    pub motion: Motion,
}

pub(crate) struct Transitions<'a> {
    pub game: &'a Game,
    outcomes: Vec<Outcome>,
    denominator: u64,
    mid_turn: Vec<Token>,
    numbers: HashMap<Token, State>,
    roots: Vec<State>,
    fates: Vec<Fate>,
}

impl<'a> Transitions<'a> {
    /// The graph, with the fate of every state that can be reached from `roots`.
    pub(crate) fn new(
        game: &'a Game,
        roots: impl IntoIterator<Item = Token>,
        control: &Control,
    ) -> Result<Self, Error> {
        let outcomes = game.outcomes();
        let mut this = Self {
            game,
            denominator: outcomes.iter().map(|outcome| outcome.weight).sum(),
            outcomes,
            mid_turn: Vec::new(),
            numbers: HashMap::new(),
            roots: Vec::new(),
            fates: Vec::new(),
        };
        this.check_limit()?;
        if game.needs().memory {
            this.number_mid_turn_states(control)?;
        }
        this.roots = roots.into_iter().map(|token| this.state(token)).collect();

        let finish = this.finish();
        let fate = |reach| match reach {
            Reach::Unvisited => Fate::Unreached,
            Reach::Possible => Fate::Live,
            Reach::Never => Fate::Trapped,
        };
        this.fates =
            reaching(&this, |edge| edge.to == finish, control)?.into_iter().map(fate).collect();
        this.fates[finish.index()] = Fate::Finished;
        Ok(this)
    }

    /// The graph of all that the players' tokens can come to. Its first roots are their seats.
    pub(crate) fn of_players(
        game: &'a Game,
        players: &Players,
        control: &Control,
    ) -> Result<Self, Error> {
        let tokens = players.seats.iter().map(|seat| seat.token);
        let captured = players.capture.then_some(Token::on(game.rules.start));
        let this = Self::new(game, tokens.chain(captured), control)?;
        if players.len() > 1 && !game.every_roll_is_a_turn() {
            this.check_turns_end(control)?;
        }
        Ok(this)
    }

    /// One player who rolls for ever is merely trapped. Among several, the others would never play.
    fn check_turns_end(&self, control: &Control) -> Result<(), Error> {
        let ends = reaching(self, |edge| edge.after_roll != AfterRoll::RollAgain, control)?;
        let Some(state) = self.states().find(|state| ends[state.index()] == Reach::Never) else {
            return Ok(());
        };
        let square = self.token(state).square;
        let message = format!(
            "a turn can never end once a token is on square {square}: every roll earns another"
        );
        let cure = "change the die, or when a player rolls again";
        Err(Diagnostic::error(Code::EndlessTurn, message).cure_by(Setting::Again, cure).into())
    }

    fn number_mid_turn_states(&mut self, control: &Control) -> Result<(), Error> {
        let mut from = State(0);
        while from.index() < self.len() {
            control.check()?;
            self.check_limit()?;
            for outcome in 0..self.outcomes.len() {
                let token = self.game.step(self.token(from), self.outcomes[outcome].throw).token;
                if token != Token::on(token.square) && !self.numbers.contains_key(&token) {
                    self.numbers.insert(token, State(self.len() as u32));
                    self.mid_turn.push(token);
                }
            }
            from.0 += 1;
        }
        Ok(())
    }

    fn check_limit(&self) -> Result<(), Diagnostic> {
        let states = self.len() as u64 - 1;
        let outcomes = self.outcomes.len() as u64;
        if states * outcomes <= limits::EDGES {
            return Ok(());
        }
        let edges = format!("{} token states times {}", grouped(states), grouped(outcomes));
        let message = format!("{edges} outcomes of a roll is past the limit of 2^28");
        let cure = "choose a smaller board, or a die with fewer outcomes";
        Err(Diagnostic::error(Code::Limit, message).cure_by(Setting::Die, cure))
    }

    pub(crate) fn len(&self) -> usize {
        self.finish().index() + 1 + self.mid_turn.len()
    }

    pub(crate) fn states(&self) -> impl DoubleEndedIterator<Item = State> + use<> {
        (0..self.len() as u32).map(State)
    }

    pub(crate) fn roots(&self) -> &[State] {
        &self.roots
    }

    pub(crate) fn finish(&self) -> State {
        State(self.game.board.size)
    }

    #[inline]
    pub(crate) fn state(&self, token: Token) -> State {
        if token == Token::on(token.square) { State(token.square) } else { self.numbers[&token] }
    }

    #[inline]
    pub(crate) fn token(&self, state: State) -> Token {
        match state.index().checked_sub(self.finish().index() + 1) {
            Some(mid_turn) => self.mid_turn[mid_turn],
            None => Token::on(state.0),
        }
    }

    pub(crate) fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The sum of the weights of a state's edges.
    pub(crate) fn denominator(&self) -> u64 {
        self.denominator
    }

    pub(crate) fn fate(&self, state: State) -> Fate {
        self.fates[state.index()]
    }

    pub(crate) fn with_fate(&self, fate: Fate) -> impl DoubleEndedIterator<Item = State> {
        self.states().filter(move |&state| self.fate(state) == fate)
    }

    /// The squares where a token can come to rest and never finish.
    pub(crate) fn traps(&self) -> Vec<u32> {
        self.with_fate(Fate::Trapped)
            .take_while(|&state| state < self.finish())
            .map(|state| state.0)
            .collect()
    }

    pub(crate) fn has_traps(&self) -> bool {
        self.fates.contains(&Fate::Trapped)
    }

    #[inline]
    pub(crate) fn edge(&self, from: State, outcome: usize) -> Edge {
        let Outcome { throw, weight } = self.outcomes[outcome];
        let step = self.game.step(self.token(from), throw);
        Edge {
            to: self.state(step.token),
            weight,
            after_roll: step.after_roll,
            motion: step.motion,
        }
    }

    pub(crate) fn edges(&self, from: State) -> impl Iterator<Item = Edge> {
        (0..self.outcomes.len()).map(move |outcome| self.edge(from, outcome))
    }
}
