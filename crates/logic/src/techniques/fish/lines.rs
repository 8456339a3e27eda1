//! Fish of rows against columns, with or without fins.

use super::finding::Fish;
use crate::techniques::lattice::Lattice;
use crate::techniques::layouts::vulnerable_digits;
use crate::techniques::locked::find_locked;
use crate::techniques::prelude::*;

pub(crate) const X_WING: Technique = Technique {
    code: "XWG",
    name: "X-Wing",
    band: Band::Hard,
    se: Some(3.2),
    special_case_of: &[
        TechniqueId::Skyscraper,
        TechniqueId::FinnedXWing,
        TechniqueId::FrankenFish,
        TechniqueId::Swordfish,
    ],
    nature: Nature::Pattern,
    applies: always,
    summary: "Two lines hold a digit only where two others cross them, so those two hold it \
              nowhere else.",
    spot: "Take one digit and look for two parallel lines where it has the same two places.",
    find: |position| find(position, 2, 0),
    example: Example {
        grid: "21.4.3.7..4925731..371.8.247635421891..679432924381657.72936.414918257633.671429.",
        rules: "",
        struck: "",
        finds: "r1c7<>5",
    },
};

pub(crate) const SWORDFISH: Technique = Technique {
    code: "SWF",
    name: "Swordfish",
    band: Band::VeryHard,
    se: Some(3.8),
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "An X-Wing on three lines each way.",
    spot: "Take one digit and look for three parallel lines whose places for it line up in \
           three crossing lines.",
    find: |position| find(position, 3, 0),
    example: Example {
        grid: "759..62..3..851796816729345...214...2....75.4...5.8.724..9826......734.99....5.2.",
        rules: "",
        struck: "",
        finds: "r6c3,r8c38,r9c39<>1",
    },
};

pub(crate) const JELLYFISH: Technique = Technique {
    code: "JLF",
    name: "Jellyfish",
    band: Band::VeryHard,
    se: Some(5.2),
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "An X-Wing on four lines each way.",
    spot: "Take one digit and look for four parallel lines whose places for it line up in \
           four crossing lines.",
    find: |position| find(position, 4, 0),
    example: Example {
        grid: ".61.23975.23975.6.975...23.2.453678.7362.....5.87.46236593.7.42.42..9..7.87..2.96",
        rules: "",
        struck: "r2c7#8 r3c5#18 r3c9#1 r5c7#1 r8c5#18 r8c7#1 r9c5#1 r9c7#1",
        finds: "r5c59<>1",
    },
};

pub(crate) const FINNED_X_WING: Technique = Technique {
    code: "FXW",
    name: "Finned X-Wing",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[TechniqueId::XChain],
    nature: Nature::Pattern,
    applies: always,
    summary: "An X-Wing with spare places, the fins; it works only on cells that see them all.",
    spot: "When an X-Wing is spoilt only by places in one box, look at the rest of that box.",
    find: |position| find(position, 2, MOST_FIN_LINES),
    example: Example {
        grid: "359481726764253..9182769543..6.75.922.56.8.74.73.2465.6218479355.8.12467..75.62..",
        rules: "",
        struck: "",
        finds: "r9c5<>9",
    },
};

pub(crate) const FINNED_SWORDFISH: Technique = Technique {
    code: "FSW",
    name: "Finned Swordfish",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "A Swordfish with spare places, the fins; it works only on cells that see them all.",
    spot: "When a Swordfish is spoilt only by places in one box, look at the rest of that \
           box.",
    find: |position| find(position, 3, MOST_FIN_LINES),
    example: Example {
        grid: ".41.....7.7..5.....6..4..3..348......87.9254..9...4..1.56....7.42...6..871....96.",
        rules: "",
        struck: "",
        finds: "r9c6<>5",
    },
};

pub(crate) const FINNED_JELLYFISH: Technique = Technique {
    code: "FJF",
    name: "Finned Jellyfish",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "A Jellyfish with spare places, the fins; it works only on cells that see them all.",
    spot: "When a Jellyfish is spoilt only by places in one box, look at the rest of that \
           box.",
    find: |position| find(position, 4, MOST_FIN_LINES),
    example: Example {
        grid: "..5.9.2..4..2.15...2.58.4...5..2.73...4..51.223...7845562...3.4947.5.62.813642957",
        rules: "",
        struck: "",
        finds: "r2c9<>9",
    },
};

/// Fins that one cell sees lie in its box, and so in few lines.
const MOST_FIN_LINES: usize = 3;

fn find(position: &Position, size: usize, fin_lines: usize) -> Option<Deduction> {
    let digits = vulnerable_digits(position);
    let lattices = position.setting.view(Lattice::all);
    let mut directions = lattices.iter().flat_map(Lattice::both_ways).enumerate();
    directions.find_map(|(direction, (lines, crossing))| {
        if position.is_out_of_time() {
            return None;
        }
        digits.iter().find_map(|digit| {
            let search = LineFishSearch {
                state: position,
                digit,
                lines,
                crossing,
            };
            if fin_lines == 0 {
                return search.fish(size, 0);
            }
            let key = (direction, size, position.digit_stamp(digit));
            (position.memo()).unless_fruitless(key, || search.fish(size, fin_lines))
        })
    })
}

/// One digit in one direction of one grid.
struct LineFishSearch<'a> {
    state: &'a State<'a>,
    digit: Digit,
    lines: &'a [HouseId],
    crossing: &'a [HouseId],
}

impl LineFishSearch<'_> {
    fn fish(&self, size: usize, fin_lines: usize) -> Option<Deduction> {
        let mut places = [0; Digits::MAX as usize];
        for (places, &line) in places.iter_mut().zip(self.lines) {
            let all = self.state.places(line, self.digit);
            *places = if all.is_power_of_two() { 0 } else { all };
        }
        let places = &places[..self.lines.len()];
        find_locked(places, size, size + fin_lines, |base, reached| {
            let has_fins = reached.count_ones() as usize > size;
            let exposed = bits(reached).filter(|&line| self.outsiders(base, line) != 0);
            match (fin_lines > 0, has_fins) {
                (false, _) if exposed.count() > 0 => self.deduce(base, reached),
                (true, true) => self.with_fins(places, base, reached),
                _ => None,
            }
        })
    }

    /// The digit's places in a crossing line that are not in the base.
    fn outsiders(&self, base: u32, line: usize) -> u32 {
        self.state.places(self.crossing[line], self.digit) & !base
    }

    fn with_fins(&self, places: &[u32], base: u32, reached: u32) -> Option<Deduction> {
        let state = self.state;
        let base_cells = bits(base).map(|line| &state.house(self.lines[line]).set);
        let targets = base_cells.fold(state.spots(self.digit).clone(), |rest, line| rest - line);
        let is_seen = |fin_lines: u32| {
            let mut seeing = targets.clone();
            for line in bits(fin_lines) {
                let crossing = self.crossing[line];
                seeing -= &state.house(crossing).set;
                for fin in state.cells_at(crossing, state.places(crossing, self.digit) & base) {
                    seeing &= state.topology.peers(fin);
                }
            }
            !seeing.is_empty()
        };
        let mut singly = [0; Digits::MAX as usize];
        for line in bits(reached).filter(|line| is_seen(1 << line)) {
            singly[line] = 1 << line;
        }
        let spare = (reached.count_ones() - base.count_ones()) as usize;
        find_locked(&singly[..places.len()], spare, spare, |fin_lines, _| {
            let cover = reached & !fin_lines;
            let is_whole = bits(base).all(|line| places[line] & cover != 0);
            (is_whole && is_seen(fin_lines)).then(|| self.deduce(base, cover))?
        })
    }

    fn deduce(&self, base: u32, cover: u32) -> Option<Deduction> {
        let fish = Fish {
            digit: self.digit,
            base: bits(base).map(|line| self.lines[line]).collect(),
            cover: bits(cover).map(|line| self.crossing[line]).collect(),
        };
        fish.deduce(self.state)
    }
}
