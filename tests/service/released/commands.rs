//! The released commands, flags, variables and values.

use std::collections::BTreeSet;

use super::RELEASES;
use crate::harness::printed;

/// Each flag with its short form and its variable, whether it takes a value, and the values and
/// aliases listed.
fn promises(help: &str) -> BTreeSet<String> {
    let mut promises = BTreeSet::new();
    let mut flag = "";
    for line in help.lines().map(str::trim) {
        if line.starts_with('-') {
            let usage = line.split("  ").next().unwrap();
            let words = Vec::from_iter(usage.split([' ', ',']));
            flag = words.iter().find(|word| word.starts_with("--")).unwrap();
            promises.extend((words[0] != flag).then(|| format!("{} is {flag}", words[0])));
            promises.insert(format!("{flag} takes a value: {}", usage.contains('<')));
        }
        let note = |start: &str, end: char| line.split_once(start)?.1.split(end).next();
        if let Some(variable) = note("[env: ", ']') {
            let name = variable.split('=').next().unwrap();
            promises.insert(format!("{name} sets {flag}"));
        }
        let lists = ["[possible values: ", "[alias: ", "[aliases: "].map(|start| note(start, ']'));
        for word in lists
            .into_iter()
            .flatten()
            .flat_map(|list| list.split(", "))
        {
            promises.insert(format!("{flag} lists {word}"));
        }
    }
    promises
}

/// The arguments on the usage line, such as `[FILES]...`, and the flags that are required.
fn arguments(help: &str) -> Vec<&str> {
    let usage = help.lines().find_map(|line| line.strip_prefix("Usage: "));
    let words = usage.unwrap().split(' ');
    (words.filter(|word| word.starts_with(['<', '[', '-']))).collect()
}

#[test]
fn every_released_command_keeps_its_arguments_and_flags() {
    let pages = RELEASES.map(|release| Vec::from_iter(release.help.split("$ pencilmark").skip(1)));
    assert_eq!(pages.each_ref().map(Vec::len), [20, 24]);
    for page in pages.concat() {
        let (command, released) = page.split_once('\n').unwrap();
        let words = Vec::from_iter(command.split_whitespace().chain(["-h"]));
        let current = printed(&words, "").join("\n");
        assert_eq!(arguments(&current), arguments(released), "{command}");
        let lost = &promises(released) - &promises(&current);
        assert!(lost.is_empty(), "{command}: {lost:?}");
    }
}

#[test]
fn the_comparison_sees_each_part_of_a_flag() {
    let line = "  -t, --to <FORMAT>  Words [env: TO=] [possible values: a, b] [alias: --into]";
    for (part, changed) in [
        ("-t, ", ""),
        ("--to", "--as"),
        (" <FORMAT>", ""),
        ("TO=", "AS="),
        (", b", ""),
        ("--into", "--onto"),
    ] {
        let kept = promises(&line.replace(part, changed));
        assert!(!kept.is_superset(&promises(line)), "{part}");
    }
}
