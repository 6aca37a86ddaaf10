//! The bundled fonts, and the system's behind them.

use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions};
use fontique::{Blob, Collection, CollectionOptions, GenericFamily, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName};

struct Bundled {
    family: &'static str,
    bytes: &'static [u8],
}

macro_rules! bundled {
    ($family:literal, $file:literal) => {
        Bundled { family: $family, bytes: include_bytes!(concat!("../../../assets/fonts/", $file)) }
    };
}

static SANS: Bundled = bundled!("Noto Sans", "NotoSans-Regular.ttf");
static SANS_BOLD: Bundled = bundled!("Noto Sans", "NotoSans-Bold.ttf");
static SCRIPTS: [Bundled; 4] = [
    bundled!("Noto Naskh Arabic", "NotoNaskhArabic-Regular.ttf"),
    bundled!("Noto Sans Devanagari", "NotoSansDevanagari-Regular.ttf"),
    bundled!("Noto Sans Tamil", "NotoSansTamil-Regular.ttf"),
    bundled!("Noto Nastaliq Urdu", "NotoNastaliqUrdu-Regular.ttf"),
];
static SYMBOLS: [Bundled; 3] = [
    bundled!("Noto Sans Symbols", "NotoSansSymbols-Regular.ttf"),
    bundled!("Noto Emoji", "NotoEmoji-Regular.ttf"),
    bundled!("Noto Sans Symbols2", "NotoSansSymbols2-Regular.ttf"),
];

/// One font of each bundled family, in the order they are tried.
fn fallback_order() -> impl Iterator<Item = &'static Bundled> {
    std::iter::once(&SANS).chain(&SCRIPTS).chain(&SYMBOLS)
}

pub(super) fn is_bundled(family: &str) -> bool {
    fallback_order().any(|font| font.family.eq_ignore_ascii_case(family))
}

/// The families to try for each letter. The generic ones are empty without system fonts.
pub(super) fn stack(preferred: Option<&str>) -> FontFamily<'_> {
    let named = preferred.into_iter().chain(fallback_order().map(|font| font.family));
    let generic = [GenericFamily::SansSerif, GenericFamily::Math].map(FontFamilyName::Generic);
    FontFamily::List(named.map(FontFamilyName::named).chain(generic).collect())
}

pub(super) fn load(system_fonts: bool) -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts });
    for font in fallback_order().chain([&SANS_BOLD]) {
        collection.register_fonts(Blob::new(Arc::new(font.bytes)), None);
    }
    FontContext { collection, source_cache: SourceCache::default() }
}

/// The bold face for egui's own widgets. It exists once [`install_ui_fonts`] has run.
pub fn bold_ui_family() -> egui::FontFamily {
    egui::FontFamily::Name("bold".into())
}

/// Makes Noto Sans the font of egui's own widgets, with arrows, ticks, shapes and emoji behind it.
pub fn install_ui_fonts(ctx: &Context) {
    let mut definitions = FontDefinitions::default();
    let mut add = |name: &str, font: &Bundled| {
        definitions.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(font.bytes)));
        name.to_owned()
    };
    let faces = [
        (egui::FontFamily::Proportional, add("regular", &SANS)),
        (bold_ui_family(), add("bold", &SANS_BOLD)),
    ];
    let mut fallbacks: Vec<String> = SYMBOLS.iter().map(|font| add(font.family, font)).collect();
    fallbacks.extend(definitions.families.remove(&egui::FontFamily::Proportional).unwrap_or_default());
    for (family, face) in faces {
        definitions.families.insert(family, [vec![face], fallbacks.clone()].concat());
    }
    ctx.set_fonts(definitions);
}
