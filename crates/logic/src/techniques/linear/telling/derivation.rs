//! Where an argument's sum comes from: its houses, its clues and what cancels.

use pencilmark_core::model::{Constraint, Method};

use super::{Bound, MOST_SPELT_OUT, Measure, Teller, end};
use crate::derived::{Basis, Derived};
use crate::lists::grouped;
use crate::prose::several;
use crate::techniques::prelude::*;

impl<'a> Teller<'a> {
    /// The clues whose equations are added, each with its factor as it is told.
    fn clues(&self) -> impl Iterator<Item = (&'a Constraint, i64)> + Clone {
        (self.argument.stated.iter()).filter_map(|&(basis, factor)| match basis {
            Basis::Constraint(index) => Some((self.constraint(index), self.turn * factor)),
            Basis::House(_) => None,
        })
    }

    /// "rows 1 and 4 against column 1, with eight arrows"
    pub(super) fn sources(&self) -> String {
        let limiting = self
            .argument
            .bounds()
            .filter_map(|(it, _)| it.clue.as_ref());
        let limiting = limiting.map(|clue| self.constraint(clue.constraints.start));
        let clues = self.summary(self.clues().map(|(clue, _)| clue).chain(limiting));
        let sets = [1, -1].into_iter().filter_map(|sign| self.houses(sign));
        let sets = Some(sets.collect::<Vec<_>>().join(" against ")).filter(|it| !it.is_empty());
        let earlier = (!self.argument.kept.is_empty()).then(|| say!("an earlier equation"));
        match (sets, join_and(earlier.into_iter().chain(clues))) {
            (Some(sets), rest) if rest.is_empty() => sets,
            (Some(sets), rest) => say!("{sets}, with {rest}"),
            (None, rest) if rest.is_empty() => say!("their candidates"),
            (None, rest) => rest,
        }
    }

    /// One name for each kind of clue: "the 15 cage at r1c1", "three arrows".
    fn summary(&self, clues: impl Iterator<Item = &'a Constraint>) -> Vec<String> {
        let mut rules: Vec<_> = clues
            .map(|it| (self.words.rule_kind(it.rule), it.rule))
            .collect();
        rules.sort_unstable();
        rules.dedup();
        let name = |alike: &[(&str, usize)]| match alike {
            [(_, only)] => self.words.rule(*only),
            _ => say!("{} {}", number(alike.len()), several(alike[0].0)),
        };
        rules.chunk_by(|a, b| a.0 == b.0).map(name).collect()
    }

    /// The houses on one side: "rows 1 and 4, and box 5 twice".
    fn houses(&self, sign: i64) -> Option<String> {
        let taken = |times: i64| {
            let all = self.argument.houses();
            let own = all.filter(|&(_, factor)| self.turn * factor == sign * times);
            let names = self.words.houses(own.map(|(house, _)| house));
            (!names.is_empty()).then(|| say!("{names}{}", counted(times)))
        };
        let factors = self.argument.houses().map(|(_, factor)| factor.abs());
        let names: Vec<String> = (1..=factors.max()?).filter_map(taken).collect();
        (!names.is_empty()).then(|| names.join(", plus "))
    }

    pub(super) fn derivation(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Measure::Count(class) = self.argument.measure {
            sentences.push(match class.single() {
                Some(digit) => say!("count the {}s", self.words.digit(digit)),
                None => say!("count the digits {}", self.words.digits(class)),
            });
        }
        sentences.extend(self.recollections());
        sentences.extend(self.sets());
        for sign in [1, -1] {
            sentences.extend(self.clue_totals(sign, sentences.is_empty()));
        }
        sentences.extend(self.arrows());
        sentences.extend(self.balances());
        sentences.extend(self.links());
        sentences
    }

    fn recollections(&self) -> impl Iterator<Item = String> {
        let is_alone = self.argument.stated.len() + self.argument.kept.len() == 1;
        self.argument.kept.iter().map(move |(kept, factor)| {
            if is_alone {
                return say!("go back to the equation from {}", self.origin(kept));
            }
            let (mut equation, turn) = (
                kept.on(|cell| self.words.value(cell)),
                self.turn * factor.signum(),
            );
            equation.terms.iter_mut().for_each(|term| term.1 *= turn);
            equation.total *= turn;
            let said = match self.argument.measure {
                Measure::Total => self.comparison(&equation.terms, "", equation.total),
                Measure::Count(_) => say!("{} can be compared", self.origin(kept)),
            };
            say!("as shown earlier, {said}{}", counted(*factor))
        })
    }

    fn origin(&self, kept: &Derived) -> String {
        let (mut houses, mut clues) = (Vec::new(), Vec::new());
        for &(basis, _) in &kept.addends {
            match basis {
                Basis::House(house) => houses.push(house),
                Basis::Constraint(index) => clues.push(self.constraint(index)),
            }
        }
        match houses.is_empty() {
            true => join_and(self.summary(clues.into_iter())),
            false => self.words.houses(houses),
        }
    }

    fn sets(&self) -> Option<String> {
        let each = (self.argument.measure).of_all(self.words.topology.all_digits());
        let set = |sign: i64| {
            let factors = self.argument.houses().map(|(_, it)| self.turn * it * sign);
            let amount = each * factors.filter(|&factor| factor > 0).sum::<i64>();
            let amount = match self.argument.measure {
                Measure::Total => say!("total {amount}"),
                Measure::Count(_) => say!("{amount} of them"),
            };
            Some(say!("{} ({amount})", self.houses(sign)?))
        };
        match (set(1), set(-1)) {
            (Some(first), Some(second)) => Some(say!(
                "set {first} against {second}, and cancel the shared cells"
            )),
            (Some(only), None) => Some(say!("take {only}")),
            (None, Some(only)) => Some(say!("take away {only}")),
            (None, None) => None,
        }
    }

    /// The cages and other plain totals on one side.
    fn clue_totals(&self, sign: i64, is_first: bool) -> Option<String> {
        let own = self.clues().filter(|&(_, factor)| factor.signum() == sign);
        let own = own.filter_map(|(clue, factor)| Some((clue, factor.abs(), clue.total()?)));
        let amount: i64 = own.clone().map(|(_, times, total)| times * total).sum();
        let clues: Vec<(&Constraint, i64)> = own.map(|(clue, times, _)| (clue, times)).collect();
        let verb = match (sign > 0, is_first) {
            (true, true) => "take",
            (true, false) => "add",
            (false, _) => "take away",
        };
        let in_all = if clues.len() > 1 {
            say!(" ({amount} in all)")
        } else {
            String::new()
        };
        (!clues.is_empty()).then(|| say!("{verb} {}{in_all}", self.clue_names(&clues)))
    }

    /// "the 15 cage at r1c1 and the X between r2c1 and r2c2", "the cages at r1c1, r1c4 and r2c7"
    fn clue_names(&self, clues: &[(&Constraint, i64)]) -> String {
        let kind = |clue: &Constraint| self.words.rule_kind(clue.rule);
        let name = |alike: &[(&Constraint, i64)]| {
            if alike.len() < MOST_SPELT_OUT {
                let one = |&(clue, times): &(&Constraint, i64)| {
                    self.words.constraint(clue) + &counted(times)
                };
                return alike.iter().map(one).collect();
            }
            let place = |&(clue, times): &(&Constraint, i64)| {
                Some(self.words.cell(*clue.cells.iter().min()?) + &counted(times))
            };
            let places = join_and(alike.iter().filter_map(place));
            vec![say!("the {} at {places}", several(kind(alike[0].0)))]
        };
        join_and(clues.chunk_by(|a, b| kind(a.0) == kind(b.0)).flat_map(name))
    }

    fn is_arrow(clue: &Constraint) -> bool {
        let is_bulb = |term: &&(Cell, i64)| term.1 < 0;
        let bulbs = clue
            .equation()
            .map(|it| it.terms.iter().filter(is_bulb).count());
        clue.traits.method == Method::Arrow && bulbs == Some(1)
    }

    fn arrows(&self) -> Option<String> {
        let arrows = self.clues().filter(|(clue, _)| Self::is_arrow(clue));
        let bulb = |(clue, factor): (&Constraint, i64)| {
            let terms = clue.equation()?.terms;
            let bulb = self.words.cell(terms.iter().find(|term| term.1 < 0)?.0);
            Some(say!("{bulb}{}", counted(factor)))
        };
        let mut bulbs: Vec<String> = arrows.clone().filter_map(bulb).collect();
        let subject = plural(bulbs.len(), "the arrow", "each arrow");
        bulbs.sort();
        bulbs.dedup();
        let mut cells = arrows.flat_map(|(clue, _)| &clue.cells);
        let effect = match cells.any(|&cell| self.terms.iter().any(|term| term.0 == cell)) {
            true => "so trade the one for the other",
            false => "so the two cancel",
        };
        let from = join_and(&bulbs);
        (!bulbs.is_empty()).then(|| say!("{subject} from {from} equals its circle, {effect}"))
    }

    /// The other equations with two sides: equal sums, pills, equal cells.
    fn balances(&self) -> Option<String> {
        let others = self
            .clues()
            .filter(|(it, _)| it.total().is_none() && !Self::is_arrow(it));
        let trade = |(clue, factor): (&Constraint, i64)| {
            let equation = self.words.equation(&clue.equation()?);
            Some((self.words.rule_kind(clue.rule), equation + &counted(factor)))
        };
        let kinds = grouped(others.filter_map(trade)).into_iter();
        let trades = Vec::from_iter(kinds.map(|(kind, all)| say!("{} ({kind})", join_and(all))));
        (!trades.is_empty()).then(|| say!("trade equals for equals: {}", trades.join("; ")))
    }

    fn links(&self) -> Option<String> {
        let link = |(group, least): &Bound| {
            let times = group.terms[0].1.abs();
            let sign = group
                .terms
                .iter()
                .map(|term| term.1.signum())
                .max()
                .unwrap_or(1);
            let terms = group
                .terms
                .iter()
                .map(|&(cell, by)| (cell, sign * by / times));
            let (terms, amount) = (terms.collect::<Vec<_>>(), sign * least / times);
            let said = self.comparison(&terms, end(sign), amount);
            say!("{said}{}{}", self.reason(group), counted(times))
        };
        let links: Vec<String> = self.argument.links.iter().map(link).collect();
        (!links.is_empty()).then(|| say!("note that {}", links.join("; ")))
    }
}

fn counted(factor: i64) -> String {
    match factor.unsigned_abs() as usize {
        1 => String::new(),
        2 => say!(" (twice)"),
        count => say!(" ({} times)", number(count)),
    }
}
