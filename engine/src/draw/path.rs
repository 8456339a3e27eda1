//! Points, and the paths made of them.

use std::collections::HashSet;
use std::ops::{Add, Mul, Sub};

/// A position or a step: `x` runs right and `y` down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// One piece of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: two control points, then its end.
    Curve([Point; 3]),
    Close,
}

pub(super) type Path = Vec<Segment>;

pub(super) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Point {
    pub(super) fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The same direction with length 1; to the right if there is no direction.
    pub(super) fn unit(self) -> Self {
        match self.length() {
            length if length > 1e-6 => self * length.recip(),
            _ => point(1.0, 0.0),
        }
    }

    /// Turned clockwise by a right angle.
    pub(super) fn across(self) -> Self {
        point(-self.y, self.x)
    }

    pub(super) fn towards(self, other: Self, distance: f32) -> Self {
        self + (other - self).unit() * distance
    }

    pub(super) fn turned(self, degrees: f32) -> Self {
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        self * cosine + self.across() * sine
    }
}

impl Segment {
    pub(super) fn points(&self) -> &[Point] {
        match self {
            Self::Move(to) | Self::Line(to) => std::slice::from_ref(to),
            Self::Curve(points) => points,
            Self::Close => &[],
        }
    }

    pub(super) fn map(self, change: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Move(to) => Self::Move(change(to)),
            Self::Line(to) => Self::Line(change(to)),
            Self::Curve(points) => Self::Curve(points.map(change)),
            Self::Close => Self::Close,
        }
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn new(min: Point, size: Point) -> Self {
        let max = min + size;
        Self { min, max }
    }

    pub fn around(centre: Point, size: Point) -> Self {
        Self::new(centre - size * 0.5, size)
    }

    pub fn of(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let each = points.into_iter().map(|min| Self { min, max: min });
        each.reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: point(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - point(margin, margin),
            max: self.max + point(margin, margin),
        }
    }

    pub fn holds(self, Point { x, y }: Point) -> bool {
        (self.min.x..=self.max.x).contains(&x) && (self.min.y..=self.max.y).contains(&y)
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn path(self) -> Path {
        let Self { min, max } = self;
        polygon(&[min, point(max.x, min.y), max, point(min.x, max.y)])
    }

    /// With corners that are quarters of an ellipse with these radii.
    pub fn rounded(self, radii: Point) -> Path {
        /// How far the control points of a quarter circle lie from its corner, in radii.
        const HANDLE: f32 = 0.447_715;
        let Self { min, max } = self;
        let (right, down) = (point(radii.x, 0.0), point(0.0, radii.y));
        let corners = [
            (point(max.x, min.y), right, down),
            (max, down, right * -1.0),
            (point(min.x, max.y), right * -1.0, down * -1.0),
            (min, down * -1.0, right),
        ];
        let mut path = vec![Segment::Move(min + right)];
        let mut reached = min + right;
        for (corner, arriving, leaving) in corners {
            if (corner - arriving - reached).length() > 1e-4 {
                path.push(Segment::Line(corner - arriving));
            }
            reached = corner + leaving;
            let handles = [corner - arriving * HANDLE, corner + leaving * HANDLE];
            path.push(Segment::Curve([handles[0], handles[1], reached]));
        }
        path.push(Segment::Close);
        path
    }
}

pub(super) fn polyline(points: &[Point]) -> Path {
    let Some((&first, rest)) = points.split_first() else {
        return Path::new();
    };
    let lines = rest.iter().copied().map(Segment::Line);
    [Segment::Move(first)].into_iter().chain(lines).collect()
}

pub(super) fn polygon(points: &[Point]) -> Path {
    let mut path = polyline(points);
    path.extend(points.first().map(|_| Segment::Close));
    path
}

pub(super) fn ellipse(centre: Point, size: Point) -> Path {
    Bounds::around(centre, size).rounded(size * 0.5)
}

pub(super) fn circle(centre: Point, diameter: f32) -> Path {
    ellipse(centre, point(diameter, diameter))
}

pub(super) fn square(centre: Point, side: f32) -> Path {
    Bounds::around(centre, point(side, side)).path()
}

pub(super) fn diamond(centre: Point, diagonal: f32) -> Path {
    let (right, down) = (point(diagonal / 2.0, 0.0), point(0.0, diagonal / 2.0));
    polygon(&[centre - down, centre + right, centre + down, centre - right])
}

/// The two barbs and the tip of an arrow that arrives from `from`.
pub(super) fn arrowhead(from: Point, tip: Point, length: f32) -> [Point; 3] {
    let back = (from - tip).unit() * length;
    let side = back.across() * 0.6;
    [tip + back + side, tip, tip + back - side]
}

/// A line through `points` with an open head at the last.
pub(super) fn arrow(points: &[Point], head: f32) -> Path {
    let mut path = polyline(points);
    if let [.., from, tip] = *points {
        path.extend(polyline(&arrowhead(from, tip, head)));
    }
    path
}

/// The border of the unit squares with these top-left corners `[x, y]`, moved inwards by `inset`.
/// Holes wind the other way, so the path can be filled too.
pub(super) fn outline(squares: &[[i32; 2]], inset: f32) -> Path {
    let inside: HashSet<[i32; 2]> = squares.iter().copied().collect();
    let plus = |[x, y]: [i32; 2], [right, down]: [i32; 2]| [x + right, y + down];
    let clockwise = |[x, y]: [i32; 2]| [-y, x];
    let as_point = |[x, y]: [i32; 2]| point(x as f32, y as f32);
    let mut walked = HashSet::new();
    let mut path = Path::new();
    // Every loop has a side that faces up. A side is a square and the way out of it.
    for &start in squares {
        let (mut square, mut out) = (start, [0, -1]);
        let mut corners = Vec::new();
        while !inside.contains(&plus(square, out)) && walked.insert((square, out)) {
            let along = clockwise(out);
            let corner = as_point(square) + point(0.5, 0.5) + as_point(plus(out, along)) * 0.5;
            let ahead = plus(square, along);
            let before = out;
            if !inside.contains(&ahead) {
                out = along;
            } else if inside.contains(&plus(ahead, out)) {
                (square, out) = (plus(ahead, out), [-along[0], -along[1]]);
            } else {
                square = ahead;
                continue;
            }
            corners.push(corner - as_point(plus(before, out)) * inset);
        }
        path.extend(polygon(&corners));
    }
    path
}
