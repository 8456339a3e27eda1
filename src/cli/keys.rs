//! `pencilmark keys`.

use std::io::{self, Write};
use std::time::{Duration, SystemTime};

use clap::{Args, Subcommand};

use crate::store::{DatabaseSetting, Store};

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
    },
    /// Print each key's id, state, date of creation and name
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
            Self::Create { name } => writeln!(io::stdout(), "{}", store.create_key(&name).await?),
            Self::List => store.keys().await?.iter().try_for_each(|key| {
                let state = if key.is_revoked { "revoked" } else { "active" };
                let age = Duration::from_millis(key.created_at.unsigned_abs());
                let created = httpdate::fmt_http_date(SystemTime::UNIX_EPOCH + age);
                writeln!(io::stdout(), "{}\t{state}\t{created}\t{}", key.id, key.name)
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
