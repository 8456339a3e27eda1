//! A position as one bit plane for each digit.
//!
//! A plane has four 32-bit lanes. The first three hold a band each, the cell in the band's row
//! `r` and column `c` at bit `9r + c`. The fourth lane and the top five bits of each stay zero.

use pencilmark_core::base::{Digit, Digits};

/// A set of cells.
pub(super) type Plane = u128;

/// The index of a cell's bit in a [`Plane`].
pub(super) type Spot = usize;

/// One past the highest [`Spot`].
pub(super) const SPOTS: usize = 96;

pub(super) const ALL_CELLS: Plane = 0x07ff_ffff_07ff_ffff_07ff_ffff;

/// The rows, the columns and the boxes.
pub(super) static HOUSES: [Plane; 27] = houses();

/// For each spot, the other cells of its three houses.
pub(super) static PEERS: [Plane; SPOTS] = peers();

/// Where each digit may still go. Three empty planes fill up the last of the widest vectors.
#[derive(Clone, Copy)]
pub(super) struct Grid(pub [Plane; 12]);

/// A digit in a cell.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The digit less one.
    pub plane: usize,
    pub spot: Spot,
}

impl Grid {
    pub fn from_givens(givens: &[Digit; 81]) -> Self {
        let mut values = [0; SPOTS];
        for (lane, band) in values.chunks_mut(32).zip(givens.chunks(27)) {
            lane[..27].copy_from_slice(band);
        }
        values
            .iter_mut()
            .for_each(|value| *value = (*value).min(10));
        let bits = [0, 1, 2, 3].map(|bit| spots_with_bit(&values, bit));
        let holding = |value: usize| {
            let agreeing = |bit: usize| match value >> bit & 1 {
                1 => bits[bit],
                _ => !bits[bit],
            };
            (0..4)
                .map(agreeing)
                .fold(ALL_CELLS, |all, cells| all & cells)
        };
        let mut grid = Self([0; 12]);
        for plane in 0..9 {
            grid.0[plane] = holding(plane + 1) | holding(0);
        }
        grid
    }

    pub fn from_candidates(candidates: &[Digits; 81]) -> Self {
        let mut grid = Self([0; 12]);
        for plane in 0..9 {
            let mut bands = [0; 3];
            for (band, cells) in bands.iter_mut().zip(candidates.chunks_exact(27)) {
                for (bit, digits) in cells.iter().enumerate() {
                    *band |= (digits.0 >> plane & 1) << bit;
                }
            }
            grid.0[plane] = join(bands);
        }
        grid
    }

    /// The planes of the nine digits.
    #[inline(always)]
    pub fn planes(&self) -> &[Plane] {
        &self.0[..9]
    }

    #[inline(always)]
    pub fn holds(&self, candidate: Candidate) -> bool {
        self.0[candidate.plane] >> candidate.spot & 1 != 0
    }

    /// Bars every other digit from the candidate's cell.
    #[inline(always)]
    pub fn place(&mut self, candidate: Candidate) {
        let cell = 1 << candidate.spot;
        for plane in &mut self.0[..9] {
            *plane &= !cell;
        }
        self.0[candidate.plane] |= cell;
    }

    #[inline(always)]
    pub fn bar(&mut self, candidate: Candidate) {
        self.0[candidate.plane] &= !(1 << candidate.spot);
    }

    /// The digits of a solved grid, row by row.
    #[inline(always)]
    pub fn digits(&self) -> [Digit; 81] {
        let mut digits = [0; 81];
        for (digit, plane) in (1..).zip(self.planes()) {
            for band in 0..3 {
                let mut cells = (plane >> (32 * band)) as u32;
                for _row in 0..3 {
                    digits[27 * band + cells.trailing_zeros() as usize] = digit;
                    cells &= cells - 1;
                }
            }
        }
        digits
    }
}

/// The spots whose value has this bit. One multiplication gathers it from eight bytes.
#[inline(always)]
fn spots_with_bit(values: &[Digit; SPOTS], bit: u32) -> Plane {
    let mut plane = 0;
    for (index, &eight) in values.as_chunks().0.iter().enumerate() {
        let bits = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
        plane |= Plane::from(bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
    }
    plane
}

/// The cells of a plane, lowest first.
#[inline(always)]
pub(super) fn spots(mut plane: Plane) -> impl Iterator<Item = Spot> {
    std::iter::from_fn(move || {
        let spot = (plane != 0).then(|| plane.trailing_zeros() as Spot)?;
        plane &= plane - 1;
        Some(spot)
    })
}

#[inline(always)]
pub(super) fn join(bands: [u32; 3]) -> Plane {
    Plane::from(bands[0]) | Plane::from(bands[1]) << 32 | Plane::from(bands[2]) << 64
}

const fn spot_of(cell: usize) -> Spot {
    cell / 27 * 32 + cell % 27
}

const fn houses_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

const fn houses() -> [Plane; 27] {
    let mut houses = [0; 27];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = houses_of(cell);
        houses[row] |= 1 << spot_of(cell);
        houses[column] |= 1 << spot_of(cell);
        houses[block] |= 1 << spot_of(cell);
        cell += 1;
    }
    houses
}

const fn peers() -> [Plane; SPOTS] {
    let houses = houses();
    let mut peers = [0; SPOTS];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = houses_of(cell);
        let spot = spot_of(cell);
        peers[spot] = (houses[row] | houses[column] | houses[block]) & !(1 << spot);
        cell += 1;
    }
    peers
}
