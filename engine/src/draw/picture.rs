//! A finished picture.

use super::path::Point;
use super::shape::Shape;

/// Shapes on a white rectangle, in pixels or, for a book's page, in points.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub(super) size: Point,
    pub(super) title: String,
    pub(super) description: String,
    pub(super) groups: Vec<Group>,
}

/// Shapes that a page which shows the SVG can find.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Group {
    pub role: Role,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Part(&'static str),
    /// The square of the cell with this name, unpainted.
    Cell(String),
    Rule {
        index: usize,
        cells: Vec<String>,
    },
}

impl Picture {
    /// The width and the height.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The puzzle's title or else its type; for a page, its heading.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// From the bottom up.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let painted = |group: &&Group| !matches!(group.role, Role::Cell(_));
        let groups = self.groups.iter().filter(painted);
        groups.flat_map(|group| &group.shapes)
    }
}

impl Group {
    pub fn part(name: &'static str, shapes: Vec<Shape>) -> Self {
        let role = Role::Part(name);
        Self { role, shapes }
    }

    pub fn placed(self, scale: f32, shift: Point) -> Self {
        let shapes = self.shapes.into_iter();
        Self {
            role: self.role,
            shapes: shapes.map(|shape| shape.placed(scale, shift)).collect(),
        }
    }
}
