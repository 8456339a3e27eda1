//! A colouring as a finding: its drawing and its prose.

use super::chain::{draw_strong, draw_weak};
use super::graph::Strong;
use super::sight::{Weak, node_of};
use crate::techniques::prelude::*;

const FIRST: [&str; 2] = ["blue", "green"];
const SECOND: [&str; 2] = ["red", "yellow"];

/// Candidates in two colours, of which one is all true and the other all false.
#[derive(Default)]
pub(super) struct Colouring {
    pub links: Vec<([Candidate; 2], Strong)>,
    pub colours: [Vec<Candidate>; 2],
}

/// A candidate, and two coloured ones that each rule it out.
pub(super) struct Witnesses {
    pub lost: Candidate,
    pub by: [Candidate; 2],
}

pub(super) enum Outcome {
    /// Two candidates of the first colour conflict.
    Wrap([Candidate; 2]),
    /// Each candidate of one cell, with one of the first colour that rules it out.
    Emptied(Vec<[Candidate; 2]>),
    Trap(Vec<Witnesses>),
    /// The first colours of two colourings conflict, so one of their second colours is true.
    Bridge {
        second: Colouring,
        touching: [Candidate; 2],
        caught: Vec<Witnesses>,
    },
}

pub(super) struct Coloured {
    pub colouring: Colouring,
    pub outcome: Outcome,
}

impl Colouring {
    fn draw(&self, state: &State, pattern: &mut Pattern) {
        for &([from, to], reason) in &self.links {
            draw_strong(state, pattern, [&node_of(from), &node_of(to)], reason);
        }
    }

    /// The candidates of one colour, by digit in the order that the player sees.
    fn by_digit(&self, colour: usize, words: &Words) -> Vec<(String, Vec<Cell>)> {
        let mut members = self.colours[colour].clone();
        members.sort_by_key(|member| words.setting.orientation.digit(member.digit));
        let spell = |same: &[Candidate]| {
            let cells = same.iter().map(|member| member.cell);
            (words.digit(same[0].digit), cells.collect())
        };
        let groups = members.chunk_by(|a, b| a.digit == b.digit);
        groups.map(spell).collect()
    }

    fn notation(&self, words: &Words) -> String {
        let spell = |(digit, cells)| format!("({digit}){}", words.packed(cells));
        let side = |colour| {
            let groups = self.by_digit(colour, words).into_iter();
            groups.map(spell).collect::<Vec<String>>().join(" ")
        };
        format!("[{} / {}]", side(0), side(1))
    }

    fn lesson(&self, names: [&str; 2], words: &Words) -> String {
        let link = |&([from, to], reason): &([Candidate; 2], Strong)| match reason {
            Strong::TwoPlaces(house) => say!(
                "the {} of {} is in {}",
                words.digit(from.digit),
                words.house(house),
                words.cells_or([from.cell, to.cell])
            ),
            _ => {
                let digits = words.digits_or(words.candidates(from.cell));
                say!("{} is {digits}", words.cell(from.cell))
            }
        };
        let links: Vec<String> = self.links.iter().map(link).collect();
        let spell = |(digit, cells)| say!("{digit} in {}", words.cells(cells));
        let [first, second] = [0, 1].map(|colour| {
            let groups = self.by_digit(colour, words).into_iter();
            let groups: Vec<String> = groups.map(spell).collect();
            say!("{} is {}", names[colour], groups.join("; "))
        });
        say!(
            "{}. Give the two sides of {} different colours. {}. {}. One of these colours is \
             true throughout, and the other false.",
            capitalised(&links.join("; ")),
            plural(links.len(), "that choice", "each choice"),
            capitalised(&first),
            capitalised(&second),
        )
    }
}

/// "the blue 5 in r1c1"
fn coloured(name: &str, member: Candidate, words: &Words) -> String {
    let (digit, cell) = (words.digit(member.digit), words.cell(member.cell));
    say!("the {name} {digit} in {cell}")
}

/// "the blue 5 in r1c1, through row 1"
fn opponent(lost: Candidate, name: &str, member: Candidate, words: &Words) -> String {
    let member_name = coloured(name, member, words);
    if lost.cell == member.cell {
        return say!("the {name} {} in its own cell", words.digit(member.digit));
    }
    let shared = Weak::name_between(words, &node_of(lost), &node_of(member));
    say!("{member_name} through {shared}")
}

fn tell_caught(caught: &[Witnesses], names: [&str; 2], words: &Words) -> String {
    let tell = |&Witnesses { lost, by }: &Witnesses| {
        say!(
            "The {} in {} conflicts with {}, and with {}.",
            words.digit(lost.digit),
            words.marked(lost.cell),
            opponent(lost, names[0], by[0], words),
            opponent(lost, names[1], by[1], words),
        )
    };
    caught.iter().map(tell).collect::<Vec<_>>().join(" ")
}

fn tell_emptied(pairs: &[[Candidate; 2]], words: &Words) -> String {
    let tell = |&[lost, member]: &[Candidate; 2]| {
        let opponent = opponent(lost, FIRST[0], member, words);
        say!("its {} conflicts with {opponent}", words.digit(lost.digit))
    };
    let reasons: Vec<String> = pairs.iter().map(tell).collect();
    let (cell, reasons) = (words.marked(pairs[0][0].cell), reasons.join("; "));
    say!("Blue would leave nothing for {cell}: {reasons}. So blue is false.")
}

impl Coloured {
    fn because(&self, deduction: &Deduction, words: &Words) -> String {
        let members = self.colouring.colours.iter().flatten();
        let digits = words.digits(members.map(|member| member.digit).collect());
        let subject = plural(deduction.eliminations.len(), "it", "each");
        let colouring = say!("when the strong links on {digits} are given two colours");
        match &self.outcome {
            Outcome::Wrap([one, other]) => say!(
                "{colouring}, this colour conflicts with itself at {}",
                words.cells([one.cell, other.cell])
            ),
            Outcome::Emptied(pairs) => say!(
                "{colouring}, this colour leaves nothing for {}",
                words.cell(pairs[0][0].cell)
            ),
            Outcome::Trap(_) => say!("{colouring}, {subject} conflicts with both"),
            Outcome::Bridge { touching, .. } => say!(
                "two colourings of {digits} touch at {}, and {subject} sees both of the opposite \
                 colours",
                words.cells(touching.map(|member| member.cell))
            ),
        }
    }

    fn outcome_lesson(&self, words: &Words) -> String {
        match &self.outcome {
            &Outcome::Wrap([one, other]) => say!(
                "{} conflicts with {}, so blue is false.",
                capitalised(&coloured(FIRST[0], one, words)),
                opponent(one, FIRST[0], other, words),
            ),
            Outcome::Emptied(pairs) => tell_emptied(pairs, words),
            Outcome::Trap(caught) => tell_caught(caught, FIRST, words),
            Outcome::Bridge {
                second,
                touching: [one, other],
                caught,
            } => say!(
                "{} {} conflicts with {}, so green or yellow is true. {}",
                second.lesson(SECOND, words),
                capitalised(&coloured(FIRST[0], *one, words)),
                opponent(*one, SECOND[0], *other, words),
                tell_caught(caught, [FIRST[1], SECOND[1]], words),
            ),
        }
    }
}

fn draw_caught(caught: &[Witnesses], pattern: &mut Pattern) {
    for witnesses in caught {
        for member in witnesses.by {
            Weak::draw_between(pattern, &node_of(witnesses.lost), &node_of(member));
        }
    }
}

fn draw_conflict([one, other]: [Candidate; 2], pattern: &mut Pattern) {
    draw_weak(pattern, &node_of(one), &node_of(other));
}

impl Finding for Coloured {
    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        self.colouring.draw(state, pattern);
        match &self.outcome {
            Outcome::Wrap(clash) => draw_conflict(*clash, pattern),
            Outcome::Emptied(pairs) => pairs.iter().for_each(|&pair| draw_conflict(pair, pattern)),
            Outcome::Trap(caught) => draw_caught(caught, pattern),
            Outcome::Bridge {
                second,
                touching,
                caught,
            } => {
                second.draw(state, pattern);
                draw_conflict(*touching, pattern);
                draw_caught(caught, pattern);
            }
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let mut notation = self.colouring.notation(words);
        if let Outcome::Bridge { second, .. } = &self.outcome {
            notation = format!("{notation} - {}", second.notation(words));
        }
        let colours = self.colouring.lesson(FIRST, words);
        Prose {
            notation,
            because: self.because(deduction, words),
            lesson: format!("{colours} {}", self.outcome_lesson(words)),
        }
    }
}
