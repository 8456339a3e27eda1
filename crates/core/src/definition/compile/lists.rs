//! Positions, order and equality in lists whose members depend on the digits.

use super::term::{List, Member, Term};
use super::{Compiler, LONGEST_LIST};
use crate::constraints::circuit::{Operation, Wire};

impl Compiler<'_> {
    /// For each member, its position if it is in the list.
    pub(super) fn positions(&mut self, list: &List) -> Vec<Wire> {
        let mut before = Wire::ZERO;
        let position = |member: &Member| {
            let own = self.circuit.binary(Operation::Add, before, Wire::ONE);
            before = match member.is_in {
                Wire::TRUE => own,
                is_in => self.circuit.binary(Operation::Add, before, is_in),
            };
            own
        };
        list.members.iter().map(position).collect()
    }

    /// It takes the list to be defined.
    pub(super) fn length(&mut self, list: &List) -> Wire {
        if list.sure == list.members.len() {
            return self.circuit.integer(list.sure as i128);
        }
        let each = Vec::from_iter(list.members.iter().map(|member| member.is_in));
        self.circuit.fold(Operation::Add, &each, Wire::ZERO)
    }

    pub(super) fn at(&mut self, list: &List, index: Wire) -> Term {
        if let Some(member) = self.known_member(list, index) {
            return member;
        }
        let mut choices = Vec::new();
        for (member, position) in list.members.iter().zip(self.positions(list)) {
            let is_there = self.circuit.binary(Operation::Equal, index, position);
            let is_in = self.circuit.and(list.is_defined, member.is_in);
            choices.push((self.circuit.and(is_there, is_in), member.term.clone()));
        }
        self.select(choices, Term::ABSENT)
    }

    /// The usual case, which needs no gate: a fixed index among members that are surely there.
    fn known_member(&self, list: &List, index: Wire) -> Option<Term> {
        let index = self
            .circuit
            .known(index)?
            .filter(|index| index.is_integer())?;
        let member = list.members[..list.sure].get(usize::try_from(index.numer() - 1).ok()?)?;
        (list.is_defined == Wire::TRUE).then(|| member.term.clone())
    }

    pub(super) fn slice(&mut self, list: &List, first: Wire, last: Wire) -> List {
        let ends_suit = self.are_integers(first, last);
        let is_defined = self.circuit.and(list.is_defined, ends_suit);
        let positions = self.positions(list);
        let members = list
            .members
            .iter()
            .zip(positions)
            .map(|(member, position)| {
                let is_inside = self.is_between(position, first, last);
                Member {
                    is_in: self.circuit.and(member.is_in, is_inside),
                    term: member.term.clone(),
                }
            });
        List::new(is_defined, members)
    }

    pub(super) fn range(&mut self, first: Wire, last: Wire) -> List {
        let Some(([least, _], [_, most])) = self.circuit.range(first).zip(self.circuit.range(last))
        else {
            return Term::ABSENT.list();
        };
        let is_defined = self.are_integers(first, last);
        let possible = least.ceil().to_integer()..=most.floor().to_integer();
        let members = possible.take(LONGEST_LIST + 1).map(|integer| {
            let number = self.circuit.integer(integer);
            Member {
                is_in: self.is_between(number, first, last),
                term: Term::Number(number),
            }
        });
        List::new(is_defined, members)
    }

    fn are_integers(&mut self, first: Wire, last: Wire) -> Wire {
        let [first, last] = [first, last].map(|end| self.circuit.unary(Operation::IsInteger, end));
        self.circuit.and(first, last)
    }

    fn is_between(&mut self, number: Wire, first: Wire, last: Wire) -> Wire {
        let has_begun = self.circuit.binary(Operation::AtMost, first, number);
        let goes_on = self.circuit.binary(Operation::AtMost, number, last);
        self.circuit.and(has_begun, goes_on)
    }

    pub(super) fn sorted(&mut self, list: &List) -> List {
        let is_defined = self.is_whole(&list.clone().into());
        let known = |member: &Member| {
            let number = self.circuit.known(member.term.wire());
            number.filter(|_| member.is_in == Wire::TRUE)
        };
        let mut sorted = Vec::new();
        if let Some(mut numbers) = Option::<Vec<_>>::from_iter(list.members.iter().map(known)) {
            numbers.sort_unstable();
            sorted.extend(numbers.into_iter().map(|one| self.circuit.constant(one)));
        } else if self.circuit.spend(list.members.len().pow(2)) {
            for member in list.members.iter() {
                self.insert(&mut sorted, member);
            }
        }
        let members = sorted.into_iter().map(|number| Member {
            is_in: self.circuit.unary(Operation::Defined, number),
            term: Term::Number(number),
        });
        List::new(is_defined, members)
    }

    /// `sorted` rises, and then is absent for as many members as are not in the list.
    fn insert(&mut self, sorted: &mut Vec<Wire>, member: &Member) {
        let (circuit, new) = (&mut self.circuit, member.term.wire());
        sorted.push(Wire::ABSENT);
        let mut below = None;
        for place in sorted {
            let here = circuit.binary(Operation::Otherwise, *place, new);
            let mut with_it = circuit.binary(Operation::Min, here, new);
            if let Some(below) = below.replace(*place) {
                with_it = circuit.binary(Operation::Max, below, with_it);
            }
            *place = circuit.choose(member.is_in, with_it, *place);
        }
    }

    pub(super) fn set(&mut self, list: &List) -> List {
        let sorted = self.sorted(list);
        let mut before = Wire::ABSENT;
        let members = sorted.members.iter().map(|member| {
            let number = member.term.wire();
            let previous = std::mem::replace(&mut before, number);
            let repeats = self.circuit.binary(Operation::Equal, previous, number);
            let is_new = self.circuit.not(repeats);
            Member {
                is_in: self.circuit.and(member.is_in, is_new),
                term: Term::Number(number),
            }
        });
        List::new(sorted.is_defined, members)
    }

    /// It takes both to be whole.
    pub(super) fn equal(&mut self, left: &Term, right: &Term) -> Wire {
        let (Term::List(left), Term::List(right)) = (left, right) else {
            return (self.circuit).binary(Operation::Equal, left.wire(), right.wire());
        };
        let lengths = [left, right].map(|list| self.length(list));
        let mut is_equal = self
            .circuit
            .binary(Operation::Equal, lengths[0], lengths[1]);
        for position in 1..=left.members.len().min(right.members.len()) {
            if !self.circuit.spend(1) {
                break;
            }
            let position = self.circuit.integer(position as i128);
            let is_there = self.circuit.binary(Operation::AtMost, position, lengths[0]);
            let members = [left, right].map(|list| self.at(list, position));
            let agree = self.equal(&members[0], &members[1]);
            let is_fine = self.implies(is_there, agree);
            is_equal = self.circuit.and(is_equal, is_fine);
        }
        is_equal
    }

    /// It takes both to be whole.
    pub(super) fn contains(&mut self, list: &List, sought: &Term) -> Wire {
        self.contains_among(&list.members, sought)
    }

    pub(super) fn contains_among(&mut self, members: &[Member], sought: &Term) -> Wire {
        if !self.circuit.spend(members.len()) {
            return Wire::FALSE;
        }
        members.iter().fold(Wire::FALSE, |so_far, member| {
            let is_equal = self.equal(&member.term, sought);
            let is_it = self.circuit.and(member.is_in, is_equal);
            self.circuit.or(so_far, is_it)
        })
    }
}
