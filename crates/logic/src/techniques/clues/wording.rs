//! Phrases that several clue techniques share.

use super::ties::Tie;
use crate::prose::dashed;
use crate::techniques::prelude::*;
use pencilmark_core::model::Extent;

/// "it" or "them", for the candidates that a step removes.
pub(super) fn them(deduction: &Deduction) -> &'static str {
    plural(deduction.eliminations.len(), "it", "them")
}

/// "By the X between r1c1 and r1c2 (…), r1c1 and r1c2 hold 1-9 or 2-8."
pub(super) fn fits_told(words: &Words, tie: &Tie) -> String {
    let mut fits: Vec<[Digit; 2]> = tie.fits(words).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    fits.sort_unstable();
    fits.dedup();
    say!(
        "By {}, {} hold {}.",
        tie.quoted(words),
        words.cells([tie.from, tie.to]),
        join_or(
            fits.into_iter()
                .map(|fit| dashed(fit.map(|one| words.puzzle.digit_set().number(one))))
        )
    )
}

/// The name and the demand of the one clue that `ties` belong to.
pub(super) fn quoted_ties<'a>(
    words: &Words,
    ties: impl Iterator<Item = &'a Tie> + Clone,
) -> String {
    let Some(first) = ties.clone().next() else {
        return String::new();
    };
    if ties.clone().all(|tie| tie.constraint == first.constraint) {
        return first.quoted(words);
    }
    let rule = first.rule(words.setting.model);
    let cells = words.packed(ties.flat_map(|tie| [tie.from, tie.to]));
    match first.traits.extent {
        Extent::Links if first.is_order() => {
            say!("the chain of inequalities on {cells}")
        }
        Extent::Links => words.glossed(say!("the {} on {cells}", words.rule_kind(rule)), rule),
        _ => words.quoted_rule(rule),
    }
}
