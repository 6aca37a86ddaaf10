//! Toolbox and Shoebox databases, with the markers of the Multi-Dictionary Formatter.

use super::contents::{Contents, Kind, Sense, Term, tidy};
use super::sides::Naming;
use super::{ExchangeError, MAX_TEXT_BYTES, tags};
use crate::formats::input::Input;
use crate::formats::language_tag;
use crate::grammar::Pair;
use crate::text::Text;

const HEADWORD: &str = "\\lx";

struct Field {
    line: usize,
    marker: Text,
    value: String,
}

/// An entry or a subentry, as far as it has been read.
#[derive(Default)]
struct Entry {
    line: usize,
    headwords: Vec<Term>,
    senses: Vec<Sense>,
    /// It holds for the senses that follow it.
    pos: Text,
    /// Whether the next gloss starts a sense.
    is_between_senses: bool,
}

pub fn read(input: Input, pair: &Pair, contents: &mut Contents) -> Result<(), ExchangeError> {
    let (mut field, mut entry) = (None::<Field>, None);
    for (number, line) in (1..).zip(input.read_all(MAX_TEXT_BYTES)?.lines()) {
        if let Some(rest) = line.trim_start().strip_prefix('\\') {
            let (marker, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let next = Field { line: number, marker: marker.to_lowercase().into(), value: value.into() };
            field.replace(next).into_iter().for_each(|done| take(&done, &mut entry, pair, contents));
            contents.check_size()?;
        } else if let Some(field) = &mut field {
            field.value.extend(["\n", line]);
        }
    }
    field.into_iter().for_each(|last| take(&last, &mut entry, pair, contents));
    let last = entry.ok_or_else(|| contents.fault("no line starts with \\lx, which marks a headword"))?;
    last.finish(contents);
    Ok(())
}

fn take(field: &Field, open: &mut Option<Entry>, pair: &Pair, contents: &mut Contents) {
    let text = tidy(&field.value);
    let headword = |kind, contents: &mut Contents| Term {
        label: contents.label(HEADWORD, || Naming::Unnamed),
        kind,
        text: text.clone(),
        ..Term::default()
    };
    match (field.marker.as_str(), &mut *open) {
        // The type of the database is often named after its language.
        ("_sh", None) => {
            if let Some(code) = text.split_whitespace().find_map(language_tag::code_by_name) {
                contents.label(HEADWORD, || Naming::Language(code.into()));
            }
        }
        ("lx" | "se", _) => {
            let entry = Entry {
                line: field.line,
                headwords: vec![headword(Kind::Word, contents)],
                ..Entry::default()
            };
            open.replace(entry).into_iter().for_each(|done| done.finish(contents));
        }
        ("lc", Some(entry)) => entry.headwords.push(headword(Kind::Citation, contents)),
        ("sn", Some(entry)) => entry.is_between_senses = true,
        ("ps", Some(entry)) => {
            let pos = tags::universal(&text);
            match entry.senses.last_mut().filter(|_| !entry.is_between_senses) {
                // Some files give it after the gloss.
                Some(sense) if sense.row.fields.pos.is_empty() => sense.row.fields.pos = pos.clone(),
                _ => entry.is_between_senses = true,
            }
            entry.pos = pos;
        }
        (marker, Some(entry)) if !text.is_empty() => {
            let (kind, text, language) = match *marker.as_bytes() {
                [b'g', language] => (Kind::Gloss, tidy(&text.replace('_', " ")), language),
                [b'd', language @ (b'e' | b'n' | b'r')] => (Kind::Definition, text, language),
                _ => return,
            };
            let language = char::from(language);
            let label = contents.label(&format!("\\g{language}"), || naming(language, pair));
            entry.add(field.line, Term { label, kind, text, ..Term::default() });
        }
        _ => {}
    }
}

/// `\ge` is English, `\gn` the national language and `\gr` the regional one. Projects add others by initial.
fn naming(initial: char, pair: &Pair) -> Naming {
    let own = [&pair.target, &pair.source].into_iter().find(|language| language.code.starts_with(initial));
    match (initial, own) {
        ('e', _) => Naming::Language("en".into()),
        ('n' | 'r', _) => Naming::Unnamed,
        ('v', _) | (_, None) => Naming::Other,
        (_, Some(language)) => Naming::Language(language.code.clone()),
    }
}

impl Entry {
    fn add(&mut self, line: usize, term: Term) {
        if std::mem::take(&mut self.is_between_senses) || self.senses.is_empty() {
            let mut sense = Sense { place: line.into(), has_lists: true, ..Sense::default() };
            sense.row.fields.pos = self.pos.clone();
            self.senses.push(sense);
        }
        self.senses.last_mut().into_iter().for_each(|sense| sense.terms.push(term.clone()));
    }

    fn finish(self, contents: &mut Contents) {
        let name = &self.headwords[0].text;
        if self.senses.is_empty() {
            return contents.skip(self.line, name, "it has no gloss or definition");
        } else if name.starts_with('-') || name.ends_with('-') {
            return contents.skip(self.line, name, "it is an affix, which belongs in the morphology");
        }
        for mut sense in self.senses {
            let is_glossed = |it: &Term| {
                sense.terms.iter().any(|other| {
                    other.kind == Kind::Gloss && other.label == it.label && other.text != it.text
                })
            };
            let definition =
                sense.terms.iter().find(|it| it.kind == Kind::Definition).filter(|it| is_glossed(it));
            sense.row.fields.note = definition.map(|it| it.text.clone()).unwrap_or_default();
            sense.terms.splice(..0, self.headwords.iter().cloned());
            contents.add(sense);
            if contents.check_size().is_err() {
                return;
            }
        }
    }
}
