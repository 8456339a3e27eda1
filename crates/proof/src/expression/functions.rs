//! The functions of the language.

use super::facts::{Fact, conjunction};
use super::lists::{list_of, positions, tally};
use super::numbers::Numbers;
use super::value::{Answer, Value};
use super::{Walk, arithmetic};
use pencilmark_core::expression::{Function, Node, Number, Operator, Tree};

/// Reading a puzzle refuses a test of a larger number.
const LARGEST_PRIME_TEST: i128 = 10_i128.pow(10);

type Members<'m> = &'m [(Answer, Value)];

impl<'a> Walk<'a> {
    pub(super) fn call(&mut self, function: Function, arguments: &'a [Tree]) -> Value {
        let first = self.value(&arguments[0]);
        let Some(second) = arguments.get(1) else {
            return self.call_on(function, &first);
        };
        if let Node::Lambda(names, test) = &second.node {
            return self.scan(function, &first, &names[0], test);
        }
        let second = self.value(second);
        match function {
            Function::Take => self.slice(&second, &Value::integer(1), &first),
            _ => self.call_on(function, &Value::sure_list([first, second])),
        }
    }

    fn call_on(&mut self, function: Function, operand: &Value) -> Value {
        let is_integer = |test: fn(i128) -> bool| {
            Value::Truth(match operand.numbers() {
                Some(numbers) => numbers.pass(|one| one.is_integer() && test(one.to_integer())),
                None => operand.is_defined().min(Answer::Maybe),
            })
        };
        let is_huge = |numbers: &Numbers| numbers.ends()[1] > LARGEST_PRIME_TEST.into();
        match function {
            Function::Odd => is_integer(|integer| integer % 2 != 0),
            Function::Even => is_integer(|integer| integer % 2 == 0),
            Function::Prime if operand.numbers().is_some_and(is_huge) => Value::Unknown,
            Function::Prime => {
                is_integer(|n| u64::try_from(n).is_ok_and(primal_check::miller_rabin))
            }
            Function::Abs => operand
                .numbers()
                .map_or(operand.passed_on(), |n| n.abs().into()),
            Function::Num => tally([operand.truth()].into_iter()).into(),
            Function::Defined => Value::Truth(operand.is_defined()),
            Function::Row | Function::Col | Function::Box => match operand.cell() {
                Some(cell) => self.board.place(function, cell),
                None => operand.passed_on(),
            },
            _ => match (self.members(operand), function) {
                (Some(members), _) => self.call_on_list(function, operand, &members),
                (None, Function::All | Function::Any | Function::AllDifferent) => {
                    Value::Truth(operand.truth())
                }
                (None, _) => operand.passed_on(),
            },
        }
    }

    fn call_on_list(&mut self, function: Function, list: &Value, members: Members) -> Value {
        let each = members.iter();
        match function {
            Function::Len => tally(each.map(|&(is_in, _)| is_in)).into(),
            Function::Count => self.count(members),
            Function::Any => Value::Truth(Answer::any(
                each.map(|(is_in, one)| one.truth().min(*is_in)),
            )),
            Function::All => conjunction(each.map(|(is_in, one)| match is_in {
                Answer::Yes => one.clone(),
                _ => Value::Truth(one.truth().max(Answer::Maybe)),
            })),
            Function::Reverse => Value::list(each.rev().cloned()),
            Function::Sum => fold(members, 0, |sum, one| arithmetic(Operator::Add, sum, one)),
            Function::Product => fold(members, 1, |all, one| {
                arithmetic(Operator::Multiply, all, one)
            }),
            Function::Concat => fold(members, 0, |number, one| {
                let shifted = arithmetic(Operator::Multiply, number, &Value::integer(10));
                arithmetic(Operator::Add, &shifted, one)
            }),
            Function::Min => extreme(members, Number::min),
            Function::Max => extreme(members, Number::max),
            Function::AllDifferent => Fact::of_difference(members).unwrap_or_else(|| {
                let repeats = Answer::any(
                    self.firsts(members)
                        .into_iter()
                        .zip(each)
                        .map(|(is_new, one)| (!is_new).min(one.0)),
                );
                Value::Truth(self.is_whole(list).min(!repeats))
            }),
            Function::CountDistinct => {
                let count = Value::from(tally(self.firsts(members).into_iter()));
                count.or_unless(self.is_whole(list), Value::Absent)
            }
            _ => match self.decided(list) {
                Ok(numbers) => in_order(function, numbers),
                Err(instead) => instead,
            },
        }
    }

    /// Of conditions, those that hold; of anything else, all.
    fn count(&mut self, members: Members) -> Value {
        let counts = |(is_in, member): &(Answer, Value)| match member {
            Value::Truth(holds) => *holds.min(is_in),
            Value::Unknown | Value::Implies(_) => Answer::Maybe,
            _ => *is_in,
        };
        tally(members.iter().map(counts)).into()
    }

    /// For each member, whether it is in the list and differs from all before it.
    fn firsts(&mut self, members: Members) -> Vec<Answer> {
        if !self.spend(members.len().pow(2) / 2) {
            return vec![Answer::Maybe; members.len()];
        }
        let is_first = |(index, (is_in, member)): (usize, &(Answer, Value))| {
            (!self.is_among(member, &members[..index])).min(*is_in)
        };
        members.iter().enumerate().map(is_first).collect()
    }

    /// The functions that go along a list until a member meets a test, or fails it.
    fn scan(&mut self, function: Function, list: &Value, name: &'a str, test: &'a Tree) -> Value {
        let Some(members) = self.members(list) else {
            return list.passed_on();
        };
        let (mut goes_on, mut taken, mut found) = (Answer::Yes, Vec::new(), Vec::new());
        for ((is_in, member), position) in members.iter().zip(positions(&members)) {
            let meets = self.with(name, member.clone(), test).truth();
            let (ends, is_taken) = match function {
                Function::TakeWhile => (!meets, meets),
                _ => (meets, Answer::Yes),
            };
            taken.push((goes_on.min(*is_in).min(is_taken), member.clone()));
            let ends = ends.min(*is_in);
            found.extend((ends.min(goes_on) != Answer::No).then(|| Value::from(position)));
            goes_on = goes_on.min(!ends);
        }
        found.extend((goes_on != Answer::No).then_some(Value::Absent));
        match function {
            Function::Position => found.into_iter().reduce(Value::or).unwrap_or(Value::Absent),
            _ => Value::list(taken),
        }
    }
}

fn fold(members: Members, start: i128, step: impl Fn(&Value, &Value) -> Value) -> Value {
    members
        .iter()
        .fold(Value::integer(start), |so_far, (is_in, member)| {
            step(&so_far, member).or_unless(*is_in, so_far)
        })
}

fn extreme(members: Members, pick: fn(Number, Number) -> Number) -> Value {
    let step = |so_far: &Value, member: &Value| match (so_far, member) {
        (Value::Absent, _) | (_, Value::Absent) => Value::Absent,
        (Value::Number(a, _), Value::Number(b, _)) => a.extreme(b, pick).into(),
        _ => Value::Unknown,
    };
    match members.iter().find(|(is_in, _)| *is_in == Answer::Yes) {
        Some((_, sure)) => (members.iter()).fold(sure.clone(), |so_far, (is_in, member)| {
            step(&so_far, member).or_unless(*is_in, so_far)
        }),
        None if members.is_empty() => Value::Absent,
        None => Value::Unknown,
    }
}

/// `seen`, `sort` and `median`.
fn in_order(function: Function, mut numbers: Vec<Number>) -> Value {
    if function == Function::Seen {
        numbers.dedup_by(|later, tallest| later <= tallest);
        return list_of(numbers);
    }
    numbers.sort_unstable();
    if function == Function::Sort {
        return list_of(numbers);
    }
    let Some(last) = numbers.len().checked_sub(1) else {
        return Value::Absent;
    };
    let [low, high] = [last / 2, last.div_ceil(2)].map(|at| Numbers::one(numbers[at]).into());
    let both = arithmetic(Operator::Add, &low, &high);
    arithmetic(Operator::Divide, &both, &Value::integer(2))
}
