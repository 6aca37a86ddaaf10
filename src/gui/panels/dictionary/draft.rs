//! An entry as it is being edited, what the engine would make of it, and the edit that saves it.

use crate::grammar::morphology::Lexeme;
use crate::grammar::{
    Author, EntryFields, Features, Inventory, Language, Library, Location, Pair, Parsed, Pos, Problem,
    WordFields, table,
};
use crate::gui::look::short_features;
use crate::gui::session::{Edit, Step, summary};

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
    /// Each form with its features.
    pub forms: Parsed<Vec<(String, String)>>,
}

#[derive(Default)]
pub struct Preview {
    pub problem: Option<Problem>,
    /// The source's and the target's. A source of several words has none.
    pub words: [Option<WordPreview>; 2],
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

    pub fn preview(&self, pair: &Pair, library: &Library) -> Preview {
        let (entry, mut inventory) = match pair.try_entry(&self.fields()) {
            Ok(tried) => tried,
            Err(problem) => return Preview { problem: Some(problem), ..Preview::default() },
        };
        let head = entry.target.head();
        let source = (!entry.is_multiword()).then_some((
            &pair.source,
            entry.lemma.as_str(),
            entry.pos,
            Features::default(),
        ));
        let target = head.pos.map(|pos| (&pair.target, head.lemma.as_str(), pos, entry.features));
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
        let problem = words.iter().flatten().find_map(|word| word.forms.as_ref().err().cloned());
        Preview { problem, words }
    }

    /// The edit that puts this in the place of `original`, or `None` if it changes nothing.
    pub fn edit(
        &self,
        original: Option<&EntryFields>,
        pair: &Pair,
        library: &Library,
    ) -> Parsed<Option<Edit>> {
        let (preview, new) = (self.preview(pair, library), self.fields());
        if let Some(problem) = preview.problem {
            return Err(problem);
        }
        let mut edit = Edit {
            summary: summary(if original.is_some() { "changed" } else { "added" }, &new),
            steps: Vec::new(),
            undo: Vec::new(),
        };
        if original != Some(&new) {
            edit.undo.extend([&new].into_iter().chain(original).map(|sense| Step::restoring(pair, sense)));
            edit.steps.push(match original {
                Some(old) => Step::Change { old: old.clone().into(), new },
                None => Step::Add(new),
            });
        }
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
    let forms =
        morphology.all_forms(shown).into_iter().map(|form| (form.text.into(), describe(&form.features)));
    let stem_name = |stem| inventory.value_name(crate::grammar::Feature::STEM, stem).to_owned();
    WordPreview {
        is_own: author == Author::User,
        class: morphology.class_name(shown).into(),
        classes: morphology.class_names(&lexeme.lemma, pos).into_iter().map(String::from).collect(),
        inherent: inventory.describe(&shown.features).replace('|', " "),
        stem_names: morphology.stem_names(shown).map(stem_name).collect(),
        forms: compiled.as_ref().map(|_| forms.collect()).map_err(Problem::clone),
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
