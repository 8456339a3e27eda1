//! Colours.

/// An sRGB colour. An `alpha` of 255 is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Colour {
    pub(super) const BLACK: Self = Self::hex(0x000000);
    pub(super) const WHITE: Self = Self::hex(0xffffff);
    pub(super) const NONE: Self = Self::BLACK.faded(0.0);
    /// Thin lines that must not be taken for the grid.
    pub(super) const PENCIL: Self = Self::hex(0x858585);
    /// Text of second rank.
    pub(super) const SLATE: Self = Self::hex(0x484848);

    pub(super) const fn hex(code: u32) -> Self {
        Self {
            rgb: [(code >> 16) as u8, (code >> 8) as u8, code as u8],
            alpha: u8::MAX,
        }
    }

    /// Reads a CSS colour, or `none`.
    pub(super) fn parse(css: &str) -> Option<Self> {
        if css == "none" {
            return Some(Self::NONE);
        }
        let parsed = color::parse_color(css).ok()?;
        let [red, green, blue, alpha] = (parsed.to_alpha_color::<color::Srgb>())
            .to_rgba8()
            .to_u8_array();
        let rgb = [red, green, blue];
        Some(Self { rgb, alpha })
    }

    pub(super) const fn faded(self, opacity: f32) -> Self {
        Self {
            rgb: self.rgb,
            alpha: (self.alpha as f32 * opacity + 0.5) as u8,
        }
    }

    /// Mixed with this share of white.
    pub(super) fn paled(self, share: f32) -> Self {
        let pale = |channel: u8| channel + (f32::from(u8::MAX - channel) * share) as u8;
        Self {
            rgb: self.rgb.map(pale),
            alpha: self.alpha,
        }
    }
}
