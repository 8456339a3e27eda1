//! The puzzle commands.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{binary, printed, run};
use crate::puzzles::{CLASH, EASY, EASY_SOLVED, EMPTY_4X4, MEDIUM, digits, document};

fn scratch_file(name: &str, text: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, text).unwrap();
    path
}

fn card(flags: &[&str]) -> Value {
    printed(&[&["rate", "--json"], flags].concat(), MEDIUM)[0]
        .parse()
        .unwrap()
}

#[test]
fn solve_and_count_go_on_past_every_failure() {
    let input = format!(
        "# comment\n{EASY}\n\n{EMPTY_4X4}\n{CLASH}\n{}\n",
        &EASY[1..]
    );
    let lines = printed(&["solve"], &input);
    assert_eq!(lines[..3], [EASY_SOLVED, "not unique", "no solution"]);
    assert!(
        lines[3].starts_with("error\t6\tFormatError: "),
        "{}",
        lines[3]
    );
    assert_eq!(printed(&["count", "-"], &input)[..3], ["1", "288", "0"]);
    assert_eq!(printed(&["count", "--limit", "5"], EMPTY_4X4), [">=5"]);
    let endless = ["count", "--limit", "1000000000000", "--max-seconds", "0.05"];
    assert!(printed(&endless, &".".repeat(81))[0].starts_with(">="));

    let lines = printed(&["solve", "--json"], &input);
    assert!(
        lines[0].starts_with("{\"line\":2,\"solution\":[8,2,4,"),
        "{}",
        lines[0]
    );
    assert_eq!(lines[1], "{\"line\":4,\"error\":\"not unique\"}");
    assert!(lines[3].starts_with("{\"line\":6,\"error\":\"FormatError: "));
}

#[test]
fn solve_spells_the_digits_of_the_puzzle_and_leaves_out_gaps() {
    let puzzle = json!({
        "format": "sudoku-puzzle",
        "format_version": 1,
        "board": {"rows": 1, "cols": 4},
        "digits": {"values": [0, 5, 11]},
        "givens": [11, null, -1, 5],
        "rules": [{"type": "cage", "cells": ["r1c1", "r1c3", "r1c4"]}],
    });
    assert_eq!(printed(&["solve"], &puzzle.to_string()), ["B05"]);
}

#[test]
fn a_long_pipe_is_read_whole_and_in_order_with_or_without_a_temporary_folder() {
    let input = format!("{EASY}\r\n{EASY}\r\n{EMPTY_4X4}\r\n").repeat(7000);
    let expected = format!("{EASY_SOLVED}\n{EASY_SOLVED}\nnot unique\n").repeat(7000);
    for folder in [env!("CARGO_TARGET_TMPDIR"), "/no/such/folder"] {
        let mut command = binary();
        command.args(["solve", "-j", "3"]).env("TMPDIR", folder);
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        (child.stdin.take().unwrap().write_all(input.as_bytes())).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.stdout == expected.as_bytes(), "{folder}");
    }
}

#[test]
fn results_that_are_appended_to_a_long_file_are_not_read_from_it() {
    let input = format!("{EASY}\n").repeat(20_000);
    let path = scratch_file("appended.txt", &input);
    let end = fs::File::options().append(true).open(&path).unwrap();
    let status = binary().args(["count", &path]).stdout(end).status();
    assert!(status.unwrap().success());
    assert!(fs::read_to_string(&path).unwrap() == input + &"1\n".repeat(20_000));
}

#[test]
fn hint_prints_mistakes_or_the_way_on() {
    let hint = |flags: &[&str]| printed(&[&["hint"], flags].concat(), EASY);
    let all_but_one = format!("0{}", &EASY_SOLVED[1..]);
    let lines = hint(&["--entries", &all_but_one, "--until", "digit"]);
    assert!(lines[0].starts_with("Look for a digit in "), "{lines:?}");
    assert!(lines[1].starts_with("  1. Full House: r1c1 is 8"));
    assert_eq!(hint(&["--entries", EASY_SOLVED]), ["solved"]);
    assert_eq!(
        hint(&["--marks", "r1c1=17"]),
        ["mistake: r1c1 lacks its digit among its marks"]
    );
    let cornered = hint(&["--corner-marks", "r1c1=1", "--json"]);
    assert!(cornered[0].contains("wrong_corner_marks"));
}

#[test]
fn rate_reports_the_outline() {
    let outline = card(&["--outline"])["outline"].clone();
    let lines = printed(&["rate", "--outline"], MEDIUM);
    assert_eq!(lines.len(), 2 + outline.as_array().unwrap().len());
    assert!(lines[2].ends_with(outline[0]["text"].as_str().unwrap()));
    assert!(lines.iter().any(|line| line.contains("(break-in): ")));
}

#[test]
fn rate_prints_its_format() {
    let card = card(&[]);
    let hardest = card["contains"].as_array().unwrap().last().unwrap();
    let name = hardest["name"].as_str().unwrap();
    let input = format!("{MEDIUM}\n{EMPTY_4X4}\n");
    let first = format!("Medium\t{}\t{}\t{name}", card["difficulty"], card["time"]);
    assert_eq!(printed(&["rate"], &input), [&first, "not unique\t\t\t"]);
    let lines = printed(&["rate", "--format", r"%i|%s|%u\t%q 5%"], &input);
    assert_eq!(lines, ["1|ok|True\t%q 5%", "2|not unique|False\t%q 5%"]);
    let chips = &printed(&["rate", "--format", "%c"], MEDIUM)[0];
    assert!(chips.contains(hardest["chip"].as_str().unwrap()) && !chips.contains("HSI"));
}

#[test]
fn rate_takes_the_options_of_the_card() {
    assert_eq!(
        card(&[]).as_object().unwrap().keys().next().unwrap(),
        "line"
    );
    assert_eq!(card(&["--computer"]), card(&[]));
    assert_eq!(card(&["--fields", "band,time"]).get("contains"), None);
    assert_eq!(card(&["--techniques", "HSI,NSI"])["band"], "Unknown");
    let explanation = &card(&["--explain", "short"])["steps"][0]["explanation"];
    assert!(explanation["short"].is_string() && explanation["teach"].is_null());
    assert!(card(&["--steps"])["steps"][0]["explanation"]["teach"].is_string());
}

#[test]
fn a_report_grows_with_each_v() {
    let card = card(&["--steps"]);
    let report = printed(&["rate", "--report"], &format!("{MEDIUM}\n{EASY}\n{CLASH}"));
    let (difficulty, time) = (&card["difficulty"], &card["time"]);
    let headline = format!("#1  Medium  -  difficulty {difficulty}  -  time {time} min");
    assert_eq!(report[0], headline);
    assert!(report[1].starts_with("   contains: ") && !report[1].contains("Single"));
    assert_eq!(
        report[3..],
        [
            "   contains: singles only",
            "no solution\t\t\t",
            "   r1c1 and r1c2 both hold 1 in box 1."
        ]
    );

    let steps = card["steps"].as_array().unwrap();
    let eliminating = steps.iter().filter(|step| step["placement"].is_null());
    assert_eq!(
        printed(&["rate", "-v"], MEDIUM).len(),
        2 + eliminating.count()
    );
    for (flag, level) in [("-vv", "short"), ("-vvv", "teach")] {
        let lines = printed(&["rate", flag], MEDIUM);
        assert_eq!(lines.len(), 2 + steps.len());
        assert!(lines[2].ends_with(steps[0]["explanation"][level].as_str().unwrap()));
    }
}

#[test]
fn quality_changes_the_checks_and_a_bad_one_exits_with_1() {
    let has_trivial = |flags: &[&str]| {
        let lines = printed(&[&["rate", "--format", "%n"], flags].concat(), EASY);
        lines[0].split(';').any(|code| code == "trivial")
    };
    let strict = ["--quality", "trivial.limit=0.1"];
    assert!(!has_trivial(&[]) && has_trivial(&strict));
    assert_eq!(card(&strict)["reject"], true);
    let report = printed(&[&["rate", "--report"], &strict[..]].concat(), EASY);
    assert!(report.iter().any(|line| line.starts_with("   reject: ")));

    let bad = run(&["rate", "--quality", "trivial.limt=0.1"], EASY);
    assert_eq!((bad.status, bad.stdout.as_str()), (Some(1), ""));
    assert!(bad.stderr.contains("limt"), "{}", bad.stderr);
}

#[test]
fn jobs_keep_the_order() {
    let input = format!("{MEDIUM}\n{EASY}\n{CLASH}\n").repeat(30);
    let lines = printed(&["rate", "-j", "4", "--format", "%i %b"], &input);
    assert_eq!(lines.len(), 90);
    assert_eq!(
        lines,
        printed(&["rate", "-j", "1", "--format", "%i %b"], &input)
    );
}

#[test]
fn json_comes_as_a_file_or_as_a_path_on_a_line() {
    let list = scratch_file(
        "list.json",
        &format!("{:#}", json!([CLASH, document(EASY, &[])])),
    );
    let lines = printed(&["rate", &list, "--format", "%i %s"], "");
    assert_eq!(lines, ["1 no solution", "2 ok"]);

    let path = scratch_file("one.json", &format!("{:#}", document(EASY, &[])));
    let lines = printed(&["solve"], &format!("{path}\nabsent.json\n"));
    assert_eq!(lines[0], EASY_SOLVED);
    assert!(lines[1].contains("cannot read absent.json"), "{}", lines[1]);
}

#[test]
fn export_keeps_the_fingerprint_and_can_drop_the_solution() {
    let mut puzzle = document(EASY, &[]);
    puzzle["solution"] = json!(digits(EASY_SOLVED));
    let puzzle = puzzle.to_string();
    assert!(printed(&["export"], &puzzle)[0].contains("\"solution\""));
    let pretty = printed(&["export", "--pretty", "--no-solution"], &puzzle).join("\n");
    assert!(pretty.lines().count() > 1 && !pretty.contains("\"solution\""));
    let fingerprint = printed(&["fingerprint"], EASY);
    assert!(fingerprint[0].starts_with("sha256:"));
    assert_eq!(printed(&["fingerprint"], &pretty), fingerprint);
    assert_eq!(printed(&["export", "--to", "plain"], &puzzle), [EASY]);
    assert!(printed(&["describe"], EASY)[0].starts_with("{\"type\":\"Sudoku\","));
}

#[test]
fn the_exit_status_tells_a_bad_file_from_bad_arguments() {
    let empty = run(&["rate"], "# An export that failed\n");
    assert_eq!(empty.status, Some(1));
    assert!(empty.stderr.contains("holds no puzzle"));
    let absent = run(&["rate", "absent.txt"], "");
    assert_eq!(absent.status, Some(1));
    assert!(absent.stderr.contains("absent.txt"));
    for arguments in [
        ["rate", "--fields=bnd"],
        ["rate", "-j0"],
        ["count", "--limit=0"],
    ] {
        assert_eq!(run(&arguments, EASY).status, Some(2), "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_silently() {
    let path = scratch_file("long.txt", &format!("{EASY}\n").repeat(5000));
    let mut command = binary();
    command
        .args(["solve", &path])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
}

#[test]
fn rate_prints_the_sudoku_explainer_rating() {
    let se = json!({"er": 3.0, "ep": 1.2, "ed": 1.2, "scale": "classic", "ceiling": false});
    assert_eq!(card(&["--se"])["se"], se);
    assert_eq!(card(&[]).get("se"), None);
    let input = format!("{MEDIUM}\n1234341221434...\n");
    assert_eq!(
        printed(&["rate", "--format", "SE %e"], &input),
        ["SE 3.0", "SE "]
    );
    assert!(printed(&["rate", "--se"], MEDIUM)[0].ends_with("SE 3.0"));
}
