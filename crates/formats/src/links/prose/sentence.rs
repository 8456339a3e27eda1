//! Binds each demand of a sentence to its subject.

use super::formula;
use super::meaning::{demands, is_part_of, subject_of};
use super::phrases::Piece;
use super::vocabulary::Role;
use super::words;
use crate::links::colour::ColourName;
use crate::links::statement::{Demand, Statement, Subject};
use pencilmark_core::base::Digit;

/// A subject as a sentence names it.
#[derive(Clone, Debug)]
pub struct Mention {
    pub subject: Subject,
    pub colours: Vec<ColourName>,
    /// Which piece of the sentence it is.
    piece: usize,
}

impl Mention {
    /// One that is no piece of the sentence.
    pub fn elsewhere(subject: Subject, colours: Vec<ColourName>) -> Self {
        Self {
            subject,
            colours,
            piece: usize::MAX,
        }
    }

    pub fn statements(&self, demand: Demand, is_named: bool) -> impl Iterator<Item = Statement> {
        let colours = self.colours.iter().copied().map(Some);
        let colours = colours.chain(self.colours.is_empty().then_some(None));
        colours.map(move |colour| Statement {
            subject: self.subject,
            colour,
            demand,
            rule: formula::named(demand),
            is_named,
            sentence: None,
        })
    }
}

pub struct Sentence<'a> {
    pieces: &'a [Piece<'a>],
    /// For each piece, its clause: punctuation and "and" begin a new one.
    clauses: Vec<usize>,
    mentions: Vec<Mention>,
    /// What the sentence before was about.
    topic: Option<&'a Mention>,
    statements: Vec<Statement>,
    /// The pieces whose mention has a demand.
    bound: Vec<usize>,
}

/// The statements of a sentence and its topic; `None` if any piece is left without a part to play.
pub fn read(
    pieces: &[Piece],
    topic: Option<&Mention>,
    earlier: &[Statement],
    digits: Digit,
) -> Option<(Vec<Statement>, Option<Mention>)> {
    let mut sentence = Sentence {
        pieces,
        clauses: clauses(pieces),
        mentions: mentions(pieces, topic)?,
        topic,
        statements: Vec::new(),
        bound: Vec::new(),
    };
    let is_heading = |piece: &Piece| piece.words.first().is_some_and(|word| word.is_heading);
    let mut new_topic = None;
    for (index, piece) in pieces.iter().enumerate() {
        match piece.role {
            Role::AllGiven => sentence.state_all_given(piece, earlier)?,
            Role::Example if earlier.is_empty() && sentence.statements.is_empty() => return None,
            // A heading such as "Odd/even" names what follows, and demands nothing itself.
            Role::Demand(_) if is_heading(piece) && !pieces.iter().all(is_heading) => continue,
            _ => {}
        }
        let Some(key) = piece.role.key() else {
            continue;
        };
        for demand in demands(key, &piece.numbers(), digits)? {
            new_topic = Some(sentence.state(index, demand)?);
        }
    }
    if let Some(first) = pieces
        .iter()
        .position(|piece| piece.role.is_part_of_formula())
    {
        new_topic = Some(sentence.state_formula(first)?);
    }
    sentence.state_alternatives();
    sentence.resolve_bare_subjects()?;
    let new_topic = new_topic.or_else(|| sentence.mentions.last().cloned());
    Some((sentence.statements, new_topic))
}

fn clauses(pieces: &[Piece]) -> Vec<usize> {
    let mut clause = 0;
    let mut number = |piece: &Piece| {
        let first = piece.words.first();
        clause += usize::from(first.is_some_and(|word| word.follows_break || word.text == "and"));
        clause
    };
    pieces.iter().map(&mut number).collect()
}

fn colours(piece: &Piece) -> Vec<ColourName> {
    words::colours(piece.words)
}

/// The subjects with their colours. One without a colour takes that of a colour word on its own,
/// or of another mention of the same line.
fn mentions(pieces: &[Piece], topic: Option<&Mention>) -> Option<Vec<Mention>> {
    let mention = |(piece, content): (usize, &Piece)| match *content.role {
        Role::Subject(subject) | Role::Rule(subject, _) | Role::Name(subject, _) => Some(Mention {
            subject,
            colours: colours(content),
            piece,
        }),
        _ => None,
    };
    let mut mentions: Vec<Mention> = pieces.iter().enumerate().filter_map(mention).collect();
    let loose = pieces
        .iter()
        .enumerate()
        .filter(|(_, piece)| matches!(piece.role, Role::Filler | Role::Demand(_)));
    for (index, colours) in loose
        .map(|(index, piece)| (index, colours(piece)))
        .filter(|(_, colours)| !colours.is_empty())
    {
        let nearest = mentions
            .iter_mut()
            .min_by_key(|mention| mention.piece.abs_diff(index))?;
        if nearest.colours.is_empty() {
            nearest.colours = colours;
        }
    }
    let coloured: Vec<Mention> = mentions
        .iter()
        .filter(|mention| !mention.colours.is_empty())
        .cloned()
        .collect();
    let has_name = pieces
        .iter()
        .any(|piece| matches!(piece.role, Role::Name(..)));
    for bare in mentions
        .iter_mut()
        .filter(|mention| mention.colours.is_empty() && mention.subject == Subject::Line)
    {
        let is_line = |mention: &&Mention| mention.subject == Subject::Line;
        if pieces[bare.piece]
            .words
            .windows(2)
            .any(|pair| pair[0].text == "all" && pair[1].text == "line")
        {
            continue;
        }
        let nearest = coloured
            .iter()
            .filter(is_line)
            .min_by_key(|mention| mention.piece.abs_diff(bare.piece));
        if let Some(same) = nearest.or(topic.filter(is_line).filter(|_| !has_name)) {
            bare.colours.clone_from(&same.colours);
        }
    }
    Some(mentions)
}

impl Sentence<'_> {
    /// Returns what the demand turned out to be about.
    fn state(&mut self, piece: usize, demand: Demand) -> Option<Mention> {
        let role = self.pieces[piece].role;
        let mut mention = match role {
            Role::Demand(_) => self.subject_for(piece, demand)?,
            _ => self
                .mentions
                .iter()
                .find(|mention| mention.piece == piece)?
                .clone(),
        };
        let mut all = vec![mention.clone()];
        if let Role::Demand(_) = role {
            all.extend(self.listed_with(&mention, demand));
            for mention in &mut all {
                mention.subject = subject_of(demand, mention.subject)?;
            }
        }
        for mention in &mut all {
            // "The diagonal that the arrow points along" speaks of no arrow in the grid.
            if (demand, mention.subject) == (Demand::Total, Subject::Arrow)
                && self.names_diagonal_clue()
            {
                mention.subject = Subject::Pointer;
            }
            let demand = self.demand_in_context(piece, demand, mention.subject)?;
            self.push(mention, demand, matches!(role, Role::Name(..)));
            self.bound.push(mention.piece);
        }
        mention.subject = all[0].subject;
        Some(mention)
    }

    fn push(&mut self, mention: &Mention, demand: Demand, is_named: bool) {
        self.statements.extend(mention.statements(demand, is_named));
    }

    /// A sentence has one formula at most, whose first piece is given.
    fn state_formula(&mut self, piece: usize) -> Option<Mention> {
        let mention = self.subject_for(piece, formula::COMPOSED)?;
        let rule = formula::compose(self.pieces, mention.subject)?;
        let with_rule = |statement| Statement {
            rule: Some(rule.clone()),
            ..statement
        };
        self.statements
            .extend(mention.statements(formula::COMPOSED, false).map(with_rule));
        self.bound.push(mention.piece);
        Some(mention)
    }

    /// Two rules of one clue with "or" between them leave it open which of them holds.
    fn state_alternatives(&mut self) {
        let states =
            |piece: &Piece| piece.role.key().is_some() || matches!(piece.role, Role::Test(_));
        let mut inner = self.pieces.iter().skip_while(|piece| !states(piece));
        let is_or = |piece: &Piece| *piece.role == Role::Filler && piece.has("or");
        if !(inner.any(is_or) && inner.any(states)) {
            return;
        }
        let rules = self
            .statements
            .iter()
            .filter(|one| one.demand.is_rule_of_its_own());
        let has_rival = |one: &&Statement| {
            let mut alike = (rules.clone())
                .filter(|other| (other.subject, other.colour) == (one.subject, one.colour));
            !one.subject.is_board_wide() && alike.any(|other| !other.demand.is_like(one.demand))
        };
        let either = rules.clone().find(has_rival).map(|one| Statement {
            demand: Demand::Either,
            rule: None,
            is_named: false,
            ..one.clone()
        });
        self.statements.extend(either);
    }

    fn has(&self, role: &Role) -> bool {
        self.pieces.iter().any(|piece| piece.role == role)
    }

    /// Whether "adjacent digits" is the last thing named before the piece.
    fn is_said_of_adjacent(&self, piece: usize) -> bool {
        let mut before = self.pieces[..piece].iter().rev();
        let named = before.find(|piece| {
            *piece.role == Role::Adjacent || *piece.role == Role::Filler && piece.has("digit")
        });
        named.is_some_and(|piece| *piece.role == Role::Adjacent)
    }

    fn names_diagonal_clue(&self) -> bool {
        let names = |subject| {
            self.mentions
                .iter()
                .any(|mention| mention.subject == subject)
        };
        names(Subject::Pointer) || names(Subject::Diagonal) || names(Subject::Outside)
    }

    /// The nearest fitting mention: in the clause, earlier, later, or in the sentence before.
    fn subject_for(&self, piece: usize, demand: Demand) -> Option<Mention> {
        let fits = |mention: &&Mention| subject_of(demand, mention.subject).is_some();
        let nearest = self.mentions.iter().filter(fits).min_by_key(|mention| {
            let is_elsewhere = self.clauses[mention.piece] != self.clauses[piece];
            let is_spoken_for = matches!(self.pieces[mention.piece].role, Role::Rule(..));
            (
                is_elsewhere,
                is_spoken_for,
                mention.piece > piece,
                mention.piece.abs_diff(piece),
            )
        });
        let elsewhere = Mention::elsewhere;
        let neighbours = Some(elsewhere(Subject::Neighbours, Vec::new()));
        let neighbours = neighbours.filter(|mention| self.has(&Role::Adjacent) && fits(&mention));
        let topic = self
            .topic
            .filter(fits)
            .map(|topic| elsewhere(topic.subject, topic.colours.clone()));
        // What is denied of adjacent digits is usually denied everywhere; what is asked of them is not.
        match demand {
            Demand::DifferenceAtLeast(_) | Demand::Alternating => {
                nearest.cloned().or(topic).or(neighbours)
            }
            _ => nearest.cloned().or(neighbours).or(topic),
        }
    }

    /// The other subjects of a list such as "in a cage or on a diagonal".
    fn listed_with(&self, chosen: &Mention, demand: Demand) -> Vec<Mention> {
        let is_listed = |other: &&Mention| {
            let between = self
                .pieces
                .get(chosen.piece.min(other.piece)..=chosen.piece.max(other.piece));
            let joins = |piece: &Piece| {
                matches!(piece.role, Role::Subject(_))
                    || piece
                        .words
                        .iter()
                        .all(|word| ["and", "or", "join"].contains(&word.text.as_str()))
            };
            let is_other_kind = !is_part_of(other.subject, chosen.subject)
                && !is_part_of(chosen.subject, other.subject);
            let is_other_colour = other.subject == chosen.subject
                && other.colours != chosen.colours
                && !other.colours.is_empty()
                && !chosen.colours.is_empty();
            (is_other_kind || is_other_colour)
                && subject_of(demand, other.subject).is_some()
                && between.is_some_and(|pieces| pieces.iter().all(joins))
        };
        self.mentions.iter().filter(is_listed).cloned().collect()
    }

    /// On a line or in a cage it matters whether a demand is made of neighbours or of all digits.
    fn demand_in_context(&self, piece: usize, demand: Demand, subject: Subject) -> Option<Demand> {
        Some(match (subject, demand, self.has(&Role::Adjacent)) {
            (Subject::Line | Subject::Cage, Demand::Difference(1), false) => Demand::Run,
            (Subject::Line | Subject::Cage, Demand::NotConsecutive, false) => {
                Demand::NoneConsecutive
            }
            (Subject::Line, Demand::Sum(sum), true) => Demand::PairSums(1_u64.checked_shl(sum)?),
            (Subject::Cage, _, true)
            | (Subject::Line | Subject::Cage, Demand::PairSums(_), false) => return None,
            (Subject::Line, Demand::Distinct, true) if self.is_said_of_adjacent(piece) => {
                return None;
            }
            _ => demand,
        })
    }

    /// Without a noun of its own, it speaks of the dots or letters last defined.
    fn state_all_given(&mut self, piece: &Piece, earlier: &[Statement]) -> Option<()> {
        let nouns = [
            ("x", Subject::X),
            ("v", Subject::V),
            ("dot", Subject::Dot),
            ("kropki", Subject::Dot),
        ];
        let named = nouns.iter().filter(|(noun, _)| piece.has(noun));
        let mut mentions: Vec<Mention> = Vec::new();
        let mut add = |subject, colours| {
            mentions.push(Mention {
                subject,
                colours,
                piece: 0,
            })
        };
        for &(_, subject) in named.clone() {
            add(
                subject,
                if subject == Subject::Dot {
                    colours(piece)
                } else {
                    Vec::new()
                },
            );
        }
        if named.count() == 0 {
            let is_edge =
                |statement: &&Statement| nouns.iter().any(|noun| noun.1 == statement.subject);
            let latest = earlier
                .iter()
                .chain(&self.statements)
                .rev()
                .take_while(is_edge);
            latest.for_each(|statement| add(statement.subject, Vec::from_iter(statement.colour)));
        }
        for mention in &mentions {
            self.push(mention, Demand::AllGiven, false);
        }
        (!mentions.is_empty()).then_some(())
    }

    /// A subject without a demand must belong to one that has, or be a heading or an item in a
    /// list of rules, where it has its usual meaning.
    fn resolve_bare_subjects(&mut self) -> Option<()> {
        let says_something = !self.statements.is_empty()
            || (self.pieces.iter())
                .any(|piece| matches!(piece.role, Role::Aside(_) | Role::Example));
        let is_list = self.pieces.iter().all(|piece| {
            matches!(
                piece.role,
                Role::Subject(_) | Role::Name(..) | Role::Harmless | Role::AllGiven
            )
        });
        let has_aside = self
            .pieces
            .iter()
            .any(|piece| matches!(piece.role, Role::Aside(_) | Role::Example));
        for mention in self.mentions.clone() {
            let is_topic = has_aside
                && self
                    .topic
                    .is_some_and(|topic| is_part_of(mention.subject, topic.subject));
            let belongs = |statement: &Statement| {
                is_part_of(mention.subject, statement.subject)
                    && (statement.colour).is_none_or(|colour| {
                        mention.colours.is_empty() || mention.colours.contains(&colour)
                    })
            };
            if self.bound.contains(&mention.piece)
                || is_topic
                || self.statements.iter().any(belongs)
            {
                continue;
            }
            if !is_list || mention.subject.is_board_wide() {
                return None;
            }
            self.push(&mention, Demand::Usual, true);
        }
        (says_something || is_list).then_some(())
    }
}
