//! `/render` and `pencilmark draw`.

use std::collections::BTreeSet;
use std::fs;

use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::harness::{Service, assert_says, run};
use crate::puzzles::{EASY, EASY_SOLVED, EMPTY_4X4, MEDIUM, digits, document};

const MARKUP: &str = "</text><script>alert(\"&\")</script>\u{1}";

#[track_caller]
fn svg(service: &Service, request: Value) -> String {
    let reply = service.post("/render", request);
    assert_eq!(reply.status, 200, "{}", reply.text);
    assert_eq!(reply.headers["content-type"], "image/svg+xml");
    reply.text
}

fn with<'a>(svg: &'a Document, name: &str, value: &str) -> Option<Node<'a, 'a>> {
    (svg.descendants()).find(|node| node.attribute(name) == Some(value))
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// The cell under a point, by the picture's own squares.
fn cell_at(svg: &Document, x: f64, y: f64) -> String {
    let holds = |node: &Node| {
        let within = |at: f64, start, length| {
            (0.0..number(*node, length)).contains(&(at - number(*node, start)))
        };
        node.has_attribute("data-cell") && within(x, "x", "width") && within(y, "y", "height")
    };
    let cell = svg.descendants().find(holds).unwrap();
    cell.attribute("data-cell").unwrap().to_owned()
}

/// Each text of a part as `r1c2`, `sign` and the text.
fn marks(svg: &Document, part: &str, sign: char) -> BTreeSet<String> {
    let nodes = with(svg, "data-part", part).into_iter();
    let texts = nodes.flat_map(|part| part.descendants().filter(|node| node.has_tag_name("text")));
    let mark = |text: Node| {
        let cell = cell_at(svg, number(text, "x"), number(text, "y"));
        format!("{cell}{sign}{}", text.text().unwrap())
    };
    texts.map(mark).collect()
}

fn placements(grid: &str) -> BTreeSet<String> {
    let filled = digits(grid).into_iter().enumerate().filter(|&(_, d)| d > 0);
    let spelt = filled.map(|(at, digit)| format!("r{}c{}={digit}", at / 9 + 1, at % 9 + 1));
    spelt.collect()
}

fn words(node: Node) -> String {
    let texts = node.descendants().filter(Node::is_text);
    Vec::from_iter(texts.filter_map(|node| node.text())).join(" ")
}

#[track_caller]
fn assert_safe_to_inline(svg: &Document) {
    assert!(svg.root_element().has_attribute("viewBox"));
    for node in svg.descendants().filter(Node::is_element) {
        let name = node.tag_name().name();
        let allowed = [
            "svg", "title", "desc", "defs", "g", "path", "rect", "use", "text",
        ];
        assert!(allowed.contains(&name), "{name}");
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            assert!(name != "style" && !name.starts_with("on"), "{name}");
            assert!(!value.contains("url(") && !value.contains("NaN") && !value.contains("inf"));
            if name == "href" {
                assert!(with(svg, "id", value.strip_prefix('#').unwrap()).is_some());
            }
        }
    }
}

#[test]
fn givens_and_the_solution_stand_in_their_cells() {
    let service = Service::start();
    let text = svg(&service, json!({"puzzle": EASY}));
    let picture = Document::parse(&text).unwrap();
    assert_eq!(marks(&picture, "givens", '='), placements(EASY));
    assert!(marks(&picture, "entries", '=').is_empty());

    let text = svg(&service, json!({"puzzle": EASY, "solution": true}));
    let picture = Document::parse(&text).unwrap();
    let entered = &placements(EASY_SOLVED) - &placements(EASY);
    assert_eq!(marks(&picture, "entries", '='), entered);
}

#[test]
fn every_rule_is_drawn_or_stated_and_can_be_found() {
    let service = Service::start();
    for line in pencilmark_testing::RULE_MATRIX.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (id, puzzle) = (&case["id"], &case["puzzle"]);
        let text = svg(&service, json!({"puzzle": puzzle}));
        let picture = Document::parse(&text).unwrap();
        assert_safe_to_inline(&picture);
        let cells = (picture.descendants()).filter(|node| node.has_attribute("data-cell"));
        let givens = puzzle["givens"].as_array().unwrap().iter();
        assert_eq!(cells.count(), givens.filter(|v| !v.is_null()).count());
        let has_legend = with(&picture, "data-part", "legend").is_some();
        for (index, rule) in puzzle["rules"].as_array().unwrap().iter().enumerate() {
            let group = with(&picture, "data-rule", &index.to_string()).unwrap();
            let is_house = ["grid", "row", "column"].iter().any(|t| rule["type"] == *t);
            assert!(group.has_children() || has_legend || is_house, "{id}");
            for cell in rule["cells"].as_array().into_iter().flatten() {
                let mut named = group.attribute("data-cells").unwrap().split(' ');
                assert!(named.any(|name| cell == name), "{id}");
            }
        }
    }
}

#[test]
fn each_step_is_the_one_on_the_card() {
    let service = Service::start();
    let card = service.post("/rate", json!({"puzzle": MEDIUM, "steps": true}));
    let steps = card.ok()["steps"].as_array().unwrap().clone();
    assert!(steps.iter().any(|step| step["eliminations"].is_array()));
    let spelt = |values: &[Value]| {
        let texts = values.iter().filter_map(Value::as_str);
        BTreeSet::from_iter(texts.map(str::to_owned))
    };
    let mut entered = BTreeSet::new();
    for step in &steps {
        let text = svg(&service, json!({"puzzle": MEDIUM, "step": step["n"]}));
        let picture = Document::parse(&text).unwrap();
        assert_safe_to_inline(&picture);
        let placed = spelt(std::slice::from_ref(&step["placement"]));
        let lost = spelt(step["eliminations"].as_array().map_or(&[], Vec::as_slice));
        assert_eq!(marks(&picture, "entries", '='), entered);
        assert_eq!(marks(&picture, "placement", '='), placed);
        assert_eq!(marks(&picture, "eliminations", '#'), lost);
        entered.extend(placed);
    }
    let beyond = json!({"puzzle": MEDIUM, "step": steps.len() + 1});
    let problem = service.post("/render", beyond).problem(400, "format_error");
    assert_eq!(problem["pointer"], "/step");
}

#[test]
fn several_steps_come_in_one_answer_of_bounded_size() {
    let service = Service::start();
    let pictures = |puzzle: &str, query: &str| {
        let reply = service.post_bytes(&format!("/render/steps?{query}"), puzzle.to_owned());
        reply.ok()["pictures"].as_array().unwrap().clone()
    };
    let one = |n: usize| svg(&service, json!({"puzzle": MEDIUM, "step": n}));
    assert_eq!(pictures(MEDIUM, "from=2&to=3"), [one(2), one(3)]);
    let card = service.post("/rate", json!({"puzzle": MEDIUM, "steps": true}));
    let last = card.ok()["steps"].as_array().unwrap().len();
    assert_eq!(
        pictures(MEDIUM, &format!("from={last}&to=999")),
        [one(last)]
    );
    assert!(pictures(MEDIUM, "from=999").is_empty());
    let [plain, packed] = ["identity", "gzip"].map(|encoding| {
        let headers = [("Accept-Encoding", encoding)];
        service.send("POST", "/render/steps?to=9", &headers, MEDIUM)
    });
    assert_eq!(packed.headers["content-encoding"], "gzip");
    assert!(2 * packed.bytes.len() < plain.bytes.len());
    for query in ["from=0", "from=3&to=2"] {
        let refusal = service.post_bytes(&format!("/render/steps?{query}"), MEDIUM);
        refusal.problem(400, "format_error");
    }

    let line =
        json!({"kind": "line", "points": vec![[[0.123, 0.456], [8.123, 8.456]]; 500].concat()});
    let mut heavy = document(MEDIUM, &[]);
    heavy["decorations"] = json!(vec![line; 50]);
    assert!((1..10).contains(&pictures(&heavy.to_string(), "").len()));
}

#[test]
fn titles_labels_and_captions_stay_text() {
    let cage = json!({"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 10, "label": "<b>&"});
    let mut puzzle = document(EASY, &[cage]);
    puzzle["meta"] = json!({"title": MARKUP, "author": "数独"});
    puzzle["decorations"] = json!([{"kind": "text", "center": [-1, 4], "text": MARKUP}]);
    let text = svg(
        &Service::start(),
        json!({"puzzle": puzzle, "legend": "full"}),
    );
    let picture = Document::parse(&text).unwrap();
    assert_safe_to_inline(&picture);
    let shown = MARKUP.trim_end_matches('\u{1}');
    for part in ["legend", "decoration"] {
        assert!(words(with(&picture, "data-part", part).unwrap()).contains(shown));
    }
    assert_eq!(words(with(&picture, "data-rule", "1").unwrap()), "10 <b>&");
    let author = (picture.descendants()).find(|node| node.text() == Some("by 数独"));
    assert!(!author.unwrap().has_attribute("opacity"));
}

#[test]
fn the_legend_states_what_the_board_cannot_show() {
    let service = Service::start();
    let rules = [
        json!({"type": "neighbours", "kind": "antiknight"}),
        json!({"type": "cage", "cells": ["r1c1", "r1c2"]}),
    ];
    let legend = |legend: Value| {
        let request = json!({"puzzle": document(EASY, &rules), "legend": legend});
        let text = svg(&service, request);
        with(&Document::parse(&text).unwrap(), "data-part", "legend").map(words)
    };
    let brief = legend(Value::Null).unwrap();
    assert!(brief.contains("Anti-Knight") && !brief.contains("Killer"));
    assert!(legend("full".into()).unwrap().contains("Killer"));
    assert_eq!(legend("none".into()), None);
}

#[test]
fn styles_are_applied_and_bad_ones_refused() {
    let service = Service::start();
    let styled = |style: Value| {
        let line =
            json!({"type": "line", "kind": "renban", "cells": ["r1c1", "r1c2"], "style": style});
        json!({"puzzle": document(EASY, &[line])})
    };
    let style = json!({"color": "teal", "width": 0.5, "opacity": 0.4, "glow": true});
    let text = svg(&service, styled(style));
    let picture = Document::parse(&text).unwrap();
    let line = with(&picture, "stroke", "#008080").unwrap();
    assert_eq!(line.parent().unwrap().attribute("data-rule"), Some("1"));
    assert_eq!(number(line, "stroke-width"), 32.0);
    assert_eq!(number(line, "stroke-opacity"), 0.4);

    for (key, value) in [
        ("color", json!("red\" onload=\"x")),
        ("fill", json!("url(#x)")),
        ("width", json!(1e300)),
        ("opacity", json!("half")),
        ("dash", json!([0, 0])),
        ("shape", json!("star")),
        ("label_cell", json!("r10c1")),
    ] {
        let reply = service.post("/render", styled(json!({key: value})));
        let problem = reply.problem(400, "format_error");
        assert_eq!(problem["pointer"], format!("/puzzle/rules/1/style/{key}"));
    }
}

#[test]
fn decorations_are_drawn_or_refused_by_name() {
    let service = Service::start();
    let decorated = |decorations: Value| {
        let mut puzzle = document(EASY, &[]);
        puzzle["decorations"] = decorations;
        json!({"puzzle": puzzle})
    };
    let points = json!([[0.5, 0.5], [2.5, 1.5], [2.5, 4]]);
    let all = json!([
        {"kind": "line", "points": points},
        {"kind": "arrow", "points": points},
        {"kind": "polygon", "points": points},
        {"kind": "rect", "center": [4, 4], "size": [1, 2], "style": {"angle": 30}},
        {"kind": "circle", "center": [6, 6], "size": 0.5, "text": "7"},
        {"kind": "text", "center": [8.5, 0.5], "text": "A"},
        {"kind": "fill", "cells": {"r1c1": ["red", "blue"]}},
    ]);
    let text = svg(&service, decorated(all));
    assert_eq!(text.matches("data-part=\"decoration\"").count(), 7);

    let refused = |one: Value| service.post("/render", decorated(json!([one])));
    let far = refused(json!({"kind": "line", "points": [[0, 0], [0, 1e9]]}));
    let pointer = &far.problem(400, "format_error")["pointer"];
    assert_eq!(pointer, "/puzzle/decorations/0/points/1");
    refused(json!({"kind": "image", "href": "x.png"})).problem(422, "not_supported");

    let zigzag = Vec::from_iter((0..1000).map(|at| [0, at % 2 * 25]));
    let dense = json!({"kind": "line", "points": zigzag, "style": {"dash": 0.02}});
    assert_says(&refused(dense).problem(413, "too_large"), "500000");
}

#[test]
fn a_png_has_the_width_asked_for_and_the_rules_colours() {
    let service = Service::start();
    let region = json!({"type": "region", "kind": "window", "cells": ["r1c1"]});
    let request = json!({"puzzle": document(EASY, &[region]), "format": "png", "width": 300});
    let reply = service.post("/render", request);
    assert_eq!(reply.headers["content-type"], "image/png");
    let decoder = png::Decoder::new(std::io::Cursor::new(reply.bytes));
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (300, 300));
    let red = |x: usize, y: usize| pixels[3 * (y * 300 + x)];
    assert_eq!((red(20, 20), red(53, 20)), (0xd8, 0xff));
    let darkest_in = |col: usize| {
        let xs = (10..30).map(|x| x + col * 32 + 3);
        xs.map(|x| red(x, 21)).min().unwrap()
    };
    assert!(darkest_in(4) < 100, "r1c5 holds a given");
    assert_eq!(darkest_in(3), 0xff);

    let huge = json!({"puzzle": EASY, "format": "png", "width": 8000});
    service.post("/render", huge).problem(413, "too_large");
}

#[test]
fn only_a_solution_needs_a_unique_puzzle() {
    let service = Service::start();
    let text = svg(&service, json!({"puzzle": EMPTY_4X4, "candidates": true}));
    let picture = Document::parse(&text).unwrap();
    let candidates = with(&picture, "data-part", "candidates").unwrap();
    assert_eq!(candidates.children().count(), 64);
    let reply = service.post_bytes("/render?solution", EMPTY_4X4);
    reply.problem(422, "not_unique");
    for query in ["solution&step=1", "step=0", "width=1", "format=gif"] {
        let reply = service.post_bytes(&format!("/render?{query}"), EASY);
        reply.problem(400, "format_error");
    }
}

#[test]
fn a_url_gives_a_picture_with_a_players_entries_and_marks() {
    let service = Service::start();
    let (puzzle, entries) = ("1.....2.........", "14.............3");
    let marks = "marks=%7B%22r2c1%22:[2,3,4]%7D&corner_marks=%7B%22r2c1%22:[3],%22r2c2%22:[3]%7D";
    let reply = service.get(&format!(
        "/render?puzzle={puzzle}&entries={entries}&{marks}"
    ));
    assert_eq!(reply.headers["content-type"], "image/svg+xml");
    assert_eq!(reply.headers["cache-control"], "max-age=3600");
    let picture = Document::parse(&reply.text).unwrap();
    let part = |name| with(&picture, "data-part", name).unwrap();
    let texts = |name| {
        Vec::from_iter(
            part(name)
                .descendants()
                .filter(|it| it.is_text())
                .filter_map(|it| it.text()),
        )
    };
    assert_eq!(texts("givens"), ["1", "2"]);
    assert_eq!(texts("entries"), ["4", "3"]);
    assert_eq!(texts("corner-marks"), ["3", "3"]);
    assert_eq!(part("candidates").children().count(), 2);

    let flags = [
        "--entries",
        entries,
        "--marks",
        "r2c1=234",
        "--corner-marks",
        "r2c1=3,r2c2=3",
    ];
    assert_eq!(
        run(&[&["draw"], &flags[..]].concat(), puzzle).stdout,
        reply.text
    );

    for (option, value, pointer) in [
        ("entries", json!("2..............."), "/entries"),
        ("marks", json!({"r9c9": [1]}), "/marks/r9c9"),
    ] {
        let refusal = service.post("/render", json!({"puzzle": puzzle, option: value}));
        assert_eq!(refusal.problem(400, "format_error")["pointer"], pointer);
    }
}

#[test]
fn the_command_draws_what_the_service_does() {
    let served = svg(&Service::start(), json!({"puzzle": MEDIUM, "step": 3}));
    assert_eq!(run(&["draw", "--step", "3"], MEDIUM).stdout, served);

    let several = format!("{EASY}\n{EMPTY_4X4}\n{MEDIUM}\n");
    let unnamed = run(&["draw"], &several);
    assert_eq!((unnamed.status, unnamed.stdout.as_str()), (Some(1), ""));
    let name = format!(
        "{}/{}-%i.png",
        env!("CARGO_TARGET_TMPDIR"),
        std::process::id()
    );
    let named = run(&["draw", "--solution", "--output", &name], &several);
    assert_eq!(named.status, Some(1));
    assert_eq!(named.stderr, "pencilmark: line 2: not unique\n");
    for line in ["1", "3"] {
        let path = name.replace("%i", line);
        assert!(fs::read(&path).unwrap().starts_with(b"\x89PNG"));
        fs::remove_file(path).unwrap();
    }
}
