//! A picture as a page's drawing operators.

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};
use pencilmark_engine::draw::{
    Colour, Figure, Glyph, Picture, Point, Segment, Shape, Stroke, Text,
};

use super::fonts::Fonts;

const OPAQUE: [u8; 2] = [u8::MAX; 2];

pub fn paint(picture: &Picture, fonts: &mut Fonts, opacities: &mut BTreeSet<[u8; 2]>) -> Vec<u8> {
    let mut content = Content::new();
    // A page's y runs up.
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, picture.size().y]);
    let mut current = OPAQUE;
    for shape in picture.shapes() {
        let wanted = opacities_of(shape);
        if wanted != current {
            content.set_parameters(Name(name_of(wanted).as_bytes()));
            opacities.insert(wanted);
            current = wanted;
        }
        match shape {
            Shape::Figure(figure) => paint_figure(&mut content, figure),
            Shape::Text(text) => paint_text(&mut content, text, fonts),
        }
    }
    content.finish().into_vec()
}

/// The resource that sets these opacities.
pub fn name_of([fill, stroke]: [u8; 2]) -> String {
    format!("a{fill}-{stroke}")
}

pub fn share(channel: u8) -> f32 {
    (f32::from(channel) / 0.255).round() / 1000.0
}

fn opacities_of(shape: &Shape) -> [u8; 2] {
    let colours = match shape {
        Shape::Figure(figure) => [figure.fill, figure.stroke.map(|stroke| stroke.colour)],
        Shape::Text(text) => [Some(text.colour), None],
    };
    colours.map(|colour| colour.map_or(u8::MAX, |colour| colour.alpha))
}

fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

fn coordinates(point: Point) -> [f32; 2] {
    [rounded(point.x), rounded(point.y)]
}

/// A grey is written as one, so that a press prints it with black ink alone.
fn set_fill(content: &mut Content, colour: Colour) {
    match colour.rgb.map(share) {
        [red, green, blue] if red == green && red == blue => content.set_fill_gray(red),
        [red, green, blue] => content.set_fill_rgb(red, green, blue),
    };
}

fn set_stroke(content: &mut Content, stroke: Stroke) {
    match stroke.colour.rgb.map(share) {
        [red, green, blue] if red == green && red == blue => content.set_stroke_gray(red),
        [red, green, blue] => content.set_stroke_rgb(red, green, blue),
    };
    let (cap, join) = match stroke.is_round {
        true => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
        false => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin),
    };
    content.set_line_width(rounded(stroke.width));
    content.set_line_cap(cap).set_line_join(join);
    let lengths = stroke.dash.into_iter().flatten();
    content.set_dash_pattern(lengths.map(|length| rounded(length).max(0.01)), 0.0);
}

fn paint_figure(content: &mut Content, figure: &Figure) {
    if figure.path.is_empty() {
        return;
    }
    if let Some(colour) = figure.fill {
        set_fill(content, colour);
    }
    if let Some(stroke) = figure.stroke {
        set_stroke(content, stroke);
    }
    for segment in &figure.path {
        match *segment {
            Segment::Move(to) => content.move_to(rounded(to.x), rounded(to.y)),
            Segment::Line(to) => content.line_to(rounded(to.x), rounded(to.y)),
            Segment::Curve(points) => {
                let [[x1, y1], [x2, y2], [x, y]] = points.map(coordinates);
                content.cubic_to(x1, y1, x2, y2, x, y)
            }
            Segment::Close => content.close_path(),
        };
    }
    match (figure.fill, figure.stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, Some(_)) => content.stroke(),
        (None, None) => content.end_path(),
    };
}

fn paint_text(content: &mut Content, text: &Text, fonts: &mut Fonts) {
    set_fill(content, text.colour);
    let glyphs = Vec::from_iter(text.glyphs());
    for run in glyphs.chunk_by(|left, right| left.font == right.font) {
        let Glyph { font, offset, .. } = run[0];
        let [x, y] = [text.origin.x + offset * text.size, text.origin.y].map(rounded);
        content.begin_text();
        content.set_font(Name(font.name().as_bytes()), rounded(text.size));
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
        show(content, run, offset, fonts);
        content.end_text();
    }
}

/// Glyphs of one font, of which the first is at the offset `reached`.
fn show(content: &mut Content, glyphs: &[Glyph], mut reached: f32, fonts: &mut Fonts) {
    let mut show = content.show_positioned();
    let (mut items, mut codes) = (show.items(), Vec::new());
    for &glyph in glyphs {
        let kerning = ((reached - glyph.offset) * 1000.0).round();
        if kerning != 0.0 {
            items.show(Str(&codes)).adjust(kerning);
            codes.clear();
        }
        codes.extend(fonts.code(glyph).to_be_bytes());
        reached = glyph.offset + glyph.advance;
    }
    items.show(Str(&codes));
}
