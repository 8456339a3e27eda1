//! `/render`.

use axum::extract::State;
use axum::response::Response;
use serde_json::json;
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::cards::CardKey;
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{Call, Options};
use crate::http::spec::{Api, EXAMPLE_PUZZLE};
use crate::pictures::{PictureError, PictureFormat, RenderOptions};

pub fn register(api: Api) -> Api {
    let example = json!({"puzzle": EXAMPLE_PUZZLE, "format": "svg", "step": 1});
    api.puzzle_route::<RenderOptions>(routes!(render), example)
}

impl Options for RenderOptions {}

/// Draw a puzzle
///
/// The puzzle with every rule, its solution, or one step of its card with the pattern, links and
/// eliminations marked. The picture needs no font. Only `solution` and `step` need a puzzle with
/// exactly one solution.
#[utoipa::path(post, path = "/render", tag = "Puzzles", responses(
    (status = 200, description = "The picture.", content(
        (String = "image/svg+xml"),
        (reply::File = "image/png"),
    )),
))]
async fn render(State(app): State<App>, call: Call<RenderOptions>) -> Result<Response, Problem> {
    let options = call.options();
    options.validate()?;
    let content_type = match options.format.unwrap_or_default() {
        PictureFormat::Svg => "image/svg+xml",
        PictureFormat::Png => "image/png",
    };
    let [form, text, fetched] = call.source();
    let settings = format!("{:?} {:?}", options.techniques, call.link_options());
    let key = CardKey::new(&[&settings, form, text, fetched]);
    let place = call.pointer();
    let file = call.run(move |read, options, budget| {
        let steps = || (app.cards).steps_or(&key, || options.find_steps(&read.puzzle, budget));
        let file = options.render(&read.puzzle, steps, budget);
        file.map_err(|error| match error {
            PictureError::Puzzle(error) if error.place().is_some() => {
                Problem::from(error).under(&place)
            }
            error => error.into(),
        })
    });
    Ok(reply::with_type(content_type, file.await?))
}
