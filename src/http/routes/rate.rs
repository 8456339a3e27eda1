//! `/rate` and `/rate/batch`.

use std::collections::BTreeMap;
use std::time::Instant;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use pencilmark_engine::{Budget, Card, Error, Imported, RateOptions};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::batch::{Batch, Operation, Summary, plain_cell};
use crate::http::cards::{CardKey, Graded};
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{Call, Options};
use crate::http::spec::{Api, EXAMPLE_PUZZLE};

pub fn register(api: Api) -> Api {
    api.puzzle_route::<RateOptions>(
        routes!(rate, rate_by_url),
        json!({"puzzle": EXAMPLE_PUZZLE}),
    )
    .batch_route::<Rate>(routes!(rate_batch), EXAMPLE_PUZZLE, example_card())
}

impl Options for RateOptions {
    /// An issue corrects a stated solution that is wrong.
    fn revealing_option(&self) -> Option<&'static str> {
        let keys = Rate::columns(self);
        let is_asked = |name: &&str| keys.iter().any(|key| key == name);
        ["steps", "outline", "issues"].into_iter().find(is_asked)
    }

    fn check(&self) -> Result<(), Error> {
        self.validate()
    }
}

/// Grade a puzzle
///
/// Solves it as a person would, easiest step first, and says how hard that is, how long it takes
/// and which techniques it needs. Only a puzzle with exactly one solution gets a card.
#[utoipa::path(post, path = "/rate", tag = "Puzzles", responses(
    (status = 200, description = "The card.", body = Card, example = json!(example_card())),
))]
async fn rate(State(app): State<App>, call: Call<RateOptions>) -> Result<Response, Problem> {
    Ok(reply::with_type(
        reply::JSON,
        card_for(&app, call).await?.json,
    ))
}

async fn card_for(app: &App, call: Call<RateOptions>) -> Result<Graded, Problem> {
    // The puzzle's own text is in the key, and with it the order of its rules.
    let key = app.cards.is_on().then(|| {
        let [form, text, fetched] = call.source();
        let (links, limits) = (call.link_options(), app.limits.for_puzzles());
        let settings = format!("{:?} {links:?} {limits:?}", call.options());
        CardKey::new(&[&settings, form, text, fetched])
    });
    let grade = call.run(|read, options, budget| {
        let started = Instant::now();
        let card = Rate::run(read, options, budget)?;
        let is_repeatable = card.completed && card.elapsed.is_none() && !budget.is_spent();
        Ok(Graded {
            json: reply::to_json(&card)?.into(),
            is_complete: card.completed,
            cost: is_repeatable.then(|| started.elapsed()),
        })
    });
    match key {
        Some(key) => app.cards.get_or(key, grade).await,
        None => grade.await,
    }
}

/// Grade a puzzle given in the URL
///
/// The same as the POST, in a form that browsers and proxies can cache.
#[utoipa::path(get, path = "/rate", tag = "Puzzles",
    params(("If-None-Match" = Option<String>, Header, nullable = false,
        description = "The `ETag` of a card that the client holds.")),
    responses(
        (status = 200, description = "The card.", body = Card,
            headers(("ETag" = String, description = "Absent if the card was cut short."))),
        (status = 304, description = "The card that the client holds is current."),
    ),
)]
async fn rate_by_url(
    State(app): State<App>,
    headers: HeaderMap,
    call: Call<RateOptions>,
) -> Result<Response, Problem> {
    let Graded {
        json, is_complete, ..
    } = card_for(&app, call).await?;
    let tag = is_complete.then(|| entity_tag(&json));
    let card = reply::with_type(reply::JSON, json);
    let Some(tag) = tag else {
        return Ok(([(header::CACHE_CONTROL, "no-store")], card).into_response());
    };
    let caching = [
        (header::ETAG, tag.as_str()),
        // A card changes only with the grader, so only when the service is upgraded.
        (header::CACHE_CONTROL, "max-age=3600"),
    ];
    Ok(if client_holds(&headers, &tag) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else {
        (caching, card).into_response()
    })
}

fn entity_tag(body: &[u8]) -> String {
    format!("\"{:.32x}\"", Sha256::digest(body))
}

fn client_holds(headers: &HeaderMap, tag: &str) -> bool {
    let values = headers.get_all(header::IF_NONE_MATCH).into_iter();
    let held = values.flat_map(|value| value.to_str().unwrap_or_default().split(','));
    held.map(|held| held.trim().trim_start_matches("W/"))
        .any(|held| held == tag || held == "*")
}

/// Grade many puzzles
///
/// `summary` counts the puzzles in each band and level, and those that need each technique.
#[utoipa::path(post, path = "/rate/batch", tag = "Batches")]
async fn rate_batch(batch: Batch<Rate>) -> Batch<Rate> {
    batch
}

pub struct Rate;

impl Operation for Rate {
    type Options = RateOptions;
    type Output = Card;

    const FLAGS_DUPLICATES: bool = true;

    fn run(read: Imported, options: &RateOptions, budget: &Budget) -> Result<Card, Error> {
        pencilmark_engine::rate(&read.puzzle, options, budget)
    }

    fn columns(options: &RateOptions) -> Vec<String> {
        let usual = || {
            ["band", "difficulty", "time", "contains"]
                .map(String::from)
                .into()
        };
        let mut columns = options.fields.clone().unwrap_or_else(usual);
        let explains = options
            .explain
            .as_ref()
            .is_some_and(|levels| !levels.is_empty());
        let checks = options.quality.is_some() && options.fields.is_none();
        let added = [
            ("level", options.levels.is_some()),
            ("issues", checks),
            ("reject", checks),
            ("warning", checks),
            ("se", options.se),
            ("steps", options.steps || explains),
            ("completed", true),
        ];
        for (key, is_added) in added {
            if is_added && !columns.iter().any(|column| column == key) {
                columns.push(key.to_owned());
            }
        }
        columns
    }

    fn cell(key: &str, value: &Value) -> String {
        let listed = |label: fn(&Value) -> &Value| {
            let entries = value.as_array().into_iter().flatten();
            Vec::from_iter(entries.map(label).map(plain_cell)).join("; ")
        };
        match key {
            "contains" => listed(|entry| &entry["name"]),
            "issues" => listed(|issue| &issue["code"]),
            "outline" => {
                let entries = value.as_array().into_iter().flatten();
                Vec::from_iter(entries.map(|entry| plain_cell(&entry["text"]))).join(" ")
            }
            "se" if value["ceiling"] == true => format!("{}+", plain_cell(&value["er"])),
            "se" => plain_cell(&value["er"]),
            "symmetry" => listed(|name| name),
            _ => plain_cell(value),
        }
    }

    fn tally(card: &Card, summary: &mut Summary) {
        let add = |counts: &mut BTreeMap<String, u64>, name: &str| {
            *counts.entry(name.to_owned()).or_default() += 1;
        };
        if let Some(band) = card.band {
            add(summary.bands.get_or_insert_default(), band.name());
        }
        if let Some(Some(level)) = &card.level {
            add(summary.levels.get_or_insert_default(), level);
        }
        if let Some(contains) = &card.contains {
            let techniques = summary.techniques.get_or_insert_default();
            contains
                .iter()
                .for_each(|entry| add(techniques, entry.name));
        }
    }
}

pub fn example_card() -> Value {
    json!({
        "format": "sudoku-grade",
        "format_version": 1,
        "grader": {"name": "pencilmark-rs", "version": "2"},
        "difficulty": 5.5,
        "time": 8.5,
        "band": "Medium",
        "contains": [
            {"code": "HSI", "chip": "HSI", "name": "Hidden Single", "band": 0},
            {"code": "NPR", "chip": "NPR/HQD", "name": "Naked Pair", "band": 2, "alternatives": ["HQD"], "uses": 1}
        ],
        "completed": true,
    })
}
