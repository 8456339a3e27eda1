//! Jobs of one item that is made of all their puzzles: a book or a calibration.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use pencilmark_engine::Budget;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::plan::{BOOK, Input, Plan, stored};
use crate::http::batch::{Runner, Whole};
use crate::http::problem::{Code, Problem};
use crate::http::request::{self, Opened, Sent};
use crate::http::settings::Limits;
use crate::store::{Job, Store};

fn open<W: Whole>(request: &RawValue, limits: &Limits) -> Result<Opened<W>, Problem> {
    let opened = request::open_envelope::<W>(request.get().into(), "", W::SUBJECT, limits)?;
    if !matches!(opened.sent, Sent::Member(_)) {
        let key = W::SUBJECT.key();
        let detail = format!("this job's request is {{\"{key}\": …}} with its options");
        return Err(Problem::format(detail));
    }
    Ok(opened)
}

/// Checks all but the puzzles themselves. The one item keeps the request as it came.
pub fn plan<W: Whole>(
    request: &RawValue,
    limits: &Limits,
    budget: &Budget,
) -> Result<(Plan, Input), Problem> {
    let opened = open::<W>(request, limits)?;
    W::split(opened.sent, opened.key, limits, budget)?;
    let plan = Plan {
        request: Value::Null,
        max_seconds: opened.time_limit.as_secs_f64(),
        header: Vec::new(),
        dialect: None,
    };
    let input = Input {
        request: Some(request.to_owned()),
        ..Input::default()
    };
    Ok((plan, input))
}

pub fn make<W: Whole>(input: &Input, runner: &Runner) -> Result<W::Output, Problem> {
    let request = input.request.as_ref().ok_or_else(Problem::internal)?;
    let made = open::<W>(request, &runner.app.limits).and_then(|opened| runner.make(opened));
    made.map_err(|problem| problem.under("/request"))
}

pub fn book_result(file: &[u8]) -> Value {
    json!({"pdf": STANDARD.encode(file)})
}

/// The file that [`book_result`] stored.
pub async fn book_file(store: &Store, job: &Job) -> Result<Vec<u8>, Problem> {
    #[derive(Deserialize)]
    struct Item<'a> {
        #[serde(borrow)]
        result: Option<Book<'a>>,
    }
    #[derive(Deserialize)]
    struct Book<'a> {
        pdf: &'a str,
    }

    if job.kind != BOOK {
        return Err(Problem::format("only a book job gives a PDF"));
    }
    let missing = || {
        let detail = "there is no book; the job's state, or its results as JSON, say why";
        Problem::new(Code::Conflict, detail)
    };
    let results = store.job_results(job, 0, 1).await?;
    let Item { result } = stored(&results.first().ok_or_else(missing)?.item)?;
    let pdf = result.ok_or_else(missing)?.pdf;
    STANDARD.decode(pdf).map_err(|_| Problem::internal())
}
