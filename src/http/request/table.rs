//! The names and types of a route's options, read from the schema of its options type. The spec
//! and the request reader both work from this, so they cannot disagree.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};

use serde_json::{Map, Value, json};
use utoipa::{PartialSchema, ToSchema};

use super::links::LinkOptions;

/// The one option that every route has, and that the service itself acts on.
pub const MAX_SECONDS: &str = "max_seconds";

pub struct OptionTable {
    /// Each option's schema.
    pub options: Map<String, Value>,
    pub required: Vec<Value>,
    /// The named schemas that those refer to.
    pub schemas: Map<String, Value>,
}

impl OptionTable {
    pub fn of<O: ToSchema + 'static>() -> Arc<Self> {
        Self::kept(TypeId::of::<O>(), Self::new::<O>)
    }

    /// For a route that takes puzzles, and so links.
    pub fn with_links<O: ToSchema + 'static>() -> Arc<Self> {
        Self::kept(TypeId::of::<(O, LinkOptions)>(), || {
            let mut table = Self::new::<O>();
            table.schemas.extend(schemas_used_by::<LinkOptions>());
            table.add_properties(&json!(LinkOptions::schema()));
            table
        })
    }

    fn kept(key: TypeId, make: impl FnOnce() -> Self) -> Arc<Self> {
        static TABLES: RwLock<BTreeMap<TypeId, Arc<OptionTable>>> = RwLock::new(BTreeMap::new());
        let tables = TABLES.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = tables.get(&key) {
            return Arc::clone(table);
        }
        drop(tables);
        let mut tables = TABLES.write().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(tables.entry(key).or_insert_with(|| make().into()))
    }

    fn new<O: ToSchema>() -> Self {
        let mut table = Self {
            options: Map::new(),
            required: Vec::new(),
            schemas: schemas_used_by::<O>(),
        };
        table.add_properties(&json!(O::schema()));
        let max_seconds = json!({
            "type": "number",
            "exclusiveMinimum": 0,
            "description": "The time limit, queueing included; in a batch, for each puzzle. \
                Unless the operator set others: 30 by default, and at most 300.",
        });
        table.options.insert(MAX_SECONDS.into(), max_seconds);
        table
    }

    fn add_properties(&mut self, schema: &Value) {
        let schema = self.resolve(schema).clone();
        for flattened in list(&schema["allOf"]) {
            self.add_properties(flattened);
        }
        if let Some(properties) = schema["properties"].as_object() {
            self.options.extend(properties.clone());
        }
        self.required.extend_from_slice(list(&schema["required"]));
    }

    /// Whether the option `name` may have a value of the JSON Schema type `kind`.
    pub fn takes(&self, name: &str, kind: &str) -> bool {
        self.shapes_of(name).iter().any(|shape| is_a(shape, kind))
    }

    /// Whether the option `name` may be an object, as one whose schema names no type may.
    pub fn takes_object(&self, name: &str) -> bool {
        let is_untyped = |shape: &&Value| shape.get("type").is_none();
        self.takes(name, "object") || self.shapes_of(name).iter().all(is_untyped)
    }

    /// Whether the option `name` may be a list of strings.
    pub fn takes_words(&self, name: &str) -> bool {
        let shapes = self.shapes_of(name).into_iter();
        let mut items = shapes.flat_map(|shape| self.shapes(&shape["items"]));
        items.any(|item| is_a(item, "string"))
    }

    fn shapes_of(&self, name: &str) -> Vec<&Value> {
        let schema = self.options.get(name);
        schema.map_or_else(Vec::new, |schema| self.shapes(schema))
    }

    /// A schema and every alternative that it offers.
    fn shapes<'a>(&'a self, schema: &'a Value) -> Vec<&'a Value> {
        let schema = self.resolve(schema);
        let mut shapes = vec![schema];
        for key in ["oneOf", "anyOf", "allOf"] {
            shapes.extend(
                list(&schema[key])
                    .iter()
                    .flat_map(|branch| self.shapes(branch)),
            );
        }
        shapes
    }

    fn resolve<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let name = schema["$ref"].as_str().and_then(|to| to.rsplit('/').next());
        name.and_then(|name| self.schemas.get(name))
            .unwrap_or(schema)
    }
}

/// The named schemas that the schema of `T` refers to.
pub fn schemas_used_by<T: ToSchema>() -> Map<String, Value> {
    let mut schemas = Vec::new();
    T::schemas(&mut schemas);
    let as_json = |(name, schema)| (name, json!(schema));
    schemas.into_iter().map(as_json).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_a(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind || list(&schema["type"]).iter().any(|listed| listed == kind)
}
