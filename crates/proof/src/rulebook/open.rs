//! The open rules, and the arithmetic of the others where a cell is not just a digit from 1 to n.

use std::rc::Rc;

use super::Reader;
use crate::condition::{Condition, Test};
use crate::expression::{Instance, Reads, Surroundings};
use crate::open_tests::{Case, Groups, Machine};
use pencilmark_core::base::{Cell, Digits};
use pencilmark_core::expression::Expression;
use pencilmark_core::puzzle::{
    Argument, AutomatonRule, Compound, ConnectedRule, Connective, CountKind, Custom, EdgeKind,
    LineKind, PairOp, Rule, RuleEntry, Step, sorted,
};

impl<'a> Reader<'a> {
    pub(super) fn entry(&mut self, entry: &'a RuleEntry) {
        let cells = entry.rule.listed_cells();
        self.is_on_values = self.has_values
            && entry.reads_values()
            && cells
                .iter()
                .any(|&cell| self.surroundings().has_value(cell));
        if self.is_on_values {
            for &cell in &cells {
                self.arithmetic(&[cell], "defined(c[1])");
            }
        }
        if self.is_plain() || !self.read_arithmetic(&entry.rule, &cells) {
            self.read(&entry.rule);
        }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.digits.is_plain() && !self.is_on_values
    }

    /// False if the rule's usual reading will do, as it does for sums and for digits in pairs.
    fn read_arithmetic(&mut self, rule: &Rule, cells: &[Cell]) -> bool {
        let (low, high) = (self.digits.lowest(), self.digits.highest());
        let holds = match rule {
            Rule::Line(line) => return self.read_line(line.kind, line.closed, cells),
            Rule::Edge(edge) if self.is_on_values => edge_on_values(edge.kind),
            Rule::Sandwich(sandwich) => format!(
                "let crusts = [i for i in {{1..len(c)}} if c[i] in {{{low}, {high}}}]; \
                 count(x == {low} for x in c) == 1 and count(x == {high} for x in c) == 1 \
                 and len(crusts) == 2 and sum(c[crusts[1] + 1..crusts[2] - 1]) == {}",
                sandwich.sum
            ),
            Rule::XSum(clue) => format!("c[1] <= len(c) and sum(c[1..c[1]]) == {}", clue.sum),
            Rule::Vudoku(_) => "c[1] == c[2] + c[3] or c[1] == abs(c[2] - c[3])".into(),
            Rule::Count(count) if count.kind == CountKind::Circles => {
                "all(count(y == x for y in c) == x for x in c)".into()
            }
            _ => return false,
        };
        self.arithmetic(cells, &holds);
        true
    }

    fn read_line(&mut self, kind: LineKind, closed: bool, cells: &[Cell]) -> bool {
        let mut once = sorted(cells);
        once.dedup();
        let around = [cells, &cells[..usize::from(closed)]].concat();
        let each_step = |holds: &str| {
            format!("all(let a = c[i - 1], b = c[i]; {holds} for i in {{2..len(c)}})")
        };
        let ends = "let low = min(c[1], c[len(c)]), high = max(c[1], c[len(c)]), \
            inner = c[2..len(c) - 1];";
        let (cells, holds) = match kind {
            LineKind::Thermo(_) => (cells, each_step("a < b")),
            LineKind::SlowThermo(_) => (cells, each_step("a <= b")),
            LineKind::Whisper(line) => {
                (&*around, each_step(&format!("abs(a - b) >= {}", line.gap)))
            }
            LineKind::Parity(_) => (&*around, each_step("odd(a + b) and (odd(a) or odd(b))")),
            LineKind::Palindrome(_) => (cells, "c == reverse(c)".into()),
            LineKind::Renban(_) => {
                let steps = "all(all(abs(x - y) in {0..len(c) - 1} for y in c) for x in c)";
                (&*once, format!("all_different(c) and {steps}"))
            }
            LineKind::Nabner(_) => {
                let apart = "all(abs(c[i] - y) >= 2 for y in c[1..i - 1])";
                (&*once, format!("all({apart} for i in {{1..len(c)}})"))
            }
            LineKind::Between(_) => (
                cells,
                format!("{ends} all(low < x and x < high for x in inner)"),
            ),
            LineKind::Lockout(line) => {
                let outside = "all(x < low or x > high for x in inner)";
                (
                    cells,
                    format!("{ends} high - low >= {} and {outside}", line.gap),
                )
            }
            LineKind::SumLine(line) => {
                let (total, totals) = (line.total, "[sum(c[1..i]) for i in {1..len(c)}]");
                let cuts = format!("all(k * {total} in totals for k in {{1..sum(c) div {total}}})");
                (
                    cells,
                    format!("let totals = {totals}; sum(c) mod {total} == 0 and {cuts}"),
                )
            }
            _ => return false,
        };
        self.arithmetic(cells, &holds);
        true
    }

    pub(super) fn sum_of_numbers(&mut self, terms: &[(Cell, i64)], total: i64) {
        let (mut holds, mut read) = (format!("{total} == 0"), 0);
        for alike in terms.chunk_by(|a, b| a.1 == b.1) {
            holds += &format!(
                " + {} * sum(c[{}..{}])",
                alike[0].1,
                read + 1,
                read + alike.len()
            );
            read += alike.len();
        }
        self.arithmetic(&Vec::from_iter(terms.iter().map(|term| term.0)), &holds);
    }

    /// `c` lists what the cells count as.
    pub(super) fn arithmetic(&mut self, cells: &[Cell], holds: &str) {
        let reads = if self.is_on_values {
            Reads::Values
        } else {
            Reads::Digits
        };
        self.states(holds, vec![("c", Argument::List(cells.to_vec()))], reads);
    }

    pub(super) fn states(&mut self, holds: &str, names: Vec<(&'a str, Argument)>, reads: Reads) {
        match Expression::parse(holds) {
            Ok(holds) => self.expression(&holds, names, reads),
            Err(_) => self.mentions += super::MOST_MENTIONS + 1,
        }
    }

    pub(super) fn custom(&mut self, rule: &'a Custom) {
        let names = rule.holds.tree.names();
        for own in rule.instances(self.puzzle) {
            let is_read = |name: &str| names.contains(name) && !own.iter().any(|one| one.0 == name);
            let shared = rule.cells.iter().filter(|(name, _)| is_read(name));
            let mut arguments =
                Vec::from_iter(shared.map(|(name, cells)| (&**name, cells.clone())));
            arguments.extend(own);
            self.expression(&rule.holds, arguments, Reads::Digits);
            if self.is_full() {
                return;
            }
        }
    }

    fn expression(&mut self, holds: &Expression, names: Vec<(&'a str, Argument)>, reads: Reads) {
        if self.is_full() || self.budget.is_spent() {
            return;
        }
        let mut conditions = Instance::conditions(self.surroundings(), holds, names, reads);
        if !self.digits.is_plain() {
            conditions.retain(|condition| !matches!(condition.test, Test::Sum { .. }));
        }
        for Condition { cells, test } in conditions {
            self.add(&cells, test);
        }
    }

    fn surroundings(&self) -> &Rc<Surroundings<'a>> {
        let build = || Surroundings::new(self.puzzle, Rc::clone(&self.variables)).into();
        self.surroundings.get_or_init(build)
    }

    pub(super) fn automaton(&mut self, rule: &AutomatonRule) {
        let (mut moves, mut accept) = (rule.moves.clone(), rule.accept.clone());
        accept.sort_unstable();
        moves.sort_unstable();
        let (moves, accept): (Rc<[_]>, Rc<[_]>) = (moves.into(), accept.into());
        for list in &rule.lists {
            let inputs = list
                .iter()
                .filter_map(|input| input.resolve(self.digits, &self.variables).ok());
            let (cells, values): (Vec<Cell>, _) = inputs.unzip();
            let machine = Machine {
                start: rule.start,
                accept: Rc::clone(&accept),
                moves: Rc::clone(&moves),
                values,
            };
            self.add(&cells, Test::Accepted(machine.into()));
        }
    }

    pub(super) fn connected(&mut self, rule: &ConnectedRule) {
        let mut cells = Vec::from_iter(self.puzzle.cells());
        let mut members = self
            .digits
            .symbols(|digit| rule.values.contains(&digit.into()));
        if let Some(layer) = &rule.layer {
            let in_layer = |&cell| self.variables.in_layer(layer, cell);
            cells = cells.iter().filter_map(in_layer).collect();
            members = self.variables[cells[0]].symbols(|value| rule.values.contains(&value));
        }
        self.groups(&cells, rule.step, members, rule.components as usize);
    }

    /// `variables` has one for each of the board's cells.
    pub(super) fn groups(&mut self, variables: &[Cell], step: Step, members: Digits, count: usize) {
        let cells = Vec::from_iter(self.puzzle.cells());
        let mut touching = vec![Vec::new(); cells.len()];
        for pair in self.puzzle.pairs(step) {
            let [a, b] = pair.map(|cell| cells.partition_point(|&other| other < cell));
            touching[a].push(b);
            touching[b].push(a);
        }
        let groups = Groups {
            members,
            count,
            touching,
        };
        self.add(variables, Test::Connected(groups.into()));
    }

    pub(super) fn compound(&mut self, rule: &'a Compound) {
        let read = |member| {
            let before = self.conditions.len();
            self.entry(member);
            self.conditions.split_off(before)
        };
        let members = Vec::from_iter(rule.members.iter().map(read));
        if rule.connective == Connective::AllOf {
            return self.conditions.extend(members.into_iter().flatten());
        }
        let (cells, mut cases) = Case::of_all(members);
        match rule.connective {
            Connective::Not => self.add(&cells, Test::Fails(cases.remove(0))),
            _ => self.add(&cells, Test::AnyOf(cases)),
        }
    }

    /// Of each unknown in several parts that the rule reads, just one part has a value.
    pub(super) fn join_parts(&mut self) {
        let variables = Rc::clone(&self.variables);
        let read = self
            .conditions
            .iter()
            .flat_map(|condition| &condition.cells);
        for unknown in variables.split_among(read) {
            let cells = Vec::from_iter(unknown.parts());
            let values = cells.iter().map(|&part| variables[part].symbols(|_| true));
            self.add(&cells, Test::JustOneAmong(values.collect()));
        }
    }
}

fn edge_on_values(kind: EdgeKind) -> String {
    let holds = match kind.op() {
        PairOp::Difference(gap) => format!("a - b in {{{gap}, -{gap}}}"),
        PairOp::Ratio(ratio) => format!("a == b * {ratio} or b == a * {ratio}"),
        PairOp::Sum(sum) => format!("a + b == {sum}"),
        PairOp::Product(product) => format!("a * b == {product}"),
        _ => "a > b".into(),
    };
    format!("let a = c[1], b = c[2]; {holds}")
}
