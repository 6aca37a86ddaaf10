//! Apertium's bilingual dictionaries.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxHashSet;

use super::contents::{Contents, Sense, Term, tidy};
use super::details::{note_with_details, plain_target};
use super::sides::Naming;
use super::{ExchangeError, expect_root, tags};
use crate::formats::language_tag::{self, PairTags};
use crate::formats::xml::{Element, Node, Xml, escape};
use crate::grammar::{EntryRow, Pair};
use crate::text::Text;

/// The format has no place for its languages, so we name them in a comment.
const LANGUAGES: &str = "<!-- Languages, left and right: ";
const GENDERS: [(&str, &str); 3] = [("m", "Gender=Masc"), ("f", "Gender=Fem"), ("nt", "Gender=Neut")];
const OTHER_WAY: &str = "it is for the other direction only";

#[derive(Default)]
struct Half {
    text: String,
    symbols: Vec<Text>,
}

pub fn read(xml: &Xml, path: &Path, pair: &Pair, contents: &mut Contents) -> Result<(), ExchangeError> {
    let languages = languages(xml, path, &PairTags::of(pair));
    let labels = [0, 1].map(|side| {
        let naming = languages.as_ref().map_or(Naming::Unnamed, |tags| Naming::Language(tags[side].clone()));
        contents.label(["left", "right"][side], || naming)
    });
    let mut spelling_paradigms = FxHashSet::default();
    let root = xml.stream(&["e"], |entry, above| {
        let halves = halves(&entry);
        let spells =
            entry.all("par").filter_map(|it| it.attribute("n")).any(|it| spelling_paradigms.contains(it));
        if let Some(paradigm) = above.last().filter(|it| it.local_name() == "pardef") {
            if spells || halves.iter().any(|half| !half.text.trim().is_empty()) {
                spelling_paradigms.extend(paradigm.attribute("n").map(Text::from));
            }
        } else if let Some(pattern) = entry.child("re") {
            contents.skip(entry.line, &pattern.text(), "it is a regular expression");
        } else if entry.attribute("i") == Some("yes") {
            contents.skip(entry.line, &halves[0].text, "the file marks it as ignored");
        } else if spells {
            contents.skip(
                entry.line,
                &halves[0].text,
                "its paradigm adds letters, as in a monolingual dictionary",
            );
        } else {
            contents.add(sense(&entry, halves, labels));
        }
    })?;
    Ok(expect_root(xml, &root, &["dictionary"])?)
}

/// From our comment, or from a name such as `apertium-urd-hin.urd-hin.dix`.
fn languages(xml: &Xml, path: &Path, pair: &PairTags) -> Option<[Text; 2]> {
    let head = &xml.text()[..xml.text().floor_char_boundary(400)];
    if let Some((_, rest)) = head.split_once(LANGUAGES) {
        let mut tags = rest.split_whitespace().map(Text::from);
        return Some([tags.next()?, tags.next()?]);
    }
    let is_language = |tag: &&str| language_tag::is_listed(tag) || pair.side(tag).is_some();
    path.file_name()?.to_str()?.rsplit('.').find_map(|part| {
        let (left, right) = part.trim_start_matches("apertium-").split_once('-')?;
        [left, right].iter().all(is_language).then(|| [left.into(), right.into()])
    })
}

fn halves(entry: &Element) -> [Half; 2] {
    let mut halves: [Half; 2] = Default::default();
    for part in entry.elements() {
        for (half, name) in halves.iter_mut().zip(["l", "r"]) {
            match part.local_name() {
                "p" => part.all(name).for_each(|side| half.read(side)),
                "i" | "ig" => half.read(part),
                _ => {}
            }
        }
    }
    halves
}

impl Half {
    fn read(&mut self, holder: &Element) {
        for node in &holder.children {
            match node {
                Node::Text(text) => self.text += text,
                Node::Element(inner) => match inner.local_name() {
                    "s" => self.symbols.extend(inner.attribute("n").map(Text::from)),
                    "b" | "j" => self.text.push(' '),
                    _ => self.read(inner),
                },
            }
        }
    }
}

fn sense(entry: &Element, halves: [Half; 2], labels: [usize; 2]) -> Sense {
    let mut sense = Sense { place: entry.line.into(), ..Sense::default() };
    for ((half, label), other_way) in halves.into_iter().zip(labels).zip(["RL", "LR"]) {
        let pos = half.symbols.first().map(|symbol| tags::universal(symbol)).unwrap_or_default();
        // On other words, a gender limits the entry to one form.
        let gender =
            GENDERS.iter().find(|(symbol, _)| is_noun(&pos) && half.symbols.iter().any(|it| it == symbol));
        sense.terms.push(Term {
            label,
            text: tidy(&half.text),
            pos,
            features: gender.map_or("", |(_, features)| features),
            unfit_as_source: (entry.attribute("r") == Some(other_way)).then_some(OTHER_WAY),
            ..Term::default()
        });
    }
    // There, a weight is a cost.
    if let Some(cost) =
        entry.attribute("w").and_then(|cost| cost.parse::<f32>().ok()).filter(|&cost| cost > 0.0)
    {
        sense.row.fields.weight = format!("{:.2}", (-cost).exp().max(0.01)).into();
    }
    sense.take_note(&tidy(entry.attribute("c").unwrap_or_default()));
    sense
}

fn is_noun(pos: &str) -> bool {
    matches!(pos, "NOUN" | "PROPN")
}

/// The symbols of each side.
fn symbols(row: &EntryRow) -> [Vec<Text>; 2] {
    let pos = tags::both(&row.fields.pos);
    let own = |pos: &str| pos.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let mut symbols = pos.map(|pos| {
        let symbol: Text = tags::symbol(pos).map_or_else(|| own(pos), Text::from);
        Vec::from_iter(Some(symbol).filter(|symbol| !symbol.is_empty()))
    });
    let gender =
        GENDERS.iter().find(|(_, features)| is_noun(pos[1]) && row.fields.features.contains(features));
    symbols[1].extend(gender.map(|(symbol, _)| Text::from(*symbol)));
    symbols
}

pub fn write(out: &mut dyn Write, pair: &PairTags, rows: &[EntryRow]) -> io::Result<()> {
    let [left, right] = [&pair.source, &pair.target].map(|tags| tags.written());
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{LANGUAGES}{left} {right} -->")?;
    writeln!(out, "<dictionary>\n  <alphabet/>\n  <sdefs>")?;
    // The DTD wants at least one.
    let used: BTreeSet<_> = rows.iter().flat_map(symbols).flatten().chain(["n".into()]).collect();
    used.iter().try_for_each(|symbol| writeln!(out, "    <sdef n=\"{symbol}\"/>"))?;
    writeln!(out, "  </sdefs>\n  <section id=\"main\" type=\"standard\">")?;
    for row in rows {
        let symbols = symbols(row);
        let [from, to] =
            symbols.each_ref().map(|side| side.first().map(|it| tags::universal(it)).unwrap_or_default());
        let is_told = [&from, &to].into_iter().all(|pos| tags::is_universal(pos));
        let pos = if is_told && from != to { format!("{from}>{to}").into() } else { from };
        let gender = GENDERS.iter().find(|(symbol, _)| symbols[1].get(1).is_some_and(|it| it == symbol));
        let note = note_with_details(row, [&pos, gender.map_or("", |(_, features)| features)]);
        write!(out, "    <e")?;
        if !note.is_empty() {
            write!(out, " c=\"{}\"", escape(&note).replace('\t', "&#9;"))?;
        }
        write!(out, "><p>")?;
        let texts = [row.fields.source.clone(), plain_target(&row.fields.target)];
        for ((name, text), symbols) in ["l", "r"].into_iter().zip(texts).zip(symbols) {
            write!(out, "<{name}>{}", escape(&text).replace(' ', "<b/>"))?;
            symbols.iter().try_for_each(|symbol| write!(out, "<s n=\"{symbol}\"/>"))?;
            write!(out, "</{name}>")?;
        }
        writeln!(out, "</p></e>")?;
    }
    writeln!(out, "  </section>\n</dictionary>")
}
