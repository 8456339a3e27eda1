//! Moves and cases in words.

mod faults;

use super::faults::Fault;
use super::moves::{Basis, Fact};
use super::search::{End, Line};
use super::sketch::{Sketch, Source};
use crate::fillings::Equation;
use crate::lists::grouped;
use crate::prose::ClueNames;
use crate::techniques::prelude::*;
use pencilmark_core::model::Primitive;

pub(super) struct Teller<'a> {
    words: &'a Words<'a>,
    sketch: &'a Sketch<'a>,
    names: ClueNames<'a>,
}

impl<'a> Teller<'a> {
    pub fn new(words: &'a Words<'a>, sketch: &'a Sketch<'a>, is_introduced: bool) -> Self {
        let rules = sketch.parts.iter().filter_map(|part| match part.source {
            Source::Rule(rule) => Some(rule),
            _ => None,
        });
        let names = ClueNames::new(words, rules);
        let names = if is_introduced { names.known() } else { names };
        Self {
            words,
            sketch,
            names,
        }
    }

    /// As `name`, but a rule that covers the board also says where it is at work: on the cells of
    /// its part, or for links, from those of their ends that are not `reached`.
    fn located(&mut self, indices: &[usize], reached: &[Cell]) -> String {
        let (words, parts) = (self.words, &self.sketch.parts);
        let (name, first) = (self.name(indices[0]), &parts[indices[0]]);
        if !matches!(first.source, Source::Rule(rule) if words.is_everywhere(rule)) {
            return name;
        }
        let cells = indices
            .iter()
            .flat_map(|&index| &parts[index].cells)
            .copied();
        let ends: Vec<Cell> = cells
            .clone()
            .filter(|cell| !reached.contains(cell))
            .collect();
        match first.primitive {
            Primitive::Pair(_) if ends.is_empty() => name,
            Primitive::Pair(_) if !reached.is_empty() => {
                say!("{name}, from {},", words.each_cell(ends))
            }
            _ => say!("{name} on {}", words.packed(cells)),
        }
    }

    fn name(&mut self, index: usize) -> String {
        let parts = &self.sketch.parts;
        let derived = parts.iter().filter(|part| part.source == Source::Derived);
        match parts[index].source {
            Source::Rule(rule) => self.names.mention(rule),
            Source::House(house) => self.words.house(house).to_owned(),
            Source::Derived if derived.count() == 1 => say!("that sum"),
            Source::Derived => self.words.packed(parts[index].cells.iter().copied()),
        }
    }

    /// A sentence for what follows without supposing anything.
    pub fn statement(&mut self, facts: &[Fact]) -> Option<String> {
        let clauses = Some(self.clauses(facts)).filter(|clauses| !clauses.is_empty())?;
        Some(format!("{}.", capitalised(&clauses.join("; "))))
    }

    pub fn supposition(&mut self, supposed: &[Candidate], line: &Line) -> String {
        self.names.start_afresh();
        say!(
            "With {}, {}",
            self.words.placings(supposed),
            self.line(line)
        )
    }

    /// The rest of a sentence, and more sentences if it has cases.
    pub fn line(&mut self, line: &Line) -> String {
        let (words, clauses) = (self.words, self.clauses(&line.facts).join("; "));
        let changes = || line.facts.iter().flat_map(Fact::changes);
        let latest = |cell: &Cell| changes().rfind(|change| change.cell == *cell);
        match &line.end {
            End::Cases(cell, cases) if latest(cell).is_some_and(|it| it.left.len() == 2) => {
                return format!("{clauses}. {}", self.cases(*cell, cases));
            }
            End::Fault(fault) if is_twice_put(fault, line) => {
                return say!("{clauses}; but those see each other.");
            }
            _ => {}
        }
        let end = match &line.end {
            End::Fault(fault) => format!("{}.", self.fault(fault)),
            End::Open => say!("a search finds no way to fill the other cells."),
            End::Cases(cell, cases) => {
                let digits = words.digits_or(cases.iter().map(|&(digit, _)| digit).collect());
                let cases = self.cases(*cell, cases);
                say!("{} is {digits}. {cases}", words.cell(*cell))
            }
        };
        match clauses.is_empty() {
            true => end,
            false => say!("{clauses}; then {end}"),
        }
    }

    fn cases(&mut self, cell: Cell, cases: &[(Digit, Line)]) -> String {
        let text = |line| Teller::new(self.words, self.sketch, true).line(line);
        let alike = grouped(cases.iter().map(|case| (text(&case.1), case)));
        if let [(_, cases)] = &alike[..] {
            return say!("In each case, {}", self.line(&cases[0].1));
        }
        let told = alike.iter().map(|(_, cases)| {
            self.names.start_afresh();
            let digits = self
                .words
                .digits_or(cases.iter().map(|case| case.0).collect());
            say!(
                "If {} is {digits}, {}",
                self.words.cell(cell),
                self.line(&cases[0].1)
            )
        });
        told.collect::<Vec<_>>().join(" ")
    }

    fn clauses(&mut self, facts: &[Fact]) -> Vec<String> {
        let source = |part: &usize| self.sketch.parts[*part].source;
        let go_together = |a: &Fact, b: &Fact| match (a, b) {
            (Fact::LastDigit(_), Fact::LastDigit(_)) => true,
            (Fact::Read { part: a, .. }, Fact::Read { part: b, basis, .. }) => {
                let is_link = matches!(self.sketch.parts[*b].primitive, Primitive::Pair(_));
                let is_drawn =
                    matches!(source(a), Source::Rule(rule) if !self.words.is_everywhere(rule));
                source(a) == source(b) && (is_link || is_drawn) && matches!(basis, Basis::Plain)
            }
            (Fact::Read { changes, .. }, Fact::UseUp(cells, _)) => {
                (cells.iter()).all(|cell| changes.iter().any(|change| change.cell == *cell))
            }
            (Fact::Needs { part: a, .. }, Fact::Needs { part: b, .. }) => a == b,
            _ => false,
        };
        let runs: Vec<&[Fact]> = facts.chunk_by(go_together).collect();
        let mut said = Vec::new();
        let mut follows_a_clue = false;
        let clause = |run: &[Fact]| {
            let clause = self.clause(run, follows_a_clue, &mut said);
            follows_a_clue = matches!(run[0], Fact::Read { .. } | Fact::Needs { .. });
            clause
        };
        runs.into_iter().map(clause).collect()
    }

    /// `said` has the parts that have been named, in order, each with what it had come down to.
    fn clause(
        &mut self,
        run: &[Fact],
        follows_a_clue: bool,
        said: &mut Vec<(usize, Basis)>,
    ) -> String {
        let words = self.words;
        let (part, basis, effect) = match &run[0] {
            Fact::LastDigit(_) => return self.last_digits(run),
            Fact::UseUp(cells, digits) => {
                let (names, digits) = (
                    words.each_cell(cells.iter().copied()),
                    words.digit_list(*digits),
                );
                return match cells.len() {
                    2 => say!("{names} are the pair {{{digits}}}"),
                    _ => say!("{names} use up {{{digits}}}"),
                };
            }
            Fact::Read { part, basis, .. } => {
                let rest = self
                    .rest(*part, basis)
                    .filter(|_| !said.contains(&(*part, basis.clone())));
                let named = rest.map(|rest| rest.cells().collect::<CellSet>());
                (
                    *part,
                    basis,
                    self.effect(run, |cells| named == Some(cells.iter().collect())),
                )
            }
            Fact::Needs { part, basis, .. } => (*part, basis, self.needs(run)),
        };
        let (mut parts, mut reached) = (vec![part], Vec::new());
        for fact in run {
            if let Fact::Read { part, changes, .. } = fact {
                parts.push(*part);
                reached.extend(changes.iter().map(|change| change.cell));
            }
        }
        let source = |part: usize| self.sketch.parts[part].source;
        let is_same = |&(latest, _): &(usize, Basis)| source(latest) == source(part);
        let is_drawn = !matches!(source(part), Source::Rule(rule) if words.is_everywhere(rule));
        let name = match follows_a_clue && is_drawn && said.last().is_some_and(is_same) {
            true => say!("it"),
            false => self.located(&parts, &reached),
        };
        let is_said = said.contains(&(part, basis.clone()));
        said.push((part, basis.clone()));
        if is_said {
            return format!("{name} {effect}");
        }
        match basis {
            Basis::Runs(runs) if self.are_all(runs) => {
                say!(
                    "{name}, like any run of {}, {effect}",
                    number(runs[0].len())
                )
            }
            Basis::Runs(runs) => {
                say!("{name} can only be {}, so it {effect}", words.runs(runs))
            }
            Basis::Rest(rest) if self.rest(part, basis).is_some() => {
                let cells = words.each_cell(rest.cells());
                say!("{name} has {} left for {cells}, so it {effect}", rest.total)
            }
            _ => format!("{name} {effect}"),
        }
    }

    /// What is left of a total, once some of its cells are filled.
    fn rest<'b>(&self, part: usize, basis: &'b Basis) -> Option<&'b Equation> {
        let whole = self.sketch.parts[part].cells.len();
        match basis {
            Basis::Rest(rest) if rest.terms.len() < whole => Some(rest),
            _ => None,
        }
    }

    /// "makes r1c2 and r1c3 the pair {1,3}"
    fn locks(&self, cells: &[Cell], digits: Digits, are_named: bool) -> String {
        let digits = self.words.digit_list(digits);
        let names = match are_named {
            true => say!("them"),
            false => self.words.each_cell(cells.iter().copied()),
        };
        match cells.len() {
            2 => say!("makes {names} the pair {{{digits}}}"),
            _ => say!("makes {names} use up {{{digits}}}"),
        }
    }

    /// Whether they are all the runs of their length.
    fn are_all(&self, runs: &[Digits]) -> bool {
        runs.first()
            .is_some_and(|run| runs.len() + run.len() > self.words.size())
    }

    /// "needs its 1 in r3c6 and its 6 and 7 in r3c1, r3c2 or r3c3"
    fn needs(&self, facts: &[Fact]) -> String {
        let words = self.words;
        let needs = facts.iter().filter_map(|fact| match fact {
            Fact::Needs { digits, places, .. } => Some((places, *digits)),
            _ => None,
        });
        let told = grouped(needs).into_iter().map(|(places, digits)| {
            let digits: Digits = digits.into_iter().collect();
            let (names, cells) = (words.digits(digits), places.iter().copied());
            match digits.len() == places.len() {
                true => say!("its {names} in {}", words.each_cell(cells)),
                false => say!("its {names} in {}", words.cells_or(cells)),
            }
        });
        say!("needs {}", join_and(told))
    }

    fn last_digits(&self, facts: &[Fact]) -> String {
        let words = self.words;
        let told = facts.iter().filter_map(|fact| match fact {
            Fact::LastDigit(placed) => {
                let cell = match words.candidates(placed.cell).len() {
                    1 => words.cell(placed.cell),
                    _ => words.marked(placed.cell),
                };
                Some(say!("{cell} is {}", words.digit(placed.digit)))
            }
            _ => None,
        });
        join_and(told)
    }

    /// "puts 3 in r9c3 and leaves only 2 or 5 for r3c3"
    fn effect(&self, run: &[Fact], are_named: impl Fn(&[Cell]) -> bool) -> String {
        let words = self.words;
        let (locked, locks) = match run.last() {
            Some(Fact::UseUp(cells, digits)) => (
                &cells[..],
                Some(self.locks(cells, *digits, are_named(cells))),
            ),
            _ => (&[][..], None),
        };
        let changes = run.iter().flat_map(Fact::changes);
        let changes = changes.filter(|change| !locked.contains(&change.cell));
        let (mut put, mut left, mut taken) = (Vec::new(), Vec::new(), Vec::new());
        for (cell, changes) in grouped(changes.map(|change| (change.cell, change))) {
            let kept = changes[changes.len() - 1].left;
            let lost: Digits = changes.iter().map(|change| change.lost).collect();
            match kept.len() {
                1 => put.push((kept, cell)),
                count if count <= lost.len().max(2) => left.push((kept, cell)),
                _ => taken.push((lost, cell)),
            }
        }
        let list = |items: Vec<(Digits, Cell)>, one: &dyn Fn(Digits, String) -> String| {
            let groups = grouped(items.into_iter()).into_iter();
            let told = join_and(groups.map(|(digits, cells)| one(digits, words.each_cell(cells))));
            Some(told).filter(|told| !told.is_empty())
        };
        let put = list(put, &|digit, cells| {
            say!("{} in {cells}", words.digits(digit))
        });
        let left = list(left, &|digits, cells| {
            say!("{} for {cells}", words.digits_or(digits))
        });
        let taken = list(taken, &|digits, cells| {
            say!("{} from {cells}", words.digits(digits))
        });
        let effects = [
            put.map(|put| say!("puts {put}")),
            left.map(|left| say!("leaves only {left}")),
            taken.map(|taken| say!("takes {taken}")),
            locks,
        ];
        join_and(effects.into_iter().flatten())
    }
}

/// Whether the fault is that the last reading puts one digit in two cells.
fn is_twice_put(fault: &Fault, line: &Line) -> bool {
    let changes = line.facts.last().map_or(&[][..], Fact::changes);
    matches!((fault, changes), (Fault::NoDigit(cell), [first, second])
        if second.cell == *cell && first.left == second.left && first.left.len() == 1)
}
