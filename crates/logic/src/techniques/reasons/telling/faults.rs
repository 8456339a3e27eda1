//! What is wrong, in words.

use super::Teller;
use crate::lists::grouped;
use crate::prose::amounts;
use crate::techniques::prelude::*;
use crate::techniques::reasons::faults::{Breach, Fault};
use crate::techniques::reasons::sketch::Source;
use crate::techniques::reasons::totals::{Side, Terms, value, worked};
use pencilmark_core::model::Method;

impl Teller<'_> {
    pub(super) fn fault(&mut self, fault: &Fault) -> String {
        let words = self.words;
        match fault {
            Fault::NoDigit(cell) => say!("{} has no digit left", words.marked(*cell)),
            Fault::Crowd(cells, digits) => {
                let (cells, digits) = (
                    words.each_cell(cells.iter().copied()),
                    words.digits(*digits),
                );
                say!("{cells} must differ, but have only {digits}")
            }
            Fault::Homeless(part, digits, places) => {
                let (name, digits) = (self.located(&[*part], &[]), words.digits(*digits));
                match words.each_cell(places.iter().copied()) {
                    places if places.is_empty() => say!("{name} has no place for {digits}"),
                    places => say!("{name} has only {places} for {digits}"),
                }
            }
            Fault::Part(part, breach) => self.breach(*part, breach),
        }
    }

    fn breach(&mut self, part: usize, breach: &Breach) -> String {
        let name = &match breach {
            Breach::Partner(cell, ..) => self.located(&[part], &[*cell]),
            Breach::Lacking(..) => self.name(part),
            Breach::Core(core) => {
                self.located(&[part], &Vec::from_iter(core.iter().map(|held| held.0)))
            }
            _ => self.located(&[part], &[]),
        };
        let words = self.words;
        let is_arrow = matches!(self.sketch.parts[part].source, Source::Rule(rule) if words.method(rule) == Some(Method::Arrow));
        match breach {
            Breach::Partner(cell, needed, seen) => {
                let (cell, digits) = (words.cell(*cell), words.digits_or(*needed));
                let blocker = |seen: &Candidate| {
                    say!(
                        "the {} in {}",
                        words.digit(seen.digit),
                        words.cell(seen.cell)
                    )
                };
                match join_and(seen.iter().map(blocker)) {
                    _ if needed.is_empty() => say!("{name} allows no digit in {cell}"),
                    seen if seen.is_empty() => {
                        say!("{name} needs {digits} in {cell}, which is ruled out")
                    }
                    seen => say!("{name} needs {digits} in {cell}, which sees {seen}"),
                }
            }
            Breach::Remainder(rest) if rest.terms.len() > 1 => {
                say!(
                    "{name} would need {}, but they see each other",
                    words.equation(rest)
                )
            }
            Breach::Remainder(rest) => say!("{name} would need {}", words.equation(rest)),
            Breach::Sides(left, right, total) => {
                self.out_of_reach(name, left, right, *total, is_arrow)
            }
            Breach::Apart(left, right, total) => self.apart(name, left, right, *total),
            Breach::Gap(cells, total, _) if cells.len() == 2 => {
                say!("{name} cannot make {total} from {}", self.holdings(cells))
            }
            Breach::Gap(cells, total, totals) => {
                let nearest = nearest(*total, totals);
                say!(
                    "{name} needs {total} from {}, whose nearest total is {nearest}",
                    self.holdings(cells)
                )
            }
            Breach::Runs(runs, digits) if self.are_all(runs) => say!(
                "{name} has no place for {}, so no run of {} is left",
                words.digits_or(*digits),
                number(runs[0].len())
            ),
            Breach::Lacking(cells, digits) => say!(
                "{name} needs {} in {}, where none is left",
                words.digits_or(*digits),
                words.packed(cells.iter().copied())
            ),
            Breach::Runs(runs, digits) => say!(
                "{name} would be {}, but has no place for {}",
                words.runs(runs),
                words.digits_or(*digits)
            ),
            Breach::Core(core) if core.is_empty() => say!("{name} is broken"),
            Breach::Core(core) => say!("{name} does not allow {}", self.holdings(core)),
        }
    }

    fn holdings(&self, cells: &[(Cell, Digits)]) -> String {
        let words = self.words;
        let alike = grouped(cells.iter().map(|&(cell, digits)| (digits, cell)));
        join_and(alike.into_iter().map(|(digits, cells)| {
            match (digits.len(), words.each_cell(cells)) {
                (1, names) => say!("{} in {names}", words.digits(digits)),
                (_, names) => say!("{{{}}} in {names}", words.digit_list(digits)),
            }
        }))
    }

    fn out_of_reach(
        &self,
        name: &str,
        left: &Side,
        right: &Side,
        total: i64,
        is_arrow: bool,
    ) -> String {
        let is_too_high = value(&left.lowest) - total > value(&right.highest);
        let bound = |side: &Side, is_least: bool| match (side.is_filled, is_least) {
            (true, _) => added(&side.lowest),
            (_, true) => say!("at least {}", added(&side.lowest)),
            (_, false) => say!("at most {}", added(&side.highest)),
        };
        let (one, other) = (bound(left, is_too_high), bound(right, !is_too_high));
        let [first, second] = [left, right].map(|side| self.words.expression(&side.cells));
        match total {
            _ if right.cells.is_empty() => say!("{name} would total {one}, not {total}"),
            _ if left.cells.is_empty() => say!("{name} would total {other}, not {}", -total),
            0 if is_arrow => say!("{name} would total {one}, but {second} is {other}"),
            0 => say!("on {name}, {first} is {one}, but {second} is {other}"),
            _ => say!(
                "{first} is {one} and {second} is {other}, but for {name} the difference is {total}"
            ),
        }
    }

    fn apart(&self, name: &str, left: &Side, right: &Side, total: i64) -> String {
        let told = |side: &Side| {
            say!(
                "{} is {}",
                self.words.expression(&side.cells),
                amounts(&side.totals)
            )
        };
        let (one, other) = (told(left), told(right));
        match total {
            _ if right.cells.is_empty() => missed(name, total, &left.totals),
            _ if left.cells.is_empty() => missed(name, -total, &right.totals),
            0 => say!("on {name}, {one}, but {other}"),
            _ => say!("{one} and {other}, but for {name} the difference is {total}"),
        }
    }
}

/// Those of the rising `totals` on either side of `total`.
fn nearest(total: i64, totals: &[i64]) -> String {
    let at = totals.partition_point(|&other| other < total);
    join_or(&totals[at.saturating_sub(1)..totals.len().min(at + 1)])
}

fn missed(name: &str, total: i64, totals: &[i64]) -> String {
    say!(
        "{name} needs {total}, and its nearest total is {}",
        nearest(total, totals)
    )
}

/// "7+1+2 = 10"
fn added(terms: &Terms) -> String {
    match terms[..] {
        [] | [(_, 1)] => value(terms).to_string(),
        _ => format!("{} = {}", worked(terms), value(terms)),
    }
}
