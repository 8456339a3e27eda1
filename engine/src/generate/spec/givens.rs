//! Where givens must, may and may not stand, and how many there are.

use serde_json::Value;

use super::{Span, Symmetry, ensure::ensure};
use pencilmark_core::base::{Cell, CellSet, Digit, Error};
use pencilmark_core::puzzle::fields::{Fields, Size, expected, object};
use pencilmark_core::puzzle::{Puzzle, Under, list_of, require};

#[derive(Clone, Debug)]
pub(crate) struct Givens {
    /// The cells that are always given.
    pub fixed: Vec<Cell>,
    /// The groups of cells that the symmetry gives or withholds together.
    pub orbits: Vec<Vec<Cell>>,
    /// The whole board's first.
    pub quotas: Vec<Quota>,
}

/// How many of some cells are given.
#[derive(Clone, Debug)]
pub(crate) struct Quota {
    pub cells: CellSet,
    pub count: Span,
}

/// The `givens` of a spec, before its symmetry is applied.
struct Wishes {
    count: Span,
    per_grid: Vec<Quota>,
    /// By position: whether it is given, if that is settled.
    mask: Vec<Option<bool>>,
}

impl Givens {
    /// Also writes the fixed digits into `frame`.
    pub(super) fn read(
        spec: &mut Fields,
        frame: &mut Puzzle,
        symmetry: &Symmetry,
        has_templates: bool,
    ) -> Result<Self, Error> {
        let mut wishes = Wishes {
            count: Span::ANY,
            per_grid: Vec::new(),
            mask: vec![None; frame.board.area()],
        };
        spec.optional("givens", |value| match value {
            // The frame has its digits. Without templates, only more givens can complete it.
            Value::Array(_) => {
                let entry = |&digit: &Digit| has_templates.then_some(digit != 0);
                wishes.mask = frame.givens.iter().map(entry).collect();
                Ok(())
            }
            _ => wishes.read(value, frame),
        })?;
        wishes.arrange(frame, symmetry)
    }

    /// How many givens `values` has above the maximums.
    pub fn excess(&self, values: &[Digit]) -> usize {
        let over = |quota: &Quota| quota.given(values).saturating_sub(quota.count.max);
        let bounded = self.quotas.iter().filter(|quota| !quota.count.is_open());
        bounded.map(over).sum()
    }

    /// How many givens `values` lacks for the minimums.
    pub fn shortfall(&self, values: &[Digit]) -> usize {
        let under = |quota: &Quota| quota.count.min.saturating_sub(quota.given(values));
        let bounded = self.quotas.iter().filter(|quota| quota.count.min > 0);
        bounded.map(under).sum()
    }

    /// The most givens that a result can have.
    pub fn most(&self) -> usize {
        let possible = self.fixed.len() + self.orbits.iter().map(Vec::len).sum::<usize>();
        possible.min(self.quotas[0].count.max)
    }
}

impl Quota {
    fn given(&self, values: &[Digit]) -> usize {
        self.cells.iter().filter(|&cell| values[cell] != 0).count()
    }

    fn among(&self, cells: &[Cell]) -> usize {
        let inside = cells.iter().filter(|&&cell| self.cells.contains(cell));
        inside.count()
    }

    /// Whether the fixed cells and some choice of orbits make an allowed count.
    fn is_reachable(&self, fixed: &[Cell], orbits: &[Vec<Cell>]) -> bool {
        if self.count == Span::ANY {
            return true;
        }
        let mut reached = vec![false; self.cells.len() + 1];
        reached[self.among(fixed)] = true;
        for size in orbits.iter().map(|orbit| self.among(orbit)) {
            for count in (size..reached.len()).rev() {
                reached[count] |= reached[count - size];
            }
        }
        (0..reached.len()).any(|count| reached[count] && self.count.contains(count))
    }
}

impl Wishes {
    fn read(&mut self, value: &Value, frame: &mut Puzzle) -> Result<(), Error> {
        let mut fields = Fields::of(value)?;
        self.count = fields.optional("count", Span::read)?.unwrap_or(Span::ANY);
        let per_grid = fields.optional("grids", |value| read_grids(value, frame))?;
        self.per_grid = per_grid.unwrap_or_default();
        if let Some(mask) = fields.optional("mask", |value| read_mask(value, frame))? {
            self.mask = mask;
        }
        fields.optional("values", |value| read_values(value, frame))?;
        fields.finish()
    }

    fn arrange(self, frame: &Puzzle, symmetry: &Symmetry) -> Result<Givens, Error> {
        let (mut fixed, mut orbits) = (Vec::new(), Vec::new());
        let copies = frame.cells().map(|cell| symmetry.copies(&[cell]).concat());
        for orbit in copies.filter(|orbit| orbit.iter().min() == orbit.first()) {
            let is_given = |&cell: &Cell| self.mask[cell] == Some(true) || frame.givens[cell] != 0;
            let is_empty = |&cell: &Cell| self.mask[cell] == Some(false);
            match (orbit.iter().any(is_given), orbit.iter().any(is_empty)) {
                (true, has_empty) => {
                    ensure!(
                        !has_empty,
                        "the mask, the values and the symmetry want {} both given and empty",
                        frame.board.names(orbit).join(", ")
                    );
                    fixed.extend(orbit);
                }
                (false, true) => {}
                (false, false) => orbits.push(orbit),
            }
        }
        let whole = Quota {
            cells: frame.cells().collect(),
            count: self.count,
        };
        let quotas = [vec![whole], self.per_grid].concat();
        for quota in &quotas {
            let room = quota.count.max.saturating_sub(quota.among(&fixed));
            orbits.retain(|orbit| quota.among(orbit) <= room);
        }
        ensure!(
            quotas
                .iter()
                .all(|quota| quota.is_reachable(&fixed, &orbits)),
            "the board, with its mask, values and symmetry, cannot have that number of givens"
        );
        Ok(Givens {
            fixed,
            orbits,
            quotas,
        })
    }
}

fn read_grids(value: &Value, frame: &Puzzle) -> Result<Vec<Quota>, Error> {
    let counts = list_of(value, Span::read)?;
    let mut origins: Vec<Cell> = frame.grids().iter().map(|grid| grid.origin).collect();
    origins.sort_unstable();
    require!(
        counts.len() == origins.len(),
        "expected a range for each of the {} grids, found {}",
        origins.len(),
        counts.len()
    );
    let quota = |(origin, count)| Quota {
        cells: frame.grid_cells(origin).into_iter().collect(),
        count,
    };
    Ok(origins.into_iter().zip(counts).map(quota).collect())
}

fn read_mask(value: &Value, frame: &Puzzle) -> Result<Vec<Option<bool>>, Error> {
    let mask = list_of(value, |entry| match entry.as_f64() {
        None if entry.is_null() => Ok(None),
        Some(0.0) => Ok(Some(false)),
        Some(1.0) => Ok(Some(true)),
        _ => Err(expected("1 (given), 0 (empty) or null (free)", entry)),
    })?;
    let (area, found) = (frame.board.area(), mask.len());
    require!(found == area, "expected {area} entries, found {found}");
    for gap in &frame.gaps {
        let name = frame.board.name(gap);
        require!(mask[gap] != Some(true), "cell {name} does not exist");
    }
    Ok(mask)
}

fn read_values(value: &Value, frame: &mut Puzzle) -> Result<(), Error> {
    let size = Size {
        board: frame.board,
        digits: frame.digit_set(),
    };
    for (name, digit) in object(value)? {
        let cell = size.cell_named(name).under(name)?;
        require!(frame.exists(cell), "cell {name} does not exist");
        frame.givens[cell] = size.digit(digit).under(name)?;
    }
    Ok(())
}
