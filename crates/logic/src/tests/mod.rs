//! Tests that every technique in the registry gets.

mod colouring;
mod examples;
mod from_scratch;
mod lessons;
mod mining;
mod routes;
mod samples;
mod soundness;

use super::{Step, Words};

/// What is amiss with the way that a step is shown, if anything.
fn presentation_fault(step: &Step, words: &Words) -> Option<String> {
    let deduction = &step.deduction;
    let mut changes = deduction.eliminations.iter().chain(&deduction.placement);
    if !changes.all(|change| words.candidates(change.cell).contains(change.digit)) {
        return Some("it changes a candidate that is not on the board".into());
    }
    let is_about_cells = deduction.exclusions.is_empty();
    if is_about_cells && step.pattern(words.setting, words).cells.is_empty() {
        return Some("its pattern has no cells".into());
    }
    let prose = step.explain(words);
    if prose.notation.is_empty() || prose.because.is_empty() || prose.because.ends_with('.') {
        return Some(format!(
            "it lacks a notation or a clause: {}",
            prose.because
        ));
    }
    let has_gap = ["  ", " .", " ,"]
        .iter()
        .any(|gap| prose.lesson.contains(gap));
    (has_gap || !prose.lesson.ends_with('.')).then(|| format!("bad lesson: {}", prose.lesson))
}
