//! `/render`.

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use pencilmark_engine::{Error, Importer, Place};
use serde_json::json;
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::cards::CardKey;
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{Call, Options};
use crate::http::settings::Limits;
use crate::http::spec::{Api, EXAMPLE_PUZZLE};
use crate::pictures::{PictureError, PictureFormat, RenderOptions};

pub fn register(api: Api) -> Api {
    let example = json!({"puzzle": EXAMPLE_PUZZLE, "format": "svg", "step": 1});
    api.puzzle_route::<RenderOptions>(routes!(render, render_by_url), example)
}

impl Options for RenderOptions {
    fn revealing_option(&self) -> Option<&'static str> {
        (self.solution.then_some("solution")).or(self.step.map(|_| "step"))
    }

    fn importer(&self, limits: &Limits) -> Importer {
        let mut importer = Importer::new(limits.for_puzzles());
        importer.draft = self.review;
        importer
    }
}

/// Draw a puzzle
///
/// The puzzle with every rule, a player's entries and marks, its solution, or one step with the
/// pattern, links and eliminations marked. The picture needs no font. Only `solution` needs a
/// puzzle with exactly one solution, and `step` one with any.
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
    let settings = format!(
        "{:?} {} {:?}",
        options.techniques,
        options.review,
        call.link_options()
    );
    let key = CardKey::new(&[&settings, form, text, fetched]);
    let place = call.pointer();
    let file = call.run(move |read, options, budget| {
        let steps = || (app.cards).steps_or(&key, || options.find_steps(&read.puzzle, budget));
        let file = options.render(&read.puzzle, steps, budget);
        file.map_err(|error| match error {
            PictureError::Puzzle(error) if is_in_puzzle(&error) => {
                Problem::from(error).under(&place)
            }
            error => error.into(),
        })
    });
    Ok(reply::with_type(content_type, file.await?))
}

/// Draw a puzzle given in the URL
///
/// The same as the POST, for an `<img>`. It may be cached for an hour.
#[utoipa::path(get, path = "/render", tag = "Puzzles", responses(
    (status = 200, description = "The picture.", content(
        (String = "image/svg+xml"),
        (reply::File = "image/png"),
    )),
))]
async fn render_by_url(app: State<App>, call: Call<RenderOptions>) -> Result<Response, Problem> {
    let caching = [(header::CACHE_CONTROL, "max-age=3600")];
    Ok((caching, render(app, call).await?).into_response())
}

/// Whether a fault lies in the puzzle, and not in what a player wrote.
fn is_in_puzzle(error: &Error) -> bool {
    let options = ["/entries", "/marks", "/corner_marks"];
    error.place().is_some_and(|place| match place {
        Place::Pointer(pointer) => !options.iter().any(|option| pointer.starts_with(option)),
        _ => true,
    })
}
