//! Puts an expression together from a span, a measure and tests, as `formulas.txt` lists them.

use serde_json::{Value, json};

use super::phrases::Piece;
use super::vocabulary::{Role, VOCABULARY};
use crate::links::statement::{Demand, Subject};

/// The first of the vocabulary's formulas, which has no text of its own.
pub const COMPOSED: Demand = Demand::Formula(0);

const EACH_PAIR: &str = "all((let c = c[i..i + 1]; BODY) for i in {1..len(c) - 1})";

/// The rule of a formula that has a name.
pub fn named(demand: Demand) -> Option<Value> {
    match demand {
        Demand::Formula(index) if demand != COMPOSED => Some(rule(VOCABULARY.formulas[index].text)),
        _ => None,
    }
}

/// `text` is a rule in JSON, or the expression of a custom one.
pub fn rule(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| json!({"type": "custom", "holds": text}))
}

/// `##` stands for all the numbers of the phrase, and `#` for its last.
pub fn with_numbers(text: &str, numbers: &[u32]) -> String {
    let numbers = Vec::from_iter(numbers.iter().map(u32::to_string));
    let last = numbers.last().map_or("", String::as_str);
    text.replace("##", &numbers.join(", ")).replace('#', last)
}

/// `None` unless the pieces make up just one formula.
pub fn compose(pieces: &[Piece], subject: Subject) -> Option<Value> {
    let (mut measures, mut spans, mut tests) = (Vec::new(), Vec::new(), Vec::new());
    let (mut is_denied, mut has_or) = (false, false);
    for piece in pieces {
        match piece.role {
            Role::Measure(text) => measures.push(with_numbers(text, &piece.numbers())),
            Role::Span(text) => spans.push(with_numbers(text, &piece.numbers())),
            // One test follows another only after "or", and one of all drawings follows its measure.
            Role::Test(_) if !tests.is_empty() && !has_or => return None,
            Role::Test(text) if text.contains("drawings") && measures.is_empty() => return None,
            Role::Test(text) => tests.push(with_numbers(text, &piece.numbers())),
            Role::Not if is_denied || !tests.is_empty() => return None,
            Role::Not => is_denied = true,
            Role::Filler if piece.has("between") && subject == Subject::Outside => return None,
            Role::Filler if piece.has("or") && !tests.is_empty() => has_or = true,
            _ => {}
        }
    }
    let has = |role: Role| pieces.iter().any(|piece| *piece.role == role);
    let is_shown = has(Role::Shown)
        || pieces
            .iter()
            .any(|piece| piece.has("show") || piece.has("count"));
    if tests.is_empty() && is_shown && !measures.is_empty() {
        tests.push("Q == n".to_owned());
    }
    let reads_number = |text: &String| {
        text.split(|symbol: char| !symbol.is_alphabetic())
            .any(|name| name == "n")
    };
    if measures.is_empty() && has(Role::Shown)
        || subject.is_board_wide() && tests.iter().any(reads_number)
    {
        return None;
    }
    measures.dedup();
    spans.dedup();
    if has(Role::Adjacent) && spans.is_empty() {
        spans.extend(span_of_adjacent(subject)?.map(str::to_owned));
    }
    let test = match tests.join(" or ") {
        _ if tests.is_empty() || spans.len() > 1 => return None,
        test if is_denied => format!("not ({test})"),
        test => test,
    };
    let body = match &measures[..] {
        [measure] => test.replace('Q', measure),
        [] if subject.is_board_wide() || test.starts_with("Q ==") || !spans.is_empty() => {
            return None;
        }
        [] => format!("all({} for x in c)", test.replace('Q', "x")),
        _ => return None,
    };
    let spanned = spans.first().map(|span| span.replace("BODY", &body));
    Some(rule(&spanned.unwrap_or(body)))
}

/// What "adjacent digits" narrows a formula to, if it can be said of the subject at all.
fn span_of_adjacent(subject: Subject) -> Option<Option<&'static str>> {
    match subject {
        Subject::Line | Subject::Thermo | Subject::Arrow => Some(Some(EACH_PAIR)),
        Subject::Dot | Subject::Quad | Subject::Circle | Subject::Square => Some(None),
        _ => subject.is_board_wide().then_some(None),
    }
}
