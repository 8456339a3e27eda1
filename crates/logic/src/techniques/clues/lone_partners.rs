//! A digit with one partner cannot lie between two cells that differ: no 4 or 6 inside a German
//! whisper, no 1 or 9 between two white dots. All such cells of one kind of clue go in one step.

use super::ties::Tie;
use crate::lists::grouped;
use crate::techniques::prelude::*;

/// Each rests on a house of its own, and a step names few.
const MOST_BENDS: usize = 8;

/// The digits that have the same single partner across both ties, each with that partner.
fn lone(state: &State, [back, on]: [&Tie; 2]) -> impl Iterator<Item = (Digit, Digit)> {
    state.topology.all_digits().iter().filter_map(move |digit| {
        let partner = back.partners_of(digit).single()?;
        (on.partners_of(digit) == Digits::only(partner)).then_some((digit, partner))
    })
}

/// `bends` are pairs of ties that lead away from a cell.
pub(super) fn lone_partners<'a>(
    state: &State,
    bends: impl Iterator<Item = (&'a Tie, &'a Tie)>,
) -> Option<Deduction> {
    let (mut taken, mut lost) = (Vec::<[&Tie; 2]>::new(), Vec::<Candidate>::new());
    for (back, on) in bends {
        let (bend, centre) = ([back, on], on.from);
        if back.from != centre
            || state.value(centre).is_some()
            || !state.topology.sees(back.to, on.to)
        {
            continue;
        }
        let digits: Digits = lone(state, bend).map(|(digit, _)| digit).collect();
        let digits = digits & state.candidates(centre);
        if !digits.is_empty()
            && taken.len() < MOST_BENDS
            && taken.iter().all(|known| known[0].from != centre)
            && taken
                .first()
                .is_none_or(|&first| lone(state, first).eq(lone(state, bend)))
        {
            taken.push(bend);
            lost.extend(Candidate::all_in(centre, digits));
        }
    }
    Deduction::eliminating(lost, || {
        LonePartners(taken.iter().map(|bend| bend.map(Tie::clone)).collect())
    })
}

struct LonePartners(Vec<[Tie; 2]>);

impl Finding for LonePartners {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        for [back, on] in &self.0 {
            back.draw(state, pattern);
            on.draw(state, pattern);
            pattern.add_sight(back.to, on.to);
        }
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let [back, on] = &self.0[0];
        let rules = self
            .0
            .iter()
            .flatten()
            .map(|tie| tie.rule(words.setting.model));
        let kinds = grouped(rules.map(|rule| ((words.rule_kind(rule), words.demand(rule)), rule)));
        let quoted = join_and(
            kinds
                .iter()
                .map(|((kind, _), rules)| words.glossed(say!("the {kind}"), rules[0])),
        );
        let pair = plural(kinds.len(), "pairs", "each pair");
        let lost: Digits = deduction
            .eliminations
            .iter()
            .map(|lost| lost.digit)
            .collect();
        let pairs = lone(words, [back, on]).filter(|&(digit, _)| lost.contains(digit));
        let pairs = join_and(pairs.map(|(digit, partner)| {
            say!("{} only with {}", words.digit(digit), words.digit(partner))
        }));
        let kind = join_and(kinds.iter().map(|((kind, _), _)| kind));
        let tie = |[back, on]: &[Tie; 2]| (words.cell(on.from), words.cells([back.to, on.to]));
        let ties = self
            .0
            .iter()
            .map(tie)
            .enumerate()
            .map(|(index, (centre, ends))| match index {
                0 => say!("{centre} lies between {ends}"),
                _ => say!("{centre} between {ends}"),
            });
        let ties = ties.collect::<Vec<_>>().join("; ");
        let centres = deduction.targets();
        let each = plural(centres.len(), "is", "are each");
        let tied = say!(
            "{} {each} tied to two cells that see each other",
            words.cells(centres)
        );
        Prose {
            notation: say!("{kind} on {}", words.packed(deduction.targets())),
            because: say!("{tied}, and the {kind} {pair} {pairs}"),
            lesson: say!(
                "{} {pair} {pairs}, and two cells that see each other cannot both hold \
                 that partner. {ties}.",
                capitalised(&quoted)
            ),
        }
    }
}
