//! Embeds the glyphs that a PDF uses.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use pencilmark_engine::draw::{Font, Glyph};
use subsetter::GlyphRemapper;

use super::deflate::deflated;
use crate::pictures::error::PictureError;

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

#[derive(Default)]
pub struct Fonts(BTreeMap<Font, Subset>);

struct Subset {
    codes: GlyphRemapper,
    glyphs: BTreeMap<u16, Glyph>,
}

impl Fonts {
    /// The number that stands for the glyph in this file.
    pub fn code(&mut self, glyph: Glyph) -> u16 {
        let subset = self.0.entry(glyph.font).or_insert_with(|| Subset {
            codes: GlyphRemapper::new(),
            glyphs: BTreeMap::new(),
        });
        let code = subset.codes.remap(glyph.id);
        subset.glyphs.entry(code).or_insert(glyph);
        code
    }

    /// Returns each font's name and object.
    pub fn embed(
        &self,
        pdf: &mut Pdf,
        next_id: &mut Ref,
    ) -> Result<Vec<(&'static str, Ref)>, PictureError> {
        let embed = |(&font, subset): (&Font, &Subset)| {
            Ok((font.name(), subset.embed(font, pdf, next_id)?))
        };
        self.0.iter().map(embed).collect()
    }
}

impl Subset {
    fn embed(&self, font: Font, pdf: &mut Pdf, next_id: &mut Ref) -> Result<Ref, PictureError> {
        let [id, glyphs_id, descriptor_id, file_id, text_id] = [(); 5].map(|()| next_id.bump());
        let name = format!("{}+{}", self.tag(), font.name());
        let name = Name(name.as_bytes());
        (pdf.type0_font(id).base_font(name))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs_id)
            .to_unicode(text_id);

        let file =
            subsetter::subset(font.file(), 0, &self.codes).map_err(PictureError::encoding)?;
        let has_cff_outlines = file.starts_with(b"OTTO");

        let mut glyphs = pdf.cid_font(glyphs_id);
        (glyphs.base_font(name).system_info(IDENTITY)).font_descriptor(descriptor_id);
        if has_cff_outlines {
            glyphs.subtype(CidFontType::Type0);
        } else {
            (glyphs.subtype(CidFontType::Type2)).cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let mut widths = glyphs.widths();
        for (&code, glyph) in &self.glyphs {
            widths.consecutive(code, [glyph.advance * 1000.0]);
        }
        widths.finish();
        glyphs.finish();

        // DejaVu Sans's measures, in thousandths of an em, wide enough for both weights.
        let mut descriptor = pdf.font_descriptor(descriptor_id);
        (descriptor.name(name))
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1070.0, -463.0, 1976.0, 1233.0))
            .italic_angle(0.0)
            .ascent(760.0)
            .descent(-240.0)
            .cap_height(729.0)
            .stem_v(95.0);
        let key = if has_cff_outlines {
            b"FontFile3"
        } else {
            b"FontFile2"
        };
        descriptor.pair(Name(key), file_id);
        descriptor.finish();

        let packed = deflated(&file)?;
        let mut stream = pdf.stream(file_id, &packed);
        stream.filter(Filter::FlateDecode);
        if has_cff_outlines {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        } else {
            stream.pair(Name(b"Length1"), file.len() as i32);
        }
        stream.finish();
        pdf.cmap(text_id, &self.characters());
        Ok(id)
    }

    /// What each code says, for searching and copying.
    fn characters(&self) -> Vec<u8> {
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, glyph) in &self.glyphs {
            let known = (glyph.id != 0).then_some(glyph.character);
            map.pair(code, known.unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        map.finish().into_vec()
    }

    /// Six capitals that differ between subsets, so that merged books keep their own.
    fn tag(&self) -> String {
        let mut checksum = flate2::Crc::new();
        for id in self.codes.remapped_gids() {
            checksum.update(&id.to_be_bytes());
        }
        let letter = |place| char::from(b'A' + (checksum.sum() / 26_u32.pow(place) % 26) as u8);
        (0..6).map(letter).collect()
    }
}
