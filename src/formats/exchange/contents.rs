//! What a file holds, whatever its format, and the entries that it gives for a choice of languages.

use std::fmt;

use super::sides::{Label, Naming, Sides};
use super::{ExchangeError, Format, MAX_ENTRIES, MAX_TEXT_BYTES};
use crate::grammar::EntryRow;
use crate::text::{Text, is_direction_mark};

/// Far above any term or definition. Past it, a quote or a tag has run away with the text.
const MAX_CELL_BYTES: usize = 20_000;
const MAX_LABELS: usize = 1000;
/// In all languages. An entry's headwords count once for each of its senses.
const MAX_TERMS: usize = 5 * MAX_ENTRIES;
/// A list of longer pieces than this is a sentence with commas in it.
const MAX_LISTED_WORDS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Empty outside a workbook.
    pub sheet: Text,
    /// From 1.
    pub line: usize,
}

impl From<usize> for Place {
    fn from(line: usize) -> Self {
        Self { sheet: Text::default(), line }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.sheet {
            "" => write!(f, "line {}", self.line),
            sheet => write!(f, "{sheet}, row {}", self.line),
        }
    }
}

/// Something in a file that gives no entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skip {
    pub place: Place,
    /// Enough to know it by.
    pub text: String,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incoming {
    pub place: Place,
    pub row: EntryRow,
}

/// Of a sense's terms in one language, those of the first kind that it has are used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Citation,
    #[default]
    Word,
    Gloss,
    Definition,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Term {
    /// An index into the labels.
    pub label: usize,
    pub kind: Kind,
    pub text: Text,
    pub pos: Text,
    /// Set on it when it is the target.
    pub features: &'static str,
    pub unfit_as_source: Option<&'static str>,
    pub unfit_as_target: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sense {
    pub place: Place,
    pub terms: Vec<Term>,
    /// The cells that its entries share. A target here is the notation for a term that reads the same.
    pub row: EntryRow,
    /// Whether a term may be a list such as `help, aid`.
    pub has_lists: bool,
}

#[derive(Debug)]
pub struct Contents {
    pub name: String,
    pub format: Format,
    pub labels: Vec<Label>,
    pub(super) senses: Vec<Sense>,
    skipped: Vec<Skip>,
    bytes: usize,
    terms: usize,
}

impl Contents {
    pub(super) fn new(name: String, format: Format) -> Self {
        Self { name, format, labels: Vec::new(), senses: Vec::new(), skipped: Vec::new(), bytes: 0, terms: 0 }
    }

    /// The index of the label with this name, which is added if it is new.
    pub(super) fn label(&mut self, name: &str, naming: impl FnOnce() -> Naming) -> usize {
        let known = self.labels.iter().position(|label| label.name.eq_ignore_ascii_case(name));
        known.unwrap_or_else(|| {
            if self.labels.len() <= MAX_LABELS {
                self.labels.push(Label { name: name.into(), naming: naming() });
            }
            self.labels.len() - 1
        })
    }

    pub(super) fn language(&mut self, tag: &str) -> usize {
        self.label(tag, || Naming::Language(tag.into()))
    }

    pub(super) fn add(&mut self, mut sense: Sense) {
        sense.terms.retain(|term| !term.text.is_empty());
        self.bytes += sense.terms.iter().map(|term| term.text.len()).sum::<usize>() + bytes_of(&sense.row);
        self.terms += sense.terms.len();
        if self.check_size().is_ok() {
            self.senses.push(sense);
        }
    }

    pub(super) fn skip(&mut self, place: impl Into<Place>, text: &str, reason: impl Into<String>) {
        if self.check_size().is_ok() {
            self.skipped.push(Skip::new(place.into(), text, reason));
        }
    }

    pub(super) fn check_size(&self) -> Result<(), ExchangeError> {
        if self.labels.len() > MAX_LABELS {
            Err(self.fault(format!("it has over {MAX_LABELS} languages or columns; remove those not needed")))
        } else if self.terms > MAX_TERMS {
            Err(self.fault(format!("it has over {MAX_TERMS} terms; split it, or leave out some languages")))
        } else if self.bytes > MAX_TEXT_BYTES || self.senses.len() + self.skipped.len() > MAX_ENTRIES {
            Err(ExchangeError::TooLarge(self.name.clone()))
        } else {
            Ok(())
        }
    }

    pub(super) fn fault(&self, message: impl Into<String>) -> ExchangeError {
        ExchangeError::Faulty { name: self.name.clone(), message: message.into() }
    }

    /// An entry for each source term of a sense with each target term, and all that gives none.
    pub fn entries(&self, sides: &Sides) -> Result<(Vec<Incoming>, Vec<Skip>), ExchangeError> {
        let (mut entries, mut skipped, mut bytes) = (Vec::new(), self.skipped.clone(), 0);
        for sense in &self.senses {
            let mut skip = |text: &str, reason| skipped.push(Skip::new(sense.place.clone(), text, reason));
            let [mut sources, mut targets] = [&sides.source, &sides.target].map(|side| sense.terms_in(side));
            if let Some(side) = [&sources, &targets].iter().position(|terms| terms.is_empty()) {
                let label = &self.labels[sides.first()[side]];
                let known_by =
                    sources.iter().chain(&targets).map(|(term, _)| *term).chain(&sense.terms).next();
                skip(known_by.map_or("", |term| &term.text), format!("it has nothing under {label}"));
                continue;
            }
            let mut is_fit = |text: &str, fault: Option<&str>| {
                let is_long = text.len() + bytes_of(&sense.row) > MAX_CELL_BYTES;
                let fault = fault.or(is_long.then_some("it is too long for an entry"));
                fault.map(|fault| skip(text, fault.into())).is_none()
            };
            sources.retain(|(term, text)| is_fit(text, term.unfit_as_source));
            targets.retain(|(term, text)| is_fit(text, term.unfit_as_target));
            for (source, target) in
                sources.iter().flat_map(|source| targets.iter().map(move |it| (source, it)))
            {
                let row = sense.entry(*source, *target);
                bytes += bytes_of(&row);
                if entries.len() == MAX_ENTRIES || bytes > MAX_TEXT_BYTES {
                    return Err(ExchangeError::TooLarge(self.name.clone()));
                }
                entries.push(Incoming { place: sense.place.clone(), row });
            }
        }
        Ok((entries, skipped))
    }
}

impl Skip {
    pub fn new(place: Place, text: &str, reason: impl Into<String>) -> Self {
        Self { place, text: text.chars().take(80).collect(), reason: reason.into() }
    }
}

impl Sense {
    /// The terms under the first of these labels that it uses, each with one item of its text.
    fn terms_in(&self, labels: &[usize]) -> Vec<(&Term, &str)> {
        let rank = |term: &Term| Some((labels.iter().position(|&label| label == term.label)?, term.kind));
        let Some(best) = self.terms.iter().filter_map(rank).min() else { return Vec::new() };
        let mut found = Vec::new();
        for term in self.terms.iter().filter(|term| rank(term) == Some(best)) {
            let items = if self.has_lists { items(&term.text) } else { vec![term.text.as_str()] };
            found.extend(items.into_iter().map(|item| (term, item)));
        }
        found
    }

    fn entry(&self, (from, source): (&Term, &str), (to, target): (&Term, &str)) -> EntryRow {
        let mut row = self.row.clone();
        let fields = &mut row.fields;
        fields.source = source.into();
        if super::details::plain_target(&fields.target) != target {
            fields.target = target.into();
        }
        if fields.pos.is_empty() {
            fields.pos = match (&*from.pos, &*to.pos) {
                (only, "") | ("", only) => only.into(),
                (from, to) if from != to && [from, to].into_iter().all(super::tags::is_universal) => {
                    format!("{from}>{to}").into()
                }
                (from, to) => if super::tags::is_universal(to) { to } else { from }.into(),
            };
        }
        if fields.features.is_empty() {
            fields.features = to.features.into();
        }
        row
    }
}

fn bytes_of(row: &EntryRow) -> usize {
    row.cells().iter().map(|cell| cell.len()).sum()
}

/// `help, aid; back up (in a fight, say)` is three items.
pub(super) fn items(text: &str) -> Vec<&str> {
    fn split(text: &str, separators: [char; 2]) -> Vec<&str> {
        let mut depth = 0;
        let is_cut = |letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth <= 0 && separators.contains(&letter)
        };
        text.split(is_cut).map(str::trim).filter(|item| !item.is_empty()).collect()
    }
    let is_item = |item: &&str| {
        item.split_whitespace().count() <= MAX_LISTED_WORDS && !item.starts_with(char::is_numeric)
    };
    let listed = split(text, [';', '؛']).into_iter().flat_map(|part| {
        let items = split(part, [',', '،']);
        if items.iter().all(is_item) { items } else { vec![part] }
    });
    Some(listed.collect::<Vec<_>>()).filter(|items| !items.is_empty()).unwrap_or_else(|| vec![text])
}

/// Trimmed, and on one line.
pub(super) fn tidy(text: &str) -> Text {
    let is_blank = |c: char| c.is_whitespace() || c == '\0' || is_direction_mark(c);
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_blank));
    let mut tidy = Text::default();
    for line in lines.filter(|line| !line.is_empty()) {
        tidy.extend([if tidy.is_empty() { "" } else { " " }, line]);
    }
    tidy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_cut_and_sentences_are_not() {
        assert_eq!(
            items("help, aid; back up (in a fight, say)"),
            ["help", "aid", "back up (in a fight, say)"]
        );
        for whole in ["a sound that fills a pause, or a sigh", "1,000", ",", "km/h"] {
            assert_eq!(items(whole), [whole]);
        }
    }
}
