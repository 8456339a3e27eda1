//! Equal parts that fill a house share out its total, as the lines of a magic square do.

use crate::fillings::{Equation, Scene};
use crate::lists::grouped;
use crate::techniques::prelude::*;
use crate::techniques::reasons::{Reasons, worked};

/// The sets of digits with one total are listed only for a house up to this size.
const LARGEST_HOUSE: usize = 12;

#[derive(Clone)]
pub(super) struct Shares {
    rule: usize,
    house: HouseId,
    /// How many of the parts fill it.
    count: usize,
    total: i64,
    parts: Vec<Vec<Cell>>,
}

impl Shares {
    pub fn of(rule: usize, parts: &[Vec<Cell>], model: &Model) -> Option<Self> {
        let topology = &model.topology;
        let whole: i64 = topology.all_digits().iter().map(i64::from).sum();
        let first = parts.iter().enumerate();
        let mut starts = first.flat_map(|(at, part)| {
            topology
                .memberships(part[0])
                .iter()
                .map(move |m| (at, m.house))
        });
        starts.find_map(|(start, house)| {
            let (mut left, mut count) = (topology.houses[house].set.clone(), 0);
            for part in &parts[start..] {
                if part.iter().all(|&cell| left.contains(cell)) {
                    left -= &part.iter().collect();
                    count += 1;
                }
            }
            left.is_empty().then(|| Self {
                rule,
                house,
                count,
                total: whole / count as i64,
                parts: parts.to_vec(),
            })
        })
    }

    pub fn deduce(&self, position: &Position) -> Option<Deduction> {
        self.by_crossings(position).or_else(|| {
            self.parts.iter().find_map(|part| {
                let terms = part.iter().map(|&cell| (cell, 1)).collect();
                let scene = Scene::default().with_equation(Equation {
                    terms,
                    total: self.total,
                });
                let lost = scene.fillings(position).lost().to_vec();
                Deduction::eliminating(lost, || Share(self.clone(), Argument::OnePart(scene)))
            })
        })
    }

    /// The parts inside the house that are as long as the first, and run through `cell`.
    fn through(&self, cell: Cell, state: &State) -> usize {
        let house = &state.house(self.house).set;
        let is_alike = |part: &&Vec<Cell>| {
            part.len() == self.parts[0].len()
                && part.contains(&cell)
                && part.iter().all(|&c| house.contains(c))
        };
        let parts = self.parts.iter().filter(is_alike);
        grouped(parts.map(|part| (part.iter().collect::<CellSet>(), ()))).len()
    }

    /// The sets of different digits that such a part can hold.
    fn sets(&self, state: &State) -> Vec<Digits> {
        let all = (0..=state.topology.all_digits().0).map(Digits);
        let sets = all.filter(|set| set.len() == self.parts[0].len());
        sets.filter(|set| set.iter().map(i64::from).sum::<i64>() == self.total)
            .collect()
    }

    /// The parts through a cell hold different sets, so its digit must be in that many.
    fn by_crossings(&self, state: &State) -> Option<Deduction> {
        let cells = state.house(self.house).cells.iter().copied();
        let crossed = cells.map(|cell| (cell, self.through(cell, state)));
        let crossed: Vec<(Cell, usize)> = crossed
            .filter(|&(cell, parts)| parts > 1 && state.value(cell).is_none())
            .collect();
        if crossed.is_empty() || state.size() > LARGEST_HOUSE {
            return None;
        }
        let sets = self.sets(state);
        let lost = crossed.iter().flat_map(|&(cell, parts)| {
            Candidate::all_in(cell, state.candidates(cell) - in_at_least(parts, &sets))
        });
        Deduction::eliminating(lost, || Share(self.clone(), Argument::Crossings))
    }

    fn crossings_told(&self, deduction: &Deduction, words: &Words) -> String {
        let (sets, targets) = (self.sets(words), deduction.targets().into_iter());
        let mut groups = grouped(targets.map(|cell| (self.through(cell, words), cell)));
        groups.sort_by_key(|&(parts, _)| std::cmp::Reverse(parts));
        let told = groups.into_iter().map(|(parts, cells)| {
            let lie = plural(cells.len(), "lies", "each lie");
            let (digits, count) = (words.digits_or(in_at_least(parts, &sets)), number(parts));
            say!(
                "{} {lie} on {count} parts, and only {digits} is in {count} of those sums.",
                words.cells(cells)
            )
        });
        let told = told.collect::<Vec<_>>().join(" ");
        say!(
            "The ways to make that are {}, and no two parts can use the same. {told}",
            join_or(
                sets.iter()
                    .rev()
                    .map(|set| worked(&Vec::from_iter(set.iter().map(|digit| (digit, 1)))))
            )
        )
    }
}

fn in_at_least(count: usize, sets: &[Digits]) -> Digits {
    let is_in_enough =
        |&digit: &Digit| sets.iter().filter(|set| set.contains(digit)).count() >= count;
    let all: Digits = sets.iter().copied().collect();
    all.iter().filter(is_in_enough).collect()
}

enum Argument {
    Crossings,
    /// One part with its total.
    OnePart(Scene),
}

struct Share(Shares, Argument);

impl Finding for Share {
    fn is_told_by_loss(&self) -> bool {
        matches!(self.1, Argument::OnePart(_))
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_rule(self.0.rule);
        pattern.add_house(self.0.house);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
        match &self.1 {
            Argument::Crossings => pattern.add_cells(&state.house(self.0.house).set),
            Argument::OnePart(scene) => scene.draw(&deduction.eliminations, state, pattern),
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let Shares {
            rule,
            house,
            count,
            total,
            ..
        } = self.0;
        let (clue, house, whole) = (words.rule(rule), words.house(house), total * count as i64);
        let (count, quoted) = (capitalised(&number(count)), words.quoted_rule(rule));
        let opening = say!(
            "{count} parts of {quoted} fill {house}, which totals {whole}, so each part totals {total}."
        );
        let rest = match &self.1 {
            Argument::Crossings => self.0.crossings_told(deduction, words),
            Argument::OnePart(scene) => {
                let reasons = Reasons::new(scene, words).against(&deduction.eliminations);
                say!("So {}. {reasons}", words.equation(&scene.equations()[0]))
            }
        };
        Prose {
            notation: say!("{clue} totals {total}"),
            because: say!("the parts of {clue} share out {house}, so each totals {total}"),
            lesson: format!("{opening} {rest}"),
        }
    }
}
