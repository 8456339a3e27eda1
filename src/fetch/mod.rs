//! Fetches, politely, the puzzles of links that only name them. `docs/fetching.md` has the rules.

mod address;
mod client;
mod error;
mod pace;
mod pages;
mod robots;
mod settings;
mod sites;

use std::sync::Arc;
use std::time::Duration;

use memchr::memchr2;
use pencilmark_engine::{
    Budget, Error, GuidedImporter, Imported, RemoteKind, RemoteLink, holds_records, portal_link,
    preview_link, read_file,
};
use reqwest::Url;
use tokio::time::{Instant, timeout_at};

pub use self::client::install_tls_provider;
use self::client::{Answer, ROBOTS_PATH};
pub use self::error::FetchError;
use self::pages::Pages;
use self::robots::Robots;
pub use self::settings::FetchSettings;
use crate::store::Store;

/// A longer text holds its puzzle, if it is a link at all.
const MAX_LINK_LENGTH: usize = 2048;

/// Of redirects for one page, and of links that lead to links.
const MAX_HOPS: usize = 5;

/// A link that does not hold its puzzle.
pub struct LinkToFetch(String);

impl LinkToFetch {
    /// The link may have a label, or stand in a record or a sheet's only row.
    pub fn of(text: &str) -> Option<Self> {
        if text.trim().len() > MAX_LINK_LENGTH || memchr2(b'/', b'?', text.as_bytes()).is_none() {
            return None;
        }
        // A document often names its source, and is slow to cut up as a file.
        let is_object =
            text.starts_with('{') && text.ends_with('}') && !text.contains(['\n', '\r']);
        if is_object && !holds_records(text) {
            return None;
        }
        let wanted = |link: &str| {
            let is_wanted =
                RemoteLink::of(link).is_some() || RemoteLink::unknown_host(link).is_some();
            is_wanted.then(|| Self(link.to_owned()))
        };
        let only_entry = || {
            let mut entries = read_file(text.into()).ok()?;
            entries.next().filter(|_| entries.next().is_none())
        };
        let word = Some(text.trim()).filter(|text| !text.contains(char::is_whitespace));
        word.and_then(wanted)
            .or_else(|| wanted(only_entry()?.text()))
    }

    /// The same for a JSON value, as text.
    pub fn of_json(json: &str) -> Option<Self> {
        if json.len() > MAX_LINK_LENGTH || !json.starts_with('"') {
            return Self::of(json);
        }
        Self::of(&serde_json::from_str::<String>(json).ok()?)
    }
}

/// What a link led to.
pub struct Fetched {
    pub link: String,
    pub body: String,
}

impl Fetched {
    pub fn read(&self, importer: GuidedImporter, budget: &Budget) -> Result<Imported, Error> {
        importer.fetched(&self.link, &self.body, budget)
    }
}

pub struct Fetcher {
    pages: Pages,
}

/// Why one of a link's addresses gave no page.
enum Miss {
    /// The next address may be tried.
    Absent(FetchError),
    Final(FetchError),
}

impl Miss {
    /// For an error in asking a site.
    fn of_request(error: FetchError) -> Self {
        match error.allows_fallback() {
            true => Self::Absent(error),
            false => Self::Final(error),
        }
    }
}

impl From<FetchError> for Miss {
    fn from(error: FetchError) -> Self {
        Self::Final(error)
    }
}

impl Fetcher {
    /// With a store, pages and each site's pace are shared with the other replicas.
    pub fn new(settings: &FetchSettings, store: Option<Store>) -> Self {
        let pages = Pages::new(settings.clone(), store);
        Self { pages }
    }

    pub async fn fetch(
        &self,
        LinkToFetch(link): LinkToFetch,
        limit: Duration,
    ) -> Result<Fetched, FetchError> {
        let deadline = Instant::now() + limit;
        let Ok(body) = timeout_at(deadline, self.follow(link.clone(), deadline)).await else {
            let detail = "the time limit passed while the link was being fetched";
            return Err(FetchError::Failed(detail.to_owned()));
        };
        Ok(Fetched { link, body: body? })
    }

    /// Goes from link to link, as far as a payload or a link that holds one.
    async fn follow(&self, mut text: String, deadline: Instant) -> Result<String, FetchError> {
        for _ in 0..=MAX_HOPS {
            if let Some(host) = RemoteLink::unknown_host(&text) {
                return Err(FetchError::unknown_host(&host));
            }
            let Some(link) = RemoteLink::of(&text) else {
                return Ok(text);
            };
            if self.pages.client.settings.no_fetch {
                let detail = "fetching is turned off; send a link that holds its puzzle";
                return Err(FetchError::Refused(detail.to_owned()));
            }
            text = self.first_answer(&link, deadline).await?;
            match link.kind {
                RemoteKind::Shortener => {}
                RemoteKind::Portal => text = portal_link(&text)?,
                _ => return Ok(text),
            }
        }
        Err(too_many_hops())
    }

    async fn first_answer(
        &self,
        link: &RemoteLink,
        deadline: Instant,
    ) -> Result<String, FetchError> {
        let mut misses = Vec::new();
        for url in link.urls.iter().flat_map(|url| Url::parse(url)) {
            match self.load(url, link.kind, deadline).await {
                Ok(text) => return Ok(text),
                Err(Miss::Final(error)) => return Err(error),
                Err(Miss::Absent(error)) => misses.push(error),
            }
        }
        if let [only] = misses.as_slice() {
            return Err(only.clone());
        }
        let causes = Vec::from_iter(misses.iter().map(FetchError::to_string));
        Err(FetchError::Failed(causes.join("; ")))
    }

    /// A page's text, or where a shortener points.
    async fn load(
        &self,
        mut url: Url,
        kind: RemoteKind,
        deadline: Instant,
    ) -> Result<String, Miss> {
        let is_shortener = kind == RemoteKind::Shortener;
        for _ in 0..=MAX_HOPS {
            let answer = self.get_if_allowed(&url, deadline).await?;
            let said = |what: &str| FetchError::Failed(format!("{} {what}", host_of(&url)));
            match &*answer {
                Answer::Page(page) if is_shortener => {
                    let no_link = |_| said("did not redirect to a puzzle").into();
                    return preview_link(page).map_err(no_link);
                }
                Answer::Page(text) => return Ok(text.clone()),
                // As it came: parsing would respell the payload in it.
                Answer::Redirect(to) if is_shortener && to.contains("://") => return Ok(to.clone()),
                Answer::Redirect(to) => url = redirected(&url, to)?,
                Answer::Status(status @ (401 | 403 | 429 | 451)) => {
                    return Err(said(&format!("turned the request away with {status}")).into());
                }
                Answer::Status(status) => {
                    return Err(Miss::Absent(said(&format!("answered {status}"))));
                }
            }
        }
        Err(too_many_hops().into())
    }

    async fn get_if_allowed(&self, url: &Url, deadline: Instant) -> Result<Arc<Answer>, Miss> {
        let robots = self.robots_for(url, deadline).await;
        let robots = robots.map_err(Miss::of_request)?;
        let query = url.query().map(|query| format!("?{query}"));
        let path = [url.path(), &query.unwrap_or_default()].concat();
        if !robots.allows(&path) {
            let detail = format!("the robots.txt of {} disallows {path}", host_of(url));
            return Err(FetchError::Refused(detail).into());
        }
        let answer = self.pages.get(url, robots.crawl_delay, deadline).await;
        answer.map_err(Miss::of_request)
    }

    async fn robots_for(&self, page: &Url, deadline: Instant) -> Result<Robots, FetchError> {
        let token = self.pages.client.settings.product_token();
        let mut url = redirected(page, ROBOTS_PATH)?;
        let about = |what: &str| {
            let host = host_of(page);
            format!("the robots.txt of {host} {what}, so nothing there may be fetched")
        };
        for _ in 0..=MAX_HOPS {
            match &*self.pages.get(&url, Duration::ZERO, deadline).await? {
                Answer::Page(text) => return Ok(Robots::parse(text, token)),
                Answer::Redirect(to) => {
                    url = redirected(&url, to).map_err(|_| {
                        let to: String = to.chars().take(80).collect();
                        let what = format!("redirects to '{to}', which is off the known sites");
                        FetchError::Refused(about(&what))
                    })?;
                }
                Answer::Status(429) => return Err(FetchError::Refused(about("answered 429"))),
                Answer::Status(status @ 500..) => {
                    return Err(FetchError::Failed(about(&format!("answered {status}"))));
                }
                Answer::Status(_) => return Ok(Robots::default()),
            }
        }
        Err(too_many_hops())
    }
}

fn too_many_hops() -> FetchError {
    FetchError::Failed(format!("the link leads on more than {MAX_HOPS} times"))
}

fn host_of(url: &Url) -> &str {
    url.host_str().unwrap_or_default()
}

/// The target of a redirect, if that may be fetched.
fn redirected(from: &Url, location: &str) -> Result<Url, FetchError> {
    let mut url = from.join(location).map_err(|_| {
        FetchError::Failed(format!(
            "{} redirected to a malformed address",
            host_of(from)
        ))
    })?;
    url.set_fragment(None);
    sites::Site::of(&url)?;
    Ok(url)
}
