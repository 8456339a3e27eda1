//! Has each rule lower itself, and draws the peers that follow.

use std::sync::Arc;

use super::HiddenPart;
use crate::base::{Budget, Cell, Error, OutOfTime};
use crate::constraints::{Constraint, Primitive, Topology};
use crate::definition::{Knowledge, Lowered, Lowering};
use crate::puzzle::{Puzzle, Rule};

pub(super) fn lower_rules(
    puzzle: &Puzzle,
    keep: &impl Fn(usize) -> bool,
    mut knowledge: Option<&mut Knowledge>,
    topology: &mut Arc<Topology>,
    budget: &Budget,
) -> Result<(Lowered, HiddenPart), Error> {
    let mut lowering = Lowering::new(puzzle, topology, budget);
    if let Some(knowledge) = &mut knowledge {
        lowering.take_up(knowledge);
    }
    let mut entries = Vec::from_iter(
        puzzle
            .rules
            .iter()
            .enumerate()
            .filter(|&(index, _)| keep(index)),
    );
    // Chaos goes last, to see which of its variables the others read.
    entries.sort_by_key(|(_, entry)| matches!(entry.rule, Rule::Chaos(_)));
    for (index, entry) in entries {
        lowering.begin(index, entry.rule.traits());
        entry.lower(&mut lowering);
        // After the rule, since one that runs out of time stops short.
        budget.check().map_err(|_| Error::undecided(budget))?;
        lowering.check_size()?;
    }
    let has_hidden = !puzzle.hidden.is_empty()
        || puzzle
            .rules()
            .any(|rule| matches!(rule, Rule::Chaos(_) | Rule::YinYang(_)));
    let variables = has_hidden.then(|| Arc::clone(lowering.variables()));
    if let Some(knowledge) = knowledge {
        lowering.leave(knowledge);
    }
    let constants = std::mem::take(&mut lowering.constants);
    let mut lowered = lowering.finish();
    let hidden = variables.map(|all| HiddenPart::take(all, constants, &mut lowered));
    add_peers(&mut lowered, topology, budget).map_err(|_| Error::undecided(budget))?;
    Ok((lowered, hidden.unwrap_or_default()))
}

/// Makes peers of all cells that cannot be equal, and tells the constraints.
fn add_peers(
    lowered: &mut Lowered,
    topology: &mut Arc<Topology>,
    budget: &Budget,
) -> Result<(), OutOfTime> {
    for group in &lowered.distinct_groups {
        Arc::make_mut(topology).must_differ(group);
    }
    for batch in lowered.constraints.chunks(64) {
        budget.check()?;
        for Constraint {
            cells, primitive, ..
        } in batch
        {
            let differ = match primitive {
                Primitive::Distinct | Primitive::Run => true,
                Primitive::Pair(table) => {
                    !topology.sees(cells[0], cells[1]) && table.doubles().is_empty()
                }
                _ => false,
            };
            if differ {
                Arc::make_mut(topology).must_differ(&cells.iter().collect());
            }
        }
    }
    for (index, constraint) in lowered.constraints.iter_mut().enumerate() {
        if index % 64 == 0 || constraint.cells.len() > 12 {
            budget.check()?;
        }
        constraint.learn_peers(topology);
    }
    for sum in &mut lowered.symbol_sums {
        budget.check()?;
        if sum
            .cells
            .iter()
            .all(|cell| cell.index() < topology.board.area())
        {
            sum.learn_peers(topology);
        }
    }
    let twins = Vec::from_iter(lowered.constraints.iter().filter_map(Constraint::twins));
    let is_news = |&[cell, other]: &[Cell; 2]| cell != other && !topology.sees(cell, other);
    let apart = lowered.constraints.iter().flat_map(Constraint::kept_apart);
    let apart = Vec::from_iter(apart.filter(is_news));
    if !twins.is_empty() || !apart.is_empty() {
        Arc::make_mut(topology).add_indirect_peers(&twins, &apart, budget)?;
    }
    Ok(())
}
