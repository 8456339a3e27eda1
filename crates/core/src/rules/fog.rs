//! Fog: clues stay hidden until correct digits light their cells. It changes no solution.

use super::Rule;
use crate::definition::prelude::*;
use crate::json::fields::{flag, whole_number};
use crate::json::schema;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fog {
    pub lit: Vec<Cell>,
    /// Without any, each digit that is entered lights the 3x3 around it.
    pub triggers: Vec<Trigger>,
    pub told: Told,
}

/// What the player is told about the clues that the fog hides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Told {
    /// How many cells every cage has.
    pub cage_size: Option<usize>,
    /// How many cells every line has.
    pub line_size: Option<usize>,
    /// Whether lines and arrows take no diagonal step.
    pub orthogonal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// The cells that must all hold their digits.
    pub when: Vec<Cell>,
    pub light: Vec<Cell>,
}

impl Syntax for Fog {
    const FORMS: &[Form] = &[Form::new(
        "fog",
        "lit",
        "triggers cage_size line_size orthogonal",
    )];

    fn read(_: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        let trigger = |value: &Value| {
            let mut fields = Fields::of(value)?;
            let when = fields.get("when", |value| size.cells(value))?;
            let light = fields.get("light", |value| size.cells(value))?;
            fields.finish().map(|()| Trigger { when, light })
        };
        Ok(Self {
            lit: fields.get("lit", |value| size.cells(value))?,
            triggers: fields
                .optional("triggers", |value| list_of(value, trigger))?
                .unwrap_or_default(),
            told: Told {
                cage_size: fields.optional("cage_size", whole_number)?,
                line_size: fields.optional("line_size", whole_number)?,
                orthogonal: fields.optional("orthogonal", flag)?.unwrap_or(false),
            },
        })
    }

    fn schema(key: &str) -> Option<Value> {
        let cells = schema::list(schema::cell());
        match key {
            "lit" => Some(cells),
            "cage_size" | "line_size" => Some(json!({"type": "integer", "minimum": 1})),
            "orthogonal" => Some(json!({"type": "boolean"})),
            "triggers" => Some(schema::list(json!({
                "type": "object",
                "required": ["when", "light"],
                "properties": {"when": cells, "light": cells},
                "additionalProperties": false,
            }))),
            _ => None,
        }
    }
}

impl Definition for Fog {
    fn type_name(&self) -> &'static str {
        "fog"
    }

    fn write(&self, names: CellNames) -> Value {
        let trigger =
            |one: &Trigger| json!({"when": names.set(&one.when), "light": names.set(&one.light)});
        let mut triggers = Vec::from_iter(self.triggers.iter().map(trigger));
        if names.is_hashed {
            triggers.sort_by_cached_key(Value::to_string);
        }
        json!({
            "lit": names.set(&self.lit),
            "triggers": (!triggers.is_empty()).then_some(triggers),
            "cage_size": self.told.cage_size,
            "line_size": self.told.line_size,
            "orthogonal": self.told.orthogonal.then_some(true),
        })
    }

    fn listed_cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        checks.exist(&self.lit).under("lit")?;
        for (index, Trigger { when, light }) in self.triggers.iter().enumerate() {
            let checked = checks
                .not_empty(when)
                .and(checks.exist(when))
                .and(checks.exist(light));
            checked.under(index).under("triggers")?;
        }
        Ok(())
    }

    fn expansion(&self, _: Scale) -> usize {
        self.triggers
            .iter()
            .map(|one| one.when.len() + one.light.len())
            .sum()
    }

    fn name(&self) -> &'static str {
        "fog"
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new(590, "Fog of War"))
    }

    fn sentence(&self, _: DigitSet) -> String {
        let lifting = match self.triggers.is_empty() {
            true => {
                "fog hides the clues, and a correct digit clears it from its cell and those around it"
            }
            false => "fog hides the clues, and correct digits may clear it anywhere",
        };
        let told = self.told;
        let clauses = [
            Some(lifting.to_owned()),
            (told.cage_size).map(|size| format!("every cage has {size} cells")),
            (told.line_size).map(|size| format!("every line has {size} cells")),
            (told.orthogonal).then(|| "lines and arrows move only orthogonally".to_owned()),
        ];
        Vec::from_iter(clauses.into_iter().flatten()).join("; ")
    }

    fn demand(&self, _: Board, digits: DigitSet) -> String {
        self.sentence(digits)
    }

    fn look(&self) -> Look<'_> {
        Look::Unmarked(&[])
    }

    fn lower(&self, _: &mut Lowering) {}
}

impl Told {
    /// The key that is untrue of this rule, if any is.
    pub fn broken_by(self, rule: &Rule, geometry: Geometry) -> Option<&'static str> {
        let differs = |told: Option<usize>, cells: &[Cell]| told.is_some_and(|n| n != cells.len());
        let slants = |path: &[Cell]| {
            let is_beside = |&[a, b]: &[Cell; 2]| geometry.beside(a).any(|cell| cell == b);
            self.orthogonal && !path.array_windows().all(is_beside)
        };
        match rule {
            Rule::Cage(cage) if differs(self.cage_size, &cage.cells) => Some("cage_size"),
            Rule::Line(line) if differs(self.line_size, &line.cells) => Some("line_size"),
            Rule::Line(line) if slants(&line.cells) => Some("orthogonal"),
            Rule::Arrow(arrow) if arrow.shafts.iter().any(|shaft| slants(shaft)) => {
                Some("orthogonal")
            }
            _ => None,
        }
    }
}

impl Fog {
    /// The cells that are lit, where those `entered` hold their digits.
    pub fn lit_cells(&self, geometry: Geometry, givens: &[Digit], entered: &CellSet) -> CellSet {
        let mut lit = CellSet::from_iter(&self.lit);
        if self.triggers.is_empty() {
            lit |= entered;
            lit.extend(
                entered
                    .iter()
                    .flat_map(|cell| geometry.around(cell, Step::King)),
            );
        }
        let is_filled = |&cell: &Cell| givens[cell] != 0 || entered.contains(cell);
        for trigger in self
            .triggers
            .iter()
            .filter(|one| one.when.iter().all(is_filled))
        {
            lit.extend(trigger.light.iter().copied());
        }
        lit
    }
}
