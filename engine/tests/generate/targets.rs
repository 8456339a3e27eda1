//! What `where` and `quality` ask of the card.

use pencilmark_engine::Band;
use serde_json::{Value, json};

use crate::{classic, count, given, list, made, rated};

fn card_for(target: Value) -> Value {
    made(&classic(json!({"where": target})))["card"].take()
}

/// The codes beyond singles.
fn codes(card: &Value) -> Vec<&str> {
    let entries = list(&card["contains"])
        .iter()
        .filter(|entry| entry["uses"].is_number());
    entries
        .map(|entry| entry["code"].as_str().unwrap())
        .collect()
}

#[test]
fn every_band_is_reached_with_symmetry() {
    for band in Band::ALL {
        let more = json!({"where": {"band": band}, "symmetry": [{"kind": "rot180"}]});
        let result = made(&classic(more));
        assert_eq!(result["card"]["band"], band.name());
        let given = given(&result);
        assert!(given.iter().eq(given.iter().rev()));
    }
}

#[test]
fn a_list_of_bands_gives_each_of_them_and_no_other() {
    let band = |seed: u32| {
        let more = json!({"where": {"band": ["Hard", "Very Easy"]}, "limits": {"seed": seed}});
        made(&classic(more))["card"]["band"].to_string()
    };
    let bands = std::collections::BTreeSet::from_iter((0..12).map(band));
    assert!(bands.iter().eq(["\"Hard\"", "\"Very Easy\""]));
}

#[test]
fn a_hard_puzzle_can_have_many_givens() {
    let result = made(&classic(
        json!({"where": {"band": "Hard"}, "givens": {"count": 40}}),
    ));
    assert_eq!(result["card"]["band"], "Hard");
    assert_eq!(count(&given(&result)), 40);
}

#[test]
fn difficulty_and_time_fall_in_their_ranges() {
    for [low, high] in [[1.0, 1.5], [4.0, 4.2], [7.0, 8.0]] {
        let card = card_for(json!({"difficulty": [low, high]}));
        assert!((low..=high).contains(&card["difficulty"].as_f64().unwrap()));
    }
    assert!(
        card_for(json!({"time": {"max": 4}}))["time"]
            .as_f64()
            .unwrap()
            <= 4.0
    );
}

#[test]
fn the_explainer_rating_falls_in_its_range_and_is_on_the_card() {
    for [low, high] in [[1.2, 1.2], [2.0, 2.0], [4.2, 4.4], [7.0, 7.3]] {
        let card = card_for(json!({"se": [low, high]}));
        assert!((low..=high).contains(&card["se"]["er"].as_f64().unwrap()));
        assert_eq!(card["se"]["ceiling"], false);
    }
}

#[test]
fn a_typical_puzzle_lies_in_the_usual_range_of_its_band() {
    let card = card_for(json!({"band": "Medium", "difficulty": "typical"}));
    assert!((5.7..=7.3).contains(&card["difficulty"].as_f64().unwrap()));
}

#[test]
fn the_hardest_and_the_easiest_are_repeatable_when_attempts_bound_them() {
    let best = |end: &str| {
        let target = json!({"band": "Medium", "difficulty": end});
        let spec = classic(json!({"where": target, "limits": {"seed": 3, "attempts": 150}}));
        let result = made(&spec);
        assert_eq!(result["puzzle"], made(&spec)["puzzle"]);
        assert_eq!(
            (&result["info"]["attempts"], &result["info"]["mode"]),
            (&json!(150), &json!("best"))
        );
        result["card"]["difficulty"].as_f64().unwrap()
    };
    assert!(best("min") + 1.0 < best("max"));
}

#[test]
fn techniques_are_demanded_and_barred() {
    let card = card_for(json!({"contains": {"codes": ["XWG"], "strict": true}}));
    assert!(codes(&card).contains(&"XWG"));

    let card = card_for(json!({"contains": {"codes": ["PPR"], "only": true, "uses": [2, 3]}}));
    assert_eq!(codes(&card), ["PPR"]);
    let uses = list(&card["contains"])
        .iter()
        .find_map(|entry| entry["uses"].as_u64());
    assert!((2..=3).contains(&uses.unwrap()));

    let card = card_for(json!({"band": "Medium", "not_contains": ["NPR", "PPR"]}));
    let listed = card["contains"].to_string();
    assert!(card["band"] == "Medium" && !listed.contains("NPR") && !listed.contains("PPR"));
}

#[test]
fn a_rare_technique_gets_its_own_step_or_is_said_to_have_none() {
    let card = card_for(json!({"contains": {"codes": ["FRK"], "strict": true}}));
    assert!(codes(&card).contains(&"FRK") && card["band"] == "Very Hard");

    let mut stand_ins = 0;
    for seed in 0..4 {
        let more = json!({"where": {"contains": ["ERE"]}, "limits": {"seed": seed}});
        let result = made(&classic(more));
        let (listed, said) = (
            codes(&result["card"]),
            &result["info"]["only_as_alternative"],
        );
        assert_eq!(listed.contains(&"ERE"), said.is_null());
        stand_ins += usize::from(listed.iter().any(|&code| said["ERE"] == code));
    }
    assert!(stand_ins > 0);
}

#[test]
fn a_ladder_fails_with_one_set_and_falls_to_the_other() {
    let (lower, upper) = (["HSI", "NSI", "PPR"], ["HSI", "NSI", "PPR", "YWG"]);
    let ladder = json!({"fails_with": lower, "solves_with": upper});
    let result = made(&classic(json!({"where": {"ladder": ladder}})));
    assert_eq!(
        rated(&result, json!({"techniques": lower}))["band"],
        "Unknown"
    );
    assert_eq!(
        rated(&result, json!({"techniques": upper}))["band"],
        "Very Hard"
    );
}

#[test]
fn the_publishing_checks_are_met() {
    let more = json!({"where": {"band": "Easy"}, "quality": {"trivial": {"limit": 0.29}}});
    let result = made(&classic(more));
    assert!(result["card"]["reject"] == false && count(&given(&result)) <= 23);

    let result = made(&classic(
        json!({"where": {"band": "Very Hard", "issues": "none"}}),
    ));
    assert_eq!(rated(&result, json!({"quality": {}}))["issues"], json!([]));

    let tolerant = json!({"where": {"issues": ["trivial"]}, "givens": {"count": 60}});
    let issues = rated(&made(&classic(tolerant)), json!({"quality": {}}))["issues"].take();
    assert!(
        list(&issues)
            .iter()
            .map(|issue| &issue["code"])
            .eq(["trivial"])
    );
}

#[test]
fn meta_is_copied_and_filled_in() {
    let meta = json!({"title": "{band} {type} {seed}", "author": "Ann", "type": true});
    let result = made(&classic(json!({"meta": meta, "where": {"band": "Easy"}})));
    let expected = json!({
        "title": "Easy Sudoku 1",
        "author": "Ann",
        "type": "Sudoku",
        "generated_from": "sha256:bc80fdfbd120838d31e5e74962e85c2d3a76726b16b8e0bf0d8b3148d4d7f411",
    });
    assert_eq!(result["puzzle"]["meta"], expected);
}
