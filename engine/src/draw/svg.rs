//! Writes a picture as SVG that a page can inline under a strict content security policy.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

use super::colour::Colour;
use super::font::{Font, Text, printable};
use super::path::{Point, Segment};
use super::picture::{Group, Picture, Role};
use super::shape::{Figure, Shape, Stroke};

/// The em of the glyphs that are defined once and used at any size.
const GLYPH_SIZE: f32 = 100.0;

impl Picture {
    /// The picture as an SVG document, `width` pixels wide or else at its own size.
    pub fn to_svg(&self, width: Option<u32>) -> String {
        let picture = self;
        let scale = width.map_or(1.0, |width| width as f32 / self.size.x);
        Document { picture, scale }.to_string()
    }
}

struct Document<'a> {
    picture: &'a Picture,
    scale: f32,
}

impl Display for Document<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self { picture, scale } = *self;
        let [width, height] = numbers(picture.size);
        let [shown_width, shown_height] = numbers(picture.size * scale);
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{shown_width}\" height=\"{shown_height}\" role=\"img\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\">"
        )?;
        writeln!(out, "<title>{}</title>", escaped(&picture.title))?;
        writeln!(out, "<desc>{}</desc>", escaped(&picture.description))?;
        define_glyphs(out, picture)?;
        writeln!(
            out,
            r##"<rect data-part="background" width="{width}" height="{height}" fill="#ffffff"/>"##
        )?;
        for group in &picture.groups {
            write_group(out, group)?;
        }
        writeln!(out, "</svg>")
    }
}

fn define_glyphs(out: &mut Formatter, picture: &Picture) -> fmt::Result {
    let mut used = BTreeSet::new();
    for shape in picture.shapes() {
        if let Shape::Text(text) = shape {
            used.extend(
                text.glyphs()
                    .filter(|glyph| glyph.font == text.font)
                    .map(|glyph| (text.font, glyph.id)),
            );
        }
    }
    writeln!(out, "<defs>")?;
    for (font, id) in used {
        let outline = font.outline(id, Point::default(), GLYPH_SIZE);
        let (name, data) = (GlyphName(font, id), PathData(&outline));
        writeln!(out, r#"<path id="{name}" d="{data}"/>"#)?;
    }
    writeln!(out, "</defs>")
}

fn write_group(out: &mut Formatter, Group { role, shapes }: &Group) -> fmt::Result {
    match role {
        Role::Cell(name) => return write_cell(out, name, shapes),
        Role::Part(_) if shapes.is_empty() => return Ok(()),
        Role::Part(name) => write!(out, r#"<g data-part="{name}">"#)?,
        Role::Rule { index, cells } if cells.is_empty() => {
            write!(out, r#"<g data-rule="{index}">"#)?;
        }
        Role::Rule { index, cells } => {
            let cells = cells.join(" ");
            write!(out, r#"<g data-rule="{index}" data-cells="{cells}">"#)?;
        }
    }
    let is_searchable = *role != Role::Part("candidates");
    for shape in shapes {
        match shape {
            Shape::Figure(figure) => write_figure(out, figure)?,
            Shape::Text(text) => write_text(out, text, is_searchable)?,
        }
    }
    writeln!(out, "</g>")
}

fn write_cell(out: &mut Formatter, name: &str, shapes: &[Shape]) -> fmt::Result {
    for bounds in shapes.iter().filter_map(Shape::bounds) {
        let ([x, y], [width, height]) = (numbers(bounds.min), numbers(bounds.size()));
        writeln!(
            out,
            r#"<rect data-cell="{name}" x="{x}" y="{y}" width="{width}" height="{height}" fill="none"/>"#
        )?;
    }
    Ok(())
}

fn write_figure(out: &mut Formatter, figure: &Figure) -> fmt::Result {
    write!(out, r#"<path d="{}""#, PathData(&figure.path))?;
    match figure.fill {
        Some(colour) => write!(out, "{}", Paint("fill", colour))?,
        None => write!(out, r#" fill="none""#)?,
    }
    if let Some(stroke) = figure.stroke {
        write_stroke(out, stroke)?;
    }
    write!(out, "/>")
}

fn write_stroke(out: &mut Formatter, stroke: Stroke) -> fmt::Result {
    let (paint, width) = (Paint("stroke", stroke.colour), Number(stroke.width));
    write!(out, r#"{paint} stroke-width="{width}""#)?;
    if let Some([dash, gap]) = stroke.dash.map(|dash| dash.map(Number)) {
        write!(out, r#" stroke-dasharray="{dash} {gap}""#)?;
    }
    if stroke.is_round {
        write!(out, r#" stroke-linecap="round" stroke-linejoin="round""#)?;
    }
    Ok(())
}

/// The letters are outlines, under an invisible `<text>` to search and copy. Text that needs more
/// than one glyph after another from the embedded font is left to the viewer's fonts.
fn write_text(out: &mut Formatter, text: &Text, is_searchable: bool) -> fmt::Result {
    let is_outlined = (text.glyphs())
        .all(|glyph| glyph.font == text.font && glyph.id != 0 && !needs_shaping(glyph.character));
    let paint = Paint("fill", text.colour);
    let [x, y] = numbers(text.origin);
    if is_outlined {
        let scale = text.size / GLYPH_SIZE;
        write!(
            out,
            r#"<g transform="translate({x} {y}) scale({scale:.4})"{paint}>"#
        )?;
        for glyph in text.glyphs().filter(|glyph| glyph.character != ' ') {
            let (name, x) = (GlyphName(text.font, glyph.id), glyph.offset * GLYPH_SIZE);
            write!(out, r##"<use href="#{name}" x="{}"/>"##, Number(x))?;
        }
        write!(out, "</g>")?;
    }
    if is_outlined && !is_searchable {
        return Ok(());
    }
    let size = Number(text.size);
    write!(out, r#"<text x="{x}" y="{y}" font-size="{size}""#)?;
    if text.font == Font::Bold {
        write!(out, r#" font-weight="bold""#)?;
    }
    if is_outlined {
        write!(out, r#" opacity="0""#)?;
    } else {
        write!(out, "{paint}")?;
    }
    write!(out, ">{}</text>", escaped(&text.content))
}

/// From Hebrew to Myanmar, scripts join their letters or run from the right.
fn needs_shaping(character: char) -> bool {
    ('\u{590}'..='\u{109f}').contains(&character)
}

fn escaped(text: &str) -> String {
    quick_xml::escape::partial_escape(printable(text)).into_owned()
}

/// One name stands for one shape in every picture, so several can share a page.
struct GlyphName(Font, u16);

impl Display for GlyphName {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "pm-{}-{}", self.0 as u8, self.1)
    }
}

/// The attributes for a `fill` or a `stroke`.
struct Paint(&'static str, Colour);

impl Display for Paint {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Self(name, Colour { rgb, alpha }) = *self;
        let [red, green, blue] = rgb;
        write!(out, r##" {name}="#{red:02x}{green:02x}{blue:02x}""##)?;
        if alpha < u8::MAX {
            let opacity = Number(f32::from(alpha) / 255.0);
            write!(out, r#" {name}-opacity="{opacity}""#)?;
        }
        Ok(())
    }
}

struct PathData<'a>(&'a [Segment]);

impl Display for PathData<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        for segment in self.0 {
            let mut lead = match segment {
                Segment::Move(_) => 'M',
                Segment::Line(_) => 'L',
                Segment::Curve(_) => 'C',
                Segment::Close => {
                    out.write_str("Z")?;
                    continue;
                }
            };
            for [x, y] in segment.points().iter().copied().map(numbers) {
                write!(out, "{lead}{x} {y}")?;
                lead = ' ';
            }
        }
        Ok(())
    }
}

/// With at most two decimals.
#[derive(Clone, Copy)]
struct Number(f32);

fn numbers(point: Point) -> [Number; 2] {
    [Number(point.x), Number(point.y)]
}

impl Display for Number {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        // Adding zero turns -0 into 0.
        ((self.0 * 100.0).round() / 100.0 + 0.0).fmt(out)
    }
}
