//! The classes that players sort digits into.

use crate::position::Setting;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Method, Primitive};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Odd,
    Even,
    Low,
    Middle,
    High,
    /// One that players have no word for.
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Class {
    pub sort: Sort,
    pub digits: Digits,
}

impl Class {
    pub fn new(sort: Sort, digits: Digits) -> Self {
        Self { sort, digits }
    }

    /// "odd", "low" or "1, 4 or 7", to follow "is".
    pub fn name(self, words: &Words) -> String {
        match self.sort {
            Sort::Odd => "odd".to_string(),
            Sort::Even => "even".to_string(),
            Sort::Low => "low".to_string(),
            Sort::Middle => "middle".to_string(),
            Sort::High => "high".to_string(),
            Sort::Other => words.digits_or(self.digits),
        }
    }

    /// The name, with the digits where they do not go without saying: "low (1, 2 or 3)".
    pub fn told(self, words: &Words) -> String {
        match self.sort {
            Sort::Odd | Sort::Even | Sort::Other => self.name(words),
            _ => format!("{} ({})", self.name(words), words.digits_or(self.digits)),
        }
    }

    /// "odd digits", "digits up to 4"
    pub fn plural(self) -> String {
        match (self.sort, self.digits.lowest(), self.digits.highest()) {
            (Sort::Odd, ..) => say!("odd digits"),
            (Sort::Even, ..) => say!("even digits"),
            (Sort::Low, _, Some(highest)) => say!("digits up to {highest}"),
            (Sort::High, Some(lowest), _) => say!("digits from {lowest} up"),
            _ => "digits".to_string(),
        }
    }
}

pub(super) fn odd_and_even(highest: Digit) -> [Class; 2] {
    let odd: Digits = (1..=highest).step_by(2).collect();
    let even = Digits::up_to(highest) - odd;
    [Class::new(Sort::Odd, odd), Class::new(Sort::Even, even)]
}

/// One way to sort all the digits into classes.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Palette(pub Vec<Class>);

impl Palette {
    /// The classes that have one of `digits`.
    pub fn meeting(&self, digits: Digits) -> impl Iterator<Item = Class> + Clone {
        let classes = self.0.iter().copied();
        classes.filter(move |class| class.digits.intersects(digits))
    }

    /// All the digits of those classes.
    pub fn round(&self, digits: Digits) -> Digits {
        self.meeting(digits).map(|class| class.digits).collect()
    }

    /// The one class that has all of `digits`.
    pub fn class_of(&self, digits: Digits) -> Option<Class> {
        let first = self.meeting(digits).next();
        first.filter(|class| digits.is_subset(class.digits))
    }

    pub fn is_parity(&self) -> bool {
        self.0[0].sort == Sort::Odd
    }

    /// A middle digit is in neither half.
    fn halves(highest: Digit) -> Self {
        let low = Digits::up_to(highest / 2);
        let high = Digits::up_to(highest) - Digits::up_to(highest.div_ceil(2));
        let middle = Digits::up_to(highest) - low - high;
        let classes = [(Sort::Low, low), (Sort::High, high), (Sort::Other, middle)];
        let classes = classes.map(|(sort, digits)| Class::new(sort, digits));
        Self(Vec::from_iter(
            classes.into_iter().filter(|class| !class.digits.is_empty()),
        ))
    }

    /// Three ranges of digits are low, middle and high. Other groups have no names.
    fn of_groups(groups: Vec<Digits>) -> Self {
        let are_thirds = groups.len() == 3
            && groups.is_sorted_by(|lower, higher| lower.highest() < higher.lowest());
        let sort = |index: usize| match are_thirds {
            true => [Sort::Low, Sort::Middle, Sort::High][index],
            false => Sort::Other,
        };
        let classes = groups.into_iter().enumerate();
        Self(Vec::from_iter(
            classes.map(|(index, digits)| Class::new(sort(index), digits)),
        ))
    }
}

/// A puzzle's lines suggest no more palettes than this, which bounds work on heaps of rules.
const MOST_PALETTES: usize = 6;

/// The palettes that a player would try on this puzzle.
pub(super) struct Palettes(pub Vec<Palette>);

impl Palettes {
    pub fn new(setting: &Setting) -> Self {
        let topology = &setting.model.topology;
        let all = topology.all_digits();
        let parity = Palette(odd_and_even(topology.digits).to_vec());
        let mut palettes = vec![Palette::halves(topology.digits), parity];
        let clues = setting.model.clues();
        for cycle in clues.filter(|clue| clue.traits.method == Method::Cycle) {
            let Primitive::Pair(unlike) = &cycle.constraints[0].primitive else {
                continue;
            };
            let alike = |digit| all - unlike.seconds(Digits::only(digit));
            let leaders = all.iter().filter(|&d| alike(d).lowest() == Some(d));
            let palette = Palette::of_groups(leaders.map(alike).collect());
            if !palettes.contains(&palette) && palettes.len() < MOST_PALETTES {
                palettes.push(palette);
            }
        }
        Self(palettes)
    }
}
