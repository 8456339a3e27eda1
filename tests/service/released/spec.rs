//! The OpenAPI spec loses and narrows nothing of the released ones.

use serde_json::{Value, json};

use super::{RELEASES, Release};
use crate::harness::printed;

const LOWER_BOUNDS: [&str; 4] = ["minimum", "exclusiveMinimum", "minItems", "minLength"];
const UPPER_BOUNDS: [&str; 4] = ["maximum", "exclusiveMaximum", "maxItems", "maxLength"];

/// The first thing that was lost, with its place.
type Check = Result<(), String>;

fn ensure(is_kept: bool, at: &str, what: impl std::fmt::Display) -> Check {
    is_kept.then_some(()).ok_or_else(|| format!("{at}: {what}"))
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The items of a list, or a lone value as one item.
fn listed(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        lone => std::slice::from_ref(lone),
    }
}

fn is_subset(some: &Value, all: &Value) -> bool {
    listed(some).iter().all(|item| listed(all).contains(item))
}

/// A request may come to need fewer keys, and an answer may come to have more.
#[derive(Clone, Copy)]
enum Side {
    Request,
    Answer,
}

struct Specs<'a> {
    old: &'a Value,
    new: &'a Value,
}

impl Specs<'_> {
    fn compare(&self) -> Check {
        for part in ["schemas", "securitySchemes"] {
            for (name, _) in members(&self.old["components"][part]) {
                ensure(self.new["components"][part].get(name).is_some(), part, name)?;
            }
        }
        for (path, item) in members(&self.old["paths"]) {
            for (method, old) in members(item) {
                let new = &self.new["paths"][path][method];
                self.operation(old, new, &format!("{method} {path}"))?;
            }
        }
        Ok(())
    }

    fn operation(&self, old: &Value, new: &Value, at: &str) -> Check {
        ensure(old["operationId"] == new["operationId"], at, "operationId")?;
        ensure(is_subset(&old["tags"], &new["tags"]), at, "tags")?;
        let security = new.get("security").unwrap_or(&self.new["security"]);
        ensure(is_subset(&old["security"], security), at, "security")?;
        self.parameters(listed(&old["parameters"]), listed(&new["parameters"]), at)?;
        self.carrier(&old["requestBody"], &new["requestBody"], Side::Request, at)?;
        for (status, old) in members(&old["responses"]) {
            let (new, at) = (&new["responses"][status], format!("{at} {status}"));
            self.carrier(old, new, Side::Answer, &at)?;
        }
        Ok(())
    }

    fn parameters(&self, old: &[Value], new: &[Value], at: &str) -> Check {
        let counterpart = |one: &Value, others: &[Value]| {
            let is_same = |other: &&Value| ["name", "in"].iter().all(|key| one[key] == other[key]);
            others.iter().find(is_same).cloned().unwrap_or_default()
        };
        let pairs = old.iter().chain(new).map(|parameter| {
            let at = format!("{at} {}", parameter["name"]);
            (counterpart(parameter, old), counterpart(parameter, new), at)
        });
        for (old, new, at) in pairs {
            self.carrier(&old, &new, Side::Request, &at)?;
        }
        Ok(())
    }

    /// A parameter, a body, a header or a response.
    fn carrier(&self, old: &Value, new: &Value, side: Side, at: &str) -> Check {
        ensure(old.is_null() || !new.is_null(), at, "gone")?;
        let is_newly_required = new["required"] == true && old["required"] != true;
        ensure(!is_newly_required, at, "required")?;
        for part in ["content", "headers"] {
            for (name, old) in members(&old[part]) {
                self.carrier(old, &new[part][name], side, &format!("{at} {name}"))?;
            }
        }
        match old.get("schema") {
            Some(schema) => self.schema(schema, &new["schema"], side, at),
            None => Ok(()),
        }
    }

    /// Each of the old schema's alternatives must fit in one of the new one's.
    fn schema(&self, old: &Value, new: &Value, side: Side, at: &str) -> Check {
        ensure(!new.is_null(), at, "gone")?;
        for old in alternatives(self.old, old) {
            let fits = |new| self.alternative(old, new, side, at);
            let checks = alternatives(self.new, new).into_iter().map(fits);
            // Of several faults, the deepest is the likeliest to be in the right alternative.
            let depth = |fault: &String| std::cmp::Reverse(fault.matches('/').count());
            (checks.min_by_key(|check| check.as_ref().err().map(depth))).unwrap()?;
        }
        Ok(())
    }

    fn alternative(&self, old: &Value, new: &Value, side: Side, at: &str) -> Check {
        for (keyword, limit) in members(new) {
            ensure(is_no_narrower(keyword, &old[keyword], limit), at, keyword)?;
        }
        let keeps_default = old["default"].is_null() || old["default"] == new["default"];
        ensure(keeps_default, at, "default")?;
        let keeps_required = match side {
            Side::Request => is_subset(&new["required"], &old["required"]),
            Side::Answer => is_subset(&old["required"], &new["required"]),
        };
        ensure(keeps_required, at, "required")?;
        for (name, old) in members(&old["properties"]) {
            self.schema(old, &new["properties"][name], side, &format!("{at}/{name}"))?;
        }
        for (index, old) in listed(&old["allOf"]).iter().enumerate() {
            self.schema(old, &new["allOf"][index], side, at)?;
        }
        for part in ["items", "additionalProperties", "propertyNames"] {
            if new[part].is_object() && old[part] != false {
                self.schema(&old[part], &new[part], side, &format!("{at}/{part}"))?;
            }
        }
        Ok(())
    }
}

fn alternatives<'a>(spec: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    if let Some(target) = schema["$ref"].as_str() {
        return alternatives(spec, spec.pointer(&target[1..]).unwrap());
    }
    match schema.get("anyOf").or(schema.get("oneOf")) {
        Some(branches) => (listed(branches).iter())
            .flat_map(|branch| alternatives(spec, branch))
            .collect(),
        None => vec![schema],
    }
}

/// A keyword that is not known here must stay as it was.
fn is_no_narrower(keyword: &str, old: &Value, new: &Value) -> bool {
    let bounds = old.as_f64().zip(new.as_f64());
    match keyword {
        "description" | "title" | "example" | "examples" | "deprecated" => true,
        // These are compared part by part.
        "default" | "required" | "properties" | "items" | "propertyNames" => true,
        "additionalProperties" => *new != false || *old == false,
        "allOf" => listed(old).len() == listed(new).len(),
        "type" | "enum" => !old.is_null() && is_subset(old, new),
        _ if LOWER_BOUNDS.contains(&keyword) => bounds.is_some_and(|(old, new)| new <= old),
        _ if UPPER_BOUNDS.contains(&keyword) => bounds.is_some_and(|(old, new)| new >= old),
        _ => old == new,
    }
}

fn compare_with(release: &Release, new: &Value) -> Check {
    let old = &serde_json::from_str(release.openapi).unwrap();
    Specs { old, new }.compare()
}

#[test]
fn the_spec_keeps_all_of_the_released_ones() {
    let current = serde_json::from_str(&printed(&["openapi"], "").concat()).unwrap();
    for release in &RELEASES {
        assert_eq!(
            compare_with(release, &current),
            Ok(()),
            "{}",
            release.version
        );
    }
}

#[test]
fn the_comparison_sees_each_kind_of_loss() {
    let (paths, schemas) = ("/paths", "/components/schemas");
    let needed = json!([{"name": "new", "in": "query", "required": true}]);
    for (root, place, key, value) in [
        (paths, "/~1rate", "get", json!(null)),
        (paths, "/~1rate/get", "parameters", json!([])),
        (paths, "/~1rate/get", "security", json!([{"bearer": []}])),
        (paths, "/~1rate/get/responses", "304", json!(null)),
        (paths, "/~1rate/get/responses/200", "headers", json!({})),
        (paths, "/~1rate/post/requestBody", "content", json!({})),
        (paths, "/~1techniques/get", "parameters", needed),
        (schemas, "/Card", "required", json!([])),
        (schemas, "/Card/properties", "band", json!(null)),
        (schemas, "/ProblemCode", "enum", json!(["conflict"])),
        (schemas, "/PuzzleInput/anyOf/0", "maxLength", json!(81)),
        (schemas, "/PuzzleInput/anyOf/3/items", "maximum", json!(9)),
        (schemas, "/RateRequest", "required", json!(["puzzle", "se"])),
        (schemas, "/RateRequest/properties/se", "default", json!(1)),
        (
            schemas,
            "/RateRequest/properties/mode",
            "type",
            json!("string"),
        ),
    ] {
        let mut spec: Value = serde_json::from_str(RELEASES[0].openapi).unwrap();
        spec.pointer_mut(&format!("{root}{place}")).unwrap()[key] = value;
        assert!(compare_with(&RELEASES[0], &spec).is_err(), "{place} {key}");
    }
}
