//! Narrowing by the paths through an automaton.
//!
//! A *node* is a state that can be reached after so many cells. A pass forwards lists the steps
//! between nodes that the candidates allow, and a pass backwards keeps those that lead to an end.

use super::automaton::State;
use super::{Automaton, Narrowed, is_fixed};
use crate::base::Digits;

/// Working memory that narrowing reuses from call to call.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    nodes: Vec<Node>,
    steps: Vec<Step>,
    /// For each cell, where its steps start; and then where the last one's end.
    step_starts: Vec<usize>,
    /// For each state, its latest node. It may be left over from another call.
    latest: Vec<u32>,
    /// Spare lists for the primitives that narrow others.
    pub(super) lists: Vec<Vec<Digits>>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    state: State,
    leads_to_end: bool,
    /// The digits that all paths to it read, and those that all paths from it do.
    before: Digits,
    after: Digits,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    from: u32,
    to: u32,
    digits: Digits,
}

impl Automaton {
    /// Keeps the digits on some path from the start to an accepting state.
    pub fn narrow(&self, candidates: &mut [Digits], scratch: &mut Scratch) -> Option<Narrowed> {
        self.go_forwards::<false>(candidates, scratch)?;
        scratch.go_backwards::<false>(candidates)?;
        Some(Narrowed::EXACT)
    }

    /// The same for cells whose digits all differ. It drops paths that are sure to repeat one.
    pub fn narrow_distinct(
        &self,
        candidates: &mut [Digits],
        scratch: &mut Scratch,
    ) -> Option<Narrowed> {
        self.go_forwards::<true>(candidates, scratch)?;
        scratch.go_backwards::<true>(candidates)?;
        let required = scratch.nodes[0].after - super::fixed_digits(candidates);
        Some(Narrowed::requiring(required))
    }

    /// If `sets` allow no path, puts back as much of `widest` as leaves that so. False if they do.
    pub fn widen(&self, sets: &mut [Digits], widest: &[Digits], scratch: &mut Scratch) -> bool {
        if self.go_forwards::<false>(widest, scratch).is_none() {
            sets.copy_from_slice(widest);
            return true;
        }
        let (nodes, starts) = (&mut scratch.nodes, &scratch.step_starts);
        let steps = |cell: usize| &scratch.steps[starts[cell]..starts[cell + 1]];
        for (cell, &set) in sets.iter().enumerate().rev() {
            for step in steps(cell) {
                let leads_on = nodes[step.to as usize].leads_to_end & step.digits.intersects(set);
                nodes[step.from as usize].leads_to_end |= leads_on;
            }
        }
        if nodes[0].leads_to_end {
            return false;
        }
        // No node that is reached may lead to an end.
        let mut is_reached = vec![false; nodes.len()];
        is_reached[0] = true;
        for (cell, set) in sets.iter_mut().enumerate() {
            let escapes = |step: &&Step| {
                is_reached[step.from as usize] & nodes[step.to as usize].leads_to_end
            };
            let barred = steps(cell).iter().filter(escapes).map(|step| step.digits);
            *set = widest[cell] - barred.collect();
            for step in steps(cell) {
                is_reached[step.to as usize] |=
                    is_reached[step.from as usize] & step.digits.intersects(*set);
            }
        }
        true
    }

    /// `None` if no path gets as far as the last cell.
    fn go_forwards<const DISTINCT: bool>(
        &self,
        candidates: &[Digits],
        scratch: &mut Scratch,
    ) -> Option<()> {
        let Scratch {
            nodes,
            steps,
            step_starts,
            latest,
            ..
        } = scratch;
        if latest.len() < self.accepting.len() {
            latest.resize(self.accepting.len(), 0);
        }
        nodes.clear();
        nodes.push(Node::new(0, Digits::NONE));
        steps.clear();
        step_starts.clear();
        step_starts.push(0);
        let mut layer = 0..1;
        for &set in candidates {
            for from in layer.clone() {
                let Node { state, before, .. } = nodes[from];
                for edge in self.edges(state) {
                    let digits = edge.digits & (set - before);
                    if digits.is_empty() {
                        continue;
                    }
                    let before = before | sure::<DISTINCT>(digits);
                    let mut to = latest[edge.to as usize] as usize;
                    match nodes.get_mut(to) {
                        Some(node) if to >= layer.end && node.state == edge.to => {
                            node.before &= before;
                        }
                        _ => {
                            to = nodes.len();
                            latest[edge.to as usize] = to as u32;
                            nodes.push(Node::new(edge.to, before));
                        }
                    }
                    let [from, to] = [from as u32, to as u32];
                    steps.push(Step { from, to, digits });
                }
            }
            step_starts.push(steps.len());
            layer = Some(layer.end..nodes.len()).filter(|next| !next.is_empty())?;
        }
        for node in &mut nodes[layer] {
            node.leads_to_end = self.accepting[node.state as usize];
            node.after = Digits::NONE;
        }
        Some(())
    }
}

impl Node {
    fn new(state: State, before: Digits) -> Self {
        Self {
            state,
            leads_to_end: false,
            before,
            after: Digits::ALL,
        }
    }
}

impl Scratch {
    fn go_backwards<const DISTINCT: bool>(&mut self, candidates: &mut [Digits]) -> Option<()> {
        let nodes = &mut self.nodes[..];
        let ranges = self.step_starts.array_windows();
        for (set, &[start, end]) in candidates.iter_mut().zip(ranges).rev() {
            let mut kept = Digits::NONE;
            for step in &self.steps[start..end] {
                let to = nodes[step.to as usize];
                let from = &mut nodes[step.from as usize];
                let (mut digits, mut leads_on) = (step.digits, to.leads_to_end);
                if DISTINCT {
                    digits -= to.after;
                    leads_on &= !digits.is_empty() & !from.before.intersects(to.after);
                }
                // All ones or all zeros: a branch here would be hard to predict.
                let mask = u32::from(leads_on).wrapping_neg();
                kept.0 |= digits.0 & mask;
                from.leads_to_end |= leads_on;
                if DISTINCT {
                    from.after.0 &= (to.after | sure::<DISTINCT>(digits)).0 | !mask;
                }
            }
            *set = kept;
        }
        nodes[0].leads_to_end.then_some(())
    }
}

/// The digit that a step is sure to read, if any, and if that is of interest.
#[inline]
fn sure<const DISTINCT: bool>(digits: Digits) -> Digits {
    match DISTINCT && is_fixed(digits) {
        true => digits,
        false => Digits::NONE,
    }
}
