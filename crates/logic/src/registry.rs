//! From a technique's identity to what it declares, and to its relatives.

use std::ops::{BitOr, Deref};
use std::sync::LazyLock;

use super::band::Band;
use super::id::{TechniqueId, TechniqueSet};
use super::technique::{Nature, Technique};
use super::techniques::declaration;

static GENERALISATIONS: LazyLock<Vec<TechniqueSet>> = LazyLock::new(|| {
    fn above(id: TechniqueId) -> TechniqueSet {
        let with_its_own = |&parent| above(parent).with(parent);
        let sets = id.special_case_of.iter().map(with_its_own);
        sets.fold(TechniqueSet::NONE, BitOr::bitor)
    }
    TechniqueId::all().map(above).collect()
});

static BANDS: LazyLock<[TechniqueSet; Band::ALL.len()]> =
    LazyLock::new(|| Band::ALL.map(|band| TechniqueSet::all().filter(|id| id.band == band)));

static SINGLES: LazyLock<TechniqueSet> =
    LazyLock::new(|| TechniqueSet::all().filter(|id| id.nature == Nature::Single));

impl TechniqueSet {
    /// Those of this band and of the easier ones.
    pub fn up_to(band: Band) -> Self {
        let bands = BANDS[..=band.index()].iter().copied();
        bands.fold(Self::NONE, BitOr::bitor)
    }

    pub fn of_band(band: Band) -> Self {
        BANDS[band.index()]
    }

    pub fn singles() -> Self {
        *SINGLES
    }

    /// The singles that need only houses and sight.
    pub fn plain_singles() -> Self {
        Self::from_iter([
            TechniqueId::FullHouse,
            TechniqueId::HiddenSingle,
            TechniqueId::NakedSingle,
        ])
    }
}

impl TechniqueId {
    pub fn of(code: &str) -> Option<Self> {
        Self::all().find(|id| id.code == code)
    }

    #[inline]
    pub fn technique(self) -> &'static Technique {
        declaration(self)
    }

    /// Every technique that this one is a special case of, at any remove.
    pub fn generalisations(self) -> TechniqueSet {
        GENERALISATIONS[self as usize]
    }
}

impl Deref for TechniqueId {
    type Target = Technique;

    #[inline]
    fn deref(&self) -> &Technique {
        self.technique()
    }
}
