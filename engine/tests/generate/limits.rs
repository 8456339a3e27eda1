//! Seeds, series, failures and refusals.

use std::collections::BTreeSet;

use pencilmark_engine::{Budget, Error, Limits, Place, Series, Spec, read_json};
use serde_json::{Value, json};

use crate::{attempt, classic, made, mini, spec};

#[test]
fn a_reported_seed_gives_the_puzzle_again() {
    let unseeded = mini(json!({"limits": {}}));
    let (first, second) = (made(&unseeded), made(&unseeded));
    assert_ne!(first["info"]["seed"], second["info"]["seed"]);
    let seed: u64 = first["info"]["seed"].as_str().unwrap().parse().unwrap();
    for seed in [json!(seed), json!(seed.to_string())] {
        assert_eq!(
            made(&mini(json!({"limits": {"seed": seed}})))["puzzle"],
            first["puzzle"]
        );
    }
}

#[test]
fn the_spelling_of_a_spec_does_not_change_the_puzzle() {
    let plain = json!({"where": {"band": "Easy"}, "givens": {"count": 11}});
    let odd = json!({"where": {"band": ["easy"], "time": null}, "givens": {"count": 11.0}});
    let [plain, odd] = [plain, odd].map(|more| made(&mini(more))["puzzle"]["givens"].take());
    assert_eq!(plain, odd);
}

#[test]
fn an_excluded_puzzle_does_not_come_again() {
    let first = read_json(&made(&classic(json!({})))["puzzle"]).unwrap();
    let other = format!("sha256:{}", "0".repeat(64));
    let names = [
        (first.fingerprint(), false),
        (first.canonical().unwrap(), false),
        (other, true),
    ];
    for (name, comes_again) in names {
        let next = read_json(&made(&classic(json!({"exclude": [name]})))["puzzle"]).unwrap();
        assert_eq!(next.canonical() == first.canonical(), comes_again);
    }
}

#[test]
fn a_series_holds_no_disguised_copies_even_when_few_puzzles_exist() {
    // Up to symmetry there are 13 puzzles of 4×4 with four givens.
    let request = spec([2, 2], json!({"givens": {"count": 4}}));
    let request = Spec::read(&request, Limits::default()).unwrap();
    let (mut series, budget) = (Series::default(), Budget::unlimited());
    let mut next = |index| {
        let proposal = Series::propose(&request, index, &budget).unwrap();
        (series.admit(proposal)).map_or_else(|| series.replace(&request, index, &budget), Ok)
    };
    let puzzles = (0..13).map(|index| next(index).unwrap().puzzle.fingerprint());
    assert_eq!(BTreeSet::from_iter(puzzles).len(), 13);
    assert!(next(13).unwrap_err().to_string().contains("isomorph"));
}

#[test]
fn a_failure_accounts_for_every_attempt() {
    let request = classic(json!({"givens": {"count": 17}, "limits": {"seed": 1, "attempts": 40}}));
    let Err(Error::GenerationFailed {
        attempts,
        rejected,
        message,
        ..
    }) = attempt(&request)
    else {
        panic!("17 givens are not found in 40 attempts");
    };
    assert_eq!((attempts, rejected.values().sum()), (40, 40));
    assert!(rejected["too_many_givens"] > 0);
    assert!(
        message.contains("had too many givens: allow more"),
        "{message}"
    );
}

#[test]
fn the_impossible_fails_before_any_attempt() {
    let clash = json!([{"type": "cage", "sum": 2, "cells": ["r1c1", "r1c2"]}]);
    let ladder = json!({"fails_with": ["HSI", "NSI"], "solves_with": ["HSI"]});
    let mut corner = vec![Value::Null; 81];
    (corner[0], corner[80]) = (json!(1), json!(0));
    let requests = [
        (json!({"givens": {"count": [0, 16]}}), "at least 17 givens"),
        (json!({"givens": {"count": 82}}), "number of givens"),
        (
            json!({"givens": {"count": 26}, "symmetry": [{"kind": "rot90"}]}),
            "number of givens",
        ),
        (
            json!({"givens": {"mask": corner}, "symmetry": [{"kind": "rot180"}]}),
            "r1c1, r9c9",
        ),
        (
            json!({"givens": {"values": {"r1c1": 1, "r1c9": 1}}}),
            "no solution",
        ),
        (
            json!({"givens": {"count": 80}, "where": {"band": "Hard"}}),
            "is Very Easy",
        ),
        (json!({"rules": clash}), "no solution"),
        (
            json!({"rules": [{"type": "sandwich", "count": "auto"}], "givens": {"count": 0}}),
            "1 from 9",
        ),
        (
            json!({"rules": [{"type": "arrow", "count": 3}], "where": {"contains": ["NIS"]}}),
            "FNT in place of NIS",
        ),
        (
            json!({"where": {"band": "Easy", "contains": ["XWG"]}}),
            "XWG",
        ),
        (
            json!({"where": {"contains": ["XWG"], "not_contains": ["XWG"]}}),
            "XWG",
        ),
        (json!({"where": {"contains": ["CGC"]}}), "CGC"),
        (
            json!({"where": {"band": "Hard", "only": ["NPR"]}}),
            "no technique of the band",
        ),
        (json!({"where": {"ladder": ladder}}), "fails_with"),
        (json!({"where": {"se": [12, 13]}}), "1.0 to 11.9"),
        (
            json!({"where": {"difficulty": [5.01, 5.09]}}),
            "one decimal",
        ),
        (
            json!({"rules": [{"type": "line", "kind": "thermo", "count": 1, "length": 10}]}),
            "length",
        ),
        (
            json!({"rules": [{"type": "arrow", "count": 28}]}),
            "room for at most 27",
        ),
        (
            json!({"rules": [{"type": "cage", "count": 1, "size": 2, "sum": 18}]}),
            "size and sum",
        ),
        (
            json!({"rules": [{"type": "cage", "count": "tile", "size": 2}]}),
            "cannot tile",
        ),
        (
            json!({"rules": [{"type": "xsum", "count": 5}], "where": {"elements": {"max": 4}}}),
            "elements",
        ),
    ];
    let requests = requests.map(|(more, reason)| (classic(more), reason));
    let tiny = (spec([2, 2], json!({"where": {"band": "Hard"}})), "4×4");
    for (request, reason) in requests.into_iter().chain([tiny]) {
        match attempt(&request) {
            Err(Error::GenerationFailed {
                attempts: 0,
                message,
                ..
            }) => {
                assert!(message.contains(reason), "{message}");
            }
            other => panic!("{request}: {other:?}"),
        }
    }
}

#[test]
fn nothing_unknown_or_unsupported_is_ignored() {
    let arrow = json!({"type": "arrow", "count": 1});
    let loose = json!({"type": "cage", "cells": ["r1c1"], "lock": false});
    for (more, is_supported, pointer) in [
        (json!({"format": "sudoku-puzzle"}), true, "/format"),
        (json!({"format_version": 2}), true, "/format_version"),
        (json!({"wher": {}}), true, "/wher"),
        (json!({"where": {"bands": "Easy"}}), true, "/where/bands"),
        (
            json!({"where": {"band": ["Easy", "Tough"]}}),
            true,
            "/where/band/1",
        ),
        (
            json!({"where": {"contains": ["XXX"]}}),
            true,
            "/where/contains/0",
        ),
        (
            json!({"where": {"issues": ["boring"]}}),
            true,
            "/where/issues/0",
        ),
        (json!({"where": {"areas": []}}), false, "/where/areas"),
        (
            json!({"where": {"se": [2, 3]}, "rules": [arrow]}),
            false,
            "/where/se",
        ),
        (
            json!({"givens": {"count": [30, 20]}}),
            true,
            "/givens/count",
        ),
        (json!({"givens": {"mask": [1]}}), true, "/givens/mask"),
        (json!({"exclude": ["sha256:12"]}), true, "/exclude/0"),
        (
            json!({"symmetry": [{"kind": "rot180", "of": "rules"}]}),
            false,
            "/symmetry/0/of",
        ),
        (json!({"limits": {"tries": 1}}), true, "/limits/tries"),
        (json!({"limits": {"time": 0}}), true, "/limits/time"),
        (json!({"fields": ["bnad"]}), true, "/fields"),
        (json!({"quality": {"trivial": 1}}), true, "/quality/trivial"),
        (
            json!({"symmetry": [{"kind": "mirror"}]}),
            true,
            "/symmetry/0/axis",
        ),
        (
            json!({"symmetry": [{"kind": "rot180", "of": "all"}]}),
            false,
            "/symmetry/0/of",
        ),
        (
            json!({"rules": [{"type": "arrow", "count": 1, "size": 2}]}),
            true,
            "/rules/1/size",
        ),
        (
            json!({"rules": [{"type": "arrow", "count": "tile"}]}),
            true,
            "/rules/1/count",
        ),
        (
            json!({"rules": [{"type": "clone", "count": 1}]}),
            false,
            "/rules/1",
        ),
        (json!({"rules": [arrow, arrow]}), true, "/rules/2"),
        (
            json!({"rules": [arrow, {"type": "cage", "cells": ["r0c1"]}]}),
            true,
            "/rules/2/cells/0",
        ),
        (json!({"rules": [loose]}), false, "/rules/1/lock"),
    ] {
        let error = attempt(&classic(more)).unwrap_err();
        assert_eq!(
            error.place(),
            Some(&Place::Pointer(pointer.into())),
            "{error}"
        );
        assert_eq!(
            matches!(error, Error::Format { .. }),
            is_supported,
            "{error}"
        );
    }
}

#[test]
fn no_value_anywhere_in_a_spec_panics() {
    fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
        let items = value.as_array().into_iter().flatten().enumerate();
        items.for_each(|(index, item)| pointers(item, format!("{at}/{index}"), found));
        let members = value.as_object().into_iter().flatten();
        members.for_each(|(key, member)| pointers(member, format!("{at}/{key}"), found));
        found.push(at);
    }
    let request = spec(
        [2, 2],
        json!({
            "rules": [
                {"type": "cage", "count": [1, 2], "size": [2, 3], "sum": [3, 9], "area": "r1c1"},
                {"type": "line", "kind": "whisper", "value": 2, "count": 1, "length": [2, 3], "turns": [0, 1]},
                {"type": "arrow", "count": "auto", "length": 2},
            ],
            "givens": {"count": [0, 6], "grids": [[0, 6]], "values": {"r1c1": 1}},
            "symmetry": [{"kind": "mirror", "axis": "vertical"}],
            "where": {"band": ["Easy"], "difficulty": [0, 9], "time": {"max": 9}, "elements": {"max": 9}},
        }),
    );
    let mut places = Vec::new();
    pointers(&request, String::new(), &mut places);
    let (mut results, mut errors) = (0, 0);
    for place in places.iter().filter(|place| !place.starts_with("/limits")) {
        for value in crate::list(&json!([null, 0, 1, -1, 1e30, 0.5, "", [], {}, true])) {
            let mut request = request.clone();
            request["limits"]["attempts"] = 2.into();
            *request.pointer_mut(place).unwrap() = value.clone();
            *if attempt(&request).is_ok() {
                &mut results
            } else {
                &mut errors
            } += 1;
        }
    }
    assert!(results > 0 && errors > 0);
}
