//! Runs the examples of the README and the docs.
//!
//! Every `sh` block that calls `curl` or `pencilmark` must succeed. The blocks of a page run in
//! order, in one folder. The output must agree with a `json` block that comes straight after, and
//! with any comment of one word. A `json` block after a line that ends in "`NAME.json`:" is saved
//! under that name.
//!
//! A block that needs one of [`TOOLS`] is passed over on a machine without it; `.ci/run` installs
//! them all.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

use crate::database::Database;
use crate::harness::{Service, printed, run};
use crate::puzzles::{EASY, MEDIUM, document};
use crate::site::{PAYLOAD, Site, page, status};

const TOOLS: [&str; 3] = ["bash", "curl", "jq"];

/// Lines that start like this are left out.
const NOT_RUN: [&str; 5] = [
    "cargo ",
    "docker ",
    "pencilmark COMMAND",
    // It never ends.
    "pencilmark serve",
    // Its data is not shipped.
    "pencilmark fit wang.jsonl",
];

/// Whatever host an example names, `curl` reaches the test's service.
const PRELUDE: &str = r#"set -euo pipefail
pencilmark() { "$BINARY" "$@"; }
curl() { command curl -q --fail --silent --show-error --noproxy '*' --connect-to "::$SERVICE" "$@"; }
"#;

struct Block<'a> {
    /// The text since the block before.
    lead: &'a str,
    language: &'a str,
    text: &'a str,
}

fn blocks(markdown: &str) -> Vec<Block<'_>> {
    let parts: Vec<&str> = markdown.split("\n```").collect();
    let pairs = parts.chunks_exact(2).map(|pair| {
        let (language, text) = pair[1].split_once('\n').unwrap_or_default();
        Block {
            lead: pair[0].trim(),
            language,
            text,
        }
    });
    pairs.collect()
}

impl Block<'_> {
    fn file_name(&self) -> Option<&str> {
        let (_, name) = self.lead.strip_suffix("`:")?.rsplit_once('`')?;
        (self.language == "json" && name.ends_with(".json")).then_some(name)
    }

    fn script(&self) -> Option<String> {
        let is_run = |line: &&str| !NOT_RUN.iter().any(|start| line.starts_with(start));
        let script = Vec::from_iter(self.text.lines().filter(is_run)).join("\n");
        let calls_us = script.split(['\n', '|', '(']).any(|command| {
            matches!(
                command.split_whitespace().next(),
                Some("curl" | "pencilmark")
            )
        });
        (self.language == "sh" && calls_us).then_some(script)
    }

    fn output(&self) -> Option<Value> {
        (self.language == "json" && self.lead.is_empty())
            .then(|| serde_json::from_str(self.text).unwrap())
    }
}

/// What a reader is taken to have: a running service, and the files that the examples name.
struct Reader {
    site: Site,
    service: Service,
    database: Database,
    files: Vec<(&'static str, String)>,
    /// What stands in the docs, and what a reader would put there.
    placeholders: Vec<(&'static str, String)>,
}

impl Reader {
    fn new() -> Self {
        let site = Site::start(|address, _| match address.ends_with("robots.txt") {
            true => status(404),
            false => page(PAYLOAD),
        });
        let database = Database::sqlite();
        let key = printed(&["keys", "create", "old", "--database", &database.url], "").remove(0);
        let revocation = format!("revoke {}", key.split('_').nth(1).unwrap());
        let link = printed(&["export", "--to", "sudokupad"], EASY).remove(0);
        Self {
            service: site.service(&[("DEFAULT_SECONDS", "300"), database.setting()]),
            site,
            database,
            files: files(&link),
            placeholders: vec![
                ("https://sudokupad.app/scl…", link),
                ("revoke ID", revocation),
                // A whole book's puzzles take minutes without optimisation.
                ("--count 12", "--count 1".to_owned()),
            ],
        }
    }

    /// Gives the number of blocks that ran.
    fn follow(&self, page: &Path) -> usize {
        let markdown = read_page(page);
        let blocks = blocks(&markdown);
        let folder = self.fresh_folder();
        let mut count = 0;
        for (index, block) in blocks.iter().enumerate() {
            if let Some(name) = block.file_name() {
                fs::write(folder.join(name), block.text).unwrap();
            }
            let Some(script) = block.script().filter(|script| has_tools_for(script)) else {
                continue;
            };
            println!("{}:\n{script}\n", page.display());
            let output = self.run(&script, &folder);
            assert_agrees(
                &script,
                blocks.get(index + 1).and_then(Block::output),
                &output,
            );
            count += 1;
        }
        fs::remove_dir_all(folder).unwrap();
        count
    }

    fn fresh_folder(&self) -> PathBuf {
        let name = format!("manual_{}", std::process::id());
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();
        for (name, text) in &self.files {
            fs::write(folder.join(name), text).unwrap();
        }
        folder
    }

    fn run(&self, script: &str, folder: &Path) -> String {
        let fill_in = |script: String, (from, to): &(&str, String)| script.replace(from, to);
        let script = self.placeholders.iter().fold(script.to_owned(), fill_in);
        let outcome = Command::new("bash")
            .args(["-c", &format!("{PRELUDE}{script}")])
            .current_dir(folder)
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap_or_default())
            .env("BINARY", env!("CARGO_BIN_EXE_pencilmark"))
            .env("SERVICE", &self.service.address)
            .env("PENCILMARK_DATABASE", &self.database.url)
            .env("PENCILMARK_FETCH_ORIGIN", &self.site.origins)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&outcome.stderr);
        assert!(outcome.status.success(), "{script}\n{errors}");
        String::from_utf8_lossy(&outcome.stdout).into_owned()
    }
}

fn files(link: &str) -> Vec<(&'static str, String)> {
    let spec = json!({
        "format": "sudoku-spec", "format_version": 1, "board": {"rows": 6, "cols": 6}, "digits": 6,
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [2, 3]}],
    });
    let order = ["generate", "--count", "24", "--seed", "1", "--to", "plain"];
    let solved = run(&order, &spec.to_string()).stdout;
    let times = (solved.lines().zip(100..))
        .map(|(puzzle, seconds)| format!("{}\n", json!({"puzzle": puzzle, "seconds": seconds})));
    vec![
        (
            "graded.csv",
            format!("level,puzzle\nGentle,{EASY}\nTough,{MEDIUM}\n"),
        ),
        ("puzzle.txt", EASY.to_owned()),
        ("puzzle.json", document(MEDIUM, &[]).to_string()),
        ("puzzles.txt", format!("{EASY}\n{MEDIUM}\n")),
        (
            "catalogue.csv",
            format!("name,puzzle\nOne,{EASY}\nTwo,{MEDIUM}\n"),
        ),
        ("links.txt", format!("{link}\n")),
        ("spec.json", spec.to_string()),
        ("times.jsonl", times.collect()),
    ]
}

fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok()
}

fn has_tools_for(script: &str) -> bool {
    let is_needed = |tool: &str| tool == "bash" || script.contains(&format!("{tool} "));
    let missing = (TOOLS.into_iter()).find(|tool| is_needed(tool) && !is_installed(tool));
    missing
        .inspect(|tool| eprintln!("not run, for want of {tool}:\n{script}"))
        .is_none()
}

fn assert_agrees(script: &str, shown: Option<Value>, output: &str) {
    // A command or a batch reports a bad puzzle in its output, and succeeds.
    for failure in ["error\t", r#""error":"#] {
        assert!(!output.contains(failure), "{script}\n{output}");
    }
    if let Some(shown) = shown {
        let answer: Value = serde_json::from_str(output).expect(output);
        assert_eq!(answer, shown, "{script}");
    }
    let comments = script.lines().filter_map(|line| line.split_once(" # "));
    for (_, word) in comments.filter(|(_, comment)| !comment.contains(' ')) {
        assert!(
            output.lines().any(|line| line == word),
            "{script}\n{output}"
        );
    }
}

/// The README and the pages of the docs.
pub fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let mut pages: Vec<PathBuf> = docs.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.sort();
    pages.insert(0, root.join("README.md"));
    pages
}

pub fn read_page(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_examples_run_and_print_what_is_shown() {
    let reader = Reader::new();
    let count: usize = pages().iter().map(|page| reader.follow(page)).sum();
    assert!(
        count >= 10 || !TOOLS.into_iter().all(is_installed),
        "only {count} examples ran"
    );
}
