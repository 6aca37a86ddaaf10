//! Finding entries by either side, by any form of a word, or by their notes.

use crate::grammar::{Author, Entry, EntryId, Pair, Spellings};
use crate::pipeline::Translator;
use crate::text::Text;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    pub subset: Subset,
    /// The source's part of speech.
    pub pos: Option<String>,
    /// With none, the nearest match comes first.
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subset {
    #[default]
    All,
    Yours,
    Suggested,
    BuiltIn,
    Checked,
    Unchecked,
    Conditional,
    Multiword,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub column: Column,
    pub is_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Source,
    Target,
    Pos,
    Note,
    Weight,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

impl Subset {
    fn holds(self, entry: &Entry, pair: &Pair) -> bool {
        match self {
            Self::All => true,
            Self::Yours => entry.author == Author::User,
            Self::Suggested => entry.is_suggested(),
            Self::BuiltIn => !entry.is_own(),
            Self::Checked => !pair.dictionary.checked_by(entry).is_empty(),
            Self::Unchecked => pair.dictionary.checked_by(entry).is_empty(),
            Self::Conditional => entry.when.is_some(),
            Self::Multiword => entry.is_multiword(),
        }
    }
}

/// The text of a query, as each part of an entry would spell it.
struct Wanted {
    spellings: Spellings,
    /// For each word of the query, the lemmas that it may be a form of.
    source_lemmas: Vec<Vec<Text>>,
    target_lemmas: Vec<Vec<Text>>,
}

impl Wanted {
    fn new(translator: &Translator, text: &str) -> Self {
        let (pair, mut worker) = (translator.pair(), translator.worker());
        let (source, target) = (pair.source.folding(), pair.target.folding());
        // The pipeline also knows other scripts and spellings, but a parser gives a word alone one reading.
        let source_lemmas = |word: &str| {
            let traced = worker.trace(word, 1).tokens.into_iter().flat_map(|token| token.readings);
            let analysed =
                pair.source.analyse(word, pair.lender()).into_iter().map(|it| it.lexeme.lemma.clone());
            let lemmas = traced.map(|reading| Text::from(reading.lemma)).chain(analysed).chain([word.into()]);
            lemmas.map(|lemma| source.loose(&lemma)).collect()
        };
        // The target of an entry need not be in any word list.
        let target_lemmas = |word: &str| {
            let mut analyses = pair.target.analyse(word, None);
            if analyses.is_empty() {
                analyses = pair.target.morphology.guess(word);
            }
            analyses.iter().map(|it| target.loose(&it.lexeme.lemma)).chain([target.loose(word)]).collect()
        };
        let words = || text.split_whitespace().take(MAX_WORDS);
        Self {
            spellings: Spellings {
                source: source.loose(text),
                target: target.loose(text),
                note: text.to_lowercase().into(),
            },
            source_lemmas: words().map(source_lemmas).collect(),
            target_lemmas: words().map(target_lemmas).collect(),
        }
    }

    fn nearness(&self, entry: &Entry, pair: &Pair) -> Option<Nearness> {
        let (wanted, own) = (&self.spellings, entry.spellings(pair));
        let in_note = own.note.contains(&*wanted.note);
        Some(match () {
            () if own.source == wanted.source => Nearness::Source,
            () if own.target == wanted.target => Nearness::Target,
            () if is_form(&own.source, &self.source_lemmas) => Nearness::SourceForm,
            () if is_form(&own.target, &self.target_lemmas) || self.is_generated(entry, pair) => {
                Nearness::TargetForm
            }
            () if in_note && own.note.split([',', ';']).any(|gloss| gloss.trim() == wanted.note) => {
                Nearness::NoteWord
            }
            () if own.source.starts_with(&*wanted.source) || own.target.starts_with(&*wanted.target) => {
                Nearness::Start
            }
            () if own.source.contains(&*wanted.source) || own.target.contains(&*wanted.target) => {
                Nearness::Inside
            }
            () if in_note => Nearness::InsideNote,
            () => return None,
        })
    }

    /// Whether the query is a form of a target that no list has, and so that no analysis finds. Only targets
    /// that the query holds, but for their last two letters, are inflected to see.
    fn is_generated(&self, entry: &Entry, pair: &Pair) -> bool {
        let (wanted, own, head) =
            (&self.spellings.target, &entry.spellings(pair).target, entry.target.head());
        let cut = own.char_indices().rev().nth(1).map_or(0, |(at, _)| at);
        let stem = &own[..own.char_indices().nth(2).map_or(own.len(), |(at, _)| cut.max(at))];
        let Some(pos) = head.pos.filter(|_| wanted.contains(stem) && entry.target.words.len() == 1) else {
            return false;
        };
        let lexeme = pair.target.lexeme(&head.lemma, pos, &entry.features);
        lexeme.location.is_none()
            && pair
                .target
                .morphology
                .all_forms(&lexeme)
                .iter()
                .any(|form| pair.target.folding().loose(&form.text) == *wanted)
    }
}

/// More than any entry that is searched by its forms has.
const MAX_WORDS: usize = 8;

fn is_form(spelling: &str, lemmas: &[Vec<Text>]) -> bool {
    let mut words = spelling.split(' ');
    lemmas.iter().all(|lemmas| words.next().is_some_and(|word| lemmas.iter().any(|lemma| lemma == word)))
        && words.next().is_none()
}

pub fn search(translator: &Translator, query: &Query) -> Vec<EntryId> {
    let (pair, text) = (translator.pair(), query.text.trim());
    let wanted = (!text.is_empty()).then(|| Wanted::new(translator, text));
    let pos = query.pos.as_ref().map(|name| pair.inventory.find_pos(name));
    let rank =
        |entry| Some((wanted.as_ref().map_or(Some(Nearness::Source), |it| it.nearness(entry, pair))?, entry));
    let listed =
        |entry: &&Entry| pos.is_none_or(|pos| pos == Some(entry.pos)) && query.subset.holds(entry, pair);
    let mut found: Vec<(Nearness, &Entry)> =
        pair.dictionary.entries().filter(listed).filter_map(rank).collect();
    match query.order.map(|order| order.column) {
        None => found.sort_by_key(|(nearness, _)| *nearness),
        Some(Column::Source) => found.sort_by_cached_key(|&(_, entry)| entry.spellings(pair).source.as_str()),
        Some(Column::Target) => found.sort_by_cached_key(|&(_, entry)| entry.spellings(pair).target.as_str()),
        Some(Column::Pos) => found.sort_by_cached_key(|&(_, entry)| pair.inventory.pos_name(entry.pos)),
        Some(Column::Note) => found.sort_by_cached_key(|&(_, entry)| {
            (entry.fields.note.is_empty(), entry.spellings(pair).note.as_str())
        }),
        Some(Column::Weight) => found.sort_by(|a, b| a.1.score.total_cmp(&b.1.score)),
    }
    if query.order.is_some_and(|order| order.is_reversed) {
        found.reverse();
    }
    found.into_iter().map(|(_, entry)| entry.id).collect()
}
