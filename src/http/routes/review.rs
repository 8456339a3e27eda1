//! `/review` and `/review/batch`.

use std::time::Duration;

use axum::response::Response;
use pencilmark_engine::{Budget, Error, Imported, Importer, Review, ReviewOptions};
use serde_json::{Value, json};
use utoipa_axum::routes;

use crate::http::batch::{Batch, Operation};
use crate::http::problem::Problem;
use crate::http::request::{Call, Options};
use crate::http::settings::Limits;
use crate::http::spec::Api;

/// Two 1s in the first row.
const EXAMPLE_DRAFT: &str = "1..1............";

pub fn register(api: Api) -> Api {
    api.puzzle_route::<ReviewOptions>(routes!(review), json!({"puzzle": EXAMPLE_DRAFT}))
        .batch_route::<ReviewDraft>(routes!(review_batch), EXAMPLE_DRAFT, example())
}

impl Options for ReviewOptions {
    fn check(&self) -> Result<(), Error> {
        self.validate()
    }

    fn importer(&self, limits: &Limits) -> Importer {
        let mut importer = Importer::new(limits.for_puzzles());
        importer.draft = true;
        importer
    }

    fn note_time_limit(&mut self, stated: Duration) {
        self.time = stated;
    }
}

/// Review a setter's draft
///
/// For a puzzle with any number of solutions: how many have each candidate, and the steps so far;
/// with several, clues that would leave one; with one, the clues that could go; with none, the
/// conflict. These parts share `max_seconds` if it is given, and else two seconds.
#[utoipa::path(post, path = "/review", tag = "Puzzles", responses(
    (status = 200, description = "The review.", body = Review, example = json!(example())),
))]
async fn review(call: Call<ReviewOptions>) -> Result<Response, Problem> {
    call.answer(ReviewDraft::run).await
}

/// Review many drafts
#[utoipa::path(post, path = "/review/batch", tag = "Batches")]
async fn review_batch(batch: Batch<ReviewDraft>) -> Batch<ReviewDraft> {
    batch
}

pub struct ReviewDraft;

impl Operation for ReviewDraft {
    type Options = ReviewOptions;
    type Output = Review;

    const FLAGS_DUPLICATES: bool = true;

    fn run(read: Imported, options: &ReviewOptions, budget: &Budget) -> Result<Review, Error> {
        let mut review = pencilmark_engine::review(&read.puzzle, options, budget)?;
        review.dropped = read.dropped;
        Ok(review)
    }

    fn columns(options: &ReviewOptions) -> Vec<String> {
        let asked = (options.fields.iter().flatten()).map(|part| json!(part));
        let mut parts = Vec::from_iter(asked.filter_map(|it| it.as_str().map(str::to_owned)));
        if options.fields.is_none() {
            parts = ["suggestions", "redundant", "conflict"]
                .map(String::from)
                .into();
        }
        parts.retain(|part| part != "count");
        let first = ["check", "count", "complete"].map(String::from);
        [&first[..], &parts, &["cut_short".to_owned()]].concat()
    }
}

fn example() -> Value {
    json!({
        "check": "no_solution",
        "count": 0,
        "complete": true,
        "conflict": {
            "rules": [],
            "cells": ["r1c1", "r1c4"],
            "text": "r1c1 and r1c4 both hold 1 in row 1.",
            "repairs": {"rules": [], "givens": ["r1c1", "r1c4"]},
            "complete": true,
        },
        "rule_names": {},
        "cut_short": [],
    })
}
