//! The rules as plain predicates on a full grid. It shares no code with the model or the search.

use crate::base::{Cell, Digit, Digits};
use crate::puzzle::{CornerKind, CountKind, Direction, LineKind, NegativeOf, Puzzle, Rule};

/// Every solution, by filling in the grid with an eye on the houses alone and then checking it.
pub(crate) fn solutions(puzzle: &Puzzle) -> Vec<Vec<Digit>> {
    let houses: Vec<Vec<Cell>> = puzzle.houses().into_iter().map(|h| h.cells).collect();
    let mut grid = puzzle.start_values();
    let open: Vec<Cell> = puzzle.cells().filter(|&cell| grid[cell] == 0).collect();
    let mut found = Vec::new();
    // The grid comes last, as it is the slowest to check and the least likely to fail.
    let rules: Vec<&Rule> = puzzle.rules().collect();
    let mut check = |grid: &[Digit]| {
        let mut marks = puzzle.candidates.iter();
        if marks.all(|(&cell, digits)| digits.contains(grid[cell]))
            && rules.iter().rev().all(|rule| obeys(puzzle, rule, grid))
        {
            found.push(grid.to_vec());
        }
    };
    fill(&houses, &open, &mut grid, &mut check, puzzle.digits);
    found
}

fn fill(
    houses: &[Vec<Cell>],
    open: &[Cell],
    grid: &mut [Digit],
    visit: &mut impl FnMut(&[Digit]),
    digits: Digit,
) {
    let Some((&cell, rest)) = open.split_first() else {
        return visit(grid);
    };
    let seen = houses
        .iter()
        .filter(|house| house.contains(&cell))
        .flatten();
    let taken: Digits = seen.map(|&peer| grid[peer]).filter(|&d| d != 0).collect();
    for digit in Digits::up_to(digits) - taken {
        grid[cell] = digit;
        fill(houses, rest, grid, visit, digits);
    }
    grid[cell] = 0;
}

pub(crate) fn obeys(puzzle: &Puzzle, rule: &Rule, grid: &[Digit]) -> bool {
    let read = |cells: &[Cell]| -> Vec<Digit> { cells.iter().map(|&cell| grid[cell]).collect() };
    let v = read(&rule.listed_cells());
    match rule {
        Rule::Grid { .. } | Rule::BoxGrid { .. } | Rule::House { .. } => {
            let houses = puzzle.houses_of(rule);
            houses.iter().all(|(_, cells)| differ(&read(cells)))
        }
        Rule::Region { .. } => differ(&v),
        Rule::Cage { sum, .. } => differ(&v) && sum.is_none_or(|sum| sum == total(&v)),
        Rule::Sum { sum, .. } => total(&v) == *sum,
        Rule::Arrow { bulb, shafts } => {
            let number = read(bulb).iter().fold(0, |n, &d| 10 * n + u32::from(d));
            shafts.iter().all(|shaft| total(&read(shaft)) == number)
        }
        Rule::Sandwich { sum, .. } => sandwich(&v, puzzle.digits) == Some(*sum),
        Rule::XSum { sum, .. } => v.get(..v[0].into()).map(total) == Some(*sum),
        Rule::Skyscraper { value, .. } => skyscrapers(&v) == *value,
        Rule::Rossini { arrow, .. } => match arrow {
            Direction::In => v[0] < v[1] && v[1] < v[2],
            Direction::Out => v[0] > v[1] && v[1] > v[2],
        },
        Rule::FirstSeen { digits, value, .. } => {
            v.iter().find(|&&digit| digits.contains(digit)) == Some(value)
        }
        Rule::DistinctCount { value, .. } => variety(&v) == *value,
        Rule::Contains { digits, .. } => digits.iter().all(|&d| times(&v, d) >= times(digits, d)),
        Rule::Appears { .. } => v[1..].contains(&v[0]),
        Rule::Count { kind, .. } => match kind {
            CountKind::Each(each) => (1..=puzzle.digits).all(|digit| times(&v, digit) == *each),
            CountKind::Counts(counts) => counts.iter().all(|&(digit, n)| times(&v, digit) == n),
            CountKind::Circles => v.iter().all(|&digit| times(&v, digit) == u32::from(digit)),
        },
        Rule::Clone { regions } => regions.iter().all(|cells| read(cells) == read(&regions[0])),
        Rule::Isomorphic { regions } => {
            let (a, b) = (read(&regions[0]), read(&regions[1]));
            (0..a.len()).all(|i| (0..i).all(|j| (a[i] == a[j]) == (b[i] == b[j])))
        }
        Rule::EqualSum { segments } => all_equal(segments.iter().map(|cells| total(&read(cells)))),
        Rule::Vudoku { .. } => v[0] == v[1] + v[2] || v[0] == v[1].abs_diff(v[2]),
        Rule::GlobalEntropy => puzzle
            .blocks()
            .iter()
            .all(|block| variety(&block.map(|cell| grid[cell].div_ceil(puzzle.digits / 3))) == 3),
        Rule::Cell { kind, .. } => v.iter().all(|&d| kind.allowed(puzzle.digits).contains(d)),
        Rule::Relation { op, .. } => v.chunks(2).all(|pair| op.holds(pair[0], pair[1])),
        Rule::Neighbours(rule) => {
            let pairs = puzzle.neighbour_pairs(rule);
            pairs.iter().all(|&[a, b]| rule.op.holds(grid[a], grid[b]))
        }
        Rule::Table { allowed, scope } => {
            let windows = puzzle.table_windows(scope);
            windows.iter().all(|window| allowed.contains(&read(window)))
        }
        Rule::Line {
            kind: LineKind::RegionSum,
            cells,
            ..
        } => all_equal(
            puzzle
                .region_sum_segments(cells)
                .iter()
                .map(|s| total(&read(s))),
        ),
        Rule::Line {
            kind: LineKind::Renban,
            cells,
            ..
        } => {
            let mut cells = cells.clone();
            cells.sort_unstable();
            cells.dedup();
            line(LineKind::Renban, false, &read(&cells))
        }
        Rule::Line { kind, closed, .. } => line(*kind, *closed, &v),
        Rule::Edge { kind, .. } => kind.op().holds(v[0], v[1]),
        Rule::Corner { kind, .. } => corner(kind, &v),
        Rule::Negative { of, area } => {
            let positions = puzzle.negative_positions(*of, area.as_ref());
            !positions
                .iter()
                .any(|cells| could_be_drawn(*of, &read(cells), puzzle.digits))
        }
    }
}

fn line(kind: LineKind, closed: bool, v: &[Digit]) -> bool {
    let steps = |holds: &dyn Fn(Digit, Digit) -> bool| {
        let count = v.len() - usize::from(!closed);
        (0..count).all(|i| holds(v[i], v[(i + 1) % v.len()]))
    };
    let classes_differ = |span: usize, class: &dyn Fn(Digit) -> usize| {
        let classes: Vec<Digit> = v.iter().map(|&digit| class(digit) as Digit + 1).collect();
        classes.windows(span.min(v.len())).all(differ)
    };
    let (first, last, inner) = (v[0], v[v.len() - 1], &v[1..(v.len() - 1).max(1)]);
    let (low, high) = (first.min(last), first.max(last));
    match kind {
        LineKind::Thermo => steps(&|a, b| a < b),
        LineKind::SlowThermo => steps(&|a, b| a <= b),
        LineKind::Whisper(gap) => steps(&|a, b| a.abs_diff(b) >= gap),
        LineKind::Parity => steps(&|a, b| a % 2 != b % 2),
        LineKind::Renban => {
            let spread = v.iter().max().unwrap() - v.iter().min().unwrap();
            differ(v) && usize::from(spread) + 1 == v.len()
        }
        LineKind::Palindrome => v.iter().eq(v.iter().rev()),
        LineKind::Entropic(groups) => classes_differ(3, &|digit| {
            groups.iter().position(|g| g.contains(digit)).unwrap()
        }),
        LineKind::Modular(m) => classes_differ(m.into(), &|digit| (digit % m).into()),
        LineKind::Zipper => all_equal((0..v.len().div_ceil(2)).map(|i| {
            let mirror = v.len() - 1 - i;
            if mirror == i { v[i] } else { v[i] + v[mirror] }
        })),
        LineKind::Between => inner.iter().all(|&digit| low < digit && digit < high),
        LineKind::Lockout(gap) => {
            high - low >= gap && inner.iter().all(|&digit| digit < low || high < digit)
        }
        LineKind::DoubleArrow => total(inner) == total(&[first, last]),
        LineKind::RegionSum => unreachable!("it depends on the boxes"),
    }
}

fn corner(kind: &CornerKind, v: &[Digit]) -> bool {
    match kind {
        CornerKind::Battenburg => {
            v[0] % 2 == v[3] % 2 && v[1] % 2 == v[2] % 2 && v[0] % 2 != v[1] % 2
        }
        CornerKind::Exclude(digit) => !v.contains(digit),
        CornerKind::Mathrax(op) => op.holds(v[0], v[3]) && op.holds(v[1], v[2]),
        CornerKind::AllEven => v.iter().all(|digit| digit % 2 == 0),
        CornerKind::AllOdd => v.iter().all(|digit| digit % 2 == 1),
    }
}

fn could_be_drawn(of: NegativeOf, v: &[Digit], digits: Digit) -> bool {
    match of {
        NegativeOf::Battenburg => corner(&CornerKind::Battenburg, v),
        NegativeOf::Rossini => v[0] < v[1] && v[1] < v[2] || v[0] > v[1] && v[1] > v[2],
        NegativeOf::Cell(kind) => kind.allowed(digits).contains(v[0]),
        _ => of.denied_edges().iter().any(|e| e.op().holds(v[0], v[1])),
    }
}

pub(super) fn total(digits: &[Digit]) -> u32 {
    digits.iter().copied().map(u32::from).sum()
}

pub(super) fn times(digits: &[Digit], digit: Digit) -> u32 {
    digits.iter().filter(|&&other| other == digit).count() as u32
}

pub(super) fn variety(digits: &[Digit]) -> u32 {
    digits.iter().copied().collect::<Digits>().len() as u32
}

pub(super) fn skyscrapers(heights: &[Digit]) -> u32 {
    let is_seen = |&i: &usize| heights[..i].iter().all(|&earlier| earlier < heights[i]);
    (0..heights.len()).filter(is_seen).count() as u32
}

pub(super) fn sandwich(line: &[Digit], highest: Digit) -> Option<u32> {
    let place = |crust| {
        let position = line.iter().position(|&digit| digit == crust);
        position.filter(|_| times(line, crust) == 1)
    };
    let (one, top) = (place(1)?, place(highest)?);
    Some(total(&line[one.min(top) + 1..one.max(top)]))
}

fn differ(digits: &[Digit]) -> bool {
    variety(digits) as usize == digits.len()
}

fn all_equal<T: PartialEq>(items: impl Iterator<Item = T>) -> bool {
    let items: Vec<T> = items.collect();
    items.iter().all(|item| *item == items[0])
}
