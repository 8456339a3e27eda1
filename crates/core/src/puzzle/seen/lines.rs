//! What shows of a line.

use super::paths::{Goal, Stretch};
use super::{Purpose, View};
use crate::base::{Cell, CellSet};
use crate::definition::{Argument, Drawing, GroupIndex};
use crate::puzzle::{
    Compound, Connective, Custom, EqualSum, Layout, Line, LineKind, Rule, RuleEntry,
};

impl View<'_> {
    pub(super) fn line_pieces(&self, line: &Line) -> Vec<RuleEntry> {
        let stretches = self.line_stretches(line);
        let pieces = |stretch| self.line_piece(line, stretch);
        stretches.iter().flat_map(pieces).collect()
    }

    /// A line that is of one of several kinds is so on each of its stretches.
    pub(super) fn ambiguous_line_pieces(&self, choice: &Compound) -> Option<Vec<RuleEntry>> {
        let as_line = |member: &RuleEntry| match &member.rule {
            Rule::Line(line) => Some(line.clone()),
            _ => None,
        };
        let lines = Option::<Vec<Line>>::from_iter(choice.members.iter().map(as_line))?;
        let first = lines.first()?;
        let is_alike = |line: &Line| (&line.cells, line.closed) == (&first.cells, first.closed);
        (choice.connective == Connective::AnyOf && lines.iter().all(is_alike)).then_some(())?;
        let whole = Rule::Compound(choice.clone());
        let piece = |stretch: &Stretch| {
            if self.purpose == Purpose::Picture {
                return self.fact(&whole, &stretch.cells, "true", "");
            }
            if self.is_all_of(first, stretch) {
                return Some(whole.clone().into());
            }
            let member = |line| match &self.line_piece(line, stretch)[..] {
                [] => None,
                [only] => Some(only.clone()),
                several => Some(compound(Connective::AllOf, several.to_vec())),
            };
            let members = Option::from_iter(lines.iter().map(member))?;
            let any = compound(Connective::AnyOf, members);
            Some(super::worded(any, &whole, "it is of one of its kinds"))
        };
        let stretches = self.line_stretches(first);
        Some(stretches.iter().filter_map(piece).collect())
    }

    /// Whether a custom rule is drawn as one line, all of whose course shows.
    pub(super) fn shows_course(&self, custom: &Custom) -> bool {
        let list = |argument: &Argument| argument.lists().concat();
        let path = match &custom.cells[..] {
            [(_, only)] if only.lists().len() == 1 => list(only),
            [(_, inner), (_, Argument::List(ends))] if ends.len() == 2 => {
                [&ends[..1], &list(inner), &ends[1..]].concat()
            }
            _ => return false,
        };
        let is_all = |stretch: &Stretch| stretch.cells == path && self.is_whole(stretch);
        custom.draw == Some(Drawing::Line) && self.stretches(&path).iter().any(is_all)
    }

    fn line_stretches(&self, line: &Line) -> Vec<Stretch> {
        let mut path = line.cells.clone();
        if line.closed {
            let fogged = path.iter().position(|cell| !self.shows(cell)).unwrap_or(0);
            path.rotate_left(fogged);
            path.push(path[0]);
        }
        self.stretches(&path)
    }

    fn line_piece(&self, line: &Line, stretch: &Stretch) -> Vec<RuleEntry> {
        let has_direction = matches!(line.kind, LineKind::Thermo(_) | LineKind::SlowThermo(_));
        match self.purpose == Purpose::Logic && !has_direction && self.is_all_of(line, stretch) {
            true => vec![Rule::Line(line.clone()).into()],
            false => self.line_part(line.kind, stretch),
        }
    }

    /// Whether a player can tell that the stretch is the whole line.
    fn is_all_of(&self, line: &Line, stretch: &Stretch) -> bool {
        let is_told = self.told.line_size == Some(stretch.cells.len());
        !line.closed && stretch.cells == line.cells && (is_told || self.is_whole(stretch))
    }

    /// What holds of a stretch however the line goes on.
    fn line_part(&self, kind: LineKind, stretch: &Stretch) -> Vec<RuleEntry> {
        use LineKind::*;
        let cells = &stretch.cells[..];
        let line = &Rule::Line(Line::open(kind, cells.to_vec()));
        let alike = Some(line.clone().into());
        let one_way = |sign: &str, demand: &str| {
            let all = |test: String| format!("all({test} for i in {{2..len(c)}})");
            let up = all(format!("c[i - 1] {sign} c[i]"));
            let down = all(format!("c[i] {sign} c[i - 1]"));
            self.fact(line, cells, &format!("{up} or {down}"), demand)
        };
        Vec::from_iter(match kind {
            // Its middle, which is marked, is not known.
            Zipper(_) if self.purpose == Purpose::Picture => self.fact(line, cells, "true", ""),
            _ if self.purpose == Purpose::Picture => alike,
            Whisper(_) | Parity(_) | Entropic(_) | Modular(_) | Nabner(_) => alike,
            Thermo(_) | SlowThermo(_) if stretch.has_ends.contains(&true) => alike,
            Thermo(_) => one_way("<", "the digits rise one way or the other"),
            SlowThermo(_) => one_way("<=", "the digits never fall, one way or the other"),
            Between(_) if stretch.has_ends.contains(&true) => {
                let from_end = if stretch.has_ends[0] {
                    stretch.clone()
                } else {
                    stretch.reversed()
                };
                let all = |sign| format!("all(x {sign} c[1] for x in c[2..len(c)])");
                let holds = format!("{} or {}", all("<"), all(">"));
                let demand = "the digits are all above its circle, or all below";
                self.fact(line, &from_end.cells, &holds, demand)
            }
            Renban(_) => self.part_of_run(line, cells),
            RegionSum(_) if self.whole.chaos_cells().is_none() => {
                return self.region_sums(line, stretch);
            }
            _ => None,
        })
    }

    fn part_of_run(&self, line: &Rule, cells: &[Cell]) -> Option<RuleEntry> {
        let cells = Vec::from_iter(&CellSet::from_iter(cells));
        match self.told.line_size {
            None => self.fact(line, &cells, "all_different(c)", "the digits differ"),
            Some(size) => {
                let holds = format!("all_different(c) and max(c) - min(c) < {size}");
                let demand = format!("the digits are some of {size} consecutive ones");
                self.fact(line, &cells, &holds, &demand)
            }
        }
    }

    /// The parts that are seen from end to end have one total, and an open end falls short of it.
    fn region_sums(&self, line: &Rule, stretch: &Stretch) -> Vec<RuleEntry> {
        let boxes =
            (self.boxes).get_or_init(|| GroupIndex::new(self.whole.board, &self.whole.boxes()));
        let mut parts = Vec::from_iter(boxes.cut(&stretch.cells).map(<[Cell]>::to_vec));
        let mut open = Vec::new();
        for side in [stretch.clone(), stretch.reversed()] {
            let mut ways = self.next_cells(&side);
            let last = side.cells[side.cells.len() - 1];
            if let Some(ways) = &mut ways {
                ways.retain(|&next| boxes.joins(&[last, next]));
            }
            if !side.has_ends[1] {
                open.extend(parts.pop().map(|part| (part, ways)));
            }
            parts.reverse();
        }
        let Some(total) = parts.iter().min_by_key(|part| part.len()).cloned() else {
            return Vec::new();
        };
        let goal = Goal {
            cells: &total,
            function: "sum",
            noun: "its total in another box",
        };
        let open = open.into_iter();
        let mut facts =
            Vec::from_iter(open.flat_map(|(part, ways)| self.up_to(line, &part, ways, &goal)));
        let equal = (parts.len() > 1).then_some(Rule::EqualSum(EqualSum { segments: parts }));
        let demand = "its whole parts have one total";
        facts.extend(equal.map(|rule| super::worded(rule.into(), line, demand)));
        facts
    }
}

fn compound(connective: Connective, members: Vec<RuleEntry>) -> RuleEntry {
    Rule::Compound(Compound {
        connective,
        members,
    })
    .into()
}
