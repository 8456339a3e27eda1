//! Text, set in the embedded font.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::colour::Colour;
use super::path::{Bounds, Path, Point, Segment, point};

/// The height of digits and capitals, in ems.
pub(super) const CAP_HEIGHT: f32 = 0.729;

/// A weight of DejaVu Sans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Font {
    Regular,
    Bold,
}

/// One line of text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// It holds no control character.
    pub content: String,
    pub font: Font,
    /// The left end of the baseline.
    pub origin: Point,
    /// The em.
    pub size: f32,
    pub colour: Colour,
}

/// One character of a [`Text`]. Lengths are in ems.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// Its index in the font; 0, an empty box, if the font lacks the character.
    pub id: u16,
    pub character: char,
    /// From the text's origin.
    pub offset: f32,
    pub advance: f32,
}

impl Font {
    /// The TrueType file.
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }

    /// The PostScript name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Regular => "DejaVuSans",
            Self::Bold => "DejaVuSans-Bold",
        }
    }

    fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            [Font::Regular, Font::Bold]
                .map(|font| Face::parse(font.file(), 0).expect("the embedded font is sound"))
        });
        &FACES[self as usize]
    }

    fn ems(self, units: f32) -> f32 {
        units / f32::from(self.face().units_per_em())
    }

    /// A character's glyph and its advance. A board is mostly digits, so those are looked up once.
    fn measure(self, character: char) -> (GlyphId, f32) {
        static DIGITS: LazyLock<[[(GlyphId, f32); 10]; 2]> = LazyLock::new(|| {
            [Font::Regular, Font::Bold].map(|font| {
                std::array::from_fn(|digit| font.look_up(char::from(b'0' + digit as u8)))
            })
        });
        match character.to_digit(10) {
            Some(digit) => DIGITS[self as usize][digit as usize],
            None => self.look_up(character),
        }
    }

    fn look_up(self, character: char) -> (GlyphId, f32) {
        let id = self.face().glyph_index(character).unwrap_or_default();
        let advance = self.face().glyph_hor_advance(id).unwrap_or(0);
        (id, self.ems(advance.into()))
    }

    fn kerning(self, left: GlyphId, right: GlyphId) -> f32 {
        let tables = self.face().tables().kern.into_iter();
        let mut subtables = tables.flat_map(|table| table.subtables);
        let units = subtables.find_map(|subtable| subtable.glyphs_kerning(left, right));
        self.ems(units.unwrap_or(0).into())
    }

    pub(super) fn glyphs(self, content: &str) -> impl Iterator<Item = Glyph> {
        let (mut reached, mut previous) = (0.0, None);
        content.chars().map(move |character| {
            let (id, advance) = self.measure(character);
            let kerning = previous.map_or(0.0, |previous| self.kerning(previous, id));
            let offset = reached + kerning;
            (reached, previous) = (offset + advance, Some(id));
            Glyph {
                id: id.0,
                character,
                offset,
                advance,
            }
        })
    }

    /// In ems.
    pub(super) fn width(self, content: &str) -> f32 {
        let last = self.glyphs(content).last();
        last.map_or(0.0, |glyph| glyph.offset + glyph.advance)
    }

    /// A glyph's shape with its origin at `origin`.
    pub(super) fn outline(self, id: u16, origin: Point, size: f32) -> Path {
        let mut tracer = Tracer {
            path: Path::new(),
            origin,
            scale: self.ems(size),
        };
        self.face().outline_glyph(GlyphId(id), &mut tracer);
        tracer.path
    }
}

impl Text {
    /// Black, with its origin at zero.
    pub(super) fn new(content: &str, font: Font, size: f32) -> Self {
        Self {
            content: printable(content),
            font,
            origin: Point::default(),
            size,
            colour: Colour::BLACK,
        }
    }

    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> {
        self.font.glyphs(&self.content)
    }

    /// The letters' shapes as one path to fill.
    pub fn outline(&self) -> Vec<Segment> {
        let shape = |glyph: Glyph| {
            let origin = self.origin + point(glyph.offset * self.size, 0.0);
            self.font.outline(glyph.id, origin, self.size)
        };
        self.glyphs().flat_map(shape).collect()
    }

    pub(super) fn width(&self) -> f32 {
        self.font.width(&self.content) * self.size
    }

    /// From the baseline to the top of the capitals.
    pub(super) fn bounds(&self) -> Bounds {
        let height = CAP_HEIGHT * self.size;
        let top_left = self.origin - point(0.0, height);
        Bounds::new(top_left, point(self.width(), height))
    }

    pub(super) fn at(self, origin: Point) -> Self {
        Self { origin, ..self }
    }

    pub(super) fn centred(self, centre: Point) -> Self {
        let half = point(-self.width(), CAP_HEIGHT * self.size) * 0.5;
        self.at(centre + half)
    }

    pub(super) fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// Made smaller if it is wider than `width`.
    pub(super) fn within(self, width: f32) -> Self {
        let size = self.size * (width / self.width()).min(1.0);
        Self { size, ..self }
    }

    /// Cut short with an ellipsis if it is wider than `width`.
    pub(super) fn cut_to(self, width: f32) -> Self {
        if self.width() <= width {
            return self;
        }
        let room = width / self.size - self.font.width("…");
        let fits = |glyph: &Glyph| glyph.offset + glyph.advance <= room;
        let kept = self.glyphs().take_while(fits).map(|glyph| glyph.character);
        let content = kept.chain(['…']).collect();
        Self { content, ..self }
    }
}

/// With a space for each character that has no place in a line of text, or in XML.
pub(super) fn printable(text: &str) -> String {
    let is_barred = |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    text.replace(is_barred, " ")
}

struct Tracer {
    path: Path,
    origin: Point,
    scale: f32,
}

impl Tracer {
    fn place(&self, x: f32, y: f32) -> Point {
        self.origin + point(x, -y) * self.scale
    }
}

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.push(Segment::Move(self.place(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.push(Segment::Line(self.place(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, end) = (self.place(x1, y1), self.place(x, y));
        let last = self.path.last().and_then(|last| last.points().last());
        let start = last.copied().unwrap_or(control);
        let [first, second] = [start, end].map(|from| from + (control - from) * (2.0 / 3.0));
        self.path.push(Segment::Curve([first, second, end]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let points = [self.place(x1, y1), self.place(x2, y2), self.place(x, y)];
        self.path.push(Segment::Curve(points));
    }

    fn close(&mut self) {
        self.path.push(Segment::Close);
    }
}
