//! `/render` and `/render/steps`.

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use pencilmark_engine::{Error, Importer, Place};
use serde::Serialize;
use serde_json::json;
use tower_http::{CompressionLevel, compression::CompressionLayer};
use utoipa::ToSchema;
use utoipa_axum::router::UtoipaMethodRouterExt;
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::cards::CardKey;
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{Call, Options};
use crate::http::settings::Limits;
use crate::http::spec::{Api, EXAMPLE_PUZZLE};
use crate::pictures::{PictureError, PictureFormat, RenderOptions, StepsOptions};

pub fn register(api: Api) -> Api {
    let example = json!({"puzzle": EXAMPLE_PUZZLE, "format": "svg", "step": 1});
    let of_steps = json!({"puzzle": EXAMPLE_PUZZLE, "from": 1, "to": 2});
    // Steps look much alike, and a phone would feel megabytes of them.
    let gzip = CompressionLayer::new().quality(CompressionLevel::Fastest);
    api.puzzle_route::<RenderOptions>(routes!(render, render_by_url), example)
        .puzzle_route::<StepsOptions>(routes!(render_steps).layer(gzip), of_steps)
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

impl Options for StepsOptions {
    fn revealing_option(&self) -> Option<&'static str> {
        Some("steps")
    }

    fn importer(&self, limits: &Limits) -> Importer {
        self.for_one().importer(limits)
    }
}

/// Pictures of steps that follow one another.
#[derive(Serialize, ToSchema)]
struct StepPictures {
    /// An SVG for each step, starting with `from`.
    pictures: Vec<String>,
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
    let key = key_of_steps(&call, options);
    let place = call.pointer();
    let file = call.run(move |read, options, budget| {
        let steps = || (app.cards).steps_or(&key, || options.find_steps(&read.puzzle, budget));
        let file = options.render(&read.puzzle, steps, budget);
        file.map_err(|error| located(error, &place))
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

/// Draw several steps
///
/// The SVGs that `/render` gives for the steps `from` to `to`. The list ends early once it has
/// passed 4 MB, so ask again for the rest.
#[utoipa::path(post, path = "/render/steps", tag = "Puzzles", responses(
    (status = 200, description = "The pictures.", body = StepPictures,
        example = json!({"pictures": ["<svg …>…</svg>", "<svg …>…</svg>"]})),
))]
async fn render_steps(
    State(app): State<App>,
    call: Call<StepsOptions>,
) -> Result<Response, Problem> {
    let one = call.options().for_one();
    one.validate()?;
    let key = key_of_steps(&call, &one);
    let place = call.pointer();
    let json = call.run(move |read, options, budget| {
        let pictures = (app.cards)
            .steps_or(&key, || one.find_steps(&read.puzzle, budget))
            .and_then(|steps| options.render(&read.puzzle, &steps, budget))
            .map_err(|error| located(error, &place))?;
        reply::to_json(&StepPictures { pictures })
    });
    Ok(reply::with_type(reply::JSON, json.await?))
}

fn key_of_steps<O: Options>(call: &Call<O>, options: &RenderOptions) -> CardKey {
    let [form, text, fetched] = call.source();
    let settings = format!(
        "{:?} {} {:?}",
        options.techniques,
        options.review,
        call.link_options()
    );
    CardKey::new(&[&settings, form, text, fetched])
}

/// `place` is where the puzzle stands in the body.
fn located(error: PictureError, place: &str) -> Problem {
    match error {
        PictureError::Puzzle(error) if is_in_puzzle(&error) => Problem::from(error).under(place),
        error => error.into(),
    }
}

/// Whether a fault lies in the puzzle, and not in what a player wrote.
fn is_in_puzzle(error: &Error) -> bool {
    let options = ["/entries", "/marks", "/corner_marks"];
    error.place().is_some_and(|place| match place {
        Place::Pointer(pointer) => !options.iter().any(|option| pointer.starts_with(option)),
        _ => true,
    })
}
