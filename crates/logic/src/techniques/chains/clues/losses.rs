//! A list of sets of candidates, each a row of bits.

const WORD: usize = u64::BITS as usize;
const WORDS: usize = 4;
const BLOCK: usize = WORDS * WORD;

/// It stays in registers while rows are joined.
type Block = [u64; WORDS];

pub(super) struct Losses {
    /// In each row.
    width: usize,
    rows: usize,
    blocks: Vec<Block>,
}

impl Losses {
    /// For candidates that are numbered below `count`, which is not zero.
    pub fn new(count: usize) -> Self {
        Self {
            width: count.div_ceil(BLOCK),
            rows: 0,
            blocks: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn make_room_for(&mut self, rows: usize) {
        self.blocks.reserve((rows - self.rows) * self.width);
    }

    #[inline]
    fn words(&self, row: usize) -> &[u64] {
        self.blocks[row * self.width..][..self.width].as_flattened()
    }

    pub fn contains(&self, row: usize, number: usize) -> bool {
        self.words(row)[number / WORD] >> (number % WORD) & 1 != 0
    }

    pub fn push(&mut self, numbers: impl Iterator<Item = usize>) {
        let start = self.blocks.len();
        self.blocks.resize(start + self.width, Block::default());
        self.rows += 1;
        let words = self.blocks[start..].as_flattened_mut();
        for number in numbers {
            words[number / WORD] |= 1 << (number % WORD);
        }
    }

    /// Adds the union of some rows of one list, and perhaps a row of another.
    #[inline]
    pub fn push_union(&mut self, from: &Self, rows: &[u32], and: Option<(&Self, usize)>) {
        for block in 0..self.width {
            let of = |list: &Self, row: usize| list.blocks[row * self.width + block];
            let mut union = and.map_or(Block::default(), |(list, row)| of(list, row));
            for &row in rows {
                let more = of(from, row as usize);
                union = std::array::from_fn(|word| union[word] | more[word]);
            }
            self.blocks.push(union);
        }
        self.rows += 1;
    }
}
