//! Importing other programs' dictionaries into a project, and exporting its own. See `docs/exchange.md`.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::folder::LEXICONS;
use super::{Data, Project, ProjectError, RowChange, manifest, segments};
use crate::formats::exchange::{self, Choice, Contents, ExchangeError, Incoming, Place, Skip};
use crate::formats::language_tag::PairTags;
use crate::formats::output::write_atomically;
use crate::grammar::{Entry, EntryFields, EntryRow, Pair, Status};
use crate::text::Key;

/// What a suggested entry weighs if its file does not say, so that a built-in sense stays the usual one.
const SUGGESTED_WEIGHT: &str = "0.3";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportOptions {
    pub languages: Choice,
    /// Whether the entries compete by weight, in place of winning.
    pub suggest: bool,
}

/// What importing a file would do. Give its changes and its file to [`Project::change_rows`].
#[derive(Debug, Default)]
pub struct Import {
    /// The file in the dictionary folder that takes the new rows. Imports by two people so seldom meet in git.
    pub file: String,
    /// The labels taken for the source and the target, as indexes into the contents' labels.
    pub sides: [usize; 2],
    pub changes: Vec<RowChange>,
    /// How many of the changes are to entries that the project has.
    pub updated: usize,
    /// How many entries the project has already, just as they are.
    pub known: usize,
    pub skipped: Vec<Skip>,
    pub remarks: Vec<String>,
}

/// A sense, whichever way its letters are composed.
fn loose_identity(fields: &EntryFields, pos: &str) -> Key {
    let composed = fields.cells().map(|cell| cell.nfc().collect::<crate::text::Text>());
    EntryFields { pos: pos.into(), ..EntryFields::from_cells(composed.each_ref().map(|cell| cell.as_str())) }
        .identity()
}

/// Entries by their sense: with its part of speech as typed, as inferred, and left out.
fn by_sense<'p>(entries: &[&'p Entry], pair: &Pair) -> FxHashMap<Key, &'p Entry> {
    let mut index = FxHashMap::default();
    for &entry in entries {
        index.insert(loose_identity(&entry.fields, &entry.fields.pos), entry);
    }
    for &entry in entries {
        let other = if entry.fields.pos.is_empty() { pair.inventory.pos_name(entry.pos) } else { "" };
        index.entry(loose_identity(&entry.fields, other)).or_insert(entry);
    }
    index
}

impl Import {
    pub fn plan(contents: &Contents, pair: &Pair, options: &ImportOptions) -> Result<Self, ExchangeError> {
        let sides = contents.sides(pair, &options.languages)?;
        let (entries, skipped) = contents.entries(&sides)?;
        let file = file_for(Path::new(&contents.name));
        let mut import =
            Self { file, sides: sides.first(), skipped, remarks: sides.remarks, ..Self::default() };
        // A suggestion adds nothing to a built-in entry, but the user's entry for that sense would win.
        let dictionary = &pair.dictionary;
        let rivals: Vec<_> = dictionary.entries().filter(|entry| options.suggest || entry.is_own()).collect();
        let (known, mut inventory) = (by_sense(&rivals, pair), pair.inventory.clone());
        let (mut seen, mut updated, mut new_tags) =
            (FxHashMap::<Key, Place>::default(), FxHashSet::default(), BTreeSet::new());
        for Incoming { place, mut row } in entries {
            let sense = loose_identity(&row.fields, &row.fields.pos);
            let fault = match seen.get(&sense) {
                Some(first) => Some(format!("it repeats an entry of {first}")),
                None if !row.status.is_entry() => Some(format!("its status is {}", row.status.name())),
                None => {
                    pair.compile_entry(&row.fields, &mut inventory).err().map(|problem| problem.to_string())
                }
            };
            let is_banned =
                || dictionary.own_row(&row.fields).is_some_and(|own| own.status == Status::Deleted);
            if let Some(reason) =
                fault.or_else(|| (options.suggest && is_banned()).then(|| "you deleted it".into()))
            {
                let text = format!("{} → {}", row.fields.source, row.fields.target);
                import.skipped.push(Skip::new(place, &text, reason));
                continue;
            }
            seen.insert(sense, place);
            let tags = row.fields.pos.split('>').map(str::trim);
            new_tags.extend(
                tags.filter(|tag| !tag.is_empty() && pair.inventory.find_pos(tag).is_none())
                    .map(String::from),
            );
            match known.get(&sense) {
                Some(entry) => {
                    let old = dictionary.row_of(entry);
                    let new = overlaid(&old, &row);
                    // Where the file also has the entry under its exact part of speech, that row alone speaks for it.
                    let is_exact = loose_identity(&old.fields, &old.fields.pos) == sense;
                    if options.suggest || new == old || !is_exact || !updated.insert(entry.id) {
                        import.known += 1;
                    } else {
                        import.changes.push(RowChange { sense: old.fields, row: Some(new) });
                    }
                }
                None => {
                    if options.suggest {
                        row.status = Status::Suggested;
                        row.fields.weight = or(&row.fields.weight, SUGGESTED_WEIGHT).into();
                    }
                    import.changes.push(RowChange::putting(row));
                }
            }
        }
        if !new_tags.is_empty() {
            let tags = Vec::from_iter(new_tags).join(", ");
            import.remarks.push(format!(
                "these parts of speech are kept as typed, and no class or rule knows them yet: {tags}"
            ));
        }
        import.updated = updated.len();
        import.skipped.sort_by(|a, b| a.place.cmp(&b.place));
        Ok(import)
    }

    pub fn added(&self) -> usize {
        self.changes.len() - self.updated
    }

    /// Such as `120 new, 3 updated, 5 already there, 2 skipped`.
    pub fn tally(&self) -> String {
        let Self { updated, known, skipped, .. } = self;
        format!("{} new, {updated} updated, {known} already there, {} skipped", self.added(), skipped.len())
    }
}

fn or<'a>(cell: &'a str, otherwise: &'a str) -> &'a str {
    if cell.is_empty() { otherwise } else { cell }
}

/// An empty cell in the file takes nothing away.
fn overlaid(old: &EntryRow, new: &EntryRow) -> EntryRow {
    let (weight, note) = (or(&new.fields.weight, &old.fields.weight), or(&new.fields.note, &old.fields.note));
    EntryRow {
        fields: EntryFields { weight: weight.into(), note: note.into(), ..old.fields.clone() },
        status: new.status,
        checked: or(&new.checked, &old.checked).into(),
    }
}

/// In lower case, since some file systems tell no case apart.
fn file_for(imported: &Path) -> String {
    let stem = imported.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_safe =
        |c: char| c.is_ascii_alphanumeric() || !c.is_ascii() && !c.is_whitespace() && !c.is_control();
    let safe: String = stem.chars().take(50).map(|c| if is_safe(c) { c } else { '-' }).collect();
    format!("from-{safe}.tsv")
}

impl Project {
    /// Writes the project's own entries, or all that are in force, in the format that the name asks for.
    /// Returns how many.
    pub fn export_entries(
        &self,
        path: &Path,
        pair: &Pair,
        with_built_in: bool,
    ) -> Result<usize, ProjectError> {
        let (write, dictionary) = (exchange::writer(path)?, &pair.dictionary);
        if self.is_read_from(path) {
            return Err(ProjectError::OwnFile(path.into()));
        }
        let entries = dictionary.entries().filter(|entry| with_built_in || entry.is_own());
        let mut rows: Vec<_> = entries.map(|entry| dictionary.row_of(entry)).collect();
        rows.sort_by(|a, b| a.fields.source.cmp(&b.fields.source));
        write_atomically(path, |out| write(out, &PairTags::of(pair), &rows))?;
        Ok(rows.len())
    }

    /// Whether a file is, or would become, one that the project reads. Links are followed.
    pub fn is_read_from(&self, path: &Path) -> bool {
        let in_folder =
            || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let mut inputs = [LEXICONS, ".tarjuma", manifest::FILE, segments::FILE, super::documents::FOLDER]
            .map(|name| self.folder().join(name))
            .to_vec();
        if let Data::Checkout(root) = &self.data {
            inputs.push(root.join(LEXICONS));
        }
        let linked = walkdir::WalkDir::new(self.folder().join(LEXICONS)).into_iter().flatten();
        inputs.extend(linked.filter(|entry| entry.path_is_symlink()).map(|entry| entry.path().to_owned()));
        let inputs: Vec<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let mut places = path.canonicalize().ok().into_iter().chain(in_folder());
        places.any(|place| inputs.iter().any(|input| place.starts_with(input)))
    }
}
