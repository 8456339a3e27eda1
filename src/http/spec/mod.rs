//! Builds the router and its OpenAPI spec together.
//!
//! A handler's `#[utoipa::path]` states what is its own: path, description and result. What all
//! routes of a kind share (envelope, query parameters, problems, batch shapes) is added here.

mod access;
mod batch;
mod clients;
mod generate;
mod input;
mod jobs;
mod nulls;
mod parts;

use axum::Router;
use serde_json::{Map, Value, json};
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};

pub use self::parts::{EXAMPLE_PUZZLE, SMALL_EXAMPLE_PUZZLE};
use self::parts::{merge, type_name};
use super::app::App;
use super::batch::{Operation, Whole};
use super::problem;
use super::request::{OptionTable, Options, Subject, schemas_used_by};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "pencilmark",
        description = "Grades, solves, generates and converts classic and variant sudoku.\n\n\
            A request is `{\"puzzle\": P, …options}`, or P alone as the body with the options in \
            the query string. The body is recognised by its content, whatever its `Content-Type`. \
            Every error is an RFC 9457 problem document with a `code`.",
    ),
    servers((url = "/", description = "The service that serves this spec")),
    tags(
        (name = "Puzzles", description = "One puzzle a request"),
        (name = "Batches", description = "Many puzzles a request, answered in order"),
        (name = "Jobs", description = "Batches that are stored, and outlive their connection"),
        (name = "Service", description = "About the service itself"),
    ),
)]
struct ApiInfo;

pub struct Api {
    router: OpenApiRouter<App>,
    additions: Vec<Addition>,
    schemas: Map<String, Value>,
}

/// Members to merge into one operation of the spec.
struct Addition {
    path: String,
    method: &'static str,
    members: Value,
}

impl Api {
    pub fn new() -> Self {
        let mut api = Self {
            router: OpenApiRouter::with_openapi(ApiInfo::openapi()),
            additions: Vec::new(),
            schemas: input::puzzle_schemas(),
        };
        api.add_schema::<problem::Document>();
        api
    }

    /// Adds routes whose `#[utoipa::path]` says all there is to say.
    pub fn route(mut self, routes: UtoipaMethodRouter<App>) -> Self {
        self.router = self.router.routes(routes);
        self
    }

    /// Adds routes that take a `Call<O>`. `example` is an envelope.
    pub fn puzzle_route<O: Options>(
        mut self,
        routes: UtoipaMethodRouter<App>,
        example: Value,
    ) -> Self {
        self.describe_input::<O>(&routes, Subject::Puzzle, example);
        self.route(routes)
    }

    /// Adds a route that makes one thing of many puzzles. `example` is an envelope.
    pub fn collection_route<O: Whole>(
        mut self,
        routes: UtoipaMethodRouter<App>,
        example: Value,
    ) -> Self {
        self.describe_input::<O>(&routes, O::SUBJECT, example);
        for path in routes.1.paths.keys() {
            self.add(path, "post", input::problems_of_any_puzzle());
        }
        self.route(routes)
    }

    /// Adds a route that takes a `Batch<Op>`. Its example is `puzzle`, which gives `result`.
    pub fn batch_route<Op: Operation>(
        mut self,
        routes: UtoipaMethodRouter<App>,
        puzzle: &str,
        result: Value,
    ) -> Self {
        self.add_schema::<Op::Output>();
        self.add_schema::<super::batch::Summary>();
        for path in routes.1.paths.keys() {
            let name = type_name(path);
            self.schemas
                .extend(batch::schemas(&name, &Op::Output::name()));
            self.add(path, "post", batch::results(&name, &result));
        }
        let example = json!({"puzzles": [puzzle]});
        self.describe_input::<Op::Options>(&routes, Subject::Puzzles, example);
        self.route(routes)
    }

    pub fn finish(self) -> (Router<App>, Value) {
        let (router, outline) = self.router.split_for_parts();
        let mut spec = json!(outline);
        for addition in self.additions {
            merge(
                &mut spec["paths"][addition.path][addition.method],
                addition.members,
            );
        }
        for (name, schema) in self.schemas {
            spec["components"]["schemas"][name] = schema;
        }
        clients::reword(&mut spec);
        if let Some(schemas) = spec["components"]["schemas"].as_object_mut() {
            schemas.sort_keys();
        }
        access::describe(&mut spec);
        (router, spec)
    }

    fn describe_input<O: Options>(
        &mut self,
        routes: &UtoipaMethodRouter<App>,
        subject: Subject,
        example: Value,
    ) {
        let table = OptionTable::with_links::<O>();
        self.schemas.extend(table.schemas.clone());
        for (path, item) in &routes.1.paths {
            if item.post.is_some() {
                let name = format!("{}Request", type_name(path));
                self.add(path, "post", input::in_body(&name, subject, &example));
                let mut envelope = input::envelope(subject, &table);
                if subject.takes_url::<O>() {
                    input::offer_url(&mut envelope);
                }
                if subject == Subject::Book {
                    self.schemas.insert("Chapter".into(), input::chapter());
                    input::offer_chapters(&mut envelope);
                }
                nulls::allow_in_properties(&mut envelope);
                self.schemas.insert(name, envelope);
            }
            if item.get.is_some() {
                self.add(path, "get", input::in_query(&table));
            }
        }
    }

    fn add(&mut self, path: &str, method: &'static str, members: Value) {
        let path = path.to_owned();
        self.additions.push(Addition {
            path,
            method,
            members,
        });
    }

    fn add_schema<T: ToSchema>(&mut self) {
        self.schemas.extend(schemas_used_by::<T>());
        self.schemas.insert(T::name().into(), json!(T::schema()));
    }
}
