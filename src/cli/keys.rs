//! `pencilmark keys`.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::time::{Duration, SystemTime};

use clap::{Args, Subcommand};
use url::Url;

use crate::http;
use crate::store::{DatabaseSetting, KeyLimits, Store};

#[derive(Args)]
pub struct Keys {
    #[command(flatten)]
    database: DatabaseSetting,

    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Print a new key; it cannot be shown again
    Create {
        /// Whose key it is
        #[arg(default_value = "", hide_default_value = true, value_parser = name)]
        name: String,

        /// A route that it may call, such as /hint; repeatable [default: all]
        #[arg(long, visible_alias = "routes", value_name = "PATH", value_delimiter = ',', value_parser = route)]
        route: Vec<String>,

        /// A site whose pages may use it, such as https://example.com; repeatable [default: any caller]
        #[arg(long, visible_alias = "origins", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
        origin: Vec<String>,

        /// Requests a minute; with --origin, for each visitor [default: the service's]
        #[arg(long, value_name = "N")]
        rate_limit: Option<NonZeroU32>,

        /// Refuse, or leave out, whatever would give a solution away
        #[arg(long)]
        no_solutions: bool,
    },
    /// Print each key's id, state, date of creation and name, and its limits if it has any
    List,
    /// Stop a key from working
    Revoke {
        /// The id that `list` shows
        id: String,
    },
}

impl Keys {
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let store = Store::new(&self.database)?;
            let outcome = self.action.apply(&store).await;
            store.close().await;
            outcome
        })
    }
}

impl Action {
    async fn apply(self, store: &Store) -> io::Result<()> {
        match self {
            Self::Create {
                name,
                route,
                origin,
                rate_limit,
                no_solutions,
            } => {
                let limits = KeyLimits {
                    routes: route,
                    origins: origin,
                    rate: rate_limit,
                    no_solutions,
                };
                writeln!(io::stdout(), "{}", store.create_key(&name, &limits).await?)
            }
            Self::List => store.keys().await?.iter().try_for_each(|key| {
                let state = if key.is_revoked { "revoked" } else { "active" };
                let age = Duration::from_millis(key.created_at.unsigned_abs());
                let created = httpdate::fmt_http_date(SystemTime::UNIX_EPOCH + age);
                let limits = key
                    .limits
                    .as_ref()
                    .map(|json| format!("\t{json}"))
                    .unwrap_or_default();
                writeln!(
                    io::stdout(),
                    "{}\t{state}\t{created}\t{}{limits}",
                    key.id,
                    key.name
                )
            }),
            Self::Revoke { id } if store.revoke_key(&id).await? => Ok(()),
            Self::Revoke { .. } => Err(io::Error::other(
                "no key has that id; `keys list` shows them",
            )),
        }
    }
}

fn name(text: &str) -> Result<String, &'static str> {
    if text.len() > 200 || text.contains(char::is_control) {
        return Err("expected one line of up to 200 bytes");
    }
    Ok(text.to_owned())
}

fn route(text: &str) -> Result<String, String> {
    let (route, known) = (
        format!("/{}", text.trim().trim_matches('/')),
        http::guarded_routes(),
    );
    match known.contains(&route) {
        true => Ok(route),
        false => Err(format!("expected one of {}", known.join(", "))),
    }
}

/// As a browser writes it.
fn origin(text: &str) -> Result<String, &'static str> {
    let is_origin = |url: &Url| url.origin().is_tuple() && url.path() == "/" && !text.contains('*');
    let url = Url::parse(text).ok().filter(is_origin);
    let url = url.ok_or("expected an origin such as https://example.com")?;
    Ok(url.origin().ascii_serialization())
}
