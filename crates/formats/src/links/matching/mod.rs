//! The third stage: each clue finds its statements, and each statement its clues.

mod aids;
mod area_rules;
mod board_rules;
mod claims;
mod clue_rules;
mod compound;
mod context;
mod explain;
mod lay;
mod line_rules;
pub(super) mod modifiers;
mod regroup;

use serde_json::{Value, json};

pub(super) use self::context::Context;
pub(super) use self::lay::lay;
use super::figure::{Clue, Figure};
use super::groups::{self, Group, Member};
use super::layout;
use super::prose::Reading;
use super::readings::{DECORATION, LinkReading};
use super::source::Source;
use super::statement::{Demand, Statement, Subject};
use pencilmark_core::base::{CellSet, Error};
use pencilmark_core::puzzle::{Limits, Puzzle, Region, RegionKind, Rule, RuleEntry};

pub(super) struct Matched {
    pub puzzle: Puzzle,
    /// Every clue, with its rules if it has any.
    pub groups: Vec<Group>,
    /// Whether a rule rests on prose or on a drawing, rather than on typed data alone.
    pub must_be_unique: bool,
    /// The typed rules that the board cannot have, in words.
    pub untranslated: Vec<String>,
    /// The sentences whose statements found nothing to apply to.
    pub unapplied: Vec<usize>,
}

pub(super) fn match_up(
    source: &Source,
    prose: &Reading,
    readings: &[LinkReading],
    limits: Limits,
) -> Result<Matched, Error> {
    let clues = regroup::for_statements(source, &prose.statements);
    let statements = regroup::for_clues(&prose.statements, &clues);
    let mut matched = Matched {
        puzzle: source.puzzle.clone(),
        groups: Vec::new(),
        must_be_unique: !source.has_types,
        untranslated: Vec::new(),
        unapplied: Vec::new(),
    };
    matched.add_groundwork(source, prose, readings)?;
    let context = Context::new(&matched.puzzle, clues.iter());
    let claims = claims::of(&clues, &statements, source.puzzle.digits);
    let takes_usual = prose.sentences.is_empty() || has(&statements, Subject::Clues, Demand::Usual);
    let claimed = |own: &Vec<usize>| own.iter().map(|&at| &statements[at]).collect();
    let claimed: Vec<Vec<&Statement>> = claims.iter().map(claimed).collect();
    matched.explain_clues(&clues, &claimed, takes_usual, &context, limits)?;
    for reading in readings {
        matched.lay_reading(reading, readings, &context)?;
    }
    aids::set_aside(&mut matched.groups, &statements, prose, &context);
    for statement in statements
        .iter()
        .filter(|statement| statement.demand == Demand::OneLies)
    {
        matched.make_one_lie(statement);
    }
    matched.add_clue_rules();
    if has(&statements, Subject::Clues, Demand::Distinct) {
        matched.keep_each_kind_distinct();
    }

    for (index, statement) in statements.iter().enumerate() {
        let claimed = clues
            .iter()
            .zip(&claims)
            .filter(|(_, claims)| claims.contains(&index));
        let figures = Vec::from_iter(claimed.map(|(clue, _)| &clue.figure));
        if !figures.is_empty() {
            matched.tie(statement, &figures, &context);
        } else if !may_lack_clues(statement, &clues) && !is_heading(statement, &statements) {
            matched.unapplied.extend(statement.sentence);
        }
    }
    matched
        .puzzle
        .rules
        .extend(source.rules.iter().cloned().map(RuleEntry::from));
    for statement in source.statements.iter().chain(&statements) {
        matched.add_board_rules(statement, &statements, &clues, &context);
    }
    board_rules::drop_restated_negatives(&mut matched.puzzle.rules);
    board_rules::merge_negatives(&mut matched.puzzle.rules);
    Ok(matched)
}

fn has(statements: &[Statement], subject: Subject, demand: Demand) -> bool {
    (statements.iter()).any(|statement| (statement.subject, statement.demand) == (subject, demand))
}

/// Whether it only names a rule that its sentence goes on to state of something else, as in
/// "Entropy: every 2×2 has a low, a middle and a high digit".
fn is_heading(name: &Statement, all: &[Statement]) -> bool {
    let mut own = all.iter().filter(|other| other.sentence == name.sentence);
    name.is_named && own.any(|other| !other.is_named && other.subject != name.subject)
}

/// The drawings that share each letter.
fn by_letter<'a>(figures: &[&'a Figure]) -> Vec<Vec<&'a Figure>> {
    let mut lettered = figures.to_vec();
    lettered.retain(|figure| clue_rules::is_letter(&figure.label()));
    lettered.sort_by_key(|figure| figure.label());
    let sets = lettered.chunk_by(|a, b| a.label() == b.label());
    sets.filter(|set| set.len() > 1)
        .map(<[_]>::to_vec)
        .collect()
}

impl Matched {
    fn add(&mut self, entry: RuleEntry) {
        // Tables and relations are slow to compare, and no source states one twice.
        let rules = &mut self.puzzle.rules;
        if matches!(entry.rule, Rule::Table(_) | Rule::Relation(_)) || !rules.contains(&entry) {
            rules.push(entry);
        }
    }

    /// The houses, and the open rules that belong to no drawing: clues may build on them.
    fn add_groundwork(
        &mut self,
        source: &Source,
        prose: &Reading,
        readings: &[LinkReading],
    ) -> Result<(), Error> {
        let is_used = |reading: &&LinkReading| {
            reading.is_of("")
                || prose
                    .sentences
                    .iter()
                    .any(|sentence| reading.is_of(sentence))
        };
        let told = Vec::from_iter(readings.iter().filter(is_used));
        let lists = told.iter().filter_map(|reading| reading.meaning.as_array());
        let stated = prose.statements.iter().filter_map(|one| one.rule.as_ref());
        let mut open = lists.flatten().chain(stated);
        let is_normal = has(&prose.statements, Subject::Houses, Demand::Usual)
            && !open.any(|rule| rule["type"] == "chaos");
        let houses = layout::houses(source, is_normal);
        self.puzzle
            .rules
            .extend(houses.into_iter().map(RuleEntry::from));
        for statement in &prose.statements {
            let reading = match (statement.demand, &statement.rule) {
                (Demand::Modifier(modifier), _) => modifiers::reading(modifier, "", &self.puzzle),
                (_, Some(rule)) if statement.subject.is_board_wide() => {
                    LinkReading::of_sentence("", vec![board_rules::scoped(rule, statement.subject)])
                }
                _ => continue,
            };
            if self.add_told(&reading).is_err() {
                self.unapplied.extend(statement.sentence);
            }
        }
        for reading in readings.iter().filter(|reading| reading.drawings.is_some()) {
            reading.declare(&mut self.puzzle)?;
        }
        told.iter().try_for_each(|reading| self.add_told(reading))
    }

    fn add_told(&mut self, reading: &LinkReading) -> Result<(), Error> {
        reading.declare(&mut self.puzzle)?;
        let context = Context::new(&self.puzzle, [].iter());
        let read = |rule: &Value| self.puzzle.read_rule(rule);
        let rules = reading.meaning.as_array().into_iter().flatten().map(read);
        let checked = rules.collect::<Result<Vec<_>, _>>().and_then(|mut rules| {
            rules.retain(|entry| !self.puzzle.rules.contains(entry));
            context.checked(rules)
        });
        self.puzzle
            .rules
            .extend(checked.map_err(|error| reading.fault(error))?);
        self.must_be_unique = true;
        Ok(())
    }

    fn explain_clues(
        &mut self,
        clues: &[Clue],
        claimed: &[Vec<&Statement>],
        takes_usual: bool,
        context: &Context,
        limits: Limits,
    ) -> Result<(), Error> {
        let mut members: Vec<Member> = Vec::new();
        let mut rule_count = 0;
        for (index, clue) in clues.iter().cloned().enumerate() {
            let rules = explain::rules_of(&clue, &claimed[index], takes_usual, context);
            let typed = clue_rules::of(&clue, &clue.typed, context);
            let stated = rules.iter().flatten().map(|entry| &entry.rule);
            self.must_be_unique |= !stated.eq(typed.iter().flatten());
            rule_count += rules.as_ref().map_or(0, Vec::len);
            limits.check_rules(rule_count)?;
            members.push(Member { index, clue, rules });
        }
        self.groups = groups::gather(members.into_iter());
        Ok(())
    }

    /// The first reading of some drawings lays all the readings of them.
    fn lay_reading(
        &mut self,
        reading: &LinkReading,
        all: &[LinkReading],
        context: &Context,
    ) -> Result<(), Error> {
        let mut alike = all
            .iter()
            .filter(|other| other.drawings == reading.drawings)
            .peekable();
        let is_first = alike
            .peek()
            .is_some_and(|first| std::ptr::eq(*first, reading));
        let is_named = |group: &&mut Group| Some(&group.id) == reading.drawings.as_ref();
        let Some(group) = self.groups.iter_mut().find(is_named).filter(|_| is_first) else {
            return Ok(());
        };
        let mut rules = Vec::new();
        for reading in alike.filter(|reading| reading.meaning != DECORATION) {
            let laid = lay(&reading.meaning, &group.open_figures(), context);
            rules.extend(laid.map_err(|error| reading.fault(error))?);
            Limits::default().check_rules(rules.len())?;
        }
        group.explain(rules);
        self.must_be_unique = true;
        Ok(())
    }

    /// Among the drawings that look alike.
    fn make_one_lie(&mut self, statement: &Statement) {
        for group in self.groups.iter_mut().filter(|group| !group.is_unread()) {
            let clues = group
                .members
                .iter()
                .filter_map(|member| member.rules.clone());
            let clues = Vec::from_iter(
                clues
                    .filter(|rules| !rules.is_empty())
                    .map(compound::all_of),
            );
            let subjects = [Subject::Clues, group.clue().figure.subject()];
            if subjects.contains(&statement.subject) && !clues.is_empty() {
                match compound::one_lies(&clues) {
                    Some(rule) => group.explain(vec![rule.into()]),
                    None => self.unapplied.extend(statement.sentence),
                }
            }
        }
        self.must_be_unique = true;
    }

    /// No digit repeats among all the drawings that look alike.
    fn keep_each_kind_distinct(&mut self) {
        for group in &self.groups {
            let has_rules = |member: &&Member| member.rules.iter().flatten().next().is_some();
            let clues = group.members.iter().filter(has_rules);
            let cells: CellSet = clues
                .flat_map(|member| member.clue.figure.cells())
                .collect();
            if cells.len() > 1 {
                let (kind, cells) = (RegionKind::Extra, Vec::from_iter(&cells));
                self.puzzle.add_rule(Rule::Region(Region { kind, cells }));
            }
        }
        self.must_be_unique = true;
    }

    fn add_clue_rules(&mut self) {
        let mut members = Vec::from_iter(self.groups.iter().flat_map(|group| &group.members));
        members.sort_by_key(|member| member.index);
        let rules = members
            .iter()
            .flat_map(|member| member.rules.iter().flatten());
        Vec::from_iter(rules.cloned())
            .into_iter()
            .for_each(|entry| self.add(entry));
    }

    /// Some statements make one rule of all their clues.
    fn tie(&mut self, statement: &Statement, figures: &[&Figure], context: &Context) {
        let same_total = json!({"type": "equal_sum"});
        let (rule, sets) = match (statement.demand, &statement.rule) {
            (Demand::SameTotal, _) => (&same_total, vec![figures.to_vec()]),
            (Demand::SameTotalByLabel, _) => (&same_total, by_letter(figures)),
            (_, Some(rule)) if lay::ties_drawings(rule) => (rule, vec![figures.to_vec()]),
            _ => return,
        };
        for figures in sets {
            self.add_stated(statement, lay(rule, &figures, context).ok());
        }
    }

    fn add_board_rules(
        &mut self,
        statement: &Statement,
        all: &[Statement],
        clues: &[Clue],
        context: &Context,
    ) {
        let is_board_wide =
            statement.subject.is_board_wide() || statement.demand == Demand::AllGiven;
        if is_board_wide && statement.rule.is_none() {
            let rules = board_rules::of(statement, all, clues, &self.puzzle);
            let rules = rules.map(|rules| rules.into_iter().map(RuleEntry::from).collect());
            self.add_stated(
                statement,
                rules.and_then(|rules| context.checked(rules).ok()),
            );
        }
    }

    fn add_stated(&mut self, statement: &Statement, rules: Option<Vec<RuleEntry>>) {
        let before = self.puzzle.rules.len();
        match (rules, statement.sentence) {
            (Some(rules), _) => rules.into_iter().for_each(|entry| self.add(entry)),
            (None, Some(sentence)) => self.unapplied.push(sentence),
            (None, None) => self
                .untranslated
                .push("a rule that this grid cannot have".to_owned()),
        }
        self.must_be_unique |= statement.sentence.is_some() && self.puzzle.rules.len() > before;
    }
}

/// Setters explain both colours of dot, both letters and both parities even if they use only one.
fn may_lack_clues(statement: &Statement, clues: &[Clue]) -> bool {
    let has = |subjects: &[Subject]| {
        clues
            .iter()
            .any(|clue| subjects.contains(&clue.figure.subject()))
    };
    let is_typed = |clue: &Clue| clue.typed.contains(&statement.demand);
    match (statement.subject, statement.demand) {
        (Subject::Dot, Demand::Formula(_)) => false,
        (Subject::Dot | Subject::X | Subject::V | Subject::Clues, _) => true,
        (_, Demand::MayRepeat | Demand::Decoration) => true,
        (Subject::Shading, Demand::Greatest | Demand::Least) if has(&[Subject::Inequality]) => true,
        (Subject::Square, Demand::Even) => has(&[Subject::Circle]) && !has(&[Subject::Square]),
        (Subject::Shading, Demand::Distinct | Demand::FullSet) => has(&[Subject::Group]),
        (Subject::Line, Demand::Distinct) => clues.iter().any(|clue| clue.typed == [Demand::Run]),
        (subject, _) => {
            subject.is_board_wide()
                || clues
                    .iter()
                    .any(|clue| is_typed(clue) && clue.figure.subject() == subject)
        }
    }
}
