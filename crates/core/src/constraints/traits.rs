//! What a clue tells the techniques about itself, so that none needs to know its rule.

/// What a clue is like, beyond what its primitives say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub method: Method,
    pub extent: Extent,
    /// It is read together with the row or column that it lies in.
    pub is_along_house: bool,
    /// Its primitive takes for granted that cells of one house differ.
    pub assumes_house: bool,
    /// No digit repeats in all its cells, even if no single constraint says so.
    pub is_distinct: bool,
    /// One of the model's `symbol_sums` says the same.
    pub is_symbol_sum: bool,
    /// Where a technique takes clues kind by kind, those of one rank go together, lowest first.
    pub rank: u8,
}

/// The technique that reads a clue by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Whichever suits its primitive.
    General,
    /// Combinations of different digits with a total.
    Cage,
    /// Combinations with a total, where digits may repeat.
    Sum,
    /// Combinations of a sum and of the cells that state it.
    Arrow,
    /// Parts that share an unknown total.
    EqualSums,
    /// Lowest and highest digits, handed along a line.
    Ranges,
    /// Ranges, and also low and high digits by turns.
    RangesAndHalves,
    /// Two classes of digits by turns.
    Alternation,
    /// Classes of digits in a cycle. The first constraint says that two cells' classes differ.
    Cycle,
    /// Runs of consecutive digits.
    Runs,
    Sandwich,
    XSum,
    Skyscrapers,
    /// A list of the combinations that are left.
    Listing,
    /// One of several clues is true, and each case of its constraint is one of them.
    Choice,
    /// No 2x2 block has one colour, or lies in one region.
    Blocks,
    /// No 2x2 block is a checkerboard.
    Checkerboard,
    /// The border of the board changes colour at most twice.
    Border,
}

/// How much of a rule a player takes in at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All of it: a cage, an arrow, most lines.
    Whole,
    /// One constraint of one drawing: a pair of a palindrome.
    Pieces,
    /// Separate pairs, which are read as chains where they join up.
    Links,
    /// One constraint of many that have no drawing: a pair without a dot.
    Board,
}

impl Traits {
    pub const GENERAL: Self = Self::of(Method::General);

    /// Pairs of a greater and a lesser cell.
    pub const INEQUALITIES: Self = Self::GENERAL.read_in(Extent::Links).ranked(130);

    pub const fn of(method: Method) -> Self {
        Self {
            method,
            extent: Extent::Whole,
            is_along_house: false,
            assumes_house: false,
            is_distinct: false,
            is_symbol_sum: false,
            rank: 0,
        }
    }

    pub const fn read_in(self, extent: Extent) -> Self {
        Self { extent, ..self }
    }

    pub const fn along_house(mut self) -> Self {
        self.is_along_house = true;
        self
    }

    pub const fn assuming_house(mut self) -> Self {
        self.assumes_house = true;
        self.along_house()
    }

    pub const fn distinct(mut self) -> Self {
        self.is_distinct = true;
        self
    }

    /// For a clue whose symbols are not the numbers that it speaks of. It can only be read
    /// constraint by constraint, by going through the combinations.
    pub fn without_arithmetic(self) -> Self {
        let is_whole = matches!(self.extent, Extent::Whole | Extent::Links);
        Self {
            method: Method::Listing,
            extent: if is_whole {
                Extent::Pieces
            } else {
                self.extent
            },
            is_distinct: false,
            ..self
        }
    }

    pub const fn ranked(self, rank: u8) -> Self {
        Self { rank, ..self }
    }
}
