//! The part of a spec that every result shares: its board and its locked rules.

use serde_json::{Value, json};

use super::symmetry::{Entry, Subject};
use super::template::{Amount, Kind, Template};
use super::{Span, Symmetry, ensure::ensure};
use pencilmark_core::base::{CellSet, Error};
use pencilmark_core::puzzle::fields::{Fields, flag, list};
use pencilmark_core::puzzle::{
    Fog, HouseKind, Layout, Limits, Negative, NegativeOf, Puzzle, Rule, Under, excerpt,
    read_document, require, whole_number,
};

const HOUSE_TYPES: [&str; 6] = ["chaos", "grid", "box_grid", "row", "column", "box"];

/// More than there are varieties.
const MOST_TEMPLATES: usize = 32;

pub(super) struct Frame {
    pub puzzle: Puzzle,
    pub jigsaw: Option<JigsawPlan>,
    pub templates: Vec<Template>,
    pub fog: Option<Fog>,
}

/// What the boxes of a jigsaw must be like.
#[derive(Clone, Debug)]
pub(crate) struct JigsawPlan {
    /// How many cells leave their regular box.
    pub displaced: Span,
    pub symmetry: Symmetry,
}

impl Frame {
    pub fn read(document: &Value, symmetries: &[Entry], limits: Limits) -> Result<Self, Error> {
        let rules = Fields::of(document)?.get("rules", list)?;
        limits.check_rules(rules.len())?;
        if rules.iter().filter(|rule| is_template(rule)).count() > MOST_TEMPLATES {
            let message = format!("a spec may have at most {MOST_TEMPLATES} templates");
            return Err(Error::too_large(message));
        }
        let (puzzle, fog) = read_locked(document, rules, limits)?;
        let mut frame = Self {
            puzzle,
            fog,
            jigsaw: None,
            templates: Vec::new(),
        };
        let templates = rules.iter().enumerate();
        for (index, rule) in templates.filter(|(_, rule)| is_template(rule)) {
            let symmetry = Symmetry::new(&frame.puzzle, symmetries, |of| of.covers(rule))?;
            (frame.add_template(rule, symmetry)).in_rule(index, &type_of(rule))?;
        }
        for (index, Entry { of, .. }) in symmetries.iter().enumerate() {
            let is_covered = |rule| is_template(rule) && of.covers(rule);
            if *of != Subject::Givens && !rules.iter().any(is_covered) {
                let message = "the spec has no such template, and locked rules stay where they are";
                return Err(Error::not_supported(message)
                    .under("of")
                    .under(index)
                    .under("symmetry"));
            }
        }
        frame.templates.sort_by_key(Template::turn);
        Ok(frame)
    }

    fn add_template(&mut self, rule: &Value, symmetry: Symmetry) -> Result<(), Error> {
        if rule["type"] == "box" {
            require!(self.jigsaw.is_none(), "the boxes have a template already");
            let displaced = read_jigsaw(rule, &self.puzzle)?;
            self.jigsaw = Some(JigsawPlan {
                displaced,
                symmetry,
            });
            return Ok(());
        }
        let template = Template::read(rule, &self.puzzle, symmetry)?;
        require!(
            !(self.templates.iter()).any(|earlier| earlier.clashes_with(&template)),
            "'{}' has a template already; give one for each variety",
            template.name
        );
        if let Kind::Edge(family) = template.kind {
            self.make_way_for(family, template.amount)?;
        }
        self.templates.push(template);
        Ok(())
    }

    /// A locked negative would keep every clue of its family out of the solution.
    fn make_way_for(&mut self, family: NegativeOf, amount: Amount) -> Result<(), Error> {
        if amount == Amount::All {
            let own = Rule::Negative(Negative {
                of: family,
                area: None,
            });
            self.puzzle.rules.retain(|entry| entry.rule != own);
        }
        let wanted = family.denied_edges();
        let denies = |rule: &Rule| match rule {
            Rule::Negative(Negative { of, .. }) => {
                of.denied_edges().iter().any(|e| wanted.contains(e))
            }
            _ => false,
        };
        if self.puzzle.rules().any(denies) {
            return Err(Error::not_supported(
                "beside a negative rule of its family, a template must have the count \"all\" \
                 and the same colours or letters",
            ));
        }
        Ok(())
    }
}

fn is_template(rule: &Value) -> bool {
    let has = |key| rule.get(key).is_some();
    (has("count") && rule["type"] != "box_grid") || (has("displaced") && rule["type"] == "box")
}

fn type_of(rule: &Value) -> String {
    excerpt(rule["type"].as_str().unwrap_or_default())
}

/// Reads the spec as a puzzle without its templates, and takes its fog off.
fn read_locked(
    document: &Value,
    rules: &[Value],
    limits: Limits,
) -> Result<(Puzzle, Option<Fog>), Error> {
    let mut locked = Vec::with_capacity(rules.len());
    for (index, rule) in rules.iter().enumerate() {
        let mut rule = without_lock(rule).in_rule(index, &type_of(rule))?;
        if rule["type"] == "fog" && rule.get("lit").is_none() {
            rule["lit"] = json!([]);
        }
        // A rule that fits any board holds each template's place, so errors number rules rightly.
        let stand_in = || json!({"type": "neighbours", "kind": "antiking"});
        locked.push(if is_template(&rule) { stand_in() } else { rule });
    }
    let is_house = |rule: &&Value| HOUSE_TYPES.iter().any(|name| rule["type"] == *name);
    let houses: Vec<&Value> = locked.iter().filter(is_house).collect();
    let mut puzzle = json!({"format": "sudoku-puzzle", "rules": houses});
    for key in ["format_version", "board", "digits"] {
        puzzle[key] = document[key].clone();
    }
    puzzle["givens"] = match &document["givens"] {
        listed @ Value::Array(_) => listed.clone(),
        _ => empty_givens(&mut puzzle, limits),
    };
    for key in ["unknowns", "layers", "definitions"] {
        if let Some(declared) = document.get(key) {
            puzzle[key] = declared.clone();
        }
    }
    if locked.iter().any(|rule| rule["type"] == "fog") {
        // Fog needs a solution to be read, and any will do until there is one.
        let digit = puzzle["digits"]["values"]
            .get(0)
            .map_or(1.into(), Value::clone);
        let stand_in = |given: &Value| match given {
            Value::Null => Value::Null,
            _ => digit.clone(),
        };
        puzzle["solution"] = puzzle["givens"]
            .as_array()
            .into_iter()
            .flatten()
            .map(stand_in)
            .collect();
    }
    puzzle["rules"] = locked.into();
    let mut puzzle = read_document(&puzzle, limits)?;
    // The other templates take each symbol for its digit.
    let counts_symbols =
        |rule: &Value| is_template(rule) && rule["type"] != "cage" && rule["type"] != "box";
    if !puzzle.digit_set().is_plain() && rules.iter().any(counts_symbols) {
        let message = "with other digits than 1 to n, only cages and boxes can be templates";
        return Err(Error::not_supported(message).under("rules"));
    }
    if puzzle.has_values() && rules.iter().any(is_template) {
        let message = "templates beside a values rule are not supported";
        return Err(Error::not_supported(message).under("rules"));
    }
    let mut is_locked = rules.iter().map(|rule| !is_template(rule));
    let fog = puzzle.fog().cloned();
    puzzle
        .rules
        .retain(|entry| is_locked.next() == Some(true) && !matches!(entry.rule, Rule::Fog(_)));
    puzzle.solution = None;
    Ok((puzzle, fog))
}

fn without_lock(rule: &Value) -> Result<Value, Error> {
    if Fields::of(rule)?.optional("lock", flag)? == Some(false) && !is_template(rule) {
        let message = "\"lock\": false is not supported; lock the rule, or use a template";
        return Err(Error::not_supported(message).under("lock"));
    }
    let mut rule = rule.clone();
    if let Some(entries) = rule.as_object_mut() {
        entries.shift_remove("lock");
    }
    Ok(rule)
}

/// No digits, and a gap wherever no house reaches. A fault is left for the full reading to name.
fn empty_givens(houses_only: &mut Value, limits: Limits) -> Value {
    let side = |key| whole_number(&houses_only["board"][key]).unwrap_or_default();
    let (rows, cols) = (side("rows"), side("cols"));
    let area = limits.check_board(rows, cols).map_or(0, |()| rows * cols);
    let digits = &houses_only["digits"];
    let has_zero = (digits["values"].as_array()).is_some_and(|values| values.contains(&0.into()));
    let blank = digits["empty"].as_i64().unwrap_or(-i64::from(has_zero));
    houses_only["givens"] = vec![blank; area].into();
    match read_document(houses_only, limits) {
        Ok(puzzle) if !puzzle.rules.is_empty() => {
            let houses = puzzle.houses().into_iter();
            let covered: CellSet = houses.flat_map(|house| house.cells).collect();
            let entry = |cell| covered.contains(cell).then_some(blank);
            puzzle.board.positions().map(entry).collect()
        }
        _ => houses_only["givens"].take(),
    }
}

fn read_jigsaw(rule: &Value, puzzle: &Puzzle) -> Result<Span, Error> {
    let mut fields = Fields::of(rule)?;
    fields.optional("type", Ok)?;
    fields.optional("lock", flag)?;
    let count = fields.optional("count", |value| match value.as_str() {
        Some("auto" | "tile" | "all") => Ok(Span::ANY),
        _ => Span::read(value),
    })?;
    let displaced = fields.optional("displaced", Span::read)?;
    fields.finish()?;

    let (side, area) = (usize::from(puzzle.digits), puzzle.board.area());
    let has_boxes = (puzzle.houses().iter()).any(|house| house.kind == HouseKind::Box);
    if puzzle.grids().is_empty() || area != side * side || has_boxes {
        return Err(Error::not_supported(
            "a jigsaw needs one 'grid' rule that fills the board, and no other boxes",
        ));
    }
    ensure!(
        count.is_none_or(|count| count.contains(side)),
        "a jigsaw of {side} digits has {side} boxes"
    );
    let displaced = displaced.unwrap_or(Span::at_least(side / 2));
    ensure!(
        displaced.min <= area - side && displaced != Span::new(1, 1),
        "the boxes cannot have that number of displaced cells"
    );
    Ok(displaced)
}
