//! Finding entries by either side, by any form of a word, or by their notes.

use std::sync::{Arc, OnceLock};

use crate::grammar::{Author, EntryFields};
use crate::pipeline::Translator;
use crate::text::Text;

pub struct Row {
    pub fields: EntryFields,
    pub author: Author,
    /// As typed, or else as inferred.
    pub pos: Text,
    /// Both sides loosely spelled, and the note in lower case.
    source: Text,
    target: Text,
    note: Text,
}

/// One translator's entries. They are folded on first use, off the window's thread.
pub struct Index {
    pub translator: Arc<Translator>,
    rows: OnceLock<Vec<Row>>,
}

pub struct Found {
    index: Arc<Index>,
    /// Indexes into the rows, the nearest match first.
    matches: Vec<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Source,
    Target,
    SourceForm,
    TargetForm,
    NoteWord,
    Start,
    Inside,
    InsideNote,
}

impl Index {
    pub fn new(translator: Arc<Translator>) -> Self {
        Self { translator, rows: OnceLock::new() }
    }

    fn rows(&self) -> &[Row] {
        let pair = self.translator.pair();
        self.rows.get_or_init(|| {
            let rows = pair.dictionary.entries().map(|entry| Row {
                fields: entry.fields.clone(),
                author: entry.author,
                pos: if entry.fields.pos.is_empty() {
                    pair.inventory.pos_name(entry.pos).into()
                } else {
                    entry.fields.pos.clone()
                },
                source: pair.source.folding().loose(&entry.fields.source),
                target: pair.target.folding().loose(&entry.target.text()),
                note: entry.fields.note.to_lowercase(),
            });
            rows.collect()
        })
    }

    pub fn search(self: Arc<Self>, query: &str, only_own: bool) -> Found {
        let (pair, query) = (self.translator.pair(), query.trim());
        let (source, target) = (pair.source.folding(), pair.target.folding());
        let (as_source, as_target, as_note) =
            (source.loose(query), target.loose(query), query.to_lowercase());
        let (mut source_lemmas, mut target_lemmas) = (Vec::new(), Vec::new());
        if query.split_whitespace().count() == 1 {
            // The pipeline also knows other scripts and spellings.
            let tokens = self.translator.worker().trace(query, 1).tokens;
            source_lemmas.extend(
                tokens.iter().flat_map(|token| &token.readings).map(|reading| source.loose(&reading.lemma)),
            );
            target_lemmas.extend(
                pair.target.analyse(query, None).iter().map(|analysis| target.loose(&analysis.lexeme.lemma)),
            );
        }
        let nearness = |row: &Row| {
            Some(match () {
                () if query.is_empty() || row.source == as_source => Nearness::Source,
                () if row.target == as_target => Nearness::Target,
                () if source_lemmas.contains(&row.source) => Nearness::SourceForm,
                () if target_lemmas.contains(&row.target) => Nearness::TargetForm,
                () if row.note.split([',', ';']).any(|gloss| gloss.trim() == as_note) => Nearness::NoteWord,
                () if row.source.starts_with(&*as_source) || row.target.starts_with(&*as_target) => {
                    Nearness::Start
                }
                () if row.source.contains(&*as_source) || row.target.contains(&*as_target) => {
                    Nearness::Inside
                }
                () if row.note.contains(&as_note) => Nearness::InsideNote,
                () => return None,
            })
        };
        let wanted =
            self.rows().iter().enumerate().filter(|(_, row)| !only_own || row.author == Author::User);
        let mut ranked: Vec<_> = wanted.filter_map(|(index, row)| Some((nearness(row)?, index))).collect();
        ranked.sort_unstable();
        Found { matches: ranked.into_iter().map(|(_, index)| index).collect(), index: self }
    }
}

impl Found {
    pub fn count(&self) -> usize {
        self.matches.len()
    }

    pub fn row(&self, rank: usize) -> &Row {
        &self.index.rows()[self.matches[rank]]
    }
}
