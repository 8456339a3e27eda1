//! Text, set in the embedded font.

use std::sync::{LazyLock, OnceLock};

use ttf_parser::name_id::POST_SCRIPT_NAME;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::colour::Colour;
use super::path::{Bounds, Path, Point, Segment, point};
use pencilmark_core::base::Error;

/// The height of digits and capitals, in ems.
pub(super) const CAP_HEIGHT: f32 = 0.729;

static FALLBACK: OnceLock<Fallback> = OnceLock::new();

struct Fallback {
    file: &'static [u8],
    face: Face<'static>,
    name: String,
}

/// A weight of DejaVu Sans, or the font for what that lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Font {
    Regular,
    Bold,
    /// Only a [`Glyph`] has it, and only once one is [installed](Font::install_fallback).
    Fallback,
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
    /// The text's own font, or else the fallback.
    pub font: Font,
    /// Its index in that font; 0, an empty box, if both lack the character.
    pub id: u16,
    pub character: char,
    /// From the text's origin.
    pub offset: f32,
    pub advance: f32,
}

impl Font {
    /// Makes a TrueType or OpenType font, or the first of a collection, the one that this process
    /// uses for characters that DejaVu Sans lacks. It can be done once.
    pub fn install_fallback(file: &'static [u8]) -> Result<(), Error> {
        let face = Face::parse(file, 0).map_err(|error| {
            Error::format(format!("it is no TrueType or OpenType font: {error}"))
        })?;
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            return Err(Error::not_supported(
                "the font has neither TrueType nor CFF outlines",
            ));
        }
        let mut names = (face.names().into_iter()).filter(|name| name.name_id == POST_SCRIPT_NAME);
        let mut name = names.find_map(|name| name.to_string()).unwrap_or_default();
        name.retain(|symbol| symbol.is_ascii_alphanumeric() || symbol == '-');
        let name = format!("{name:.60}-Fallback");
        (FALLBACK.set(Fallback { file, face, name }))
            .map_err(|_| Error::not_supported("another font is already in use"))
    }

    fn fallback(self) -> Option<&'static Fallback> {
        FALLBACK.get().filter(|_| self == Self::Fallback)
    }

    /// The font's file.
    pub fn file(self) -> &'static [u8] {
        match (self, self.fallback()) {
            (_, Some(fallback)) => fallback.file,
            (Self::Bold, _) => dejavu::sans::bold(),
            _ => dejavu::sans::regular(),
        }
    }

    /// The PostScript name.
    pub fn name(self) -> &'static str {
        match (self, self.fallback()) {
            (_, Some(fallback)) => &fallback.name,
            (Self::Bold, _) => "DejaVuSans-Bold",
            _ => "DejaVuSans",
        }
    }

    fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            [Font::Regular, Font::Bold]
                .map(|font| Face::parse(font.file(), 0).expect("the embedded font is sound"))
        });
        (self.fallback()).map_or(&FACES[self.weight()], |fallback| &fallback.face)
    }

    fn weight(self) -> usize {
        usize::from(self == Self::Bold)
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
            Some(digit) => DIGITS[self.weight()][digit as usize],
            None => self.look_up(character),
        }
    }

    fn look_up(self, character: char) -> (GlyphId, f32) {
        let id = self.face().glyph_index(character).unwrap_or_default();
        let advance = self.face().glyph_hor_advance(id).unwrap_or(0);
        (id, self.ems(advance.into()))
    }

    fn or_fallback(self, character: char) -> Self {
        let is_in = |face: &Face| face.glyph_index(character).is_some();
        match FALLBACK.get() {
            Some(fallback) if !is_in(self.face()) && is_in(&fallback.face) => Self::Fallback,
            _ => self,
        }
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
            let font = self.or_fallback(character);
            let (id, advance) = if font == self {
                self.measure(character)
            } else {
                font.look_up(character)
            };
            let own_id = (font == self).then_some(id);
            let kerning = previous
                .zip(own_id)
                .map_or(0.0, |(left, right)| self.kerning(left, right));
            let offset = reached + kerning;
            (reached, previous) = (offset + advance, own_id);
            Glyph {
                font,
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
            glyph.font.outline(glyph.id, origin, self.size)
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
