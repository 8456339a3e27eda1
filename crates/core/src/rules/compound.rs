//! Rules made of other rules, for clues that are ambiguous or may lie.

use super::Rule;
use super::entry::RuleEntry;
use crate::definition::prelude::*;
use crate::json::fields::list;
use crate::json::schema;

const DEEPEST_NESTING: usize = 16;

words! { Connective { AnyOf = "any_of", AllOf = "all_of", Not = "not" } }

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Compound {
    pub connective: Connective,
    /// A `not` has just one.
    pub members: Vec<RuleEntry>,
}

impl Syntax for Compound {
    const FORMS: &[Form] = &[
        Form::new("any_of", "rules", ""),
        Form::new("all_of", "rules", ""),
        Form::new("not", "rule", ""),
    ];

    fn read(type_name: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        let member = |value: &Value| {
            let name = value["type"].as_str().unwrap_or_default();
            require!(
                !super::SINGULAR_RULES.contains(&name),
                "a '{name}' rule cannot be nested"
            );
            RuleEntry::read(value, size)
        };
        let connective = Connective::from_word(type_name).unwrap_or(Connective::Not);
        let members = match connective {
            Connective::Not => vec![fields.get("rule", member)?],
            _ => fields.get("rules", |value| {
                let members = list(value)?.iter().enumerate();
                let read = |(index, value)| {
                    member(value)
                        .about(format_args!("member {index}"))
                        .under(index)
                };
                members.map(read).collect()
            })?,
        };
        Ok(Self {
            connective,
            members,
        })
    }

    fn schema(key: &str) -> Option<Value> {
        let description = "Any rule but a house or a values rule.";
        let rule = json!({"type": "object", "required": ["type"], "description": description});
        match key {
            "rule" => Some(rule),
            "rules" => Some(schema::list(rule)),
            _ => None,
        }
    }
}

impl Definition for Compound {
    fn type_name(&self) -> &'static str {
        self.connective.word()
    }

    fn write(&self, names: CellNames) -> Value {
        let mut members =
            Vec::from_iter(self.members.iter().map(|one| Value::from(one.write(names))));
        if names.is_hashed {
            members.iter_mut().for_each(Value::sort_all_objects);
            members.sort_by_cached_key(Value::to_string);
        }
        match self.connective {
            Connective::Not => json!({"rule": members.pop()}),
            _ => json!({"rules": members}),
        }
    }

    fn listed_cells(&self) -> Vec<Cell> {
        self.rules().flat_map(|rule| rule.listed_cells()).collect()
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        require!(!self.members.is_empty(), "'rules' is empty");
        require!(
            self.depth() <= DEEPEST_NESTING,
            "the limit for rules within rules is {DEEPEST_NESTING} levels"
        );
        for (index, member) in self.members.iter().enumerate() {
            let checked = match &member.rule {
                Rule::Grid(_) | Rule::House(_) => Err(Error::format("a house cannot be nested")),
                Rule::Values(_) => Err(Error::format("a values rule cannot be nested")),
                _ => member.check(checks),
            };
            match self.connective {
                Connective::Not => checked.about("'rule'").under("rule")?,
                _ => checked
                    .about(format_args!("member {index}"))
                    .under(index)
                    .under("rules")?,
            }
        }
        Ok(())
    }

    fn expansion(&self, scale: Scale) -> usize {
        let sizes = self.rules().map(|rule| rule.expansion(scale));
        sizes.fold(self.listed_cells().len(), usize::saturating_add)
    }

    fn name(&self) -> &'static str {
        match self.connective {
            Connective::AnyOf => "choice of clues",
            Connective::AllOf => "group of clues",
            Connective::Not => "false clue",
        }
    }

    fn family(&self) -> Option<Family> {
        Some(match self.connective {
            Connective::AnyOf => Family::new(546, "Ambiguous"),
            Connective::AllOf => super::custom::FAMILY,
            Connective::Not => Family::new(547, "Liar"),
        })
    }

    fn sentence(&self, _: DigitSet) -> String {
        String::from(match self.connective {
            Connective::AnyOf => {
                "of the clues that are listed for a marked group, at least one is true"
            }
            Connective::AllOf => "the clues that are listed for a marked group are all true",
            Connective::Not => "a clue that is listed as false does not hold",
        })
    }

    fn demand(&self, board: Board, digits: DigitSet) -> String {
        let told = |member: &RuleEntry| {
            let (noun, demand) = (member.noun(), member.rule.demand(board, digits));
            let cells = member.rule.listed_cells();
            match cells.is_empty() || member.rule.is_open() {
                true => format!("the {noun} [{demand}]"),
                false => format!("the {noun} on {} [{demand}]", board.names(cells).join(" ")),
            }
        };
        self.of_members(self.members.iter().map(told))
    }

    fn demand_on(&self, _: &[Cell], board: Board, _: DigitSet) -> Option<String> {
        let named = |member: &RuleEntry| match member.rule.listed_cells().first() {
            _ if matches!(member.rule, Rule::Compound(_) | Rule::Cell(_)) => None,
            Some(&first) => Some(format!("the {} at {}", member.noun(), board.name(first))),
            None => Some(format!("the {}", member.noun())),
        };
        let members = Option::<Vec<String>>::from_iter(self.members.iter().map(named))?;
        Some(self.of_members(members.into_iter()))
    }

    /// Its members are not drawn, as a drawing would say that they hold.
    fn look(&self) -> Look<'_> {
        Look::Told
    }

    fn traits(&self) -> Traits {
        Traits::of(Method::Listing).read_in(Extent::Pieces)
    }

    fn lower(&self, out: &mut Lowering) {
        let members = self.members.iter();
        let cases = Vec::from_iter(members.map(|member| out.capture(|out| member.lower(out))));
        match self.connective {
            Connective::AnyOf => out.read_by(Method::Choice, |out| out.any_of(cases)),
            Connective::AllOf => cases.into_iter().for_each(|case| out.any_of(vec![case])),
            Connective::Not => cases.into_iter().for_each(|case| out.deny(case)),
        }
    }
}

impl Compound {
    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.members.iter().map(|member| &member.rule)
    }

    fn of_members(&self, members: impl Iterator<Item = String>) -> String {
        match self.connective {
            Connective::AnyOf => format!("{} is true", join_or(members)),
            Connective::AllOf => format!("{} must hold", join_and(members)),
            Connective::Not => format!("{} is false", join_and(members)),
        }
    }

    fn depth(&self) -> usize {
        let depths = self.rules().map(|rule| match rule {
            Rule::Compound(inner) => inner.depth(),
            _ => 0,
        });
        1 + depths.max().unwrap_or(0)
    }
}

impl RuleEntry {
    /// The rules that it comes to, with every `all_of` taken apart.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match &self.rule {
            Rule::Compound(group) if group.connective == Connective::AllOf => {
                group.members.iter().flat_map(Self::conjuncts).collect()
            }
            _ => vec![self],
        }
    }
}
