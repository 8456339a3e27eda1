//! The techniques, by family, and the registry that lists them.

mod als;
mod basic;
mod chains;
mod cliques;
mod clues;
mod exotic;
mod fish;
mod forcing;
mod hidden;
mod lattice;
mod layouts;
mod linear;
mod locked;
mod matching;
mod prelude;
mod reasons;
mod sets;
mod shapes;
mod sums;
mod uniqueness;
mod wings;

use super::id::TechniqueId;
use super::technique::Technique;
pub(crate) use basic::singles::plain_single;
pub(crate) use hidden::liar::only_case;

/// What a technique declares about itself.
#[inline]
pub(super) const fn declaration(id: TechniqueId) -> &'static Technique {
    use TechniqueId::*;
    match id {
        FullHouse => &basic::singles::FULL_HOUSE,
        HiddenSingle => &basic::singles::HIDDEN_SINGLE,
        LineSingle => &clues::line_single::LINE_SINGLE,
        LastCell => &sums::last_cell::LAST_CELL,
        ClueFacts => &clues::facts::CLUE_FACTS,
        NakedSingle => &basic::singles::NAKED_SINGLE,
        Pointing => &basic::pointing::POINTING,
        Snyder => &basic::in_the_head::SNYDER,
        SubsetInTheHead => &basic::in_the_head::SUBSET_IN_THE_HEAD,
        CageCombinations => &sums::one_clue::CAGE_COMBINATIONS,
        SumCombinations => &sums::one_clue::SUM_COMBINATIONS,
        ArrowSums => &sums::one_clue::ARROW_SUMS,
        RenbanRuns => &clues::one_clue::RENBAN_RUNS,
        InniesAndOuties => &sums::innies::INNIES_AND_OUTIES,
        PairRules => &clues::pairs::PAIR_RULES,
        AllowedCombinations => &clues::one_clue::ALLOWED_COMBINATIONS,
        LineRanges => &clues::lines::LINE_RANGES,
        LocalLineScan => &clues::shape::LOCAL_LINE_SCAN,
        LineClasses => &clues::classes::colouring::LINE_CLASSES,
        SandwichSums => &clues::stretches::SANDWICH_SUMS,
        XSums => &clues::stretches::X_SUMS,
        SkyscraperClues => &clues::one_clue::SKYSCRAPERS,
        CountingClues => &clues::one_clue::COUNTING_CLUES,
        ClueShape => &clues::shape::CLUE_SHAPE,
        NakedPair => &basic::subsets::NAKED_PAIR,
        HiddenPair => &basic::subsets::HIDDEN_PAIR,
        ManyFillings => &clues::stretches::MANY_FILLINGS,
        EqualCells => &clues::letters::EQUAL_CELLS,
        NakedQuad => &basic::subsets::NAKED_QUAD,
        DigitCounting => &sums::digit_counting::DIGIT_COUNTING,
        HiddenQuad => &basic::subsets::HIDDEN_QUAD,
        LawOfLeftovers => &sets::leftovers::LEFTOVERS,
        VirtualCage => &sums::innies::VIRTUAL_CAGE,
        InniesOfSeveralHouses => &sums::innies::SEVERAL_HOUSES,
        EqualSums => &sums::equal_sums::EQUAL_SUMS,
        MustContain => &sums::must_contain::MUST_CONTAIN,
        TwoRules => &sums::together::TWO_RULES,
        HiddenRegions => &clues::hidden_houses::HIDDEN_REGIONS,
        DominoPairs => &clues::dominoes::DOMINO_PAIRS,
        ClassCounting => &clues::classes::counting::CLASS_COUNTING,
        SumBounds => &sums::sum_bounds::SUM_BOUNDS,
        NakedTriple => &basic::subsets::NAKED_TRIPLE,
        HiddenTriple => &basic::subsets::HIDDEN_TRIPLE,
        ClassColouring => &clues::classes::colouring::CLASS_COLOURING,
        ColouringAcrossHouses => &clues::classes::colouring::COLOURING_ACROSS_HOUSES,
        XWing => &fish::lines::X_WING,
        Skyscraper => &wings::turbots::SKYSCRAPER,
        TwoStringKite => &wings::turbots::KITE,
        TurbotFish => &wings::turbots::TURBOT_FISH,
        SimpleColouring => &chains::colouring::SIMPLE_COLOURING,
        ChainInTheHead => &chains::alternating::CHAIN_IN_THE_HEAD,
        PhistomefelRing => &sets::phistomefel::RING,
        ShiftedRing => &sets::phistomefel::SHIFTED_RING,
        Swordfish => &fish::lines::SWORDFISH,
        FinnedXWing => &fish::lines::FINNED_X_WING,
        FinnedSwordfish => &fish::lines::FINNED_SWORDFISH,
        YWing => &wings::bent_sets::Y_WING,
        EmptyRectangle => &wings::turbots::EMPTY_RECTANGLE,
        XyzWing => &wings::bent_sets::XYZ_WING,
        RemotePairs => &wings::remote_pairs::REMOTE_PAIRS,
        UniqueRectangle => &uniqueness::rectangle::UNIQUE_RECTANGLE,
        Bug => &uniqueness::bug::BUG,
        Jellyfish => &fish::lines::JELLYFISH,
        FinnedJellyfish => &fish::lines::FINNED_JELLYFISH,
        WxyzWing => &wings::bent_sets::WXYZ_WING,
        FrankenFish => &fish::franken::FRANKEN_FISH,
        XChain => &chains::alternating::X_CHAIN,
        ChuteRemotePairs => &shapes::chute_pairs::CHUTE_REMOTE_PAIRS,
        SumAlgebra => &sums::sum_bounds::SUM_ALGEBRA,
        WeightedSums => &sums::weighted::WEIGHTED_SUMS,
        BandPuzzle => &sums::band::BAND,
        Fireworks => &shapes::fireworks::FIREWORKS,
        GurthSymmetry => &uniqueness::gurth::GURTH,
        EqualDigitColouring => &clues::letters::EQUAL_DIGIT_COLOURING,
        Letters => &clues::letters::LETTERS,
        EarlierEquation => &linear::totals::EARLIER_EQUATION,
        DegreesOfFreedom => &linear::totals::DEGREES_OF_FREEDOM,
        LooseSums => &linear::totals::LOOSE_SUMS,
        SumSets => &linear::totals::SUM_SETS,
        CountInAHouse => &linear::counts::COUNT_IN_A_HOUSE,
        CountAcrossHouses => &linear::counts::COUNT_ACROSS_HOUSES,
        ClueAgainstAHouse => &clues::against_a_house::CLUE_AGAINST_A_HOUSE,
        CliqueHouse => &clues::clique::CLIQUE_HOUSE,
        RenbanSets => &clues::in_a_house::RENBAN_SETS,
        OutsideClues => &clues::in_a_house::OUTSIDE_CLUES,
        LinkedClues => &chains::clues::LINKED_CLUES,
        ClueWing => &chains::clues::CLUE_WING,
        ClueChain => &chains::clues::CLUE_CHAIN,
        AlternatingChain => &chains::alternating::ALTERNATING_CHAIN,
        NiceLoop => &chains::alternating::NICE_LOOP,
        AlsXz => &als::xz::ALS_XZ,
        AlsXyWing => &als::set_chains::ALS_XY_WING,
        SueDeCoq => &als::sue_de_coq::SUE_DE_COQ,
        AlignedPair => &als::aligned_pair::ALIGNED_PAIR,
        KeyCase => &forcing::case_splits::KEY_CASE,
        CaseAnalysis => &forcing::case_splits::CASE_ANALYSIS,
        AlsChain => &als::set_chains::ALS_CHAIN,
        DeathBlossom => &als::death_blossom::DEATH_BLOSSOM,
        EitherWay => &forcing::case_splits::EITHER_WAY,
        XyChain => &chains::alternating::XY_CHAIN,
        WhatIf => &forcing::case_splits::WHAT_IF,
        MultiColouring => &chains::colouring::MULTI_COLOURING,
        ShortTrial => &forcing::case_splits::SHORT_TRIAL,
        Medusa => &chains::colouring::MEDUSA,
        MultiSectorLockedSet => &exotic::locked_sets::MULTI_SECTOR_LOCKED_SET,
        JuniorExocet => &exotic::exocet::JUNIOR_EXOCET,
        Tridagon => &exotic::tridagon::TRIDAGON,
        ForcingChains => &forcing::forcing_chains::FORCING_CHAINS,
        Nishio => &forcing::forcing_chains::NISHIO,
        PatternOverlay => &forcing::overlay::PATTERN_OVERLAY,
        ForcingNets => &forcing::forcing_chains::FORCING_NETS,
        NestedForcingChains => &forcing::forcing_chains::NESTED_FORCING_CHAINS,
        UniformBlock => &hidden::shading::BLOCKS,
        Checkerboard => &hidden::shading::CHECKERBOARD,
        BorderColours => &hidden::shading::BORDER,
        RegionSize => &hidden::regions::SIZE,
        RegionDigits => &hidden::regions::DIGITS,
        RegionReach => &hidden::regions::REACH,
        RegionLeftovers => &hidden::pockets::LEFTOVERS,
        InniesOfOtherDigits => &hidden::other_digits::INNIES,
        Liar => &hidden::liar::LIAR,
        OneToAHouse => &hidden::marks::ONE_TO_A_HOUSE,
        HiddenValues => &hidden::one_rule::HIDDEN_VALUES,
        Connection => &hidden::one_rule::CONNECTION,
        HiddenPairOfRules => &hidden::supposing::TWO_RULES,
        HiddenWhatIf => &hidden::supposing::WHAT_IF,
        HiddenNet => &hidden::supposing::NET,
        TrialAndError => &forcing::trial_and_error::TRIAL_AND_ERROR,
    }
}
