//! `/solve` and `/solve/batch`.

use axum::response::Response;
use pencilmark_engine::{Budget, Error, Imported, Solved};
use serde_json::{Value, json};
use utoipa_axum::routes;

use crate::http::batch::{Batch, Operation};
use crate::http::problem::Problem;
use crate::http::request::{Call, NoOptions};
use crate::http::spec::{Api, SMALL_EXAMPLE_PUZZLE};
use crate::spelling;

pub fn register(api: Api) -> Api {
    api.puzzle_route::<NoOptions>(routes!(solve), json!({"puzzle": SMALL_EXAMPLE_PUZZLE}))
        .batch_route::<Solve>(routes!(solve_batch), SMALL_EXAMPLE_PUZZLE, example())
}

/// Solve a puzzle
///
/// Finds the solution and proves that there is no other. `not_unique` shows two solutions and the
/// cells where they differ; `no_solution` names the cells and rules that clash.
#[utoipa::path(post, path = "/solve", tag = "Puzzles", responses(
    (status = 200, description = "The only solution.", body = Solved, example = json!(example())),
))]
async fn solve(call: Call<NoOptions>) -> Result<Response, Problem> {
    call.answer(Solve::run).await
}

/// Solve many puzzles
#[utoipa::path(post, path = "/solve/batch", tag = "Batches")]
async fn solve_batch(batch: Batch<Solve>) -> Batch<Solve> {
    batch
}

struct Solve;

impl Operation for Solve {
    type Options = NoOptions;
    type Output = Solved;

    const FLAGS_DUPLICATES: bool = false;

    fn run(read: Imported, _: &NoOptions, budget: &Budget) -> Result<Solved, Error> {
        pencilmark_engine::solve(&read.puzzle, budget)
    }

    fn columns(_: &NoOptions) -> Vec<String> {
        vec!["solution".to_owned()]
    }

    fn cell(_: &str, solution: &Value) -> String {
        let cells = solution.as_array().into_iter().flatten();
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
