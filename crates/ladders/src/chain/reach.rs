//! What can be reached from where. Whether a game ends is decided here, on the graph, and never
//! from how small some number is.

use crate::chain::{Edge, State, Transitions};
use crate::runtime::{Control, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// No token gets to this state.
    Unvisited,
    Possible,
    Never,
}

struct Visit {
    state: State,
    next_outcome: u32,
    /// The earliest visit to an undecided state that this one is known to reach.
    earliest: u32,
}

/// For each state, whether a token there can come to take an edge that is a `goal`.
///
/// This is Tarjan's search for strongly connected components, which needs no reversed edges, cut
/// short. Every undecided state can reach the tip of the path, so when the tip sees a way to the
/// goal they all have one, and a component that closes without having seen one has none.
pub(crate) fn reaching(
    transitions: &Transitions,
    goal: impl Fn(Edge) -> bool,
    control: &Control,
) -> Result<Vec<Reach>, Stop> {
    let mut reach = vec![Reach::Unvisited; transitions.len()];
    let mut visit_of = vec![0; transitions.len()];
    let mut visits = 0;
    let mut undecided: Vec<State> = Vec::new();
    let mut path: Vec<Visit> = Vec::new();
    let mut roots = transitions.roots().iter();
    loop {
        let next = match path.last_mut() {
            None => match roots.next() {
                Some(&root) => root,
                None => return Ok(reach),
            },
            Some(tip) if (tip.next_outcome as usize) < transitions.outcomes().len() => {
                let edge = transitions.edge(tip.state, tip.next_outcome as usize);
                tip.next_outcome += 1;
                let known = reach[edge.to.index()];
                let visit = visit_of[edge.to.index()];
                if known == Reach::Possible || goal(edge) {
                    for state in undecided.drain(..) {
                        reach[state.index()] = Reach::Possible;
                    }
                } else if known == Reach::Unvisited && visit > 0 {
                    tip.earliest = tip.earliest.min(visit);
                }
                edge.to
            }
            Some(&mut Visit { state, earliest, .. }) => {
                path.pop();
                if let Some(parent) = path.last_mut() {
                    parent.earliest = parent.earliest.min(earliest);
                }
                if earliest == visit_of[state.index()] {
                    while let Some(member) =
                        undecided.pop_if(|member| visit_of[member.index()] >= earliest)
                    {
                        reach[member.index()] = Reach::Never;
                    }
                }
                continue;
            }
        };
        if visit_of[next.index()] == 0 {
            control.check()?;
            visits += 1;
            visit_of[next.index()] = visits;
            undecided.push(next);
            path.push(Visit { state: next, next_outcome: 0, earliest: visits });
        }
    }
}
