//! Run properties: which are the same to the eye, and what they become in the target's script.
//!
//! Word formats a complex script by a second set of properties, and shows it plain and small without them.

use rustc_hash::FxHashMap;

use super::prefix;
use crate::formats::document::Languages;
use crate::formats::document::languages::Side;
use crate::formats::document::splice::Edit;
use crate::formats::document::xml_edits::start_tag;
use crate::formats::xml::Element;
use crate::text::{Text, WritingSystem};

/// As the schema orders them. Extensions come after these, and then `rPrChange`.
const ORDER: &str = "rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof \
    snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign \
    rtl cs em lang eastAsianLayout specVanish oMath";
/// Each property, and its twin for complex scripts.
const TWINS: [(&str, &str); 3] = [("b", "bCs"), ("i", "iCs"), ("sz", "szCs")];
/// These vary from run to run with nothing to see.
const UNSEEN: [&str; 4] = ["lang", "noProof", "rtl", "cs"];
const SIMPLE_SCRIPTS: [&str; 8] =
    ["Latin", "Greek", "Cyrillic", "Armenian", "Georgian", "Han", "Hangul", "Ethiopic"];
const LABELS: [(&str, &str); 9] = [
    ("b", "bold"),
    ("i", "italic"),
    ("u", "underlined"),
    ("strike", "struck out"),
    ("vertAlign", "raised or lowered"),
    ("color", "coloured"),
    ("highlight", "highlighted"),
    ("sz", "size"),
    ("rFonts", "font"),
];

pub(super) struct Style {
    pub label: String,
    /// The whole `rPr` for text in the target's script, and for anything else.
    pub native: String,
    pub foreign: String,
}

pub(super) struct Styles {
    pub languages: Languages,
    /// That of the part's elements.
    pub prefix: Text,
    source_is_complex: bool,
    all: Vec<Style>,
    by_look: FxHashMap<String, usize>,
}

/// Local names with their XML.
type Properties<'a> = Vec<(&'a str, String)>;

fn is_complex(language: &Side) -> bool {
    !SIMPLE_SCRIPTS
        .iter()
        .any(|&name| WritingSystem::try_from(name.to_owned()) == Ok(language.manifest.script))
}

impl Styles {
    pub fn new(languages: &Languages) -> Self {
        let (languages, source_is_complex) = (languages.clone(), is_complex(&languages.source));
        Self {
            languages,
            prefix: Text::default(),
            source_is_complex,
            all: Vec::new(),
            by_look: FxHashMap::default(),
        }
    }

    pub fn get(&self, style: usize) -> &Style {
        &self.all[style]
    }

    /// The same number for runs that look the same.
    pub fn of_run(&mut self, run: &Element, text: &str) -> usize {
        let old = || run.child("rPr").into_iter().flat_map(Element::elements);
        let is_seen = |property: &&Element| match property.local_name() {
            "rFonts" => property.attributes.iter().any(|(name, _)| !name.ends_with("hint")),
            name => {
                !UNSEEN.contains(&name)
                    && (self.source_is_complex || TWINS.iter().all(|twins| twins.1 != name))
            }
        };
        let look: String = old().filter(is_seen).map(|property| property.span.of(text)).collect();
        if let Some(&known) = self.by_look.get(&look) {
            return known;
        }
        self.prefix = prefix(run).into();
        let labels: Vec<_> = old().filter_map(label).collect();
        let mut properties = self.mirrored(old(), text);
        properties.retain(|(name, _)| !matches!(*name, "rtl" | "cs"));
        let foreign = written(&self.prefix, properties.clone());
        self.make_native(run.child("rPr"), &mut properties);
        let label = if labels.is_empty() { "other formatting".into() } else { labels.join(", ") };
        self.all.push(Style { label, native: written(&self.prefix, properties), foreign });
        self.by_look.insert(look, self.all.len() - 1);
        self.all.len() - 1
    }

    /// Gives named styles and list numbers their size, bold and italic in a complex script.
    pub fn mirror_definitions(&self, root: &Element, text: &str) -> Vec<Edit> {
        let definitions = root.descendants().filter(|it| it.local_name() == "rPr");
        let edit = |it: &Element| (it.span, written(prefix(it), self.mirrored(it.elements(), text)));
        if is_complex(&self.languages.target) { definitions.map(edit).collect() } else { Vec::new() }
    }

    fn mirrored<'a>(&self, old: impl Iterator<Item = &'a Element>, text: &str) -> Properties<'a> {
        let mut properties: Properties = old.map(|it| (it.local_name(), it.span.of(text).into())).collect();
        for (simple, complex) in TWINS {
            // Where they did not show in the source, the twins are often left over from earlier formatting.
            properties.retain(|(name, _)| self.source_is_complex || *name != complex);
            let find = |wanted| properties.iter().find(|(name, _)| *name == wanted);
            if let (Some((_, xml)), None) = (find(simple), find(complex)) {
                let renamed = xml.replace(&format!(":{simple}"), &format!(":{complex}"));
                properties.push((complex, renamed));
            }
        }
        properties
    }

    fn make_native(&self, old: Option<&Element>, properties: &mut Properties) {
        let (w, target) = (&self.prefix, &self.languages.target);
        let mut set = |name: &'static str, changes: &[(&str, Option<&str>)]| {
            let new = Element { name: format!("{w}{name}").into(), ..Element::default() };
            let names: Vec<_> = changes.iter().map(|(attribute, _)| format!("{w}{attribute}")).collect();
            let changes: Vec<_> =
                names.iter().zip(changes).map(|(name, (_, value))| (name.as_str(), *value)).collect();
            let tag = start_tag(old.and_then(|old| old.child(name)).unwrap_or(&new), &changes);
            properties.retain(|(other, _)| *other != name);
            properties.push((name, tag + "/>"));
        };
        if !is_complex(target) {
            return set("lang", &[("val", Some(target.tag()))]);
        }
        set("lang", &[("bidi", Some(target.tag()))]);
        set(if target.is_right_to_left() { "rtl" } else { "cs" }, &[]);
        // A font that was chosen for this very script stays.
        let has_own = self.languages.source.manifest.script == target.manifest.script
            && old.and_then(|old| old.child("rFonts")?.attribute("cs")).is_some();
        if let Some(font) = target.manifest.font.as_deref().filter(|_| !has_own) {
            set("rFonts", &[("cs", Some(font)), ("cstheme", None)]);
        }
    }
}

fn label(property: &Element) -> Option<&str> {
    let (name, value) = (property.local_name(), property.attribute("val"));
    let known = LABELS.iter().find(|(known, _)| *known == name).map(|(_, label)| *label);
    known.filter(|_| !matches!(value, Some("0" | "false" | "none"))).or(value.filter(|_| name == "rStyle"))
}

fn written(w: &str, mut properties: Properties) -> String {
    let place = |name: &str| ORDER.split(' ').position(|known| known == name).unwrap_or(usize::MAX);
    properties.sort_by_cached_key(|(name, _)| (place(name), *name == "rPrChange"));
    let properties: String = properties.into_iter().map(|(_, xml)| xml).collect();
    if properties.is_empty() { properties } else { format!("<{w}rPr>{properties}</{w}rPr>") }
}
