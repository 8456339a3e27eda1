//! Goes through the items and their blocks, and collects the puzzle.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::{Map, Value, json};

use super::board::{Board, Form, Spot, names};
use super::cannot_state;
use super::items::{Item, bit_list, numbers};
use super::machine::Machine;
use pencilmark_core::base::{Cell, Error};
use pencilmark_core::expression::Expression;
use pencilmark_core::puzzle::{
    Argument, Compound, Connective, Custom, Input, Limits, Puzzle, Repetition, Rule, RuleEntry,
    Under, excerpt, read_document, require,
};

/// How many cells and moves a string may come to, once its blocks are replicated.
const MOST_WORK: usize = 1_000_000;
/// Items that are read with the board, or that say nothing of the solution.
const SETTINGS: [&str; 6] = [
    "Shape",
    "NoBoxes",
    "RegionSize",
    "Jigsaw",
    "Var",
    "SearchPriority",
];

pub(super) type Read<T = ()> = Result<T, Error>;

pub(super) struct Reader<'a> {
    pub board: &'a Board,
    pub items: &'a [Item],
    /// The board without rules, on which a rule is tried.
    blank: Puzzle,
    givens: Vec<i64>,
    unknowns: Map<String, Value>,
    pub layers: Map<String, Value>,
    /// The rules that all hold, in the innermost `Or` or else in the puzzle.
    rules: Vec<Read<RuleEntry>>,
    /// More of them: each machine with its label and all the lists that it reads.
    machines: Vec<(Rc<Machine>, String, Vec<Vec<Input>>)>,
    /// Each machine that has been made, by what decides it.
    pub made: BTreeMap<String, Rc<Machine>>,
    expressions: BTreeMap<String, Read<Expression>>,
    /// The full ranks outside all blocks, by their side and first cell.
    pub ranks: BTreeMap<(usize, Spot), i64>,
    /// How far `Replicate` has moved the cells.
    shift: [isize; 2],
    pub is_optional: bool,
    work: usize,
}

pub(super) fn puzzle(items: &[Item], limits: Limits) -> Read<Puzzle> {
    let board = Board::read(items)?;
    let mut document = json!({
        "format": "sudoku-puzzle",
        "format_version": 1,
        "board": {"rows": board.rows, "cols": board.cols},
        "digits": match board.low {
            1 => json!(board.high),
            _ => json!({"values": Vec::from_iter(board.values())}),
        },
        "givens": vec![board.low - 1; board.area()],
        "rules": [],
    });
    let mut reader = Reader {
        board: &board,
        items,
        blank: read_document(&document, limits)?,
        givens: vec![board.low - 1; board.area()],
        unknowns: Map::new(),
        layers: Map::new(),
        rules: Vec::new(),
        made: BTreeMap::new(),
        expressions: BTreeMap::new(),
        machines: Vec::new(),
        ranks: BTreeMap::new(),
        shift: [0, 0],
        is_optional: false,
        work: 0,
    };
    board.houses().into_iter().for_each(|rule| reader.add(rule));
    reader.declare_groups();
    reader.note_ranks();
    reader.block(items, true)?;
    let rules = reader.take_rules().map_err(cannot_state)?;
    limits.check_rules(rules.len())?;
    document["givens"] = reader.givens.into();
    document["unknowns"] = reader.unknowns.into();
    document["layers"] = reader.layers.into();
    let mut puzzle = read_document(&document, limits).map_err(cannot_state)?;
    puzzle.rules = rules;
    puzzle.validate().map_err(cannot_state)?;
    Ok(puzzle)
}

impl<'a> Reader<'a> {
    fn declare_groups(&mut self) {
        let board = self.board;
        let values = json!({"range": [board.low, board.high]});
        for (index, group) in board.groups.iter().enumerate() {
            let each = board
                .spots(index)
                .map(|spot| (board.variable(spot), values.clone()));
            match group.form {
                Form::Unknowns => self.unknowns.extend(each),
                Form::Layer => self.layers.extend([(group.name.clone(), values.clone())]),
                Form::Grid | Form::Regions => {}
            }
        }
    }

    /// Declares an unknown that is 0 or 1. Returns its name, which starts with `stem`.
    pub fn flag(&mut self, stem: &str) -> String {
        let name = match self.unknowns.contains_key(stem) {
            true => format!("{stem}_{}", self.unknowns.len()),
            false => stem.to_owned(),
        };
        self.unknowns
            .insert(name.clone(), json!({"values": [0, 1]}));
        name
    }

    fn block(&mut self, items: &'a [Item], is_top: bool) -> Read {
        let mut taken = BTreeSet::new();
        let is_last = |item: &Item| {
            Vec::from_iter(item.places().into_iter().map(|place| taken.insert(place)))
        };
        let in_force = Vec::from_iter(items.iter().rev().map(is_last));
        for (item, in_force) in items.iter().zip(in_force.into_iter().rev()) {
            self.item(item, is_top, &in_force)?;
        }
        Ok(())
    }

    /// `in_force` says of each of the item's [`Item::places`] whether no later item takes it.
    fn item(&mut self, item: &'a Item, is_top: bool, in_force: &[bool]) -> Read {
        self.spend(1 + item.arguments.len())?;
        let read = match item.name.as_str() {
            "And" => return self.block(&item.block, false),
            "Or" => return self.alternatives(&item.block),
            "Replicate" => self.replicate(item),
            "Given" => self.given(item),
            "SearchPriority" => Ok(()),
            name if SETTINGS.contains(&name) && is_top => Ok(()),
            _ if !in_force.is_empty() && !in_force.contains(&true) => Ok(()),
            _ => self.rule(item, is_top, in_force),
        };
        read.about(format_args!("'{}'", excerpt(&item.name)))
    }

    fn rule(&mut self, item: &'a Item, is_top: bool, in_force: &[bool]) -> Read {
        let is_known = self.list_rule(item)?
            || self.machine_rule(item)?
            || self.outside_rule(item, in_force)?
            || self.chaos_rule(item)?
            || is_top && self.grid_rule(item)?;
        let place = if is_top {
            ""
        } else {
            ", or one that cannot stand in a block"
        };
        require!(is_known, "unknown constraint type{place}");
        Ok(())
    }

    fn alternatives(&mut self, items: &'a [Item]) -> Read {
        let outer = (
            std::mem::take(&mut self.rules),
            std::mem::take(&mut self.machines),
        );
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let mut branches = Vec::new();
        for item in items {
            self.block(std::slice::from_ref(item), false)?;
            if self.rules.is_empty() && self.machines.is_empty() {
                self.add(json!({"type": "custom", "holds": "true"}));
            }
            branches.push(match self.take_rules().map_err(cannot_state)? {
                mut rules if rules.len() == 1 => rules.remove(0),
                rules => compound(Connective::AllOf, rules),
            });
        }
        (self.rules, self.machines) = outer;
        self.is_optional = was_optional;
        match branches.is_empty() {
            true => self.impossible("a choice of nothing"),
            false => self.rules.push(Ok(compound(Connective::AnyOf, branches))),
        }
        Ok(())
    }

    fn replicate(&mut self, item: &'a Item) -> Read {
        let origin = match item.argument(1) {
            "" => Spot::at(0, 0),
            text => self.board.parse(text)?,
        };
        let mut targets = self
            .board
            .spots(origin.group)
            .skip_while(|&spot| spot != origin);
        let outer = self.shift;
        for is_marked in bit_list(item.argument(0))? {
            let target = targets.next();
            self.spend(1)?;
            if is_marked {
                let target =
                    target.ok_or_else(|| Error::format("it marks a cell beyond the last"))?;
                let (down, right) = (
                    target.row as isize - origin.row as isize,
                    target.col as isize - origin.col as isize,
                );
                self.shift = [outer[0] + down, outer[1] + right];
                self.block(&item.block, false)?;
            }
        }
        self.shift = outer;
        Ok(())
    }

    fn given(&mut self, item: &Item) -> Read {
        for text in item.arguments.iter().filter(|text| !text.is_empty()) {
            let (cell, values) = text.split_once('_').unwrap_or((text, ""));
            let (spot, values) = (self.spot(cell)?, self.values(values)?);
            let index = spot.row * self.board.cols + spot.col;
            match values[..] {
                [value]
                    if spot.is_on_grid()
                        && !self.is_optional
                        && self.givens[index] < self.board.low =>
                {
                    self.givens[index] = value;
                }
                _ if self.usual(
                    &[spot],
                    json!({"type": "cell", "kind": "set", "values": values}),
                ) => {}
                [] => self.impossible("a cell without values"),
                _ => self.custom("given values", &[spot], &format!("c[1] in {values:?}")),
            }
        }
        Ok(())
    }

    pub fn spend(&mut self, work: usize) -> Read {
        self.work += work;
        if self.work > MOST_WORK {
            return Err(Error::too_large(format!(
                "spelt out, the string passes the limit of {MOST_WORK} cells and moves"
            )));
        }
        Ok(())
    }

    pub fn is_moved(&self) -> bool {
        self.shift != [0, 0]
    }

    pub fn spot(&self, text: &str) -> Read<Spot> {
        let moved = self.board.moved(self.board.parse(text)?, self.shift);
        moved.ok_or_else(|| Error::format(format!("{text} is moved off its grid")))
    }

    /// At least one.
    pub fn spots(&self, texts: &[String]) -> Read<Vec<Spot>> {
        require!(!texts.is_empty(), "it has no cells");
        texts.iter().map(|text| self.spot(text)).collect()
    }

    /// As in `1_2_3`.
    pub fn values(&self, text: &str) -> Read<Vec<i64>> {
        let values = numbers(text)?;
        for value in &values {
            require!(
                self.board.values().contains(value),
                "{value} is not one of the values"
            );
        }
        Ok(values)
    }

    pub fn add(&mut self, rule: Value) {
        self.rules.push(self.blank.read_rule(&rule));
    }

    pub fn impossible(&mut self, label: &str) {
        self.add(json!({"type": "custom", "holds": "false", "label": label}));
    }

    /// Adds one of the usual rules on these `cells`, unless the format would refuse it there.
    pub fn usual(&mut self, spots: &[Spot], mut rule: Value) -> bool {
        if !spots.iter().all(Spot::is_on_grid) {
            return false;
        }
        rule["cells"] = names(spots).into();
        self.usual_as_it_is(spots, rule)
    }

    /// The same for a rule that names its cells already.
    pub fn usual_as_it_is(&mut self, spots: &[Spot], rule: Value) -> bool {
        let entry = self.blank.read_rule(&rule);
        spots.iter().all(Spot::is_on_grid) && entry.is_ok_and(|entry| self.add_if_valid(entry))
    }

    pub fn add_if_valid(&mut self, entry: RuleEntry) -> bool {
        let is_valid = self.blank.accepts(&entry);
        self.rules.extend(is_valid.then_some(Ok(entry)));
        is_valid
    }

    /// The grid's cell in the spot's row and column.
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(spot.row * self.board.cols + spot.col)
    }

    /// Adds an expression in which `c` lists the spots.
    pub fn custom(&mut self, label: &str, spots: &[Spot], holds: &str) {
        self.custom_on(label, &[("c", spots)], holds);
    }

    pub fn custom_on(&mut self, label: &str, lists: &[(&str, &[Spot])], holds: &str) {
        let (mut cells, mut bindings) = (Vec::new(), Vec::new());
        for &(name, spots) in lists {
            if spots.len() > 1 && spots.iter().all(Spot::is_on_grid) {
                let list = spots.iter().map(|&spot| self.cell(spot)).collect();
                cells.push((name.to_owned(), Argument::List(list)));
            } else {
                let members = spots.iter().map(|&spot| self.term(spot, &mut cells));
                bindings.push(format!("{name} = [{}]", Vec::from_iter(members).join(", ")));
            }
        }
        let holds = match bindings.is_empty() {
            true => holds.to_owned(),
            false => format!("let {}; {holds}", bindings.join(", ")),
        };
        let holds = self
            .expressions
            .entry(holds)
            .or_insert_with_key(|text| Expression::parse(text));
        let custom = holds.clone().map(|holds| Custom {
            holds,
            cells,
            extent: Repetition::Once,
            draw: None,
            uses: None,
        });
        self.rules
            .push(custom.map(|custom| labelled(Rule::Custom(custom), label)));
    }

    /// The spot in an expression. Its cell, if it has one, is added to `cells` under its own name.
    fn term(&self, spot: Spot, cells: &mut Vec<(String, Argument)>) -> String {
        let form = self.board.groups[spot.group].form;
        let named = || (spot.cell(), Argument::Cell(self.cell(spot)));
        if let Some(named) = (form != Form::Unknowns)
            .then(named)
            .filter(|named| !cells.contains(named))
        {
            cells.push(named);
        }
        match (form, self.board.low) {
            (Form::Regions, 0) => format!("{} - 1", self.board.variable(spot)),
            _ => self.board.variable(spot),
        }
    }

    /// The machine accepts these variables.
    pub fn run(&mut self, machine: &Rc<Machine>, label: &str, variables: Vec<Input>) -> Read {
        let is_same = |(known, own, _): &&mut (Rc<Machine>, String, _)| {
            Rc::ptr_eq(known, machine) && own == label
        };
        self.spend(variables.len())?;
        match self.machines.iter_mut().rev().take(64).find(is_same) {
            Some((_, _, lists)) => lists.push(variables),
            None => {
                self.spend(machine.moves.len())?;
                self.machines
                    .push((Rc::clone(machine), label.to_owned(), vec![variables]));
            }
        }
        Ok(())
    }

    /// The name of an unknown that has just this value.
    pub fn constant(&mut self, name: &str, value: i64) -> String {
        self.unknowns
            .insert(name.to_owned(), json!({"values": [value]}));
        name.to_owned()
    }

    fn take_rules(&mut self) -> Read<Vec<RuleEntry>> {
        let mut rules = std::mem::take(&mut self.rules);
        let machines = self.machines.drain(..);
        rules.extend(machines.map(|(machine, label, lists)| {
            Ok(labelled(machine.rule(lists, self.board.high), &label))
        }));
        rules.into_iter().collect()
    }
}

fn labelled(rule: Rule, label: &str) -> RuleEntry {
    RuleEntry {
        label: (!label.is_empty()).then(|| label.into()),
        ..rule.into()
    }
}

fn compound(connective: Connective, members: Vec<RuleEntry>) -> RuleEntry {
    Rule::Compound(Compound {
        connective,
        members,
    })
    .into()
}
