//! Rewords schemas that client generators misread. None of this changes what a schema accepts.

use serde_json::{Map, Value, json};

use super::parts::reference;

/// The percentiles that get a type of their own.
const USUAL_PERCENTILES: [u8; 6] = [10, 25, 50, 75, 80, 90];

pub fn reword(spec: &mut Value) {
    let schemas = &mut spec["components"]["schemas"];
    name_the_rule(schemas);
    open_the_card(&mut schemas["Card"]);
    for_each_schema(spec, &mut |schema| {
        open_if_free(schema);
        let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
        properties
            .into_iter()
            .flat_map(Map::values_mut)
            .for_each(tuck_default_away);
    });
}

/// So that a suggested rule can be added to a document.
fn name_the_rule(schemas: &mut Value) {
    let items = &mut schemas["PuzzleDocument"]["properties"]["rules"]["items"];
    schemas["Rule"] = std::mem::replace(items, reference("Rule"));
    schemas["Suggestion"]["properties"]["rules"]["items"] = reference("Rule");
}

/// TypeScript would take the type of the percentiles for that of every key.
fn open_the_card(card: &mut Value) {
    let minutes = std::mem::replace(&mut card["additionalProperties"], true.into());
    for percent in USUAL_PERCENTILES {
        card["properties"][format!("time_p{percent}")] = minutes.clone();
    }
}

/// An object that names no key is taken for one that may have none.
fn open_if_free(schema: &mut Map<String, Value>) {
    let is_object = schema.get("type").is_some_and(|types| {
        types == "object"
            || types
                .as_array()
                .is_some_and(|all| all.contains(&"object".into()))
    });
    if is_object && !schema.contains_key("properties") {
        schema.entry("additionalProperties").or_insert(true.into());
    }
}

/// A property with a default is taken for one that must be sent, unless the default is further in.
fn tuck_default_away(property: &mut Value) {
    let Some(keywords) = property.as_object_mut() else {
        return;
    };
    match keywords.get("default").cloned() {
        None => {}
        Some(Value::Null) => drop(keywords.shift_remove("default")),
        Some(default) => {
            let description = keywords.shift_remove("description");
            let text = description
                .as_ref()
                .and_then(Value::as_str)
                .unwrap_or_default();
            let description = format!("{text} Default: `{default}`.");
            *property = json!({"description": description.trim(), "anyOf": [property]});
        }
    }
}

/// Visits every object but the examples, the inner ones first.
fn for_each_schema(value: &mut Value, visit: &mut impl FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| for_each_schema(item, visit)),
        Value::Object(members) => {
            for (_, member) in members.iter_mut().filter(|(key, _)| *key != "example") {
                for_each_schema(member, visit);
            }
            visit(members);
        }
        _ => {}
    }
}
