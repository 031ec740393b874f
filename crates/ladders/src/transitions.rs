//! The game as a graph of token states, from which the simulator's tables and the solver's rows
//! are made. Edges are worked out by the step when they are asked for, and never stored.

use crate::diagnostic::{Code, Diagnostic, Error, Setting};
use crate::die::Outcome;
use crate::game::Game;
use crate::limits;
use crate::words::grouped;

/// The number of a token state: all that the rules in force need to know about one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct State(pub u32);

impl State {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What can become of a token in some state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// No token gets here from the start.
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
}

pub(crate) struct Transitions<'a> {
    game: &'a Game,
    fates: Vec<Fate>,
}

impl<'a> Transitions<'a> {
    pub(crate) fn new(game: &'a Game) -> Result<Self, Error> {
        let (states, outcomes) = (game.board.size as usize, game.rules.die.outcomes().len());
        if states as u64 * outcomes as u64 > limits::EDGES {
            let message = format!(
                "{} token states times {} outcomes of a roll is past the limit of 2^28",
                grouped(states as u64),
                grouped(outcomes as u64),
            );
            let cure = "choose a smaller board, or a die with fewer outcomes";
            return Err(Diagnostic::error(Code::Limit, message).cure_by(Setting::Die, cure).into());
        }
        let mut fates = vec![Fate::Unreached; states + 1];
        fates[states] = Fate::Finished;
        let mut transitions = Self { game, fates };
        transitions.survey();
        Ok(transitions)
    }

    pub(crate) fn len(&self) -> usize {
        self.fates.len()
    }

    pub(crate) fn start(&self) -> State {
        State(self.game.rules.start)
    }

    pub(crate) fn outcomes(&self) -> &[Outcome] {
        self.game.rules.die.outcomes()
    }

    pub(crate) fn denominator(&self) -> u64 {
        self.game.rules.die.denominator()
    }

    pub(crate) fn fate(&self, state: State) -> Fate {
        self.fates[state.index()]
    }

    pub(crate) fn has_traps(&self) -> bool {
        self.fates.contains(&Fate::Trapped)
    }

    /// The live states, from square 0 up.
    pub(crate) fn live(&self) -> impl DoubleEndedIterator<Item = State> {
        (0..self.len() as u32).map(State).filter(|&state| self.fate(state) == Fate::Live)
    }

    #[inline]
    pub(crate) fn edge(&self, from: State, outcome: usize) -> Edge {
        let Outcome { total, weight } = self.outcomes()[outcome];
        Edge { to: State(self.game.step(from.0, total).to), weight }
    }

    pub(crate) fn edges(&self, from: State) -> impl Iterator<Item = Edge> {
        (0..self.outcomes().len()).map(move |outcome| self.edge(from, outcome))
    }

    /// Decides every fate in one depth-first search, which needs no reversed edges.
    ///
    /// This is Tarjan's search for strongly connected components, cut short. Every undecided
    /// state can reach the tip of the path, so when the tip sees a way to finish they are all
    /// live, and a component that closes without having seen one is a trap.
    fn survey(&mut self) {
        struct Visit {
            state: State,
            next_outcome: u32,
            /// The earliest visit to an undecided state that this one is known to reach.
            earliest: u32,
        }
        const UNVISITED: u32 = 0;
        let mut visit_of = vec![UNVISITED; self.len()];
        let mut visits = 1;
        let mut undecided = vec![self.start()];
        let mut path = vec![Visit { state: self.start(), next_outcome: 0, earliest: visits }];
        visit_of[self.start().index()] = visits;

        while let Some(tip) = path.last_mut() {
            if (tip.next_outcome as usize) < self.outcomes().len() {
                let to = self.edge(tip.state, tip.next_outcome as usize).to;
                tip.next_outcome += 1;
                match (self.fate(to), visit_of[to.index()]) {
                    (Fate::Live | Fate::Finished, _) => {
                        undecided
                            .drain(..)
                            .for_each(|state| self.fates[state.index()] = Fate::Live);
                    }
                    (Fate::Trapped, _) => {}
                    (Fate::Unreached, UNVISITED) => {
                        visits += 1;
                        visit_of[to.index()] = visits;
                        undecided.push(to);
                        path.push(Visit { state: to, next_outcome: 0, earliest: visits });
                    }
                    (Fate::Unreached, visit) => tip.earliest = tip.earliest.min(visit),
                }
                continue;
            }
            let (own, earliest) = (visit_of[tip.state.index()], tip.earliest);
            path.pop();
            if let Some(parent) = path.last_mut() {
                parent.earliest = parent.earliest.min(earliest);
            }
            if earliest == own {
                while let Some(state) = undecided.pop_if(|state| visit_of[state.index()] >= own) {
                    self.fates[state.index()] = Fate::Trapped;
                }
            }
        }
    }
}
