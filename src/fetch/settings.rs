//! How the service and the commands may reach other sites.

use clap::Args;
use clap::builder::BoolishValueParser;
use reqwest::Url;
use reqwest::header::HeaderValue;

use super::sites::Site;

const USER_AGENT: &str = concat!("pencilmark-rs/", env!("CARGO_PKG_VERSION"));

#[derive(Args, Clone, Debug)]
pub struct FetchSettings {
    /// Contact no other site: refuse the links that do not hold their puzzle
    #[arg(help_heading = "Fetching")]
    #[arg(long, env = "PENCILMARK_NO_FETCH", value_parser = BoolishValueParser::new())]
    pub no_fetch: bool,

    /// Send a site's fetches to a mirror; repeatable, and the host `*` is every site
    #[arg(help_heading = "Fetching")]
    #[arg(long, env = "PENCILMARK_FETCH_ORIGIN", value_name = "HOST=URL")]
    #[arg(value_delimiter = ',', value_parser = origin, hide_env_values = true)]
    fetch_origin: Vec<Origin>,

    /// The User-Agent of fetches; add a way to reach you
    #[arg(help_heading = "Fetching")]
    #[arg(long, visible_alias = "ua", env = "PENCILMARK_UA", value_name = "TEXT")]
    #[arg(default_value = USER_AGENT, value_parser = user_agent)]
    pub user_agent: String,
}

#[derive(Clone, Debug)]
struct Origin {
    /// `None` stands for every site.
    site: Option<Site>,
    base: Url,
}

impl FetchSettings {
    /// Where the operator sends requests for `url`, if not to its own site.
    pub(super) fn mirror_of(&self, site: Site, url: &Url) -> Option<Url> {
        let origin_for = |site| self.fetch_origin.iter().rfind(|origin| origin.site == site);
        let base = &origin_for(Some(site)).or_else(|| origin_for(None))?.base;
        let mut mirrored = base.clone();
        mirrored.set_path(&[base.path().trim_end_matches('/'), url.path()].concat());
        mirrored.set_query(url.query());
        Some(mirrored)
    }

    /// The name that robots.txt knows us by: the user agent's first word, without its version.
    pub(super) fn product_token(&self) -> &str {
        super::robots::product_token(&self.user_agent)
    }
}

fn origin(text: &str) -> Result<Origin, String> {
    const EXPECTED: &str = "expected HOST=URL, as in sudokupad.app=http://mirror.example:8000";
    let (host, base) = text.trim().split_once('=').ok_or(EXPECTED)?;
    let base = Url::parse(base).map_err(|_| EXPECTED)?;
    if !["http", "https"].contains(&base.scheme()) || base.query().is_some() {
        return Err(EXPECTED.to_owned());
    }
    let site = Site::named(&host.to_ascii_lowercase());
    if site.is_none() && host != "*" {
        let hosts = Site::hosts().join(", ");
        return Err(format!("'{host}' is never fetched; the hosts are {hosts}"));
    }
    Ok(Origin { site, base })
}

fn user_agent(text: &str) -> Result<String, &'static str> {
    let starts_with_name = text.starts_with(|first: char| first.is_ascii_alphabetic());
    if !starts_with_name || HeaderValue::from_str(text).is_err() {
        return Err("expected a name and a version, as in mysite/1.0 (admin@example.com)");
    }
    Ok(text.to_owned())
}
