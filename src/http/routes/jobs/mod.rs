//! `/jobs`.

mod plan;
mod results;
mod submit;
mod whole;
mod work;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, RawQuery, Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use pencilmark_engine::Budget;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

pub use self::work::JobWork;
use crate::http::access::Owner;
use crate::http::app::App;
use crate::http::batch::Format;
use crate::http::problem::{Code, Problem};
use crate::http::reply;
use crate::http::request::{self, Slot};
use crate::http::spec::Api;
use crate::store::{ByteLimit, Creation, Job, JobLimits, Store, StoreError};

const MAX_IDEMPOTENCY_KEY_LENGTH: usize = 255;
const DEFAULT_PAGE_ITEMS: i64 = 100;
const MAX_PAGE_ITEMS: i64 = 1000;

type JobId = Result<Path<String>, PathRejection>;

pub fn register(api: Api) -> Api {
    api.route(routes!(create_job, list_jobs))
        .route(routes!(get_job, cancel_job))
        .route(routes!(get_job_results))
        .describe_jobs()
}

/// Start a job
///
/// A batch that outlives its connection and any crash. Once accepted, each of its items gets
/// exactly one result.
#[utoipa::path(post, path = "/jobs", tag = "Jobs",
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, min_length = 1, max_length = 255,
        description = "The same request with the same key gives the same job, and starts no other.")),
    responses((status = 202, description = "The job is stored.", body = Job,
        headers(("Location" = String, description = "The job's path.")))),
)]
async fn create_job(
    State(app): State<App>,
    Extension(owner): Extension<Owner>,
    request: Request,
) -> Result<Response, Problem> {
    let key = idempotency_key(request.headers());
    let (slot, body) = Slot::for_job(request, &app).await?;
    let (key, limits) = (key?, app.limits);
    let read = move |budget: &Budget| submit::read(&body, &limits, budget);
    let job = slot.run(Budget::unlimited(), read).await?;
    let of_owner = app
        .gate
        .settings
        .max_concurrent
        .filter(|_| owner.0.is_some());
    let limits = JobLimits {
        unfinished: app.jobs.max_jobs,
        unfinished_of_owner: of_owner.map_or(usize::MAX, |most| most.get() as usize),
        bytes: app.jobs.byte_limits(),
    };
    let creation = store(&app)?.create_job(owner.name(), key.as_deref(), &job, &limits);
    let (code, detail) = match creation.await? {
        Creation::Accepted(job) => {
            app.new_job.notify_one();
            let location = [(header::LOCATION, format!("/jobs/{}", job.id))];
            return Ok((StatusCode::ACCEPTED, location, Json(job)).into_response());
        }
        Creation::KeyReused => (
            Code::Conflict,
            "this Idempotency-Key was used for another request",
        ),
        Creation::TooManyOfOwner => (
            Code::RateLimited,
            "this key has too many unfinished jobs (the setting --max-concurrent)",
        ),
        Creation::TooManyInAll => (
            Code::Overloaded,
            "there are too many unfinished jobs (the setting --max-jobs)",
        ),
        Creation::NoRoom(ByteLimit::OfJob) => return Err(app.jobs.too_large(ByteLimit::OfJob)),
        Creation::NoRoom(ByteLimit::OfAll) => (
            Code::Overloaded,
            "there is no room for the job until others expire or are purged \
             (the setting --max-total-job-bytes)",
        ),
    };
    Err(Problem::new(code, detail))
}

fn idempotency_key(headers: &HeaderMap) -> Result<Option<String>, Problem> {
    match headers.get("idempotency-key").map(|key| key.to_str()) {
        None => Ok(None),
        Some(Ok(key)) if (1..=MAX_IDEMPOTENCY_KEY_LENGTH).contains(&key.len()) => {
            Ok(Some(key.to_owned()))
        }
        Some(_) => Err(Problem::format(format!(
            "Idempotency-Key must be 1 to {MAX_IDEMPOTENCY_KEY_LENGTH} ASCII characters"
        ))),
    }
}

#[derive(Serialize, ToSchema)]
struct JobList {
    /// The newest first.
    jobs: Vec<Job>,
    /// The `offset` of the next page; null on the last.
    #[schema(required)]
    next_offset: Option<i64>,
}

/// List a key's jobs
///
/// It needs a key, since a job that was sent without one is known only by its id.
#[utoipa::path(get, path = "/jobs", tag = "Jobs",
    params(
        ("offset" = Option<i64>, Query, nullable = false, minimum = 0, description = "How many jobs to pass over."),
        ("limit" = Option<i64>, Query, nullable = false, minimum = 1,
            description = "The most jobs on the page: 100 by default. No page has more than 1000."),
    ),
    responses((status = 200, description = "A page of the jobs that are still kept.", body = JobList)),
)]
async fn list_jobs(
    State(app): State<App>,
    Extension(Owner(key)): Extension<Owner>,
    RawQuery(query): RawQuery,
) -> Result<Json<JobList>, Problem> {
    let detail = "only a key's jobs can be listed: send one, as 'Authorization: Bearer KEY'";
    let key = key.ok_or_else(|| Problem::new(Code::Unauthorized, detail))?;
    let (offset, limit) = paging(&query.unwrap_or_default())?;
    let mut jobs = store(&app)?.jobs_of(&key, offset, limit + 1).await?;
    let next_offset = (jobs.len() as i64 > limit).then(|| offset + limit);
    jobs.truncate(limit as usize);
    Ok(Json(JobList { jobs, next_offset }))
}

/// Get a job's state and progress
#[utoipa::path(get, path = "/jobs/{id}", tag = "Jobs", params(("id" = String, Path)),
    responses((status = 200, description = "The job.", body = Job)),
)]
async fn get_job(
    State(app): State<App>,
    Extension(owner): Extension<Owner>,
    id: JobId,
) -> Result<Json<Job>, Problem> {
    Ok(Json(find(&app, &owner, &id).await?))
}

/// Cancel or delete a job
///
/// Its results so far are kept, and a job that has ended stays as it is, unless `purge` is set.
#[utoipa::path(delete, path = "/jobs/{id}", tag = "Jobs",
    params(
        ("id" = String, Path),
        ("purge" = Option<bool>, Query, nullable = false,
            description = "Also delete the job and its results, which frees their room."),
    ),
    responses((status = 200, description = "The job.", body = Job)),
)]
async fn cancel_job(
    State(app): State<App>,
    Extension(owner): Extension<Owner>,
    id: JobId,
    RawQuery(query): RawQuery,
) -> Result<Json<Job>, Problem> {
    let purge = wants_purge(&query.unwrap_or_default())?;
    let id = well_formed(&id)?;
    let job = store(&app)?.cancel_job(id, owner.name(), purge).await?;
    job.map(Json).ok_or_else(no_such_job)
}

/// Other parameters are passed over, since release 0.1.0 took any query here.
fn wants_purge(query: &str) -> Result<bool, Problem> {
    let mut parameters = form_urlencoded::parse(query.as_bytes());
    let Some((name, value)) = parameters.find(|(name, _)| name == "purge") else {
        return Ok(false);
    };
    let fault = || Problem::format("'purge' must be true or false").in_parameter(&name);
    request::flag(&value).ok_or_else(fault)
}

/// Get a job's results
///
/// As JSON, a page of those that are ready. As NDJSON or CSV, all of them, once the job has ended.
/// A book also comes as a PDF.
#[utoipa::path(get, path = "/jobs/{id}/results", tag = "Jobs", params(
    ("id" = String, Path),
    ("offset" = Option<i64>, Query, nullable = false, minimum = 0, description = "The first `index` of the page."),
    ("limit" = Option<i64>, Query, nullable = false, minimum = 1,
        description = "The most items on the page: 100 by default. No page has more than 1000."),
))]
async fn get_job_results(
    State(app): State<App>,
    Extension(owner): Extension<Owner>,
    id: JobId,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let (offset, limit) = paging(&query.unwrap_or_default())?;
    let job = find(&app, &owner, &id).await?;
    let accepted = headers
        .get(header::ACCEPT)
        .and_then(|value| value.to_str().ok());
    if accepted.is_some_and(|types| types.starts_with(reply::PDF)) {
        return Ok(super::book::as_pdf(
            whole::book_file(&app.store, &job).await?,
        ));
    }
    match Format::accepted(&headers) {
        Format::Json => Ok(reply::with_type(
            reply::JSON,
            results::page(&app.store, &job, offset, limit).await?,
        )),
        format if job.state.has_ended() => Ok(reply::with_type(
            format.content_type(),
            results::everything(app, job, format)?,
        )),
        _ => Err(Problem::new(
            Code::Conflict,
            "the job has not ended; wait, or ask for a page as JSON",
        )),
    }
}

fn paging(query: &str) -> Result<(i64, i64), Problem> {
    let (mut offset, mut limit) = (0, DEFAULT_PAGE_ITEMS);
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        let fault = match (&*name, value.parse()) {
            ("offset", Ok(number @ 0..)) => {
                offset = number;
                continue;
            }
            ("limit", Ok(number @ 1..)) => {
                limit = MAX_PAGE_ITEMS.min(number);
                continue;
            }
            ("offset", _) => "'offset' must be a whole number from 0",
            ("limit", _) => "'limit' must be a whole number from 1",
            _ => "unknown option; this route takes: offset, limit",
        };
        return Err(Problem::format(fault).in_parameter(&name));
    }
    Ok((offset, limit))
}

/// Another key's job is as good as none.
async fn find(app: &App, owner: &Owner, id: &JobId) -> Result<Job, Problem> {
    let id = well_formed(id)?;
    let job = store(app)?.job(id, owner.name()).await?;
    job.ok_or_else(no_such_job)
}

fn well_formed(id: &JobId) -> Result<&str, Problem> {
    match id {
        Ok(Path(id)) if id.bytes().all(|byte| byte.is_ascii_hexdigit()) => Ok(id),
        _ => Err(no_such_job()),
    }
}

fn no_such_job() -> Problem {
    let detail = "there is no such job, or it has expired, or it is another key's";
    Problem::new(Code::NotFound, detail)
}

/// Requests do not queue up to migrate a database that was locked or away at the start.
fn store(app: &App) -> Result<&Store, StoreError> {
    let is_ready = app.store.is_migrated();
    is_ready.then_some(&app.store).ok_or(StoreError::Silent)
}
