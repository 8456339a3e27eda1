//! Irregular boxes, made from regular ones by trading cells across their borders.

use super::SIDES;
use crate::generate::spec::{JigsawPlan, Span, Symmetry};
use pencilmark_core::base::{Board, Budget, Cell, Digit, Rng};
use pencilmark_core::puzzle::{HouseKind, HouseRule, Rule, sorted};

pub(crate) struct Jigsaw {
    board: Board,
    /// By cell, the box that it started in.
    homes: Vec<usize>,
    /// By cell, its box.
    labels: Vec<usize>,
    /// How many cells may leave home, and how many should.
    allowed: Span,
    goal: usize,
    /// None if the regular boxes lack the one that was asked for.
    symmetry: Symmetry,
}

impl Jigsaw {
    /// It starts as rectangles as near to square as can be. A prime side has none, and is cut from a path that
    /// snakes through bands of rows.
    pub fn new(digits: Digit, plan: &JigsawPlan, rng: &mut Rng) -> Self {
        let side = usize::from(digits);
        let board = Board::square(side);
        let divisor = (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height));
        let height = divisor.unwrap_or(side.isqrt());
        let mut path = Vec::from_iter(board.positions());
        path.sort_by_key(|&cell| {
            let (row, col) = (board.row(cell), board.col(cell));
            let band = row / height;
            let along = if band % 2 == 0 { col } else { side - 1 - col };
            (band, along, if along % 2 == 0 { row } else { side - row })
        });
        let mut homes = vec![0; board.area()];
        for (index, cell) in path.into_iter().enumerate() {
            homes[cell] = index / side;
        }
        let (allowed, area) = (plan.displaced, board.area());
        let mut jigsaw = Self {
            board,
            labels: homes.clone(),
            homes,
            allowed,
            goal: match allowed.is_open() {
                true => allowed.nearest(Span::new(area / 5, area / 3).draw(rng)),
                false => allowed.draw(rng),
            },
            symmetry: Symmetry::default(),
        };
        let boxes = Vec::from_iter((0..side).map(|label| jigsaw.cells_of(label)));
        let mut images = boxes.iter().flat_map(|cells| plan.symmetry.images(cells));
        if images.all(|image| boxes.contains(&sorted(&image))) {
            jigsaw.symmetry = plan.symmetry.clone();
        }
        drop(images);
        jigsaw
    }

    pub fn boxes(&self) -> Vec<Rule> {
        let mut boxes = Vec::from_iter((0..self.board.rows).map(|label| self.cells_of(label)));
        boxes.sort_unstable();
        let kind = HouseKind::Box;
        let rule = |cells| Rule::House(HouseRule { kind, cells });
        boxes.into_iter().map(rule).collect()
    }

    /// Only a limit on the displaced cells can excuse a box that is as it began.
    pub fn is_allowed(&self) -> bool {
        self.allowed.contains(self.displaced())
            && (!self.allowed.is_open() || self.plain_boxes() == 0)
    }

    /// Whether enough cells have left home, and no box is as it began.
    pub fn is_done(&self) -> bool {
        self.displaced() >= self.goal && self.plain_boxes() == 0
    }

    /// Trades cells for a while, or until it is done; with a `solution`, only cells of one digit.
    pub fn trade(&mut self, solution: &[Digit], rng: &mut Rng, budget: &Budget) {
        let tries = if solution.is_empty() { 200 } else { 10 };
        for _ in 0..tries * self.board.area() {
            let pair = self.propose_trade(solution, rng);
            let has_traded = pair.is_some_and(|pair| self.try_trade(pair, solution, rng));
            if (has_traded && self.is_done()) || budget.is_spent() {
                return;
            }
        }
    }

    /// Trades the pair and its copies, unless that spoils the boxes.
    fn try_trade(&mut self, pair: [Cell; 2], solution: &[Digit], rng: &mut Rng) -> bool {
        let pairs = self.symmetry.copies(&pair);
        let cells = pairs.concat();
        let is_even =
            |pair: &Vec<Cell>| solution.is_empty() || solution[pair[0]] == solution[pair[1]];
        if self.symmetry.merged(pair.into()).len() > 2 || !pairs.iter().all(is_even) {
            return false;
        }
        let contact = |jigsaw: &Self| jigsaw.contact(pair[0]) + jigsaw.contact(pair[1]);
        let (before, displaced, plain) = (contact(self), self.displaced(), self.plain_boxes());
        self.swap(&pairs);
        // Each side lost makes a box stringier, so the more are lost the rarer the trade.
        let lost = before.saturating_sub(contact(self));
        let most = match self.plain_boxes() < plain {
            true => self.allowed.max,
            false => self
                .allowed
                .max
                .min(displaced.max(self.goal + cells.len() - 1)),
        };
        // Trades that keep a solution are too scarce to be choosy about, or to undo.
        let (odds, least) = match solution {
            [] => (1 << (2 * lost), 0),
            _ => (1 << lost, displaced),
        };
        let is_kept = rng.below(odds) == 0
            && self.plain_boxes() <= plain
            && (least..=most).contains(&self.displaced())
            && cells
                .iter()
                .all(|&cell| self.is_whole(cell) && self.is_at_home(cell));
        if !is_kept {
            self.swap(&pairs);
        }
        is_kept
    }

    fn swap(&mut self, pairs: &[Vec<Cell>]) {
        for pair in pairs {
            self.labels.swap(pair[0].index(), pair[1].index());
        }
    }

    fn propose_trade(&self, solution: &[Digit], rng: &mut Rng) -> Option<[Cell; 2]> {
        let first = Cell::new(rng.below(self.board.area()));
        let [down, right] = SIDES[rng.below(SIDES.len())];
        let (ours, theirs) = (
            self.labels[first],
            self.labels[self.board.offset(first, down, right)?],
        );
        if ours == theirs {
            return None;
        }
        let mut choices = self.cells_of(theirs);
        choices.retain(|&cell| {
            (solution.is_empty() || solution[cell] == solution[first])
                && self.beside(cell).any(|next| self.labels[next] == ours)
        });
        Some([first, *choices.get(rng.below(choices.len()))?])
    }

    fn cells_of(&self, label: usize) -> Vec<Cell> {
        let cells = self.board.positions();
        cells.filter(|&cell| self.labels[cell] == label).collect()
    }

    fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (SIDES.into_iter()).filter_map(move |[down, right]| self.board.offset(cell, down, right))
    }

    fn mates(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (self.beside(cell)).filter(move |&next| self.labels[next] == self.labels[cell])
    }

    fn contact(&self, cell: Cell) -> usize {
        self.mates(cell).count()
    }

    /// Whether the cell's box is in one piece.
    fn is_whole(&self, cell: Cell) -> bool {
        let (mut reached, mut visited) = (vec![cell], 0);
        while let Some(&cell) = reached.get(visited) {
            for next in self.mates(cell) {
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
            visited += 1;
        }
        reached.len() == self.board.rows
    }

    /// Whether the cell's box covers as much of its first place as of any other box's. If not,
    /// fewer cells would seem displaced than are.
    fn is_at_home(&self, cell: Cell) -> bool {
        let mut shares = vec![0; self.board.rows];
        for mate in self.cells_of(self.labels[cell]) {
            shares[self.homes[mate]] += 1;
        }
        shares
            .iter()
            .all(|&share| share <= shares[self.labels[cell]])
    }

    fn plain_boxes(&self) -> usize {
        let mut is_plain = vec![true; self.board.rows];
        for (&label, &home) in self.labels.iter().zip(&self.homes) {
            is_plain[label] &= label == home;
        }
        is_plain.into_iter().filter(|&is_plain| is_plain).count()
    }

    fn displaced(&self) -> usize {
        let pairs = self.labels.iter().zip(&self.homes);
        pairs.filter(|(label, home)| label != home).count()
    }
}
