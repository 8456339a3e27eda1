//! A rule that the setter writes as an expression.

mod definitions;
mod scope;
mod spelling;

pub(crate) use definitions::Definitions;
pub use scope::{Scope, ScopeShape};
pub(super) use spelling::spelt;

use crate::constraints::circuit::Wire;
use crate::definition::prelude::*;
use crate::definition::{Argument, Compiler, Drawing, check_spelling};
use crate::expression::{Expression, Node, Tree, Type};
use crate::json::fields::object;
use crate::json::{excerpt, schema};

pub(super) const FAMILY: Family = Family::new(540, "Custom");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Custom {
    pub holds: Expression,
    pub cells: Vec<(String, Argument)>,
    pub extent: Repetition,
    pub draw: Option<Drawing>,
    /// The definition that all but its cells come from.
    pub uses: Option<String>,
}

/// Where a custom rule holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Repetition {
    Once,
    /// For each list of the lists with this name.
    Each(String),
    Scope(Scope),
}

/// Names and what they stand for.
pub type Arguments<'a> = Vec<(&'a str, Argument)>;

impl Syntax for Custom {
    const FORMS: &[Form] = &[Form::new("custom", "", "holds use cells each scope draw")];

    fn read(_: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        let holds = fields.get("holds", |value| Expression::parse(text(value)?))?;
        let scope = fields.optional("scope", |value| Scope::read(value, size))?;
        let mut cells = read_cells(fields, size)?;
        let centres = scope.as_ref().and_then(Scope::centres);
        for (name, argument) in &mut cells {
            if let [cell] = argument.lists().concat()[..]
                && matches!(argument, Argument::List(_))
                && centres != Some(name)
            {
                *argument = Argument::Cell(cell);
            }
        }
        let extent = match (fields.optional("each", text)?, scope) {
            (None, None) => Repetition::Once,
            (Some(name), None) => Repetition::Each(name.to_owned()),
            (None, Some(scope)) => Repetition::Scope(scope),
            _ => return Err(Error::format("only one of 'each' and 'scope' may be given")),
        };
        Ok(Self {
            holds,
            cells,
            extent,
            draw: fields.optional("draw", word)?,
            uses: fields.optional("use", text)?.map(str::to_owned),
        })
    }

    fn schema(key: &str) -> Option<Value> {
        match key {
            "holds" | "use" | "each" => Some(json!({"type": "string"})),
            "cells" => Some(cells_schema()),
            "scope" => Some(Scope::schema()),
            "draw" => Some(one_of(&Drawing::words())),
            _ => None,
        }
    }
}

impl Definition for Custom {
    fn type_name(&self) -> &'static str {
        "custom"
    }

    fn write(&self, names: CellNames) -> Value {
        let cells = write_cells(&self.cells, names);
        let draw = self.draw.filter(|_| !names.is_hashed).map(Word::word);
        let meaning = match (&self.uses, &self.extent) {
            (Some(name), _) if !names.is_hashed => {
                return json!({"use": name, "cells": cells, "draw": draw});
            }
            (_, Repetition::Once) => Value::Null,
            (_, Repetition::Each(name)) => json!({"each": name}),
            (_, Repetition::Scope(scope)) => json!({"scope": scope.write(names)}),
        };
        let holds = names.expression(&self.holds);
        merged([
            json!({"holds": holds, "cells": cells, "draw": draw}),
            meaning,
        ])
    }

    fn listed_cells(&self) -> Vec<Cell> {
        let lists = self.cells.iter().flat_map(|(_, argument)| argument.lists());
        lists.flatten().copied().collect()
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        for (name, argument) in &self.cells {
            let mut lists = argument.lists().into_iter();
            let filled = lists.try_for_each(|cells| checks.not_empty(cells));
            filled.under(name).under("cells")?;
        }
        let parameters = self.check_extent(checks)?;
        let mut vocabulary = checks.vocabulary();
        for (name, argument) in &self.cells {
            let is_each = matches!(&self.extent, Repetition::Each(each) if each == name);
            let own = if is_each {
                Type::CELL.list()
            } else {
                argument.type_of()
            };
            vocabulary.names.push((name, own));
        }
        let key = if self.uses.is_some() { "use" } else { "holds" };
        (self.holds.check(vocabulary, &parameters, Type::CONDITION))
            .and_then(|()| {
                self.compile(&mut checks.compiler(), checks.layout)
                    .map(drop)
            })
            .about("'holds'")
            .under(key)
    }

    fn expansion(&self, scale: Scale) -> usize {
        let instances = match &self.extent {
            Repetition::Scope(scope) => scale.positions * scope.cells_per_position() + scale.lookup,
            _ => 0,
        };
        self.listed_cells().len() + instances
    }

    fn name(&self) -> &'static str {
        "custom rule"
    }

    fn anchor(&self) -> Anchor {
        match (&self.extent, self.listed_cells().into_iter().min()) {
            (Repetition::Once, Some(first)) => Anchor::At(first),
            _ => Anchor::Everywhere,
        }
    }

    fn family(&self) -> Option<Family> {
        Some(FAMILY)
    }

    fn sentence(&self, _: DigitSet) -> String {
        match &self.extent {
            Repetition::Once if self.cells.is_empty() => {
                format!("it is true that {}", self.claim())
            }
            Repetition::Once => format!("for the marked cells, {}", self.claim()),
            _ => self.in_general(),
        }
    }

    fn demand(&self, board: Board, _: DigitSet) -> String {
        self.demand_naming(board)
    }

    /// A lone list goes unnamed, as the step says which cells it reads.
    fn demand_on(&self, _: &[Cell], board: Board, digits: DigitSet) -> Option<String> {
        Some(match (&self.extent, &self.cells[..]) {
            (Repetition::Scope(_), _) => self.holds.one_line(),
            (_, [] | [(_, Argument::List(_) | Argument::Lists(_))]) => self.claim(),
            _ => self.demand(board, digits),
        })
    }

    fn look(&self) -> Look<'_> {
        let lists = self.cells.iter().flat_map(|(_, argument)| argument.lists());
        let has_exceptions =
            matches!(&self.extent, Repetition::Scope(scope) if !scope.except.is_empty());
        match (self.draw, &self.extent) {
            _ if self.cells.is_empty() && !has_exceptions => Look::Unmarked(&[]),
            (Some(drawing), _) => Look::Chosen {
                drawing,
                lists: lists.collect(),
                is_told: self.cells.len() > 1 || has_exceptions,
            },
            (None, Repetition::Each(_)) => Look::Noted,
            (None, _) => Look::Told,
        }
    }

    fn traits(&self) -> Traits {
        Traits::of(Method::Listing).read_in(match self.extent {
            Repetition::Scope(_) => Extent::Board,
            _ => Extent::Pieces,
        })
    }

    fn lower(&self, out: &mut Lowering) {
        let mut compiler = out.compiler();
        match self.compile(&mut compiler, out.layout) {
            Ok(conditions) => out.require(&mut compiler, &conditions),
            Err(_) => out.note_too_large(),
        }
    }
}

impl Custom {
    /// The condition that holds at each instance.
    pub fn condition(&self) -> &Tree {
        self.lambda().map_or(&self.holds.tree, |(_, body)| body)
    }

    /// For each place where it holds, the names that are bound there. They hide those of `cells`.
    pub fn instances(&self, layout: &dyn Layout) -> Vec<Arguments<'_>> {
        match &self.extent {
            Repetition::Once => vec![Vec::new()],
            Repetition::Each(name) => {
                let lists = self.named(name).into_iter().flat_map(Argument::lists);
                let instance = |cells: &[Cell]| vec![(name.as_str(), Argument::List(cells.into()))];
                lists.map(instance).collect()
            }
            Repetition::Scope(scope) => {
                let names = self.lambda().map_or(&[][..], |(names, _)| names);
                let named = |arguments| names.iter().map(String::as_str).zip(arguments).collect();
                let instances = scope.instances(layout, self.centres(scope));
                instances.into_iter().map(named).collect()
            }
        }
    }

    fn lambda(&self) -> Option<(&[String], &Tree)> {
        match &self.holds.tree.node {
            Node::Lambda(names, body) => Some((names, body)),
            _ => None,
        }
    }

    fn named(&self, name: &str) -> Option<&Argument> {
        let found = self.cells.iter().find(|(own, _)| own == name);
        found.map(|(_, argument)| argument)
    }

    fn centres(&self, scope: &Scope) -> Option<&[Cell]> {
        match self.named(scope.centres()?)? {
            Argument::List(cells) => Some(cells),
            _ => None,
        }
    }

    fn compile(&self, compiler: &mut Compiler, layout: &dyn Layout) -> Result<Vec<Wire>, Error> {
        for (name, argument) in &self.cells {
            let term = compiler.argument(argument);
            compiler.bind(name, term);
        }
        let compile = |own: &Arguments| compiler.compile(&self.holds, self.condition(), own);
        self.instances(layout).iter().map(compile).collect()
    }

    /// Returns the types that `holds` takes.
    fn check_extent(&self, checks: &Checks) -> Result<Vec<Type>, Error> {
        let missing = |key, name: &str, wanted| {
            let message = format!(
                "'{key}' must name {wanted} in 'cells', and '{}' is none",
                excerpt(name)
            );
            Err(Error::format(message).under(key))
        };
        match &self.extent {
            Repetition::Each(name) if !matches!(self.named(name), Some(Argument::Lists(_))) => {
                missing("each", name, "a list of lists")
            }
            Repetition::Scope(scope) => match (scope.centres(), self.centres(scope)) {
                (Some(name), None) => missing("scope", name, "a list of cells"),
                (_, centres) => {
                    scope.check(checks.layout, centres).under("scope")?;
                    Ok(scope.parameters())
                }
            },
            _ => Ok(Vec::new()),
        }
    }

    /// The condition's text, without the head of a lambda.
    fn claim(&self) -> String {
        let text = self.holds.one_line();
        match text.split_once("=>").filter(|_| self.lambda().is_some()) {
            Some((_, body)) => body.trim().to_owned(),
            None => text,
        }
    }

    fn in_general(&self) -> String {
        match (&self.extent, self.lambda()) {
            (Repetition::Each(name), _) => format!("for each group {name}, {}", self.claim()),
            (Repetition::Scope(scope), Some((names, _))) => {
                format!("for {}, {}", scope.in_sentence(names), self.claim())
            }
            _ => self.claim(),
        }
    }

    fn demand_naming(&self, board: Board) -> String {
        let all = self
            .cells
            .iter()
            .map(|(name, cells)| (name, spelt(cells, board)));
        let renamed = all.filter(|(name, cells)| **name != *cells);
        let mut facts = Vec::from_iter(renamed.map(|(name, cells)| format!("{name} = {cells}")));
        if let Repetition::Scope(Scope { except, .. }) = &self.extent
            && !except.is_empty()
        {
            facts.push(format!(
                "the exceptions {}",
                spelt(&Argument::Lists(except.clone()), board)
            ));
        }
        match facts.is_empty() {
            true => self.in_general(),
            false => format!("{}, with {}", self.in_general(), join_and(facts)),
        }
    }
}

pub(super) fn read_cells(
    fields: &mut Fields,
    size: Size,
) -> Result<Vec<(String, Argument)>, Error> {
    let entry = |name: &String, value: &Value| {
        check_spelling(name)?;
        let argument = match value[0].is_array() {
            true => Argument::Lists(size.cell_lists(value)?),
            false => Argument::List(size.cells(value)?),
        };
        Ok((name.clone(), argument))
    };
    let entries = fields.optional("cells", |value| {
        let entries = object(value)?.iter();
        Result::from_iter(entries.map(|(name, value)| entry(name, value).under(name)))
    })?;
    Ok(entries.unwrap_or_default())
}

fn write_cells(cells: &[(String, Argument)], names: CellNames) -> Option<Value> {
    let entries = cells.iter().map(|(name, argument)| match argument {
        Argument::Lists(lists) => (name, names.lists(lists)),
        _ => (name, names.list(&argument.lists().concat())),
    });
    (!cells.is_empty()).then(|| entries.collect())
}

pub(super) fn cells_schema() -> Value {
    let member = json!({"oneOf": [schema::cell(), schema::list(schema::cell())]});
    json!({"type": "object", "additionalProperties": schema::list(member)})
}
