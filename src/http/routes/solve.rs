//! `/solve` and `/solve/batch`.

use axum::response::Response;
use pencilmark_engine::{Budget, Error, Imported, Solved};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::batch::{Batch, Operation};
use crate::http::problem::Problem;
use crate::http::request::{Call, Options};
use crate::http::spec::{Api, SMALL_EXAMPLE_PUZZLE};
use crate::spelling;

pub fn register(api: Api) -> Api {
    api.puzzle_route::<SolveOptions>(routes!(solve), json!({"puzzle": SMALL_EXAMPLE_PUZZLE}))
        .batch_route::<Solve>(routes!(solve_batch), SMALL_EXAMPLE_PUZZLE, example())
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
struct SolveOptions {
    /// Add a proof of uniqueness, which `/verify` or a checker of your own can replay.
    proof: bool,
}

impl Options for SolveOptions {}

/// Solve a puzzle
///
/// Finds the solution and proves that there is no other. `not_unique` shows two solutions and the
/// cells where they differ; `no_solution` has the `conflict`: the clues that clash, and why.
#[utoipa::path(post, path = "/solve", tag = "Puzzles", responses(
    (status = 200, description = "The only solution.", body = Solved, example = json!(example())),
))]
async fn solve(call: Call<SolveOptions>) -> Result<Response, Problem> {
    call.answer(Solve::run).await
}

/// Solve many puzzles
#[utoipa::path(post, path = "/solve/batch", tag = "Batches")]
async fn solve_batch(batch: Batch<Solve>) -> Batch<Solve> {
    batch
}

struct Solve;

impl Operation for Solve {
    type Options = SolveOptions;
    type Output = Solved;

    const FLAGS_DUPLICATES: bool = false;

    fn run(read: Imported, options: &SolveOptions, budget: &Budget) -> Result<Solved, Error> {
        if options.proof {
            return pencilmark_engine::solve_with_proof(&read.puzzle, budget);
        }
        pencilmark_engine::solve(&read.puzzle, budget)
    }

    fn columns(options: &SolveOptions) -> Vec<String> {
        let proof = options.proof.then(|| "proof".to_owned());
        ["solution".to_owned()].into_iter().chain(proof).collect()
    }

    fn cell(key: &str, value: &Value) -> String {
        if key == "proof" {
            return value.to_string();
        }
        let cells = value.as_array().into_iter().flatten();
        spelling::digits(cells.filter_map(|digit| digit.as_u64()?.try_into().ok()))
    }
}

fn example() -> Value {
    json!({
        "solution": [1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4],
        "rows": [[1, 2, 4, 3], [3, 4, 2, 1], [4, 3, 1, 2], [2, 1, 3, 4]],
        "stats": {"guesses": 0},
    })
}
