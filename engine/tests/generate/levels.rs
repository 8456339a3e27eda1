//! The built-in levels, and a publisher's own.

use pencilmark_engine::{Error, Parameters, Place};
use serde_json::{Value, json};

use crate::{attempt, classic, made, preset};

fn minutes(result: &Value) -> f64 {
    result["card"]["time"].as_f64().unwrap()
}

#[test]
fn each_level_takes_longer_than_the_last_and_passes_the_checks() {
    for (variant, size) in [
        ("classic", 9),
        ("classic", 6),
        ("jigsaw", 9),
        ("thermo", 9),
        ("killer", 6),
        ("diagonal", 16),
    ] {
        let times = [1, 2, 3, 4, 5].map(|level| {
            let words = json!({"variant": variant, "size": size, "level": level});
            let result = made(&preset(words));
            assert_eq!(result["card"]["reject"], false);
            minutes(&result)
        });
        let rises = times.windows(2).all(|pair| pair[1] >= 1.15 * pair[0]);
        assert!(rises, "{variant} {size}: {times:?}");
    }
}

#[test]
fn the_smallest_grid_has_every_level_with_or_without_symmetry() {
    for symmetry in ["none", "rot180"] {
        let times = [1, 2, 3, 4, 5].map(|level| {
            let words = json!({"size": 4, "level": level, "symmetry": symmetry});
            minutes(&made(&preset(words)))
        });
        assert!(times.is_sorted() && times[0] < times[4], "{times:?}");
    }
}

#[test]
fn a_built_in_level_does_not_move_with_the_parameters() {
    let mut slow = json!(Parameters::in_use());
    slow["fitted"]["minutes"] = (10.0 * slow["fitted"]["minutes"].as_f64().unwrap()).into();
    let result = made(&classic(json!({"where": {"level": 1}, "parameters": slow})));
    assert!((20.0..35.0).contains(&minutes(&result)));
}

#[test]
fn a_level_of_the_publisher_is_met_and_named() {
    let names =
        json!([{"name": "Mild", "up_to": 4}, {"name": "Hot", "up_to": 12}, {"name": "Fiery"}]);
    let levels = json!({"by": "time", "levels": names});
    for name in ["Mild", "Hot", "Fiery"] {
        let result = made(&classic(
            json!({"levels": levels, "where": {"level": name}}),
        ));
        assert_eq!(result["card"]["level"], name);
    }
    for more in [
        json!({"levels": levels, "where": {"level": "Tepid"}}),
        json!({"where": {"level": "Mild"}}),
        json!({"where": {"level": 6}}),
    ] {
        let error = attempt(&classic(more)).unwrap_err();
        assert_eq!(error.place(), Some(&Place::Pointer("/where/level".into())));
    }
}

#[test]
fn a_time_outside_the_level_is_refused_at_once() {
    let error = attempt(&classic(json!({"where": {"level": 1, "time": [20, 30]}})));
    assert!(matches!(
        error,
        Err(Error::GenerationFailed { attempts: 0, .. })
    ));
}
