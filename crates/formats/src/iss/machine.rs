//! Automata, and the items that state a table or a machine.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::rc::Rc;

use foldhash::HashMap;

use super::board::{Form, Spot};
use super::items::{Item, bit_list};
use super::reader::{Read, Reader};
use super::{nfa, regex};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{AutomatonRule, Input, Rule, require};

pub(super) const MOST_STATES: usize = 20_000;
const MOST_PASSES: usize = 8;
/// The unknown that stands between the segments of a list.
const GAP: &str = "gap";

/// It starts in state 0.
#[derive(Default)]
pub(super) struct Machine {
    pub accept: Vec<u32>,
    pub moves: Vec<(u32, i64, u32)>,
}

impl Machine {
    /// All that can be reached from any of `starts`. `step` gives the states that follow.
    pub fn explore<S: Copy + Eq + Hash, N: IntoIterator<Item = S>>(
        values: RangeInclusive<i64>,
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(S, i64) -> N,
        accepts: impl Fn(S) -> bool,
    ) -> Read<Self> {
        let mut machine = Self::default();
        // State 0 stands for all the starts at once, and the others follow it.
        let (starts, mut states) = (Vec::from_iter(starts), Vec::new());
        let mut ids = HashMap::default();
        let mut members = &starts[..];
        let mut single;
        for from in 0.. {
            let is_end = members.iter().any(|&state| accepts(state));
            machine.accept.extend(is_end.then_some(from));
            for value in values.clone() {
                for next in members.iter().flat_map(|&state| step(state, value)) {
                    let to = *ids.entry(next).or_insert_with(|| {
                        states.push(next);
                        states.len() as u32
                    });
                    machine.moves.push((from, value, to));
                }
            }
            if states.len() >= MOST_STATES || machine.moves.len() > 16 * MOST_STATES {
                return Err(too_many_states());
            }
            let Some(&next) = states.get(from as usize) else {
                break;
            };
            single = [next];
            members = &single;
        }
        machine.drop_dead_ends(states.len() + 1);
        Ok(machine)
    }

    /// Most moves lead to later states, so a few passes backwards settle which states can end.
    fn drop_dead_ends(&mut self, states: usize) {
        let mut can_end = vec![false; states];
        self.accept
            .iter()
            .for_each(|&state| can_end[state as usize] = true);
        for _ in 0..MOST_PASSES {
            let mut has_changed = false;
            for &(from, _, to) in self.moves.iter().rev() {
                let is_news = can_end[to as usize] && !can_end[from as usize];
                can_end[from as usize] |= is_news;
                has_changed |= is_news;
            }
            if !has_changed {
                return self.moves.retain(|&(_, _, to)| can_end[to as usize]);
            }
        }
    }

    /// Only a list with a gap in it can read a value above `high`.
    pub fn rule(&self, lists: Vec<Vec<Input>>, high: i64) -> Rule {
        let is_gap = |input: &Input| matches!(input, Input::Hidden(name) if name == GAP);
        let has_gap = lists.iter().flatten().any(is_gap);
        let moves = self.moves.iter().copied();
        Rule::Automaton(AutomatonRule {
            lists,
            start: 0,
            accept: self.accept.clone(),
            moves: moves
                .filter(|&(_, value, _)| has_gap || value <= high)
                .collect(),
        })
    }
}

pub(super) fn too_many_states() -> Error {
    Error::too_large(format!(
        "its automaton passes the limit of {MOST_STATES} states"
    ))
}

/// The groups of cells after the first argument, each with the latest label.
fn groups(item: &Item) -> Vec<(String, &[String])> {
    let (mut label, mut groups) = (String::new(), Vec::new());
    let is_break = |text: &String| text.is_empty() || text.starts_with('_');
    for group in item.from(1).chunk_by(|a, b| !is_break(a) && !is_break(b)) {
        match group[0].strip_prefix('_') {
            Some(name) => {
                label = percent_encoding::percent_decode_str(name)
                    .decode_utf8_lossy()
                    .into()
            }
            None if group[0].is_empty() => {}
            None => groups.push((label.clone(), group)),
        }
    }
    groups
}

/// A replicated item is decoded once.
fn key(item: &Item) -> String {
    format!("{}~{}", item.name, item.argument(0))
}

impl Reader<'_> {
    /// False if the item is of another type.
    pub(super) fn machine_rule(&mut self, item: &Item) -> Read<bool> {
        match item.name.as_str() {
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.table(item)?,
            "NFA" | "Regex" => self.machine(item)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn run_on(&mut self, machine: &Rc<Machine>, label: &str, spots: &[Spot]) -> Read {
        let variables = self.variables(spots)?;
        self.run(machine, label, variables)
    }

    /// A machine is made once for each `key`.
    pub(super) fn make(
        &mut self,
        key: String,
        make: impl FnOnce() -> Read<Machine>,
    ) -> Read<Rc<Machine>> {
        if let Some(machine) = self.made.get(&key) {
            return Ok(Rc::clone(machine));
        }
        let machine = Rc::new(make()?);
        self.spend(machine.moves.len())?;
        self.made.insert(key, Rc::clone(&machine));
        Ok(machine)
    }

    pub(super) fn variables(&self, spots: &[Spot]) -> Read<Vec<Input>> {
        let is_label = |spot: &Spot| self.board.groups[spot.group].form == Form::Regions;
        if self.board.low == 0 && spots.iter().any(is_label) {
            return Err(Error::not_supported(
                "with values from 0, a machine cannot read 'CC' cells",
            ));
        }
        let input = |&spot: &Spot| match spot.is_on_grid() {
            true => Input::Cell(self.cell(spot)),
            false => Input::Hidden(self.board.variable(spot)),
        };
        Ok(spots.iter().map(input).collect())
    }

    fn machine(&mut self, item: &Item) -> Read {
        let values = self.board.values();
        let has_breaks = item.from(1).iter().any(|text| text == "-");
        let end = self.board.high + 1;
        let machine = self.make(key(item), || match item.name.as_str() {
            "NFA" => nfa::decode(item.argument(0), *values.start()..=end),
            _ => regex::decode(item.argument(0), values),
        })?;
        let gap = has_breaks.then(|| self.constant(GAP, end));
        for (label, texts) in groups(item) {
            let mut variables = Vec::new();
            for text in texts {
                match gap.as_ref().filter(|_| text == "-") {
                    Some(gap) => variables.push(Input::Hidden(gap.clone())),
                    None => variables.extend(self.variables(&[self.spot(text)?])?),
                }
            }
            self.run(&machine, &label, variables)?;
        }
        Ok(())
    }

    fn table(&mut self, item: &Item) -> Read {
        let swapped = |symbol| match symbol {
            '-' if item.name.starts_with("Binary") => '_',
            '_' if item.name.starts_with("Binary") => '-',
            _ => symbol,
        };
        let (low, count, values) = (
            self.board.low,
            self.board.value_count(),
            self.board.values(),
        );
        let bits = bit_list(&String::from_iter(
            item.argument(0).chars().take(count * count).map(swapped),
        ))?;
        let allows = |a: i64, b: i64| {
            bits.get((a - low) as usize * count + (b - low) as usize) == Some(&true)
        };
        let is_for_all = item.name.ends_with('X');
        let is_symmetric = values
            .clone()
            .all(|a| values.clone().all(|b| allows(a, b) == allows(b, a)));
        require!(!is_for_all || is_symmetric, "its table is not symmetric");
        for (label, texts) in groups(item) {
            let spots = self.spots(texts)?;
            let reach = if is_for_all { spots.len() } else { 1 };
            self.spend(count * count + spots.len() * reach)?;
            let later =
                |(at, &a): (usize, &Spot)| spots[at + 1..].iter().take(reach).map(move |&b| [a, b]);
            let pairs = Vec::from_iter(spots.iter().enumerate().flat_map(later));
            if spots.iter().all(Spot::is_on_grid) && self.relation(&pairs, allows) {
                continue;
            }
            let step = |(read, first): (u8, i64), value| match read {
                0 => Some((1, value)),
                _ => (read == 1 && allows(first, value)).then_some((2, 0)),
            };
            let machine = self.make(key(item), || {
                Machine::explore(values.clone(), [(0, 0)], step, |(read, _)| read == 2)
            })?;
            pairs
                .iter()
                .try_for_each(|pair| self.run_on(&machine, &label, pair))?;
        }
        Ok(())
    }
}
