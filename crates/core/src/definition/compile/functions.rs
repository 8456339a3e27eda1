//! The functions of the language.

use super::term::{List, Member, Term};
use super::{Compiled, Compiler};
use crate::base::{Cell, CellSet};
use crate::constraints::circuit::{Gate, Operation, Wire};
use crate::expression::{Function, Node, Tree};

impl Compiler<'_> {
    pub(super) fn call(&mut self, function: Function, arguments: &[Tree]) -> Compiled {
        let first = self.term(&arguments[0])?;
        let Some(second) = arguments.get(1) else {
            return Ok(self.call_on(function, first));
        };
        if let Node::Lambda(names, test) = &second.node {
            return self.scan(function, &first.list(), &names[0], test);
        }
        let second = self.term(second)?;
        Ok(match function {
            Function::Take => self.slice(&second.list(), Wire::ONE, first.wire()).into(),
            _ => self.call_on(function, Term::of_all([first, second])),
        })
    }

    fn call_on(&mut self, function: Function, operand: Term) -> Term {
        let (board, wire) = (self.inputs.board, operand.wire());
        let mut test = |operation| Term::Truth(self.circuit.unary(operation, wire));
        let from_one =
            |compiler: &mut Self, index: usize| compiler.circuit.integer(index as i128 + 1);
        match function {
            Function::Odd => test(Operation::Odd),
            Function::Even => test(Operation::Even),
            Function::Prime => test(Operation::Prime),
            Function::Abs => Term::Number(self.circuit.unary(Operation::Abs, wire)),
            Function::Num => Term::Number(self.circuit.truth(wire)),
            Function::Defined => Term::Truth(self.is_defined(&operand)),
            Function::Row => self.at_cell(&operand, |own, cell| from_one(own, board.row(cell))),
            Function::Col => self.at_cell(&operand, |own, cell| from_one(own, board.col(cell))),
            Function::Box => self.at_cell(&operand, |own, cell| match own.inputs.box_of(cell) {
                Some(index) => from_one(own, index),
                None => Wire::ABSENT,
            }),
            _ => self.call_on_list(function, &operand.list()),
        }
    }

    fn call_on_list(&mut self, function: Function, list: &List) -> Term {
        self.circuit.spend(list.members.len());
        let number = match function {
            Function::All | Function::Any => return Term::Truth(self.quantify(function, list)),
            Function::AllDifferent => return Term::Truth(self.all_different(list)),
            Function::Sort => return self.sorted(list).into(),
            Function::Seen => return self.seen(list).into(),
            Function::Reverse => {
                return List::new(list.is_defined, list.members.iter().rev().cloned()).into();
            }
            Function::Sum => self.fold(list, Operation::Add, Wire::ZERO),
            Function::Product => self.fold(list, Operation::Multiply, Wire::ONE),
            Function::Min => self.extreme(list, Operation::Min),
            Function::Max => self.extreme(list, Operation::Max),
            Function::Median => self.median(list),
            Function::Concat => self.concat(list),
            Function::CountDistinct => self.count_distinct(list),
            Function::Count => self.count(list),
            _ => self.length(list),
        };
        Term::Number(self.circuit.choose(list.is_defined, number, Wire::ABSENT))
    }

    fn fold(&mut self, list: &List, operation: Operation, neutral: Wire) -> Wire {
        let own = |member: &Member| {
            self.circuit
                .choose(member.is_in, member.term.wire(), neutral)
        };
        let operands = Vec::from_iter(list.members.iter().map(own));
        self.circuit.fold(operation, &operands, neutral)
    }

    fn count(&mut self, list: &List) -> Wire {
        let members = list.members.iter().map(|member| Member {
            is_in: match member.term {
                Term::Truth(holds) => self.circuit.and(member.is_in, holds),
                _ => member.is_in,
            },
            term: Term::ABSENT,
        });
        let counted = List::new(Wire::TRUE, members);
        self.length(&counted)
    }

    fn quantify(&mut self, function: Function, list: &List) -> Wire {
        let is_all = function == Function::All;
        let mut holds = self.circuit.integer(is_all.into());
        for Member { is_in, term } in list.members.iter() {
            holds = if is_all {
                let is_fine = self.implies(*is_in, term.wire());
                self.circuit.and(holds, is_fine)
            } else {
                let is_witness = self.circuit.and(*is_in, term.wire());
                self.circuit.or(holds, is_witness)
            };
        }
        self.circuit.and(list.is_defined, holds)
    }

    /// The least or the greatest of the members so far and this one.
    fn further(&mut self, so_far: Wire, member: &Member, operation: Operation) -> Wire {
        let own = member.term.wire();
        let other = self.circuit.binary(Operation::Otherwise, so_far, own);
        let with_it = self.circuit.binary(operation, other, own);
        self.circuit.choose(member.is_in, with_it, so_far)
    }

    fn extreme(&mut self, list: &List, operation: Operation) -> Wire {
        let members = list.members.iter();
        let extreme = members.fold(Wire::ABSENT, |so_far, one| {
            self.further(so_far, one, operation)
        });
        self.if_whole(list, extreme)
    }

    fn seen(&mut self, list: &List) -> List {
        let is_defined = self.is_whole(&list.clone().into());
        let mut tallest = Wire::ABSENT;
        let members = list.members.iter().map(|member| {
            let own = member.term.wire();
            let is_hidden = self.circuit.binary(Operation::AtMost, own, tallest);
            let shows = self.circuit.not(is_hidden);
            tallest = self.further(tallest, member, Operation::Max);
            Member {
                is_in: self.circuit.and(member.is_in, shows),
                term: Term::Number(own),
            }
        });
        List::new(is_defined, members)
    }

    fn median(&mut self, list: &List) -> Wire {
        let (sorted, length, two) = (
            self.sorted(list),
            self.length(list),
            self.circuit.integer(2),
        );
        let [low, high] = [Wire::ONE, two].map(|extra| {
            let twice = self.circuit.binary(Operation::Add, length, extra);
            let position = self.circuit.binary(Operation::Quotient, twice, two);
            self.at(&sorted, position).wire()
        });
        let both = self.circuit.binary(Operation::Add, low, high);
        self.circuit.binary(Operation::Divide, both, two)
    }

    fn concat(&mut self, list: &List) -> Wire {
        let ten = self.circuit.integer(10);
        list.members.iter().fold(Wire::ZERO, |so_far, member| {
            let shifted = self.circuit.binary(Operation::Multiply, so_far, ten);
            let longer = (self.circuit).binary(Operation::Add, shifted, member.term.wire());
            self.circuit.choose(member.is_in, longer, so_far)
        })
    }

    /// For each member, whether it is in the list and equals an earlier one.
    fn repeats(&mut self, list: &List) -> Vec<Wire> {
        let repeats = |(index, member): (usize, &Member)| {
            let is_old = self.contains_among(&list.members[..index], &member.term);
            self.circuit.and(member.is_in, is_old)
        };
        list.members.iter().enumerate().map(repeats).collect()
    }

    fn count_distinct(&mut self, list: &List) -> Wire {
        let length = self.length(list);
        let repeats = self.repeats(list).into_iter();
        let distinct = repeats.fold(length, |left, repeats| {
            self.circuit.binary(Operation::Subtract, left, repeats)
        });
        self.if_whole(list, distinct)
    }

    fn all_different(&mut self, list: &List) -> Wire {
        let repeats = self.repeats(list);
        let repeats = self.any(repeats);
        let (differ, is_whole) = (
            self.circuit.not(repeats),
            self.is_whole(&list.clone().into()),
        );
        let holds = self.circuit.and(differ, is_whole);
        if let Some(cells) = self.different_variables(list) {
            self.differing.insert(holds, cells);
        }
        holds
    }

    fn if_whole(&mut self, list: &List, number: Wire) -> Wire {
        let is_whole = self.is_whole(&list.clone().into());
        self.circuit.choose(is_whole, number, Wire::ABSENT)
    }

    /// The functions that go along a list until a member meets a test, or fails it.
    fn scan(&mut self, function: Function, list: &List, name: &str, test: &Tree) -> Compiled {
        let (mut goes_on, mut members, mut found) = (Wire::TRUE, Vec::new(), Vec::new());
        for (member, position) in list.members.iter().zip(self.positions(list)) {
            let meets = self.with(name, member.term.clone(), |inner| inner.condition(test))?;
            let ends = match function {
                Function::TakeWhile => self.circuit.not(meets),
                _ => meets,
            };
            let is_reached = self.circuit.and(goes_on, member.is_in);
            let is_end = self.circuit.and(is_reached, ends);
            let is_passed = self.circuit.not(is_end);
            goes_on = self.circuit.and(goes_on, is_passed);
            found.push((is_end, Term::Number(position)));
            let is_in = match function {
                Function::TakeWhile => self.circuit.and(is_reached, meets),
                _ => is_reached,
            };
            let term = member.term.clone();
            members.push(Member { is_in, term });
        }
        if function != Function::Position {
            return Ok(List::new(list.is_defined, members).into());
        }
        let position = self.select(found, Term::ABSENT);
        Ok(self.select(vec![(list.is_defined, position)], Term::ABSENT))
    }

    /// The list's variables, if it is just three or more that range over the digits, none twice.
    fn different_variables(&self, list: &List) -> Option<Vec<Cell>> {
        let variable = |member: &Member| match self.circuit.gate(member.term.wire()) {
            Gate::Input(variable, meanings) if *meanings == self.inputs.digits => Some(*variable),
            _ => None,
        };
        let all: Vec<Cell> = list.members.iter().map(variable).collect::<Option<_>>()?;
        let is_sure = list.is_defined == Wire::TRUE && list.sure == all.len();
        (is_sure && all.len() > 2 && CellSet::from_iter(&all).len() == all.len()).then_some(all)
    }
}
