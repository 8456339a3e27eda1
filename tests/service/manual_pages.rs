//! The manual's links lead somewhere, and it has a picture for every technique's family.

use std::path::Path;

use crate::harness::printed;
use crate::manual::{pages, read_page};

/// A page without its code blocks.
fn prose(page: &Path) -> String {
    read_page(page).split("\n```").step_by(2).collect()
}

fn links(prose: &str) -> impl Iterator<Item = &str> {
    let tails = prose.split("](").skip(1);
    tails.filter_map(|tail| Some(tail.split_once(')')?.0))
}

/// The anchor that GitHub gives a heading.
fn anchor_of(heading: &str) -> String {
    let mut words = heading.trim_start_matches('#').trim().to_owned();
    for link in links(heading) {
        words = words.replace(&format!("({link})"), "");
    }
    words.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
    words.to_lowercase().replace(' ', "-")
}

fn resolves(link: &str, page: &Path) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        _ => page.with_file_name(file),
    };
    if anchor.is_empty() || !target.exists() {
        return target.exists();
    }
    let text = prose(&target);
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|heading| anchor_of(heading) == anchor)
}

#[test]
fn every_relative_link_resolves() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&prose(&page)).filter(|link| !link.contains("://")) {
            if !resolves(link, &page) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_technique_is_in_one_family_with_a_picture() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/families.md");
    let mut listed = Vec::new();
    for family in prose(&page).split("\n### ").skip(1) {
        let is_picture = |link: &str| link.ends_with(".png") && resolves(link, &page);
        assert!(links(family).any(is_picture), "no picture: {family}");
        let (_, rest) = family.split_once("In this family: ").expect(family);
        let names = rest.split_once(".\n").expect(family).0.replace('\n', " ");
        listed.extend(names.split("; ").map(str::to_owned));
    }
    let catalogue = printed(&["techniques"], "");
    let names = catalogue.iter().filter_map(|line| line.split('\t').nth(1));
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, names);
}
