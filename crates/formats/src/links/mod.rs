//! Links to puzzle sites, and the data that those sites serve. `docs/link-translation.md` explains
//! the design.
//!
//! An `address` leads through a `codec` to one of the `sites`' data, which is read into a `source`.
//! Its drawing becomes `clues` and its `prose` statements, and `matching` makes rules of the two.
//! What comes out is unconfirmed until the [`Importer`](crate::Importer) has solved it.
//! What is left over can be given `readings`, by the caller or by `infer`.

mod address;
mod carried;
mod classic;
mod clues;
mod codec;
mod colour;
mod confirm;
mod drawing;
mod export;
mod figure;
mod fog;
mod groups;
mod infer;
mod layout;
mod matching;
mod mention;
mod page;
mod prose;
mod read;
mod readings;
mod sites;
mod source;
mod statement;
mod translate;

pub use self::address::{RemoteKind, RemoteLink};
pub(crate) use self::export::{fpuzzles_link, sudokupad_link};
pub(crate) use self::infer::infer;
pub use self::infer::is_inferred;
pub(crate) use self::mention::{Mention, mention, names_puzzle};
pub use self::page::{portal_link, preview_link};
pub(crate) use self::read::{read_object, read_text, recognises_object, recognises_text};
pub use self::readings::LinkReading;
pub(crate) use self::translate::{Unconfirmed, translate};
