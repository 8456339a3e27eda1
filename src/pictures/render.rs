//! Pictures of one puzzle.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, ValueEnum};
use pencilmark_engine::draw::{Legend, View, Written, draw};
use pencilmark_engine::{
    Budget, Entries, Error, ImportCheck, Puzzle, RateOptions, ReviewOptions, ReviewPart, Step,
    rate, review, solve,
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::error::PictureError;
use super::raster;
use crate::args::keyword;

const WIDTHS: RangeInclusive<u32> = 32..=8192;

/// A run of steps ends with the picture that takes it past this size.
const ENOUGH_BYTES: usize = 4_000_000;

/// A kind of image file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum PictureFormat {
    #[default]
    Svg,
    Png,
}

#[derive(Args, Default, Deserialize, ToSchema)]
pub struct RenderOptions {
    /// The kind of file; SVG by default.
    #[arg(long)]
    pub format: Option<PictureFormat>,

    /// Fill in the only solution.
    #[arg(long)]
    #[serde(default)]
    pub solution: bool,

    /// Show the step with this `n` on the card, with the candidates as they stood before it.
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,

    /// With `step`: count along the steps of a review, as is done anyway for a puzzle with several
    /// solutions. A link may then have any number of solutions.
    #[arg(long)]
    #[serde(default)]
    pub review: bool,

    /// The digits that a player has entered, as for a hint.
    #[arg(skip)]
    pub entries: Option<Entries>,

    /// The player's pencil marks, by cell.
    #[arg(skip)]
    #[serde(default)]
    pub marks: BTreeMap<String, Vec<u8>>,

    /// The player's corner marks, by cell.
    #[arg(skip)]
    #[serde(default)]
    pub corner_marks: BTreeMap<String, Vec<u8>>,

    /// Show the candidates that every empty cell has before the first step.
    #[arg(long)]
    #[serde(default)]
    candidates: bool,

    /// The text under the board: `none`, `brief` (the default: rules that the board does not
    /// show) or `full` (the title and every rule).
    #[arg(long, value_parser = keyword::<Legend>)]
    legend: Option<Legend>,

    /// The width in pixels, from 32 to 8192; by default 64 for each cell.
    #[arg(long, value_name = "PIXELS")]
    width: Option<u32>,

    /// With `step`: the technique codes that the card or the review was limited to.
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    pub techniques: Option<Vec<String>>,
}

impl RenderOptions {
    /// Finds the faults that do not depend on the puzzle.
    pub fn validate(&self) -> Result<(), PictureError> {
        if self.solution && (self.step.is_some() || self.candidates) {
            let message = "a solved board has no step or candidates to show";
            return Err(PictureError::option("solution", message));
        }
        if self.is_game() && (self.solution || self.step.is_some() || self.candidates) {
            let message = "a player's entries and marks go without solution, step and candidates";
            return Err(PictureError::option("entries", message));
        }
        if self.step == Some(0) {
            return Err(PictureError::option("step", "steps count from 1"));
        }
        if self.width.is_some_and(|width| !WIDTHS.contains(&width)) {
            let message = format!("expected {} to {} pixels", WIDTHS.start(), WIDTHS.end());
            return Err(PictureError::option("width", message));
        }
        Ok(self.card_options().validate()?)
    }

    fn is_game(&self) -> bool {
        self.entries.is_some() || !self.marks.is_empty() || !self.corner_marks.is_empty()
    }

    fn card_options(&self) -> RateOptions {
        let mut options = RateOptions::default();
        options.fields = Some(vec!["steps".into()]);
        options.techniques = self.techniques.clone();
        options
    }

    pub fn find_steps(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Arc<[Step]>, PictureError> {
        let card = match (!self.review).then(|| rate(puzzle, &self.card_options(), budget)) {
            None | Some(Err(Error::NotUnique { .. })) => return self.steps_so_far(puzzle, budget),
            Some(card) => card?,
        };
        if !card.completed {
            return Err(PictureError::OutOfTime(budget.elapsed()));
        }
        Ok(card.steps.unwrap_or_default().into())
    }

    fn steps_so_far(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Arc<[Step]>, PictureError> {
        let mut options = ReviewOptions::default();
        options.limit = 1;
        options.fields = Some(vec![ReviewPart::Steps]);
        options.explain = Some(Vec::new());
        options.techniques = self.techniques.clone();
        options.time = Duration::MAX;
        let review = review(puzzle, &options, budget)?;
        if review.check == ImportCheck::NoSolution {
            // For its error.
            solve(puzzle, budget)?;
        }
        let steps = review.steps.filter(|_| review.cut_short.is_empty());
        (steps.map(Arc::from)).ok_or_else(|| PictureError::OutOfTime(budget.elapsed()))
    }

    /// The file. `steps` is called only if a step is to be shown.
    pub fn render(
        &self,
        puzzle: &Puzzle,
        steps: impl FnOnce() -> Result<Arc<[Step]>, PictureError>,
        budget: &Budget,
    ) -> Result<Vec<u8>, PictureError> {
        let route;
        let view = match self.step {
            Some(n) => {
                route = steps()?;
                view_of_step(&route, n)?
            }
            None if self.solution => View::Solution,
            None if self.candidates => View::Candidates,
            None if self.is_game() => View::Game(Written {
                entries: self.entries.as_ref(),
                marks: &self.marks,
                corner_marks: &self.corner_marks,
            }),
            None => View::Puzzle,
        };
        let picture = draw(puzzle, view, self.legend.unwrap_or_default(), budget)?;
        match self.format.unwrap_or_default() {
            PictureFormat::Svg => Ok(picture.to_svg(self.width).into_bytes()),
            PictureFormat::Png => raster::to_png(&picture, self.width, budget),
        }
    }
}

/// The steps to draw, as SVG.
#[derive(Deserialize, ToSchema)]
pub struct StepsOptions {
    /// The `n` of the first step; 1 by default.
    from: Option<usize>,
    /// The `n` of the last; by default, and at most, the end of the solve.
    to: Option<usize>,
    /// Count along the steps of a review, as for `/render`.
    review: Option<bool>,
    /// The text under each board.
    legend: Option<Legend>,
    /// The technique codes that the card or the review was limited to.
    techniques: Option<Vec<String>>,
}

impl StepsOptions {
    /// The options that find the same steps for a single picture.
    pub fn for_one(&self) -> RenderOptions {
        RenderOptions {
            review: self.review.unwrap_or(false),
            techniques: self.techniques.clone(),
            ..RenderOptions::default()
        }
    }

    pub fn render(
        &self,
        puzzle: &Puzzle,
        route: &[Step],
        budget: &Budget,
    ) -> Result<Vec<String>, PictureError> {
        let from = self.from.unwrap_or(1);
        if from == 0 {
            return Err(PictureError::option("from", "steps count from 1"));
        }
        if self.to.is_some_and(|to| to < from) {
            return Err(PictureError::option("to", "it comes before 'from'"));
        }
        let to = self.to.unwrap_or(usize::MAX).min(route.len());
        let (mut pictures, mut bytes) = (Vec::new(), 0);
        for n in from..=to {
            let view = view_of_step(route, n)?;
            let svg = draw(puzzle, view, self.legend.unwrap_or_default(), budget)?.to_svg(None);
            bytes += svg.len();
            pictures.push(svg);
            if bytes > ENOUGH_BYTES {
                break;
            }
        }
        Ok(pictures)
    }
}

fn view_of_step(route: &[Step], n: usize) -> Result<View<'_>, PictureError> {
    let (step, earlier) = route.get(..n).and_then(<[_]>::split_last).ok_or_else(|| {
        let message = format!("there is no step {n}: the last is step {}", route.len());
        PictureError::option("step", message)
    })?;
    Ok(View::Step { earlier, step })
}
