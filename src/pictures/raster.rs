//! Paints a picture as PNG.

use std::io::Write;

use pencilmark_engine::Budget;
use pencilmark_engine::draw::{Colour, Picture, Segment, Shape, Stroke};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, StrokeDash, Transform};

use super::{Fault, check_time};

const MOST_PIXELS: u64 = 25_000_000;

/// Without a width, a larger picture is scaled down to this.
const LONGEST_USUAL_SIDE: f32 = 4096.0;

pub fn to_png(picture: &Picture, width: Option<u32>, budget: &Budget) -> Result<Vec<u8>, Fault> {
    let size = picture.size();
    let scale = match width {
        Some(width) => width as f32 / size.x,
        None => (LONGEST_USUAL_SIDE / size.x.max(size.y)).min(1.0),
    };
    let [width, height] = [size.x, size.y].map(|side| ((side * scale).round() as u32).max(1));
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(Fault::TooLarge(format!(
            "a PNG of {width} by {height} is over the limit of {MOST_PIXELS} pixels"
        )));
    }
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| Fault::encoding("no pixels"))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    let transform = Transform::from_scale(scale, scale);
    for shape in picture.shapes() {
        check_time(budget)?;
        match shape {
            Shape::Figure(figure) => {
                paint(
                    &mut pixmap,
                    &figure.path,
                    figure.fill,
                    figure.stroke,
                    transform,
                );
            }
            Shape::Text(text) => {
                paint(
                    &mut pixmap,
                    &text.outline(),
                    Some(text.colour),
                    None,
                    transform,
                );
            }
        }
    }
    encode(&pixmap, picture.title(), budget)
}

fn paint(
    pixmap: &mut Pixmap,
    segments: &[Segment],
    fill: Option<Colour>,
    stroke: Option<Stroke>,
    transform: Transform,
) {
    let Some(path) = path_of(segments) else {
        return;
    };
    if let Some(colour) = fill {
        pixmap.fill_path(&path, &paint_of(colour), FillRule::Winding, transform, None);
    }
    if let Some(stroke) = stroke {
        let paint = paint_of(stroke.colour);
        pixmap.stroke_path(&path, &paint, &stroke_of(stroke), transform, None);
    }
}

fn path_of(segments: &[Segment]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for segment in segments {
        match *segment {
            Segment::Move(to) => path.move_to(to.x, to.y),
            Segment::Line(to) => path.line_to(to.x, to.y),
            Segment::Curve([first, second, to]) => {
                path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

fn paint_of(Colour { rgb, alpha }: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(rgb[0], rgb[1], rgb[2], alpha);
    paint
}

fn stroke_of(stroke: Stroke) -> tiny_skia::Stroke {
    let (line_cap, line_join) = match stroke.is_round {
        true => (LineCap::Round, LineJoin::Round),
        false => (LineCap::Butt, LineJoin::Miter),
    };
    tiny_skia::Stroke {
        width: stroke.width,
        line_cap,
        line_join,
        dash: (stroke.dash).and_then(|dash| StrokeDash::new(dash.into(), 0.0)),
        ..tiny_skia::Stroke::default()
    }
}

/// Row by row, so that the clock can stop it. The picture is opaque, so alpha is left out.
fn encode(pixmap: &Pixmap, title: &str, budget: &Budget) -> Result<Vec<u8>, Fault> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    (encoder.add_itxt_chunk("Title".into(), title.into())).map_err(Fault::encoding)?;
    let mut writer = encoder.write_header().map_err(Fault::encoding)?;
    let mut rows = writer.stream_writer().map_err(Fault::encoding)?;
    let mut line = Vec::new();
    for row in pixmap.data().chunks(4 * pixmap.width() as usize) {
        check_time(budget)?;
        line.clear();
        for pixel in row.chunks_exact(4) {
            line.extend_from_slice(&pixel[..3]);
        }
        rows.write_all(&line).map_err(Fault::encoding)?;
    }
    rows.finish().map_err(Fault::encoding)?;
    writer.finish().map_err(Fault::encoding)?;
    Ok(file)
}
