//! The playground at `/`: the files of `src/web`, built into the binary.

use axum::Router;
use axum::http::header;
use axum::routing::get;

use crate::http::app::App;
use crate::http::reply;

/// Nothing inline, and nothing from or to any other origin. A picture is saved by way of a blob.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

struct File {
    path: &'static str,
    media_type: &'static str,
    text: &'static str,
}

macro_rules! asset {
    ($name:literal, $media_type:expr) => {
        File {
            path: concat!("/playground/", $name),
            media_type: $media_type,
            text: include_str!(concat!("../../web/", $name)),
        }
    };
}

const FILES: &[File] = &[
    File {
        path: "/",
        ..asset!("index.html", HTML)
    },
    asset!("base.css", CSS),
    asset!("page.css", CSS),
    asset!("icon.svg", "image/svg+xml"),
    asset!("examples.json", reply::JSON),
    asset!("address.js", SCRIPT),
    asset!("api.js", SCRIPT),
    asset!("board.js", SCRIPT),
    asset!("card.js", SCRIPT),
    asset!("curl.js", SCRIPT),
    asset!("dom.js", SCRIPT),
    asset!("faults.js", SCRIPT),
    asset!("main.js", SCRIPT),
    asset!("meanings.js", SCRIPT),
    asset!("outline.js", SCRIPT),
    asset!("pictures.js", SCRIPT),
    asset!("plot.js", SCRIPT),
    asset!("puzzle.js", SCRIPT),
    asset!("result.js", SCRIPT),
    asset!("rules.js", SCRIPT),
    asset!("save.js", SCRIPT),
    asset!("sources.js", SCRIPT),
    asset!("status.js", SCRIPT),
    asset!("unread.js", SCRIPT),
    asset!("walk.js", SCRIPT),
];

pub fn router() -> Router<App> {
    FILES.iter().fold(Router::new(), |router, file| {
        let headers = [
            (header::CONTENT_TYPE, file.media_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::REFERRER_POLICY, "no-referrer"),
            // So that an upgrade never mixes old modules with new ones.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(file.path, get((headers, file.text)))
    })
}
