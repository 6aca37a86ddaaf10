//! gettext catalogues and templates. Each plural form of the target language is a segment.

mod entries;
mod variables;

use self::entries::{Entry, write_string};
use self::variables::Syntax;
use super::content::Role;
use super::decode::{declared_after, decode, line_end};
use super::rendering::Rendering;
use super::splice::{Edit, Splice, insertion};
use super::{DocumentError, Languages, MAX_SEGMENTS, Paragraph, Parsed, Skeleton, State};

const USUAL_PLURAL_FORMS: &str = "nplurals=2; plural=(n != 1);";
/// A language with this many has a form for zero before the one for one.
const MAX_PLURAL_FORMS: usize = 6;
const HEADER_BYTES: usize = 64 << 10;
const FUZZY: &str = "fuzzy";

struct Catalogue {
    text: String,
    /// The strings, unescaped, that codes point into.
    markup: String,
    edits: Vec<Edit>,
    /// Each with whether each of its forms is a paragraph.
    entries: Vec<(Entry, Vec<bool>)>,
    /// Whether its translations were in another language, and are to go.
    is_foreign: bool,
}

pub(super) fn read(name: &str, bytes: &[u8], languages: &Languages) -> Result<Parsed, DocumentError> {
    let top = String::from_utf8_lossy(&bytes[..bytes.len().min(HEADER_BYTES)]);
    let text = decode(name, bytes, declared_after("charset=", &top).map(|label| label.of(&top)))?.text;
    let (headers, entries): (Vec<_>, Vec<_>) =
        entries::parse(name, &text)?.into_iter().partition(Entry::is_header);
    let mut header = Header(headers.first().map_or_else(String::new, |entry| entry.strings.concat()));
    let notice = languages.other_target(name, header.get("Language"));
    let (forms, is_foreign) = (header.retarget(languages), notice.is_some());
    let (end, string) = (line_end(&text), write_string("msgstr", &header.0, line_end(&text)));
    let edits = match headers.first() {
        Some(old) if old.strings.concat() == header.0 => Vec::new(),
        Some(old) => vec![(old.strings_span, string)],
        None => vec![insertion(0, format!("msgid \"\"{end}{string}{end}{end}"))],
    };
    let mut catalogue = Catalogue { text, markup: String::new(), edits, entries: Vec::new(), is_foreign };
    let mut paragraphs = Vec::new();
    for mut entry in entries {
        if paragraphs.len() > MAX_SEGMENTS {
            break;
        } else if is_foreign {
            entry.strings.clear();
        }
        entry.strings.resize(if entry.plural.is_some() { forms } else { 1 }, String::new());
        let units: Vec<_> =
            (0..entry.strings.len()).map(|form| unit(&entry, form, &mut catalogue.markup)).collect();
        catalogue.entries.push((entry, units.iter().map(Option::is_some).collect()));
        paragraphs.extend(units.into_iter().flatten());
    }
    Ok(Parsed { paragraphs, skeleton: Box::new(catalogue), notices: notice.into_iter().collect() })
}

fn source(entry: &Entry, form: usize) -> &str {
    let forms = entry.strings.len();
    let is_singular = forms > 1 && form == usize::from(forms == MAX_PLURAL_FORMS);
    entry.plural.as_ref().filter(|_| !is_singular).or(entry.id.as_ref()).map_or("", String::as_str)
}

fn state(entry: &Entry) -> State {
    if entry.flags.iter().any(|flag| flag == FUZZY) { State::Draft } else { State::Confirmed }
}

fn unit(entry: &Entry, form: usize, markup: &mut String) -> Option<Paragraph> {
    let role = if entry.plural.is_some() { Role::OptionalWord } else { Role::Word };
    let [source, target] =
        [source(entry, form), &entry.strings[form]].map(|it| Syntax::of(&entry.flags).read(it, role, markup));
    let context = entry.context.iter().map(|context| format!("Context: {context}"));
    let plural = entry.plural.iter().map(|_| format!("Plural form {} of {}", form + 1, entry.strings.len()));
    Paragraph::unit(
        source,
        Some((target, state(entry))),
        context.chain(plural).chain(entry.comments.clone()).collect(),
    )
}

struct Header(String);

impl Header {
    fn get(&self, name: &str) -> Option<&str> {
        self.0.lines().find_map(|line| Some(line.strip_prefix(name)?.strip_prefix(':')?.trim()))
    }

    fn set(&mut self, name: &str, value: &str) {
        let (field, mut lines) = (format!("{name}: {value}"), self.0.lines().collect::<Vec<_>>());
        match lines.iter_mut().find(|line| line.split(':').next() == Some(name)) {
            Some(line) => *line = &field,
            None => lines.push(&field),
        }
        self.0 = lines.join("\n") + "\n";
    }

    /// Declares UTF-8 and the target language. Returns its number of plural forms.
    fn retarget(&mut self, languages: &Languages) -> usize {
        let count = |header: &Self| {
            let forms = header.get("Plural-Forms")?;
            declared_after("nplurals=", forms)?
                .of(forms)
                .parse()
                .ok()
                .filter(|it| (1..=MAX_PLURAL_FORMS).contains(it))
        };
        let is_ours = self.get("Language").is_some_and(|tag| languages.target.is(tag));
        if !is_ours {
            self.set("Language", &languages.target.tag().replace('-', "_"));
        }
        if !is_ours || count(self).is_none() {
            self.set(
                "Plural-Forms",
                languages.target.manifest.plural_forms.as_deref().unwrap_or(USUAL_PLURAL_FORMS),
            );
        }
        if !self.get("Content-Type").is_some_and(|kind| kind.to_ascii_lowercase().ends_with("utf-8")) {
            self.set("Content-Type", "text/plain; charset=UTF-8");
        }
        count(self).unwrap_or(2)
    }
}

impl Skeleton for Catalogue {
    fn write(&self, paragraphs: &[Option<Rendering>]) -> Result<Vec<u8>, DocumentError> {
        let (mut splice, markup) = (Splice::new(&self.text, &self.edits), Splice::new(&self.markup, &[]));
        let (mut paragraphs, end) = (paragraphs.iter(), line_end(&self.text));
        for (entry, are_paragraphs) in &self.entries {
            let next = |&is_paragraph: &bool| is_paragraph.then(|| paragraphs.next()?.as_ref()).flatten();
            let renderings: Vec<_> = are_paragraphs.iter().map(next).collect();
            let is_translated = renderings.iter().any(Option::is_some);
            if !is_translated && !self.is_foreign {
                continue;
            }
            let (mut strings, mut least) = (Vec::new(), State::Reviewed);
            for (form, (rendering, old)) in renderings.iter().zip(&entry.strings).enumerate() {
                let (string, state) = match rendering {
                    Some(new) => (Syntax::of(&entry.flags).write(&new.events, &markup), new.state),
                    None if is_translated && old.is_empty() => (source(entry, form).into(), State::Draft),
                    None => (old.clone(), state(entry)),
                };
                let keyword =
                    if entry.plural.is_some() { format!("msgstr[{form}]") } else { "msgstr".into() };
                strings.push(write_string(&keyword, &string, end));
                least = least.min(state);
            }
            splice.edit((entry.strings_span, strings.join(end)));
            if (least == State::Draft) != (state(entry) == State::Draft) {
                let others = entry.flags.iter().map(String::as_str).filter(|&flag| flag != FUZZY);
                let flags: Vec<_> =
                    (least == State::Draft).then_some(FUZZY).into_iter().chain(others).collect();
                let mut line = (!flags.is_empty()).then(|| format!("#, {}{end}", flags.join(", ")));
                entry
                    .flag_lines
                    .iter()
                    .for_each(|&span| splice.edit((span, line.take().unwrap_or_default())));
            }
        }
        Ok(splice.finish().into_bytes())
    }
}
