//! The bounds that decide a band: how much a player takes on in one step of each technique.
//!
//! What passes a bound is left to a harder technique, so changing one changes cards. Limits that
//! only bound the work on a huge board, or the length of a lesson, stay beside their code.

macro_rules! bounds {
    ($($group:ident: $title:literal { $($(#[doc = $why:literal])+ $name:ident = $value:literal;)+ })+) => {
        $(pub(crate) mod $group {
            $($(#[doc = $why])+ pub const $name: usize = $value;)+
        })+

        /// Under each title: a bound's name, its value and its reason.
        #[cfg(test)]
        const TABLE: &[(&str, &[(&str, usize, &str)])] =
            &[$(($title, &[$((stringify!($name), $value, concat!($($why),+))),+])),+];
    };
}

bounds! {
    any_step: "Any step but a chain or a case test" {
        /// The houses that it rests on, those through which cells see each other included. Nobody
        /// keeps more in view. A step that has many results is told in parts if that helps.
        MOST_HOUSES = 12;
    }

    clues: "What counts as one clue" {
        /// A rule of more cells is read piece by piece, since nobody takes it in at once.
        MOST_CELLS_READ_WHOLE = 16;
        /// A longer line of linked pairs is read piece by piece too. This is one house long.
        LONGEST_LINE_READ_WHOLE = 9;
        /// A clue with more combinations is too loose to argue from.
        MOST_COMBINATIONS_COUNTED = 40;
    }

    without_notes: "Moves without notes (LSI, MSI)" {
        /// The ways to read a line or a dot that a player keeps in mind without writing them down.
        MOST_READINGS = 3;
        /// With more empty cells in a house, a player no longer keeps its missing digits in mind.
        MOST_GAPS = 5;
    }

    one_clue: "One clue by itself (CGC, SUM, ARW, RNB, TBL, LNS, CNT, SWC, XSC, SKC, CSH)" {
        /// A player lists so few combinations sooner than work out the least and the greatest
        /// total.
        FEW_COMBINATIONS = 6;
        /// The most combinations that an Easy or Medium step goes through. A 9x9 cage has at most
        /// 12.
        MANY_COMBINATIONS = 20;
        /// The most empty cells of a sum whose digits may repeat, since its combinations soon run
        /// to hundreds.
        MOST_REPEATING_CELLS = 6;
        /// With more empty cells, a clue is read by its own arithmetic, without trying digits.
        MOST_OPEN_CELLS = 9;
        /// A candidate that takes more dead ends to rule out is no longer read off the clue.
        MOST_DEAD_ENDS = 6;
        /// With more sets of digits to try, an outside clue is read by bounds on its total.
        MOST_SETS_TRIED = 400;
        /// The most of a cell's linked neighbours that are weighed together.
        MOST_NEIGHBOURS = 6;
    }

    hidden: "Hidden values (HDV, HDT, HDW)" {
        /// With more ways to meet a rule, a player no longer checks each for repeated digits.
        MOST_WAYS = 60;
        /// One rule gives a consequence and a second is broken: a player sees both at once.
        MOST_RULES_TOGETHER = 2;
        /// The most rules read and singles placed in a case that a player follows without notes.
        MOST_RULES_OF_WHAT_IF = 8;
    }

    leftovers: "Innies, outies and leftovers (IOU, IOV, IOM, LOL)" {
        /// The most houses that are added up. On a 9x9 grid, five rows say no more than the other
        /// four.
        MOST_HOUSES_ADDED = 4;
        /// The most cells of a leftover that is treated as a cage. Beyond it, there are too many
        /// combinations.
        MOST_CELLS_AS_A_CAGE = 6;
        /// The same for a leftover with both innies and outies, whose difference limits each cell
        /// less.
        MOST_CELLS_MIXED = 4;
        /// The most cells of a leftover whose least and greatest total are worked out.
        MOST_CELLS_BOUNDED = 16;
        /// More cells on each side of a jigsaw cut cannot be compared at a glance.
        MOST_LEFT_OVER = 6;
    }

    held_digits: "Digits that a clue must hold (CBL, DGC)" {
        /// The most empty cells of a clue that is asked which digits it must hold.
        MOST_OPEN_IN_A_CLUE = 12;
        /// The same for a leftover. It is lower, because a leftover is not drawn on the grid.
        MOST_OPEN_IN_A_LEFTOVER = 5;
        /// The most clues and houses that are counted for one digit, as in a Swordfish.
        MOST_HOLDERS = 3;
    }

    two_rules: "Two rules together (RUL)" {
        /// The most empty cells of each of the two, which is as many as a house has.
        MOST_OPEN_IN_A_CLUE = 9;
        /// The same for a leftover that takes part.
        MOST_OPEN_IN_A_LEFTOVER = 4;
        /// The most dead ends for one candidate. It is a handful, as for one clue.
        MOST_DEAD_ENDS = 6;
    }

    probing: "A digit followed through its clues (RUL, CAL, CVH)" {
        /// What one digit does to a larger clue cannot be seen at a glance.
        MOST_CELLS_IN_A_CLUE = 9;
        /// The cells that the digit may decide before the failure shows. More would be a case
        /// split.
        MOST_CELLS_FORCED = 3;
        /// The rules that the failure may rest on. A house that is left no place for a digit counts
        /// as one. More would be testing cases.
        MOST_RULES = 2;
        /// The rules that `CVH` reads before it counts in one house.
        MOST_RULES_AGAINST_A_HOUSE = 2;
        /// The digits of one cell that such a step tries.
        MOST_DIGITS = 2;
        /// How often a clue may narrow a cell in such a step, over all the digits that it tries.
        MOST_LIMITS = 6;
    }

    letters: "Unknown digits as letters (CAL, LET)" {
        /// The moves of letters that one step rests on.
        MOST_MOVES = 8;
        /// The most letters in the one or two clues that are then read.
        MOST_LETTERS_IN_CLUES = 4;
    }

    classes: "Dots and classes of digits (DOM, CLC, CCL, CAH, IMH)" {
        /// The most dots in a row whose sets of digits are listed.
        MOST_DOTS_IN_A_CHAIN = 4;
        /// The most sets of digits that a player lists for such a chain.
        MOST_SETS_OF_A_CHAIN = 6;
        /// Two dominoes are weighed together only if each has so few sets of digits. An X has four.
        MOST_SETS_OF_A_DOMINO = 4;
        /// The most dominoes that are kept in mind while the odd, low or high digits of a house are
        /// counted.
        MOST_DOMINOES_COUNTED = 6;
        /// A total with more empty cells is not read for whether it is odd or even.
        MOST_TERMS_FOR_PARITY = 12;
        /// The houses and totals that are counted one after another to spread a colouring.
        MOST_COUNTS = 4;
        /// How many of those counts may use the cells' digits as well as their colours. With more,
        /// the solver would be testing cases.
        MOST_LOOKS = 2;
        /// With fewer coloured cells, digits are not looked at at all.
        FEWEST_COLOURED = 3;
        /// All the moves of a colouring once its two colours are given out.
        MOST_MOVES_TOLD = 10;
        /// The largest subset that is looked for in a house that is not drawn.
        LARGEST_HIDDEN_SUBSET = 3;
    }

    sum_bounds: "Bounds and algebra on totals (SBD, SAL, WEI)" {
        /// A leftover that is cut into at most so many parts is Medium. With more it is Very Hard.
        FEW_PARTS = 4;
        /// The most houses of a total that is cut along other clues, which is one band.
        MOST_HOUSES = 3;
        /// The most empty cells of a clue whose fillings limit a part.
        MOST_OPEN_IN_A_CLUE = 9;
        /// The most cells that adding and subtracting totals may leave, or it would tell nothing.
        MOST_CELLS_LEFT = 3;
        /// The most cells that two totals may leave for a third to cancel.
        MOST_CELLS_BETWEEN = 10;
        /// The most cells of a leftover that is combined further.
        MOST_OPEN_IN_A_LEFTOVER = 4;
    }

    linear: "Set theory, degrees of freedom and counting (SET, LSA, DOF, EEQ, CPS, CTH)" {
        /// How often one house or clue may be taken. Setters count a cell twice, but no more.
        LARGEST_FACTOR = 2;
        /// The most houses, clues and groups of cells in one argument, which is about as many as
        /// the largest that setters use.
        LARGEST_ARGUMENT = 24;
        /// Multiply the number of things in an argument by the amount that it has to spare. This is
        /// the most that may come out, since nobody adds up many things that are far from their limit.
        LOOSEST_ARGUMENT = 60;
        /// With at most so many, and no houses set against each other, an argument is Hard.
        LARGEST_LOCAL_ARGUMENT = 6;
        /// An argument with at most this much to spare is Very Hard. A looser one is Expert, unless
        /// it removes as many candidates as it has houses, clues and groups.
        MOST_SPARE_IN_A_SET = 2;
        /// The most inequalities that are used to trade cells for others, since each is a line of
        /// algebra.
        MOST_LINKS = 4;
        /// The most empty cells of a clue whose least and most are used.
        MOST_OPEN_IN_A_CLUE = 9;
        /// A clue with more ways to fill it is too loose to have a limit that a player would see.
        MOST_FILLINGS = 2000;
    }

    small_puzzles: "A few clues and houses as a small puzzle (BAN, RNS, OCL, CLI)" {
        /// The most dead ends that a player goes through on paper for one candidate.
        MOST_CASES = 12;
        /// A step may grow to this many dead ends if it then needs one clue or house fewer, or
        /// removes one more candidate.
        FEW_CASES = 4;
        /// The most clues and houses that a step rests on. A band has six houses.
        MOST_SUBJECTS = 6;
        /// The most renbans that are fitted into one house. Outside clues are taken two at a time.
        MOST_CLUES_IN_A_HOUSE = 6;
        /// The most cells that they and the house have together.
        MOST_CELLS_WITH_A_HOUSE = 20;
        /// The most dead ends for one candidate there. Many differ only in the order of the same
        /// digits. Two outside clues get only as many as any two rules.
        MOST_DEAD_ENDS_IN_A_HOUSE = 40;
        /// The most cells that see each other, outside any one house, that are taken as a subset.
        LARGEST_CLIQUE = 6;
    }

    patterns: "Classic patterns (URC, BUG, FRK, RMP, ALS, SDC, DEB)" {
        /// The most cells that make a subset with a rectangle's spare candidates, which is then a
        /// quad.
        MOST_HELPERS = 3;
        /// With more cells of three candidates, a grid no longer looks like a BUG.
        MOST_SPARES = 4;
        /// A larger fish with boxes in it is found by programs, not by people.
        LARGEST_FRANKEN_FISH = 3;
        /// The most cells in a chain of remote pairs, as in an XY-Chain.
        MOST_REMOTE_PAIRS = 12;
        /// The largest almost locked set that a player notices.
        MOST_CELLS_IN_A_SET = 5;
        /// The most cells of a Sue de Coq in the line, or in the box, beside their intersection.
        MOST_WING_CELLS = 4;
        /// The most sets around the stem of a Death Blossom.
        MOST_PETALS = 3;
    }

    exotic: "Large patterns of the 9x9 classic (MSL, JEX)" {
        /// The lines along the shorter side of a multi-sector locked set. Smaller blocks are left
        /// to subsets, fish and loops.
        SHORTEST_SIDE = 4;
        /// The lines along its longer side. Six columns say no more than the other three.
        LONGEST_SIDE = 5;
        /// The filled cells in its block. With more, it no longer stands out from the givens.
        MOST_FILLED = 1;
        /// The candidates of an Exocet's two base cells, as the pattern is defined.
        MOST_BASE_DIGITS = 4;
    }

    chains: "Chains and colouring (MCH, XCL, XYC, AIC, NLP, AAC, SCL, MCL, 3DM)" {
        /// The strong links of a chain that is followed without notes.
        MOST_LINKS_WITHOUT_NOTES = 3;
        /// The strong links of a chain. A longer one is a forcing chain, and Extreme.
        MOST_LINKS = 8;
        /// The same for an XY-Chain. Its links are all of one simple kind, so a player follows
        /// more.
        MOST_LINKS_THROUGH_CELLS = 12;
        /// The same where a link may be an almost locked set, which is much more to hold in mind.
        MOST_LINKS_THROUGH_SETS = 3;
        /// The most candidates in one colouring.
        MOST_COLOURED = 40;
    }

    clue_chains: "Chains through clues (LKC, CLW, CCH)" {
        /// The links of a Very Hard chain, as in a Y-Wing. With two it is Hard, as a Skyscraper is.
        MOST_LINKS_OF_A_WING = 3;
        /// The links of an Expert chain. Reading a clue is more work than reading a cell, so they
        /// are fewer than in a classic chain.
        MOST_LINKS = 5;
        /// The most empty cells of a clue, or of a stretch of a line, that one link is read off.
        MOST_OPEN_CELLS = 9;
        /// The most places that a link may leave to a digit in a house.
        MOST_PLACES = 3;
        /// The most things that are said at one end of a chain.
        MOST_STATEMENTS_AT_AN_END = 2;
    }

    case_splits: "Cases followed in the head (KEY, CAS, EWY, WIF, STR)" {
        /// The options of a cell or a digit that a case analysis goes through. The others take two.
        MOST_CASES = 4;
        /// The moves in each of those cases, the assumption included.
        LONGEST_CASE = 3;
        /// The moves in each of two cases.
        LONGEST_OF_TWO = 4;
        /// The moves in one case that fails.
        LONGEST_TRIAL = 5;
        /// The moves in all the cases. It is so low that what Sudoku Explainer needs dynamic chains
        /// for stays Extreme.
        MOST_MOVES = 6;
        /// The same on a puzzle with clues, since reading a clue is a move that places nothing.
        /// Each case may be one longer too, and a key case may spend them all on one.
        MOST_MOVES_WITH_CLUES = 10;
    }
}

#[cfg(test)]
#[test]
fn the_manual_lists_the_bounds() {
    let mut page = String::from(
        "# The bounds that decide a band\n\n\
         Each [technique](techniques.md) takes on only as much as a player would in one step. What \
         passes a bound\nis left to a harder technique. The values are our judgement of players, \
         and are not fitted to data.\nThe headings give the techniques' codes, which that page \
         explains. A *leftover* is the cells that\nremain when clues are taken away from houses, \
         such as an innie.\n\nThis page is written from `crates/logic/src/bounds.rs`.\n",
    );
    for (title, bounds) in TABLE {
        page += &format!("\n## {title}\n\n| Bound | Value | Reason |\n|---|--:|---|\n");
        for (name, value, reason) in *bounds {
            page += &format!("| `{name}` | {value} |{reason} |\n");
        }
    }
    expect_test::expect_file!["../../../docs/bounds.md"].assert_eq(&page);
}
