//! In a chaos construction, no border may leave cells over that make no whole regions.

use super::regions::chaos;
use crate::techniques::prelude::*;
use pencilmark_core::model::Variable;

pub(crate) const LEFTOVERS: Technique = Technique {
    code: "RGL",
    name: "Cells left over by the regions",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| chaos(model).is_some(),
    summary: "The borders close off an area but for one gap. If its cells do not make a whole \
              number of regions, a region must pass through that gap.",
    spot: "Where borders almost cut the grid in two, count the cells on one side.",
    find,
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"type": "chaos"}"#,
        struck: "same_region(r1c2,r1c3)#1 same_region(r2c2,r2c3)#1 same_region(r3c2,r3c3)#1 \
                 same_region(r3c1,r4c1)#1",
        finds: "same_region(r3c2,r4c2)=1",
    },
};

fn find(position: &Position) -> Option<Deduction> {
    let model = position.setting.model;
    let (constraint, _) = chaos(model)?;
    let variables = &model.hidden.variables;
    let is_open = |&link: &Cell| variables.get(link).is_some() && position.domain(link).len() > 1;
    let links = constraint.cells.iter().copied().filter(is_open);
    let mut links = links.take_while(|_| !position.is_out_of_time());
    links.find_map(|gap| {
        let [near, far] = [0, 1].map(|end| variables[gap].cells[end]);
        let area = area_behind(position, gap, near, far)?;
        (!area.len().is_multiple_of(position.size())).then_some(())?;
        let other = area_behind(position, gap, far, near)?;
        let lost = Candidate::all_in(gap, Variable::NO);
        Deduction::excluding(model, position, lost, || Pocket {
            rule: constraint.rule,
            area: std::cmp::min_by_key(area, other, CellSet::len),
        })
    })
}

/// The cells that `start` reaches without crossing a border or the gap, unless `beyond` is one.
fn area_behind(position: &Position, gap: Cell, start: Cell, beyond: Cell) -> Option<CellSet> {
    let (variables, board) = (
        &position.setting.model.hidden.variables,
        position.topology.board,
    );
    let mut area = CellSet::from_iter([start]);
    let mut waiting = std::collections::VecDeque::from([start]);
    while let Some(cell) = waiting.pop_front() {
        let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
        for next in sides.filter_map(|(down, right)| board.offset(cell, down, right)) {
            let link = variables.link(cell, next).filter(|&link| link != gap);
            if link.is_some_and(|link| position.domain(link) != Variable::NO)
                && !area.contains(next)
            {
                (next != beyond).then_some(())?;
                area.insert(next);
                waiting.push_back(next);
            }
        }
    }
    Some(area)
}

struct Pocket {
    rule: usize,
    area: CellSet,
}

impl Finding for Pocket {
    fn premises(&self, state: &State) -> Option<Premises> {
        Some(super::everything(state))
    }

    fn draw(&self, _: &Deduction, _: &State, pattern: &mut Pattern) {
        pattern.add_rule(self.rule);
        pattern.add_cells(&self.area);
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let (area, count, size) = (words.packed(&self.area), self.area.len(), words.size());
        let over = count % size;
        Prose {
            because: say!(
                "a border there would shut in {count} cells, and regions have {size} each"
            ),
            lesson: say!(
                "That is the only gap in the borders around the {count} cells {area}. Regions of \
                 {size} leave {over} of them over, so one region passes through it."
            ),
            notation: area,
        }
    }
}
