//! Receives a body within a limit on its size.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::http::header;
use futures_util::StreamExt;
use tokio::time::timeout;

use crate::http::problem::Problem;

/// How long to go on reading a refused body. Many clients read no answer until they have sent
/// everything, and would see a broken connection in place of the refusal.
const LINGER: Duration = Duration::from_secs(2);

/// The most bytes that a body may have, and the flag that sets it.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    pub bytes: usize,
    pub flag: &'static str,
}

impl SizeLimit {
    fn passed(self) -> Problem {
        Problem::too_large("the body's size in bytes", self.bytes, self.flag)
    }
}

pub async fn receive(
    request: Request,
    limit: SizeLimit,
    stall: Duration,
) -> Result<Vec<u8>, Problem> {
    if request.body().size_hint().lower() > limit.bytes as u64 {
        return Err(refuse(request, limit.passed()).await);
    }
    let mut chunks = request.into_body().into_data_stream();
    let mut body = Vec::new();
    loop {
        let Ok(chunk) = timeout(stall, chunks.next()).await else {
            let detail = format!("the body stopped arriving for {} s", stall.as_secs_f64());
            return Err(Problem::format(detail));
        };
        match chunk {
            None => return Ok(body),
            Some(Err(error)) => {
                return Err(Problem::format(format!("the body is unreadable: {error}")));
            }
            Some(Ok(chunk)) if body.len() + chunk.len() > limit.bytes => {
                discard(chunks).await;
                return Err(limit.passed());
            }
            Some(Ok(chunk)) => body.extend_from_slice(&chunk),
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
