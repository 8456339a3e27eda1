//! A cell whose every candidate locks an almost locked set.

use super::sets::{Als, Sets};
use crate::bounds::patterns::MOST_PETALS;
use crate::techniques::chains::chain::draw_weak;
use crate::techniques::chains::sight::{Sight, tell_targets};
use crate::techniques::prelude::*;

pub(crate) const DEATH_BLOSSOM: Technique = Technique {
    code: "DEB",
    name: "Death Blossom",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "Each candidate of a cell would force the same digit into one of a few almost \
              locked sets, so a cell that sees all those places loses it.",
    spot: "For each candidate of one cell, look for cells of a house that it would leave with no \
           digit to spare, and for a digit that all of those groups share.",
    find,
    example: Example {
        grid: "..98..4358.5.4.921134295876.8.95.3..59...6.84.1..8..59..85......4.1..59..51.7....",
        rules: "",
        struck: "",
        finds: "r789c6<>3",
    },
};

/// The blossom with the fewest petals, and then the fewest cells.
fn find(position: &Position) -> Option<Deduction> {
    let sets = Sets::of(position);
    let petals = Petals::new(position, &sets);
    (2..=MOST_PETALS).find_map(|count| {
        let has_count = |&stem: &Cell| position.candidates(stem).len() == count;
        let stems = position.empty_cells().filter(has_count);
        let stems = stems.take_while(|_| !position.is_out_of_time());
        let blossoms = stems.filter_map(|stem| petals.around(stem));
        let blossom = blossoms.min_by_key(Blossom::size)?;
        let targets = position.spots_seeing(blossom.digit, blossom.places(position));
        Deduction::eliminating(Candidate::each(blossom.digit, &targets), || blossom)
    })
}

struct Petals<'a> {
    state: &'a State<'a>,
    sets: &'a Sets,
    /// By cell: each set that loses a digit if the cell holds it, the smallest first.
    robbed: Vec<Vec<(Digit, &'a Als)>>,
}

impl<'a> Petals<'a> {
    fn new(state: &'a State<'a>, sets: &'a Sets) -> Self {
        let mut robbed = vec![Vec::new(); state.topology.board.area()];
        for set in &sets.all {
            for (digit, vertex) in set.vertices() {
                for stem in &sets.graph.vertices[vertex].seeing {
                    robbed[stem].push((digit, set));
                }
            }
        }
        Self {
            state,
            sets,
            robbed,
        }
    }

    fn around(&self, stem: Cell) -> Option<Blossom> {
        let options = self.state.candidates(stem);
        let mut digits = (self.state.topology.all_digits() - options).iter();
        digits.find_map(|digit| {
            let holding = |option| {
                let robbed = self.robbed[stem].iter();
                let fitting =
                    robbed.filter(move |(lost, set)| *lost == option && set.digits.contains(digit));
                fitting.map(|&(_, set)| set)
            };
            let mut targets = self.state.spots(digit).clone();
            for option in options {
                let mut reached = CellSet::new();
                holding(option).for_each(|set| reached |= self.sets.seeing(set, digit));
                targets &= &reached;
                targets.first()?;
            }
            let target = targets.first()?;
            let petal = |option| {
                let set = holding(option).find(|set| self.sets.seeing(set, digit).contains(target));
                Some((option, set?.clone()))
            };
            Some(Blossom {
                stem,
                digit,
                petals: options.iter().map(petal).collect::<Option<_>>()?,
            })
        })
    }
}

struct Blossom {
    stem: Cell,
    digit: Digit,
    /// Each candidate of the stem, with the set that it locks.
    petals: Vec<(Digit, Als)>,
}

impl Blossom {
    fn size(&self) -> usize {
        self.petals.iter().map(|(_, set)| set.size).sum()
    }

    fn places(&self, state: &State) -> Vec<Cell> {
        let cells: CellSet = self.petals.iter().flat_map(|(_, set)| &set.cells).collect();
        (cells & state.spots(self.digit)).iter().collect()
    }

    fn tell_petal(&self, option: Digit, set: &Als, words: &Words) -> String {
        let robbed = set.node(words, option).cells;
        let shared = Sight::between(words.setting.model, &[self.stem], &robbed).name(words);
        let left = words.digits(set.digits.without(option));
        let outcome = match set.size {
            1 => say!("{} is {left}", set.name(words)),
            _ => say!("{} hold exactly {left}", set.name(words)),
        };
        say!(
            "If it is {}, that digit leaves {} (seen through {shared}), so {outcome}.",
            words.digit(option),
            words.cells(robbed),
        )
    }
}

impl Finding for Blossom {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        for (option, set) in &self.petals {
            let robbed = set.node(state, *option);
            draw_weak(pattern, &Node::new(*option, [self.stem]), &robbed);
            set.draw(pattern);
            pattern.add_link(robbed, set.node(state, self.digit), true);
        }
        Sight::between(pattern.model, &deduction.targets(), &self.places(state)).draw(pattern);
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let mut petals: Vec<&(Digit, Als)> = self.petals.iter().collect();
        petals.sort_by_key(|(option, _)| words.setting.orientation.digit(*option));
        let (mut notation, mut cases) = (Vec::new(), Vec::new());
        for (option, set) in petals {
            notation.push(format!(
                "-{}- {}",
                words.digit(*option),
                set.notation(words)
            ));
            cases.push(self.tell_petal(*option, set, words));
        }
        let (stem, places) = (words.marked(self.stem), self.places(words));
        let outcome = say!(
            "{} is {}",
            words.cells_or(places.clone()),
            words.digit(self.digit)
        );
        Prose {
            notation: say!("stem {stem}, {}", notation.join(", ")),
            because: say!("each candidate of {stem} locks a set of cells, so that {outcome}"),
            lesson: say!(
                "{} is {}. {} In every case {outcome}. {}",
                words.cell(self.stem),
                words.digits_or(words.candidates(self.stem)),
                cases.join(" "),
                tell_targets(words, &deduction.targets(), &places, self.digit),
            ),
        }
    }

    fn cases(&self) -> usize {
        self.petals.len()
    }

    fn narrower(&self) -> &'static [TechniqueId] {
        if self.petals.len() == 2 {
            &[TechniqueId::AlsXyWing]
        } else {
            &[]
        }
    }
}
