//! The `--report` of `pencilmark rate`.

use pencilmark_engine::{Card, Contained, Issue, OutlineEntry, Severity, Step, techniques};
use serde_json::{Value, json};

use super::template::{contains, times_used};

/// How the steps are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// With whatever explanations `--steps` or `--explain` asked for.
    AsAsked,
    /// In notation, and without the singles.
    Notation,
    Short,
    Teach,
}

impl Detail {
    /// The level of explanation that this needs.
    pub fn level(self) -> Option<&'static str> {
        match self {
            Self::AsAsked => None,
            Self::Notation => Some("notation"),
            Self::Short => Some("short"),
            Self::Teach => Some("teach"),
        }
    }
}

pub fn report(line: usize, card: &Card, detail: Detail) -> String {
    let mut lines = vec![headline(line, card), contains_line(card)];
    if !card.completed {
        lines.push("the time limit passed before the card was complete".to_owned());
    }
    if card.upper_bound {
        lines.push("the route tests cases, so the puzzle may be easier than graded".to_owned());
    }
    if card.inferred {
        lines.push("some rules were inferred, so this may not be the setter's puzzle".to_owned());
    }
    if let Some(step) = card.stopped_at_step {
        lines.push(format!("logic stopped at step {step}"));
    }
    lines.extend(card.outline.iter().flatten().map(outline_line));
    for step in card.steps.iter().flatten() {
        if detail != Detail::Notation || !is_single(step.code) {
            lines.extend(step_lines(step));
        }
    }
    lines.extend(card.issues.iter().flatten().map(issue_line));
    lines.join("\n   ")
}

fn headline(line: usize, card: &Card) -> String {
    let keys = json!(card);
    let mut parts = vec![format!(
        "#{line}  {}",
        card.band.map_or("", |band| band.name())
    )];
    parts.extend(
        card.difficulty
            .flatten()
            .map(|level| format!("difficulty {level:.1}")),
    );
    parts.extend(
        card.time
            .flatten()
            .map(|minutes| format!("time {minutes:.1} min")),
    );
    parts.extend((card.level.iter().flatten()).map(|name| format!("level {name}")));
    let percentile = |(key, minutes): (&String, &Value)| {
        let (share, minutes) = (key.strip_prefix("time_p")?, minutes.as_f64()?);
        Some(format!(" ({share}% of players within {minutes:.1} min)"))
    };
    let percentiles = keys
        .as_object()
        .into_iter()
        .flatten()
        .filter_map(percentile);
    let se = card.se.flatten().map(|se| format!("  -  SE {se}"));
    parts.join("  -  ") + &percentiles.chain(se).collect::<String>()
}

fn contains_line(card: &Card) -> String {
    let listed = contains(card).iter().filter(|entry| !is_single(entry.code));
    let listed: Vec<String> = listed.map(entry_text).collect();
    if listed.is_empty() {
        "contains: singles only".to_owned()
    } else {
        format!("contains: {}", listed.join(", "))
    }
}

fn entry_text(entry: &Contained) -> String {
    let mut parts = vec![entry.name.to_owned()];
    parts.extend(times_used(entry));
    let alternatives: Vec<&str> = entry.chip.split('/').skip(1).map(name_of).collect();
    if !alternatives.is_empty() {
        parts.push(format!("(or {})", alternatives.join(" / ")));
    }
    parts.join(" ")
}

fn name_of(code: &str) -> &str {
    let known = techniques().into_iter().find(|known| known.code == code);
    known.map_or(code, |known| known.name)
}

fn is_single(code: &str) -> bool {
    ["FHS", "HSI", "NSI", "LSI", "CSI"].contains(&code)
}

/// The step's number and notation, or else its name, and then its other explanations.
pub fn step_lines(step: &Step) -> Vec<String> {
    let levels = step.explanation.as_ref();
    let [notation, short, teach] = [
        levels.and_then(|levels| levels.notation.as_deref()),
        levels.and_then(|levels| levels.short.as_deref()),
        levels.and_then(|levels| levels.teach.as_deref()),
    ];
    let mut prose = short.into_iter().chain(teach);
    let first = notation.map(str::to_owned).unwrap_or_else(|| {
        let changes = step.placement.iter().chain(&step.eliminations).cloned();
        let changes = Vec::from_iter(changes.chain(step.hidden_claims()));
        format!(
            "{}: {}",
            step.name,
            prose.next().unwrap_or(&changes.join(" "))
        )
    });
    let rest = prose.map(|text| format!("     {text}"));
    [format!("{:>3}. {first}", step.n)]
        .into_iter()
        .chain(rest)
        .collect()
}

fn outline_line(entry: &OutlineEntry) -> String {
    let steps = match entry.from == entry.to {
        true => format!("step {}", entry.from),
        false => format!("steps {}-{}", entry.from, entry.to),
    };
    let label = if entry.break_in { " (break-in)" } else { "" };
    format!("{steps}{label}: {}", entry.text)
}

fn issue_line(issue: &Issue) -> String {
    let is_reject = issue.severity == Severity::Reject;
    let label = if is_reject { "reject" } else { "note" };
    format!("{label}: {}", issue.text)
}
