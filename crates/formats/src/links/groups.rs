//! Drawings that look alike, which a refusal lists and a reading names together.

use std::collections::BTreeMap;

use super::figure::{Clue, Figure};
use pencilmark_core::base::{Board, UnreadDrawings};
use pencilmark_core::puzzle::{RuleEntry, excerpt};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Group {
    pub id: String,
    /// Such as "green lines".
    pub name: String,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Member {
    /// Its place among all the link's clues.
    pub index: usize,
    pub clue: Clue,
    /// `None` while it is unread.
    pub rules: Option<Vec<RuleEntry>>,
}

/// Shades that go by one name get ids such as `blue-lines` and `blue-lines-2`.
pub(super) fn gather(members: impl Iterator<Item = Member>) -> Vec<Group> {
    let mut by_id = BTreeMap::<String, Vec<Group>>::new();
    for member in members {
        let name = name_of(&member.clue);
        let id = id_of(&name);
        let shades = by_id.entry(id.clone()).or_default();
        let is_alike = |group: &&mut Group| group.clue().colour == member.clue.colour;
        match (shades.len(), shades.iter_mut().find(is_alike)) {
            (_, Some(group)) => group.members.push(member),
            (earlier, None) => shades.push(Group {
                id: if earlier == 0 {
                    id
                } else {
                    format!("{id}-{}", earlier + 1)
                },
                name,
                members: vec![member],
            }),
        }
    }
    by_id.into_values().flatten().collect()
}

fn name_of(clue: &Clue) -> String {
    let noun = clue.noun();
    match &clue.figure {
        Figure::Other { label, .. } if !label.is_empty() && clue.figure.number().is_none() => {
            format!("{noun}s '{}'", excerpt(label))
        }
        _ if noun.ends_with("shading") => noun,
        _ => noun + "s",
    }
}

/// Lower-case words with hyphens. Any other character stands as its code.
pub(super) fn id_of(name: &str) -> String {
    let spell = |symbol: char| match symbol {
        ' ' | '-' => "-".to_owned(),
        '\'' => String::new(),
        _ if symbol.is_ascii_alphanumeric() => symbol.to_ascii_lowercase().into(),
        _ => format!("u{:x}", u32::from(symbol)),
    };
    name.chars().map(spell).collect()
}

impl Group {
    /// The first, which looks like all the others.
    pub fn clue(&self) -> &Clue {
        &self.members[0].clue
    }

    pub fn clues(&self) -> impl Iterator<Item = &Clue> {
        self.members.iter().map(|member| &member.clue)
    }

    pub fn unread(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.rules.is_none())
    }

    pub fn is_unread(&self) -> bool {
        self.unread().next().is_some()
    }

    /// What a reading is laid on: the unread drawings or, if there are none, all of them.
    pub fn open_figures(&self) -> Vec<&Figure> {
        let takes_all = !self.is_unread();
        let open = self
            .members
            .iter()
            .filter(|member| takes_all || member.rules.is_none());
        open.map(|member| &member.clue.figure).collect()
    }

    /// Gives the open drawings these rules, which the first of them holds for all.
    pub fn explain(&mut self, mut rules: Vec<RuleEntry>) {
        let takes_all = !self.is_unread();
        for member in &mut self.members {
            if takes_all || member.rules.is_none() {
                member.rules = Some(std::mem::take(&mut rules));
            }
        }
    }

    pub fn listing(&self, board: Board) -> UnreadDrawings {
        let mut listing = UnreadDrawings::default();
        (listing.id, listing.name) = (self.id.clone(), self.name.clone());
        for figure in self.open_figures() {
            let cells = figure.cells();
            listing.count += if matches!(figure, Figure::Marked(..)) {
                cells.len()
            } else {
                1
            };
            listing.cells.extend(board.names(cells));
        }
        listing
    }
}
