//! A finite automaton that must accept the digits of some cells, read in order.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use crate::constraints::Variables;
use crate::definition::prelude::*;
use crate::json::fields::signed_number;
use crate::json::{excerpt, schema};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AutomatonRule {
    /// It accepts each of them.
    pub lists: Vec<Vec<Input>>,
    pub start: u32,
    pub accept: Vec<u32>,
    /// From a state, on a number, to a state. Several may leave one state on one number.
    pub moves: Vec<(u32, i64, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Cell(Cell),
    /// As a step writes it: `X`, or `dbl(r1c1)`.
    Hidden(String),
}

impl Syntax for AutomatonRule {
    const FORMS: &[Form] = &[Form::new("automaton", "cells start accept moves", "")];

    fn read(_: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        let read_move = |value: &Value| {
            let [from, read, to] = array_of(value, Ok)?;
            Ok((
                number(from).under(0)?,
                signed_number(read).under(1)?,
                number(to).under(2)?,
            ))
        };
        let input = |value: &Value| match text(value)? {
            name if Board::square(Board::MAX_SIDE).parse(name).is_ok() => {
                size.cell(value).map(Input::Cell)
            }
            name => Ok(Input::Hidden(name.to_owned())),
        };
        Ok(Self {
            lists: fields.get("cells", |value| match value[0].is_array() {
                true => list_of(value, |list| list_of(list, input)),
                false => Ok(vec![list_of(value, input)?]),
            })?,
            start: fields.get("start", number)?,
            accept: fields.get("accept", |value| list_of(value, number))?,
            moves: fields.get("moves", |value| list_of(value, read_move))?,
        })
    }

    fn schema(key: &str) -> Option<Value> {
        let state = json!({"type": "integer", "minimum": 0});
        let triple =
            json!({"type": "array", "items": {"type": "integer"}, "minItems": 3, "maxItems": 3});
        let name = json!({"type": "string"});
        match key {
            "cells" => Some(schema::list(
                json!({"oneOf": [name, schema::list(name.clone())]}),
            )),
            "start" => Some(state),
            "accept" => Some(schema::list(state)),
            "moves" => Some(schema::list(triple)),
            _ => None,
        }
    }
}

impl Definition for AutomatonRule {
    fn type_name(&self) -> &'static str {
        "automaton"
    }

    fn write(&self, names: CellNames) -> Value {
        let (mut accept, mut moves) = (self.accept.clone(), self.moves.clone());
        if names.is_hashed {
            accept.sort_unstable();
            moves.sort_unstable();
        }
        let cells = match &self.spelt(names.geometry.board)[..] {
            [only] => json!(only),
            lists => json!(lists),
        };
        json!({"cells": cells, "start": self.start, "accept": accept, "moves": moves})
    }

    fn listed_cells(&self) -> Vec<Cell> {
        self.lists
            .iter()
            .flatten()
            .filter_map(Input::cell)
            .collect()
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        let digits = checks.layout.digit_set();
        let mut known = BTreeSet::from_iter(digits.all().map(i64::from));
        for list in &self.lists {
            let hidden = list.iter().filter(|input| input.cell().is_none());
            let values = hidden.map(|input| input.resolve(digits, checks.inputs.variables()));
            let values = Result::<Vec<_>, _>::from_iter(values).under("cells")?;
            known.extend(values.into_iter().flat_map(|(_, values)| values));
            require!(!list.is_empty(), "'cells' is empty");
        }
        match self.moves.iter().find(|(_, read, _)| !known.contains(read)) {
            Some((_, stray, _)) => Err(Error::format(format!(
                "'moves': {stray} is not a digit {digits}"
            ))
            .under("moves")),
            None => Ok(()),
        }
    }

    /// Narrowing may visit every move at every cell.
    fn expansion(&self, _: Scale) -> usize {
        let inputs: usize = self.lists.iter().map(Vec::len).sum();
        inputs.saturating_mul(1 + self.moves.len() / 256)
    }

    fn name(&self) -> &'static str {
        "automaton"
    }

    fn anchor(&self) -> Anchor {
        match (self.lists.len(), self.listed_cells().first()) {
            (1, Some(&first)) => Anchor::From(first),
            _ => Anchor::Everywhere,
        }
    }

    fn family(&self) -> Option<Family> {
        Some(super::custom::FAMILY)
    }

    fn sentence(&self, _: DigitSet) -> String {
        "the digits of the marked cells, read in order, are accepted by their automaton".into()
    }

    fn demand(&self, board: Board, _: DigitSet) -> String {
        let lists = self
            .spelt(board)
            .into_iter()
            .map(|list| format!("[{}]", list.join(", ")));
        format!(
            "its automaton accepts {}, read in that order",
            join_and(lists)
        )
    }

    /// Its moves are no reading for a player.
    fn demand_on(&self, _: &[Cell], _: Board, _: DigitSet) -> Option<String> {
        None
    }

    fn look(&self) -> Look<'_> {
        if self.lists.len() == 1 {
            Look::Told
        } else {
            Look::Noted
        }
    }

    fn traits(&self) -> Traits {
        Traits::of(Method::Listing).read_in(Extent::Pieces)
    }

    fn lower(&self, out: &mut Lowering) {
        let (digits, all) = (out.digits, Vec::from_iter(out.digits.all().map(i64::from)));
        let by_symbol = |&(from, read, to): &(u32, i64, u32)| {
            Some((from, Digits::only(digits.symbol(read)?), to))
        };
        let moves = self.moves.iter().filter_map(by_symbol);
        let on_digits =
            LazyCell::new(|| Arc::new(Automaton::of_moves(self.start, &self.accept, moves)));
        let mut unrolled = HashMap::default();
        for list in &self.lists {
            // By place, the numbers of a variable that does not range over the digits.
            let resolve = |input: &Input| match input.cell() {
                Some(cell) => Some((cell, None)),
                None => {
                    let (variable, values) = input.resolve(digits, out.variables()).ok()?;
                    Some((variable, Some(values).filter(|own| *own != all)))
                }
            };
            let (variables, values): (Vec<Cell>, Vec<_>) = list.iter().filter_map(resolve).unzip();
            let automaton = match values.iter().all(Option::is_none) {
                true => &*on_digits,
                false if !out.spend_gates(values.len() * self.moves.len() / 16) => return,
                false => unrolled.entry(values).or_insert_with_key(|values| {
                    let each = values.iter().map(|own| own.as_deref().unwrap_or(&all));
                    self.unrolled(each).into()
                }),
            };
            out.add(&variables, Primitive::Automaton(Arc::clone(automaton)));
        }
    }
}

impl AutomatonRule {
    fn spelt(&self, board: Board) -> Vec<Vec<String>> {
        let name = |input: &Input| match input {
            Input::Cell(cell) => board.name(*cell),
            Input::Hidden(name) => name.clone(),
        };
        self.lists
            .iter()
            .map(|list| list.iter().map(name).collect())
            .collect()
    }

    /// A copy of its states for each position, since a symbol means another number at each.
    fn unrolled<'a>(&self, values: impl Iterator<Item = &'a [i64]>) -> Automaton {
        let (mut reached, mut moves) = (HashMap::from_iter([(self.start, 0)]), Vec::new());
        let mut count = 0;
        for own in values {
            let mut next = HashMap::default();
            for alike in self.moves.chunk_by(|a, b| a.0 == b.0) {
                let Some(&from) = reached.get(&alike[0].0) else {
                    continue;
                };
                for (_, read, to) in alike {
                    if let Ok(index) = own.binary_search(read) {
                        let to = *next.entry(*to).or_insert_with(|| {
                            count += 1;
                            count
                        });
                        moves.push((from, Digits::only(index as Digit + 1), to));
                    }
                }
            }
            reached = next;
        }
        let accept = self
            .accept
            .iter()
            .filter_map(|state| reached.get(state).copied());
        Automaton::of_moves(0, &Vec::from_iter(accept), moves.into_iter())
    }
}

impl Input {
    fn cell(&self) -> Option<Cell> {
        match self {
            Self::Cell(cell) => Some(*cell),
            Self::Hidden(_) => None,
        }
    }

    /// Its variable, and the number of each of that variable's symbols.
    pub fn resolve(
        &self,
        digits: DigitSet,
        variables: &Variables,
    ) -> Result<(Cell, Vec<i64>), Error> {
        let name = match self {
            Self::Cell(cell) => return Ok((*cell, digits.all().map(i64::from).collect())),
            Self::Hidden(name) => name,
        };
        let stray = || {
            Error::format(format!(
                "bad cell name '{}': it is no cell, unknown or cell of a layer",
                excerpt(name)
            ))
        };
        let variable = variables.named(name).ok_or_else(stray)?;
        match Vec::from_iter(variable.parts())[..] {
            [only] => Ok((only, variable.meanings.iter().flatten().copied().collect())),
            _ => Err(Error::format(format!(
                "an automaton cannot read '{name}', which has more than {} values",
                Digits::MAX
            ))),
        }
    }
}
