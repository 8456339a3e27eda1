//! Which links need fetching, and what their answers lead to.

use pencilmark_engine::{
    Budget, Error, ExportFormat, Importer, RemoteKind, RemoteLink, export, portal_link, read_text,
};

const PUZZLE: &str = "1.....2..3.....4";

fn payload() -> String {
    let link = export(&read_text(PUZZLE).unwrap(), ExportFormat::Fpuzzles).unwrap();
    link.split_once("load=").unwrap().1.to_owned()
}

#[test]
fn a_payload_is_found_in_every_shape_of_link() {
    let raw = payload();
    let encoded = raw.replace('+', "%2B").replace('/', "%2F");
    for link in [
        format!("https://f-puzzles.com/?load={raw}"),
        format!("www.f-puzzles.com/?load={}", raw.replace('+', " ")),
        format!("https://sudokupad.app/fpuzzles{raw}?setting-nogrid=1"),
        format!("sudokupad.app/fpuz{encoded}#puzzle1"),
        format!("HTTP://beta.sudokupad.app/sudoku/fpuz{raw}"),
        format!("https://app.crackingthecryptic.com/webapp/?puzzleid=fpuzzles{encoded}&x=1"),
        format!("sudokupad://puzzle/fpuz{raw}"),
        format!("fpuz{raw}"),
    ] {
        assert_eq!(RemoteLink::of(&link), None, "{link}");
        assert_eq!(
            read_text(&link).unwrap().fingerprint(),
            read_text(PUZZLE).unwrap().fingerprint()
        );
    }
}

#[test]
fn a_link_that_only_names_its_puzzle_says_what_to_fetch() {
    use RemoteKind::{Portal, ShortLink, Shortener};
    let page = "https://logic-masters.de/Raetselportal/Raetsel/zeigen.php";
    for (link, kind, url) in [
        (
            "https://sudokupad.app/Ab3dEf7hIj",
            ShortLink,
            "https://sudokupad.app/api/puzzle/Ab3dEf7hIj",
        ),
        (
            "https://sudokupad.app/sclera/my%20first/",
            ShortLink,
            "https://sudokupad.app/api/puzzle/sclera/my%20first",
        ),
        (
            "https://cracking-the-cryptic.web.app/webapp/a%3Fb",
            ShortLink,
            "https://sudokupad.app/api/puzzle/a%3Fb",
        ),
        (
            "https://f-puzzles.com/?id=abc123",
            Shortener,
            "https://tinyurl.com/abc123",
        ),
        ("bit.ly/abc", Shortener, "https://bit.ly/abc"),
        (
            &format!("{page}?chlang=de&id=000ABC"),
            Portal,
            &format!("{page}?id=000ABC&chlang=en"),
        ),
    ] {
        let remote = RemoteLink::of(link).unwrap();
        assert_eq!((remote.kind, remote.urls[0].as_str()), (kind, url));
        assert!(
            read_text(link)
                .unwrap_err()
                .to_string()
                .contains("must be fetched")
        );
    }
}

#[test]
fn nothing_is_fetched_from_elsewhere() {
    for link in [
        "https://sudokupad.app.example.test/abc",
        "https://sudokupad.app@example.test/abc",
        "https://sudokupad.app/a/%2E%2E/b",
        "https://sudokupad.app/",
        "https://logic-masters.de/Raetselportal/Benutzer/?id=000ABC",
    ] {
        assert_eq!(RemoteLink::of(link), None, "{link}");
        assert!(read_text(link).is_err());
    }
}

#[test]
fn a_fetched_puzzle_keeps_its_link() {
    let fetched = |body: &str| {
        Importer::default().fetched("https://sudokupad.app/mine", body, &Budget::unlimited())
    };
    let document = serde_json::json!(fetched(&format!("fpuz{}\n", payload())).unwrap().puzzle);
    assert_eq!(document["meta"]["url"], "https://sudokupad.app/mine");
    assert!(matches!(fetched(PUZZLE), Err(Error::Format { .. })));
}

#[test]
fn a_portal_page_leads_to_its_own_puzzle() {
    let link =
        |id: &str, label: &str| format!("<a href=\"https://sudokupad.app/{id}\">{label}</a>");
    let page = |body: &str| {
        format!(
            "<h2>Tide</h2><div class=\"rp_html\"><div>Rules</div>{body}</div>{}",
            link("comment", "Play")
        )
    };
    let penpa = "<a href='https://penpa.test/?m=solve&amp;p=AA'>Penpa</a>";
    for body in [
        link("own", "here"),
        format!(
            "An example: {}<br>{}",
            link("other", "here"),
            link("own", "here")
        ),
        format!("{} {}", link("other", "Ebb"), link("own", "<b>Tide</b>")),
        format!("{penpa} {}", link("own", "SudokuPad")),
    ] {
        assert_eq!(
            portal_link(&page(&body)).unwrap(),
            "https://sudokupad.app/own",
            "{body}"
        );
    }
    assert_eq!(
        portal_link(&page(penpa)).unwrap(),
        "https://penpa.test/?m=solve&p=AA"
    );
    for body in [String::new(), link("one", "Ebb") + &link("two", "Flow")] {
        assert!(matches!(
            portal_link(&page(&body)),
            Err(Error::NotSupported { .. })
        ));
    }
}
