//! Receives a body within a limit on its size.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::http::header;
use futures_util::StreamExt;
use tokio::time::timeout;

use super::envelope::Subject;
use crate::http::problem::Problem;
use crate::http::settings::Limits;
use crate::http::shedding::BodyShare;

/// A body up to this size takes less time to open than to hand to another thread.
pub const SMALL_BODY_BYTES: usize = 16 << 10;

/// How long to go on reading a refused body. Many clients read no answer until they have sent
/// everything, and would see a broken connection in place of the refusal.
const LINGER: Duration = Duration::from_secs(2);

/// A body must arrive at this rate, after a start of `--stall-seconds`.
const MIN_BYTES_PER_SECOND: f64 = 8192.0;

/// The most bytes that a body may have, and the flag that sets it.
struct SizeLimit {
    bytes: usize,
    flag: &'static str,
}

impl SizeLimit {
    fn of(subject: Subject, limits: &Limits) -> Self {
        let (bytes, flag) = match subject {
            Subject::Puzzle => (limits.max_body_bytes, "max-body-bytes"),
            _ => (limits.max_batch_bytes, "max-batch-bytes"),
        };
        Self { bytes, flag }
    }

    fn passed(self) -> Problem {
        Problem::too_large("the body's size in bytes", self.bytes, self.flag)
    }
}

pub async fn receive(
    request: Request,
    subject: Subject,
    limits: &Limits,
) -> Result<Vec<u8>, Problem> {
    let (limit, stall) = (SizeLimit::of(subject, limits), limits.stall_seconds);
    let started = Instant::now();
    if request.body().size_hint().lower() > limit.bytes as u64 {
        return Err(refuse(request, limit.passed()).await);
    }
    let share = request.extensions().get::<Arc<BodyShare>>().cloned();
    let mut chunks = request.into_body().into_data_stream();
    let mut body = Vec::new();
    loop {
        let Ok(chunk) = timeout(stall, chunks.next()).await else {
            let detail = format!("the body stopped arriving for {} s", stall.as_secs_f64());
            return Err(Problem::format(detail));
        };
        let earned = Duration::from_secs_f64(body.len() as f64 / MIN_BYTES_PER_SECOND);
        match chunk {
            None => return Ok(body),
            Some(Ok(_)) if started.elapsed() > stall + earned => {
                return Err(Problem::format("the body is arriving too slowly"));
            }
            Some(Err(error)) => {
                return Err(Problem::format(format!("the body is unreadable: {error}")));
            }
            Some(Ok(chunk)) if body.len() + chunk.len() > limit.bytes => {
                discard(chunks).await;
                return Err(limit.passed());
            }
            Some(Ok(chunk)) => {
                // A small body needs no room, so large ones cannot keep it out.
                if body.len() + chunk.len() > SMALL_BODY_BYTES
                    && let Some(Err(problem)) = share.as_ref().map(|share| share.take(chunk.len()))
                {
                    drop(body);
                    discard(chunks).await;
                    return Err(problem);
                }
                body.extend_from_slice(&chunk);
            }
        }
    }
}

/// Turns a request away unread, in such a way that its client gets to see `problem`.
pub async fn refuse(request: Request, problem: Problem) -> Problem {
    let waits_for_leave_to_send = request.headers().contains_key(header::EXPECT);
    if !waits_for_leave_to_send {
        discard(Body::into_data_stream(request.into_body())).await;
    }
    problem
}

async fn discard(mut chunks: BodyDataStream) {
    let to_the_end = async { while let Some(Ok(_)) = chunks.next().await {} };
    timeout(LINGER, to_the_end).await.unwrap_or_default();
}
