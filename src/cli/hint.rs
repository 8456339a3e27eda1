//! `pencilmark hint`.

use std::io;

use clap::{Args, ValueEnum};
use pencilmark_engine::{self as engine, HintRequest, Mistake, MistakeKind, Step};

use super::input::{Input, TimeLimit, json_line};
use super::player::Player;

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    #[command(flatten)]
    player: Player,

    /// How far the hint goes
    #[arg(long, value_enum, default_value_t = Until::Step)]
    until: Until,

    /// Try only the techniques with these codes
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    techniques: Option<Vec<String>>,

    /// Print each hint as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Until {
    /// One step, which may only remove candidates
    Step,
    /// All the steps that one more digit takes
    Digit,
}

impl Hint {
    pub fn run(self) -> io::Result<()> {
        let mut request = HintRequest::default();
        (request.entries, request.marks, request.corner_marks) = self.player.written();
        request.techniques = self.techniques;
        request.until = match self.until {
            Until::Step => engine::Until::Step,
            Until::Digit => engine::Until::Digit,
        };
        self.input
            .print_each_within(self.json, &self.time, |puzzle, line, budget| {
                let hint = engine::hint(&puzzle, &request, budget)?;
                match self.json {
                    true => json_line(line, &hint),
                    false => Ok(text(&hint)),
                }
            })
    }
}

fn text(hint: &engine::Hint) -> String {
    match hint {
        engine::Hint::Mistake { mistakes } => {
            let mistakes: Vec<String> = mistakes.iter().map(mistake_text).collect();
            format!("mistake: {}", mistakes.join("; "))
        }
        engine::Hint::Step { step, nudge } => way_text(nudge, std::slice::from_ref(step)),
        engine::Hint::Steps { steps, nudge } => way_text(nudge, steps),
        engine::Hint::Solved => "solved".to_owned(),
        _ => "stuck".to_owned(),
    }
}

fn mistake_text(mistake: &Mistake) -> String {
    let fault = match mistake.kind {
        MistakeKind::MissingCandidate => "lacks its digit among its marks",
        MistakeKind::WrongCornerMarks => "has a wrong corner mark",
        _ => "has the wrong digit",
    };
    format!("{} {fault}", mistake.cell)
}

fn way_text(nudge: &str, steps: &[Step]) -> String {
    let mut lines = vec![nudge.to_owned()];
    for step in steps {
        let short = step.explanation.as_ref().and_then(|it| it.short.as_ref());
        lines.extend(short.map(|short| format!("{:>3}. {}: {short}", step.n, step.name)));
    }
    lines.join("\n")
}
