//! The identities of the techniques, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

macro_rules! technique_ids {
    ($($id:ident,)*) => {
        /// A technique. They are tried in this order, the easiest first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum TechniqueId {
            $($id,)*
        }

        const ALL: &[TechniqueId] = &[$(TechniqueId::$id,)*];
    };
}

technique_ids! {
    // Very Easy
    FullHouse,
    HiddenSingle,
    LineSingle,
    LastCell,
    ClueFacts,
    // Easy
    NakedSingle,
    Pointing,
    Snyder,
    SubsetInTheHead,
    CageCombinations,
    SumCombinations,
    ArrowSums,
    RenbanRuns,
    InniesAndOuties,
    LineClasses,
    PairRules,
    Liar,
    AllowedCombinations,
    LineRanges,
    LocalLineScan,
    SandwichSums,
    XSums,
    SkyscraperClues,
    CountingClues,
    ClueShape,
    UniformBlock,
    Checkerboard,
    RegionSize,
    RegionDigits,
    OneToAHouse,
    HiddenValues,
    // Medium
    NakedPair,
    HiddenPair,
    ManyFillings,
    EqualCells,
    NakedTriple,
    HiddenTriple,
    NakedQuad,
    DigitCounting,
    HiddenQuad,
    LawOfLeftovers,
    VirtualCage,
    InniesOfSeveralHouses,
    EqualSums,
    MustContain,
    TwoRules,
    HiddenRegions,
    DominoPairs,
    ClassCounting,
    BorderColours,
    Connection,
    RegionReach,
    RegionLeftovers,
    InniesOfOtherDigits,
    SumBounds,
    EarlierEquation,
    ClassColouring,
    // Hard
    XWing,
    Skyscraper,
    TwoStringKite,
    TurbotFish,
    SimpleColouring,
    ChainInTheHead,
    ColouringAcrossHouses,
    DegreesOfFreedom,
    PhistomefelRing,
    ShiftedRing,
    HiddenPairOfRules,
    LinkedClues,
    CountInAHouse,
    // Very Hard
    SumSets,
    Swordfish,
    FinnedXWing,
    FinnedSwordfish,
    YWing,
    EmptyRectangle,
    XyzWing,
    RemotePairs,
    UniqueRectangle,
    Bug,
    Jellyfish,
    FinnedJellyfish,
    WxyzWing,
    FrankenFish,
    XChain,
    ChuteRemotePairs,
    SumAlgebra,
    WeightedSums,
    Fireworks,
    GurthSymmetry,
    EqualDigitColouring,
    Letters,
    CliqueHouse,
    OutsideClues,
    ClueAgainstAHouse,
    ClueWing,
    CountAcrossHouses,
    // Expert
    LooseSums,
    AlternatingChain,
    NiceLoop,
    AlsXz,
    ClueChain,
    AlsXyWing,
    SueDeCoq,
    AlsChain,
    DeathBlossom,
    XyChain,
    MultiColouring,
    Medusa,
    // Expert, testing cases
    KeyCase,
    AlignedPair,
    RenbanSets,
    BandPuzzle,
    CaseAnalysis,
    EitherWay,
    WhatIf,
    ShortTrial,
    HiddenWhatIf,
    // Extreme
    MultiSectorLockedSet,
    JuniorExocet,
    Tridagon,
    // Extreme, testing cases
    ForcingChains,
    HiddenNet,
    Nishio,
    PatternOverlay,
    ForcingNets,
    NestedForcingChains,
    TrialAndError,
}

impl TechniqueId {
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().copied()
    }
}

const WORD: usize = u64::BITS as usize;
const WORDS: usize = ALL.len().div_ceil(WORD);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TechniqueSet([u64; WORDS]);

impl TechniqueSet {
    pub const NONE: Self = Self([0; WORDS]);

    pub const fn all() -> Self {
        let mut words = [u64::MAX; WORDS];
        words[WORDS - 1] >>= WORDS * WORD - ALL.len();
        Self(words)
    }

    #[inline]
    pub fn contains(self, id: TechniqueId) -> bool {
        self.0[id as usize / WORD] >> (id as usize % WORD) & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn with(mut self, id: TechniqueId) -> Self {
        self.0[id as usize / WORD] |= 1 << (id as usize % WORD);
        self
    }

    pub fn without(self, id: TechniqueId) -> Self {
        self - Self::NONE.with(id)
    }

    pub fn filter(self, keep: impl Fn(TechniqueId) -> bool) -> Self {
        self.iter().filter(|&id| keep(id)).collect()
    }

    /// The techniques in the order that they are tried.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = TechniqueId> {
        let (mut word, mut mask) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while mask == 0 {
                word += 1;
                mask = *self.0.get(word)?;
            }
            let bit = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            Some(ALL[word * WORD + bit])
        })
    }

    #[inline]
    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| {
            words(self.0[word], other.0[word])
        }))
    }
}

impl FromIterator<TechniqueId> for TechniqueSet {
    fn from_iter<I: IntoIterator<Item = TechniqueId>>(ids: I) -> Self {
        ids.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitAnd for TechniqueSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl BitOr for TechniqueSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl Sub for TechniqueSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}
