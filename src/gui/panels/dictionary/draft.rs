//! An entry as it is being edited, what the engine would make of it, and the edit that saves it.

use std::collections::BTreeSet;

use crate::grammar::morphology::Lexeme;
use crate::grammar::{
    Author, Entry, EntryFields, EntryRow, Features, Inventory, Language, Library, Location, Pair, Parsed,
    Pos, Problem, Status, WordFields, table,
};
use crate::gui::look::short_features;
use crate::gui::session::{Edit, Step, summary};
use crate::project::RowChange;

/// A word with more senses than this is searched for, not browsed.
const LISTED_SENSES: usize = 30;

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub source: String,
    pub target: String,
    pub pos: String,
    pub features: String,
    pub when: String,
    pub weight: String,
    pub note: String,
    /// The source's and the target's listing, once the user has touched it.
    pub words: [Option<WordFields>; 2],
}

/// One side's word: how it is listed, and how it would inflect.
pub struct WordPreview {
    pub listed: WordFields,
    pub is_own: bool,
    pub class: String,
    pub classes: Vec<String>,
    pub inherent: String,
    pub stem_names: Vec<String>,
    /// What its forms differ in, each as `Number=Plur`.
    pub values: Vec<String>,
    /// Each form with its features.
    pub forms: Parsed<Vec<(String, String)>>,
}

#[derive(Default)]
pub struct Preview {
    pub problem: Option<Problem>,
    pub is_unfinished: bool,
    /// The source's and the target's. A source of several words has none.
    pub words: [Option<WordPreview>; 2],
    /// The entries in force for its source.
    pub senses: Vec<EntryFields>,
}

impl Draft {
    pub fn of(entry: &EntryFields) -> Self {
        let [source, target, pos, features, when, weight, note] = entry.cells().map(String::from);
        Self { source, target, pos, features, when, weight, note, words: [None, None] }
    }

    pub fn fields(&self) -> EntryFields {
        let cells =
            [&self.source, &self.target, &self.pos, &self.features, &self.when, &self.weight, &self.note];
        EntryFields::from_cells(cells.map(|cell| cell.trim()))
    }

    pub fn is_unfinished(&self) -> bool {
        self.source.trim().is_empty() || self.target.trim().is_empty()
    }

    pub fn preview(&self, pair: &Pair, library: &Library) -> Preview {
        let (fields, problem) = (self.fields(), pair.try_entry(&self.fields()).err());
        // The words can be shown while the rest is unfinished.
        let sound = match problem {
            None => fields,
            Some(_) => {
                let target = if fields.target.is_empty() { "-" } else { &fields.target };
                EntryFields::from_cells([&fields.source, target, &fields.pos, "", "", "", ""])
            }
        };
        let Ok((entry, mut inventory)) = pair.try_entry(&sound) else {
            return Preview { problem, is_unfinished: self.is_unfinished(), ..Preview::default() };
        };
        let head = entry.target.head();
        let source = (!entry.is_multiword()).then_some((
            &pair.source,
            entry.lemma.as_str(),
            entry.pos,
            Features::default(),
        ));
        let target = head
            .pos
            .filter(|_| !self.target.trim().is_empty())
            .map(|pos| (&pair.target, head.lemma.as_str(), pos, entry.features));
        let mut changes = self.words.iter();
        let words = [source, target].map(|side| {
            let changed = changes.next()?.as_ref();
            let (language, lemma, pos, features) = side?;
            Some(word_preview(
                language,
                &language.lexeme(lemma, pos, &features),
                changed,
                library,
                &mut inventory,
            ))
        });
        let problem =
            problem.or_else(|| words.iter().flatten().find_map(|word| word.forms.as_ref().err().cloned()));
        Preview { problem, is_unfinished: self.is_unfinished(), words, senses: senses(&entry, pair) }
    }

    /// The edit that puts this in the place of `original`, or `None` if it changes nothing.
    pub fn edit(
        &self,
        original: Option<&EntryFields>,
        pair: &Pair,
        library: &Library,
    ) -> Parsed<Option<Edit>> {
        let (new, dictionary) = (self.fields(), &pair.dictionary);
        pair.try_entry(&new)?;
        // This runs on the window's thread, so paradigms are built only if a word has been touched.
        let preview =
            if self.words == [None, None] { Preview::default() } else { self.preview(pair, library) };
        if let Some(problem) = preview.problem {
            return Err(problem);
        }
        let summary = summary(if original.is_some() { "changed" } else { "added" }, &new);
        // A check holds for a sense, whatever its weight and note.
        let checked = dictionary.find(&new).map_or("", |same| dictionary.checked_by(same)).into();
        let row = EntryRow { fields: new, status: Status::Plain, checked };
        let mut edit = match original {
            Some(old) if *old == row.fields => Edit { summary, steps: Vec::new(), undo: Vec::new() },
            Some(old) => Edit::of_rows(
                summary,
                RowChange::replacing(old, row, dictionary.built_in(old).is_some()),
                pair,
            ),
            None => Edit::of_rows(summary, vec![RowChange::putting(row)], pair),
        };
        for ((language, known), changed) in
            [&pair.source, &pair.target].into_iter().zip(preview.words).zip(&self.words)
        {
            let Some((known, changed)) = known.zip(changed.clone()) else { continue };
            if known.is_same_word(&changed) && known.listed != changed {
                let (language, word) = (language.code.clone(), known.listed);
                edit.steps.push(Step::SetWord { language: language.clone(), word: changed });
                edit.undo.push(if known.is_own {
                    Step::SetWord { language, word }
                } else {
                    Step::ClearWord { language, word }
                });
            }
        }
        Ok((!edit.steps.is_empty()).then_some(edit))
    }
}

impl WordPreview {
    pub fn is_same_word(&self, other: &WordFields) -> bool {
        (&self.listed.lemma, &self.listed.pos) == (&other.lemma, &other.pos)
    }
}

fn senses(of: &Entry, pair: &Pair) -> Vec<EntryFields> {
    let phrases =
        pair.dictionary.starting_with(of.source_words[0]).filter(|it| it.source_words == of.source_words);
    pair.dictionary
        .with_lemma(&of.lemma)
        .chain(phrases)
        .take(LISTED_SENSES)
        .map(|it| it.fields.clone())
        .collect()
}

fn word_preview(
    language: &Language,
    lexeme: &Lexeme,
    changed: Option<&WordFields>,
    library: &Library,
    inventory: &mut Inventory,
) -> WordPreview {
    let (morphology, pos): (_, Pos) = (&language.morphology, lexeme.pos);
    let unlisted =
        || (WordFields::from_cells([&lexeme.lemma, inventory.pos_name(pos), "", "", ""]), Author::BuiltIn);
    let (listed, author) =
        lexeme.location.as_ref().and_then(|place| listing(library, language, place)).unwrap_or_else(unlisted);
    let changed = changed.filter(|word| (&word.lemma, &word.pos) == (&listed.lemma, &listed.pos));
    let compiled = changed.map(|word| word.compile(morphology, inventory)).transpose();
    let shown = compiled.as_ref().ok().and_then(Option::as_ref).unwrap_or(lexeme);
    let describe = |features: &Features| {
        short_features(&inventory.describe(&features.without(shown.features.present())))
    };
    let all_forms = morphology.all_forms(shown);
    let varying =
        all_forms.iter().map(|form| inventory.describe(&form.features.without(shown.features.present())));
    let values: BTreeSet<_> =
        varying.flat_map(|all| Vec::from_iter(all.split_terminator('|').map(String::from))).collect();
    let forms = all_forms.into_iter().map(|form| (form.text.into(), describe(&form.features)));
    let stem_name = |stem| inventory.value_name(crate::grammar::Feature::STEM, stem).to_owned();
    WordPreview {
        is_own: author == Author::User,
        class: morphology.class_name(shown).into(),
        classes: morphology.class_names(&lexeme.lemma, pos).into_iter().map(String::from).collect(),
        inherent: inventory.describe(&shown.features).replace('|', " "),
        stem_names: morphology.stem_names(shown).map(stem_name).collect(),
        forms: compiled.as_ref().map(|_| forms.collect()).map_err(Problem::clone),
        values: values.into_iter().collect(),
        listed,
    }
}

/// A row of a word list as it was typed.
fn listing(library: &Library, language: &Language, place: &Location) -> Option<(WordFields, Author)> {
    let folder = format!("languages/{}/words", language.code);
    let mut files =
        [Author::User, Author::BuiltIn].into_iter().flat_map(|author| library.folder(&folder, author));
    let (file, mut found) = (files.find(|file| file.name == place.file)?, None);
    table::read(file, WordFields::COLUMNS, 2, &mut Vec::new(), |cells, location| {
        if location.line == place.line {
            found = Some((WordFields::from_cells(cells), file.author));
        }
        Ok(())
    });
    found
}
