//! LIFT, the format of FieldWorks and WeSay.

use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::contents::{Contents, Kind, Sense, Term, tidy};
use super::details::{note_with_details, plain_target};
use super::{ExchangeError, expect_root, tags};
use crate::formats::language_tag::PairTags;
use crate::formats::xml::{Element, Xml, escape};
use crate::grammar::EntryRow;

pub fn read(xml: &Xml, contents: &mut Contents) -> Result<(), ExchangeError> {
    let root = xml.stream(&["entry"], |entry, _| read_entry(&entry, contents))?;
    Ok(expect_root(xml, &root, &["lift"])?)
}

fn read_entry(entry: &Element, contents: &mut Contents) {
    let mut headwords = Vec::new();
    // Before version 0.10, the forms stood in the entry itself.
    let holders = entry.all("lexical-unit").chain([entry]).map(|holder| (holder, Kind::Word));
    for (holder, kind) in holders.chain(entry.all("citation").map(|holder| (holder, Kind::Citation))) {
        headwords.extend(holder.all("form").filter_map(|form| term(form, kind, contents)));
    }
    let name = headwords.first().map_or(entry.attribute("id").unwrap_or_default(), |term| &term.text);
    let is_affix = entry.all("trait").any(|it| {
        it.attribute("name") == Some("morph-type")
            && it.attribute("value").is_some_and(|it| it.ends_with("fix"))
    });
    if entry.attribute("dateDeleted").is_some() {
        return contents.skip(entry.line, name, "the file marks it as deleted");
    } else if is_affix {
        return contents.skip(entry.line, name, "it is an affix, which belongs in the morphology");
    } else if entry.child("sense").is_none() {
        return contents.skip(entry.line, name, "it has no sense");
    }
    for (sense, inherited) in entry.all("sense").flat_map(with_subsenses) {
        if contents.check_size().is_err() {
            return;
        }
        let mut terms = headwords.clone();
        for (name, kind) in
            [("gloss", Kind::Gloss), ("definition", Kind::Definition), ("def", Kind::Definition)]
        {
            let forms = sense.all(name).flat_map(|holder| holder.all("form").chain([holder]));
            terms.extend(forms.filter_map(|form| term(form, kind, contents)));
        }
        let mut read = Sense { place: sense.line.into(), terms, has_lists: true, ..Sense::default() };
        read.row.fields.pos = tags::universal(category(sense).or(inherited).unwrap_or_default());
        let notes = sense.all("note").filter(|note| note.attribute("type").is_none());
        let definitions = sense.all("definition").filter(|_| sense.child("gloss").is_some());
        let note = notes.chain(definitions).find_map(|holder| holder.child("form"));
        read.take_note(&tidy(&note.map(Element::text).unwrap_or_default()));
        contents.add(read);
    }
}

/// Each with the sense's category, which holds unless a subsense has its own.
fn with_subsenses(sense: &Element) -> impl Iterator<Item = (&Element, Option<&str>)> {
    let inner = sense.descendants().filter(|it| matches!(it.local_name(), "sense" | "subsense"));
    [sense].into_iter().chain(inner).zip(std::iter::repeat(category(sense)))
}

fn category(sense: &Element) -> Option<&str> {
    let old = || sense.child("grammi")?.attribute("type");
    sense.child("grammatical-info").and_then(|info| info.attribute("value")).or_else(old)
}

fn term(form: &Element, kind: Kind, contents: &mut Contents) -> Option<Term> {
    let tag = form.attribute("lang").or(form.attribute("ws"))?;
    let text = tidy(&form.child("text").unwrap_or(form).text());
    (!text.is_empty()).then(|| Term { label: contents.language(tag), kind, text, ..Term::default() })
}

pub fn write(out: &mut dyn Write, pair: &PairTags, rows: &[EntryRow]) -> io::Result<()> {
    let [source, target] = [&pair.source, &pair.target].map(|tags| escape(tags.written()));
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<lift version=\"0.13\" producer=\"Tarjuma\">"
    )?;
    for senses in rows.chunk_by(|a, b| a.fields.source == b.fields.source) {
        // The same in every export, so that FieldWorks knows an entry that it has had before.
        let (headword, id) = (escape(&senses[0].fields.source), xxh3_64(senses[0].fields.source.as_bytes()));
        writeln!(out, "  <entry id=\"{headword}_{id:016x}\">")?;
        writeln!(
            out,
            "    <lexical-unit><form lang=\"{source}\"><text>{headword}</text></form></lexical-unit>"
        )?;
        for row in senses {
            let [pos, _] = tags::both(&row.fields.pos);
            let category = tags::full_name(pos).unwrap_or(pos);
            writeln!(out, "    <sense>")?;
            if !category.is_empty() {
                writeln!(out, "      <grammatical-info value=\"{}\"/>", escape(category))?;
            }
            let gloss = plain_target(&row.fields.target);
            writeln!(out, "      <gloss lang=\"{target}\"><text>{}</text></gloss>", escape(&gloss))?;
            let note = note_with_details(row, [&tags::universal(category), ""]);
            if !note.is_empty() {
                writeln!(out, "      <note><form lang=\"und\"><text>{}</text></form></note>", escape(&note))?;
            }
            writeln!(out, "    </sense>")?;
        }
        writeln!(out, "  </entry>")?;
    }
    writeln!(out, "</lift>")
}
