//! `/metrics`.

use axum::extract::State;
use axum::response::Response;
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::metrics::Exposition;
use crate::http::reply;
use crate::http::spec::Api;
use crate::store::JobState;

pub fn register(api: Api) -> Api {
    api.route(routes!(metrics))
}

/// Get this replica's metrics
#[utoipa::path(get, path = "/metrics", tag = "Service", responses(
    (status = 200, description = "Prometheus text.", body = String, content_type = "text/plain"),
))]
async fn metrics(State(app): State<App>) -> Response {
    let mut page = Exposition::default();
    app.requests.write(&mut page);
    page.family("queue_depth", "gauge", "Requests that wait for a core.")
        .sample("", app.pool.waiting());
    page.family("busy_cores", "gauge", "Requests that are being worked on.")
        .sample("", app.pool.running());
    page.family(
        "timeouts_total",
        "counter",
        "Requests that used up their max_seconds.",
    )
    .sample("", app.timeouts.get());
    page.family(
        "card_cache_hits_total",
        "counter",
        "Cards that came from a cache.",
    )
    .sample(r#"{tier="memory"}"#, app.cards.memory_hits.get())
    .sample(r#"{tier="database"}"#, app.cards.database_hits.get());
    page.family(
        "card_cache_misses_total",
        "counter",
        "Cards that no cache had.",
    )
    .sample("", app.cards.misses.get());
    page.family(
        "job_items_total",
        "counter",
        "Items of jobs that this replica has run.",
    )
    .sample("", app.job_items.get());
    page.family("database_up", "gauge", "Whether the database answers.")
        .sample("", u8::from(app.store.is_up()));
    if let Some(counts) = app.store.job_counts().await {
        page.family("jobs", "gauge", "Jobs in the database, of all replicas.");
        for (_, state) in JobState::ALL {
            let count = counts.iter().find(|(name, _)| name == state);
            page.sample(
                &format!(r#"{{state="{state}"}}"#),
                count.map_or(0, |(_, count)| *count),
            );
        }
    }
    reply::with_type("text/plain; version=0.0.4; charset=utf-8", page.text)
}
