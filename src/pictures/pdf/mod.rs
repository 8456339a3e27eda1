//! Writes pictures as the pages of a PDF, with real text.

mod deflate;
mod fonts;
mod page;

use std::collections::BTreeSet;

use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, TextStr};
use pencilmark_engine::draw::Picture;

use self::deflate::deflated;
use self::fonts::Fonts;
use super::error::PictureError;

const CATALOGUE: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const RESOURCES: Ref = Ref::new(3);
const INFO: Ref = Ref::new(4);

pub struct Document {
    pdf: Pdf,
    next_id: Ref,
    pages: Vec<Ref>,
    fonts: Fonts,
    /// The opacities in use, of fills and of strokes.
    opacities: BTreeSet<[u8; 2]>,
}

impl Document {
    pub fn new(title: &str) -> Self {
        let mut pdf = Pdf::new();
        pdf.catalog(CATALOGUE).pages(PAGE_TREE);
        (pdf.document_info(INFO).title(TextStr(title))).producer(TextStr("pencilmark"));
        Self {
            pdf,
            next_id: INFO.next(),
            pages: Vec::new(),
            fonts: Fonts::default(),
            opacities: BTreeSet::new(),
        }
    }

    pub fn size_so_far(&self) -> usize {
        self.pdf.len()
    }

    pub fn add_page(&mut self, picture: &Picture) -> Result<(), PictureError> {
        let content = page::paint(picture, &mut self.fonts, &mut self.opacities);
        let (id, content_id) = (self.next_id.bump(), self.next_id.bump());
        (self.pdf.stream(content_id, &deflated(&content)?)).filter(Filter::FlateDecode);
        let size = picture.size();
        let mut page = self.pdf.page(id);
        page.parent(PAGE_TREE).contents(content_id);
        let whole = Rect::new(0.0, 0.0, size.x, size.y);
        page.media_box(whole).trim_box(whole);
        page.pair(Name(b"Resources"), RESOURCES);
        self.pages.push(id);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>, PictureError> {
        let count = self.pages.len() as i32;
        self.pdf.pages(PAGE_TREE).kids(self.pages).count(count);
        let fonts = self.fonts.embed(&mut self.pdf, &mut self.next_id)?;
        let mut resources =
            (self.pdf.indirect(RESOURCES)).start::<pdf_writer::writers::Resources>();
        let named = |&(name, id): &(&'static str, Ref)| (Name(name.as_bytes()), id);
        resources.fonts().pairs(fonts.iter().map(named));
        let mut states = resources.ext_g_states();
        for opacities in self.opacities {
            let name = page::name_of(opacities);
            let [fill, stroke] = opacities.map(page::share);
            let state = states.insert(Name(name.as_bytes()));
            let mut state = state.start::<pdf_writer::writers::ExtGraphicsState>();
            state.non_stroking_alpha(fill).stroking_alpha(stroke);
        }
        states.finish();
        resources.finish();
        Ok(self.pdf.finish())
    }
}
