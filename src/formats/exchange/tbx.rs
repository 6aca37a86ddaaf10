//! TBX, the format of term bases. Both the 2008 and the 2019 edition are read, and the first is written.

use std::io::{self, Write};

use super::contents::{Contents, Sense, Term, tidy};
use super::details::{note_with_details, plain_target};
use super::{ExchangeError, expect_root, tags};
use crate::formats::language_tag::PairTags;
use crate::formats::xml::{Element, Xml, escape};
use crate::grammar::EntryRow;

const HEAD: &str = r#"<martifHeader>
    <fileDesc><sourceDesc><p>Tarjuma</p></sourceDesc></fileDesc>
    <encodingDesc><p type="XCSURI">TBXXCSV02.xcs</p></encodingDesc>
  </martifHeader>"#;
/// The parts of speech that TBX-Basic has.
const CATEGORIES: [(&str, &str); 5] =
    [("NOUN", "noun"), ("VERB", "verb"), ("ADJ", "adjective"), ("ADV", "adverb"), ("PROPN", "properNoun")];

pub fn read(xml: &Xml, contents: &mut Contents) -> Result<(), ExchangeError> {
    let root = xml.stream(&["termEntry", "conceptEntry"], |concept, _| read_concept(&concept, contents))?;
    Ok(expect_root(xml, &root, &["martif", "tbx"])?)
}

fn read_concept(concept: &Element, contents: &mut Contents) {
    let mut sense = Sense { place: concept.line.into(), ..Sense::default() };
    for language in concept.elements().filter(|it| matches!(it.local_name(), "langSet" | "langSec")) {
        let Some(tag) = language.attribute("lang") else { continue };
        for group in language.elements().filter(|it| matches!(it.local_name(), "tig" | "ntig" | "termSec")) {
            let Some(term) = group.descendants().find(|it| it.local_name() == "term") else { continue };
            let datum = |name| typed(group, name).map(|it| tidy(&it.text())).unwrap_or_default();
            let status =
                datum("administrativeStatus") + &datum("normativeAuthorization") + &datum("usageStatus");
            let is_shunned =
                ["deprecated", "superseded", "notRecommended", "obsolete"].map(|it| status.contains(it));
            sense.terms.push(Term {
                label: contents.language(tag),
                text: tidy(&term.text()),
                pos: tags::universal(&datum("partOfSpeech")),
                unfit_as_target: is_shunned.contains(&true).then_some("the file advises against this term"),
                ..Term::default()
            });
        }
    }
    let note = concept.child("note").or_else(|| typed(concept, "definition"));
    sense.take_note(&tidy(&note.map(Element::text).unwrap_or_default()));
    contents.add(sense);
}

/// A data category is a `type` in one style of TBX, and an element's name in the other.
fn typed<'a>(holder: &'a Element, name: &str) -> Option<&'a Element> {
    holder.descendants().find(|it| it.attribute("type") == Some(name) || it.local_name() == name)
}

pub fn write(out: &mut dyn Write, pair: &PairTags, rows: &[EntryRow]) -> io::Result<()> {
    let languages = [&pair.source, &pair.target].map(|tags| escape(tags.written()));
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
    writeln!(out, "<martif type=\"TBX\" xml:lang=\"{}\">\n  {HEAD}\n  <text><body>", languages[0])?;
    for (number, row) in (1..).zip(rows) {
        let known = tags::both(&row.fields.pos).map(|pos| CATEGORIES.iter().find(|(ours, _)| *ours == pos));
        let told = known[0].filter(|_| known[0] == known[1]).map_or("?", |(ours, _)| ours);
        let note = note_with_details(row, [if row.fields.pos.is_empty() { "" } else { told }, ""]);
        writeln!(out, "    <termEntry id=\"e{number}\">")?;
        if !note.is_empty() {
            writeln!(out, "      <note>{}</note>", escape(&note))?;
        }
        let terms = [row.fields.source.clone(), plain_target(&row.fields.target)];
        for ((language, term), known) in languages.iter().zip(terms).zip(known) {
            write!(out, "      <langSet xml:lang=\"{language}\"><tig><term>{}</term>", escape(&term))?;
            if let Some((_, category)) = known {
                write!(out, "<termNote type=\"partOfSpeech\">{category}</termNote>")?;
            }
            writeln!(out, "</tig></langSet>")?;
        }
        writeln!(out, "    </termEntry>")?;
    }
    writeln!(out, "  </body></text>\n</martif>")
}
