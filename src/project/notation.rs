//! The definitions of a pair's rules and morphologies, and changes to them. See `docs/editors.md`.

use std::ops::Range;
use std::sync::Arc;

use similar::{MergeResolution, TextMerge};

use super::folder::{LEXICONS, begin};
use super::{Project, ProjectError};
use crate::grammar::outline::{Definition, Heading, definitions};
use crate::grammar::{Author, Library, Location, Pair, SourceFile};

/// Heads the other side of a clash, which is kept as a comment.
pub const CLASH: &str = "# Changed at the same time in another editor:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Transfer,
    Tagger,
    SourceForms,
    TargetForms,
}

/// A definition that is in force, or one that is yet to be written.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub section: Section,
    pub heading: Heading,
    pub text: String,
    pub author: Author,
    /// Whether it is the user's, and stands in the place of a built-in one.
    pub replaces: bool,
    pub location: Location,
    /// The project's file that a change to it goes into, under `lexicons/`.
    path: String,
    /// Where it is in that file. `None` if it is not there yet.
    bytes: Option<Range<usize>>,
}

/// A file as it was seen, and as it is to be.
#[derive(Clone, Debug, PartialEq)]
pub struct Revision {
    path: String,
    before: String,
    after: String,
    /// The changed definition in each. Empty where there is none.
    texts: [String; 2],
    /// How many lines stand before the changed definition.
    pub lines_before: usize,
}

impl Section {
    pub fn is_rules(self) -> bool {
        matches!(self, Self::Transfer | Self::Tagger)
    }

    /// What the paths of its files start with.
    fn prefixes(self, pair: &Pair) -> Vec<String> {
        let grammars = [&*pair.name].into_iter().chain(pair.manifest.shares_rules_of.as_deref());
        match self {
            Self::Transfer => grammars.map(|pair| format!("pairs/{pair}/transfer/")).collect(),
            Self::Tagger => vec![format!("languages/{}/tagger/", pair.source.code)],
            Self::SourceForms => vec![format!("languages/{}/morphology", pair.source.code)],
            Self::TargetForms => vec![format!("languages/{}/morphology", pair.target.code)],
        }
    }

    pub fn blank(self, pair: &Pair) -> Listed {
        let path =
            self.prefixes(pair).swap_remove(0) + if self.is_rules() { "user.rules" } else { "/user.morph" };
        let (heading, text, location) = Default::default();
        Listed {
            section: self,
            heading,
            text,
            author: Author::User,
            replaces: false,
            location,
            path,
            bytes: None,
        }
    }

    /// The user's first. Built-in blocks that share a heading are listed as one, since they are replaced together.
    pub fn list(self, pair: &Pair, library: &Library) -> Vec<Listed> {
        let (mut all, blank, prefixes): (Vec<Listed>, _, _) =
            (Vec::new(), self.blank(pair), self.prefixes(pair));
        let files = |author| prefixes.iter().flat_map(move |prefix| library.starting_with(prefix, author));
        let is_in_force = |(path, file): &(&str, &Arc<SourceFile>)| {
            self.is_rules() || library.file(path).is_some_and(|it| Arc::ptr_eq(it, file))
        };
        for (path, file) in files(Author::User).chain(files(Author::BuiltIn).filter(is_in_force)) {
            for found in definitions(file) {
                let is_users = file.author == Author::User;
                let text =
                    file.text[found.bytes.clone()].lines().flat_map(|line| [line, "\n"]).collect::<String>();
                let twin = if is_users {
                    all.last_mut().filter(|last| last.heading == found.heading && last.path == path)
                } else {
                    all.iter_mut().find(|known| known.heading == found.heading)
                };
                match twin {
                    Some(Listed { bytes: Some(_), replaces, .. }) if !is_users => *replaces = true,
                    // Of two built-in sets the first stands.
                    Some(_) if self.is_rules() && !is_users => {}
                    Some(twin) => {
                        twin.text.extend(["\n", &text]);
                        twin.bytes.iter_mut().for_each(|bytes| bytes.end = found.bytes.end);
                    }
                    None => all.push(Listed {
                        heading: found.heading,
                        text,
                        author: file.author,
                        location: file.location(found.line),
                        path: if is_users { path.into() } else { blank.path.clone() },
                        bytes: is_users.then_some(found.bytes),
                        ..blank.clone()
                    }),
                }
            }
        }
        all
    }
}

impl Listed {
    /// Its file with `text` in its place. With no text, the user's definition is removed. `library` must be the
    /// one that it was listed from.
    pub fn revision(&self, text: &str, library: &Library) -> Revision {
        Revision::new(
            &self.path,
            own_file(library, &self.path).map_or("", |it| &it.text),
            self.bytes.clone(),
            text,
        )
    }
}

fn own_file<'l>(library: &'l Library, path: &str) -> Option<&'l Arc<SourceFile>> {
    library.file_by(path, Author::User)
}

impl Revision {
    /// Puts `text` in the place of some `bytes` of a file, or else at its end.
    fn new(path: &str, before: &str, bytes: Option<Range<usize>>, text: &str) -> Self {
        let (head, tail) = bytes.as_ref().map_or((before, ""), |it| (&before[..it.start], &before[it.end..]));
        let line_end = if before.contains("\r\n") { "\r\n" } else { "\n" };
        let mut after = head.to_owned();
        if bytes.is_none() && !head.trim().is_empty() {
            after = [head.trim_end(), line_end, line_end].concat();
        }
        let (lines_before, start) = (after.lines().count(), after.len());
        after.extend(text.trim_end().lines().flat_map(|line| [line, line_end]));
        let texts = [&before[bytes.unwrap_or_default()], &after[start..]].map(|text| text.trim().to_owned());
        after += if text.trim().is_empty() { tail.trim_start_matches(['\r', '\n']) } else { tail };
        Self { path: path.into(), before: before.into(), after, texts, lines_before }
    }

    pub fn undoing(&self) -> Self {
        let [old, new] = self.texts.clone();
        Self { before: self.after.clone(), after: self.before.clone(), texts: [new, old], ..self.clone() }
    }

    /// The same change to the file as it now is. `None` if that definition has changed since.
    pub fn moved_to(&self, library: &Library) -> Option<Self> {
        let (file, [old, new]) = (own_file(library, &self.path), &self.texts);
        let (now, known) = file.map(|file| (&*file.text, definitions(file))).unwrap_or_default();
        if now == self.before {
            return Some(self.clone());
        } else if old.is_empty() {
            let added = definitions(&SourceFile::new("", new.clone(), Author::User));
            let is_new = added.iter().all(|added| known.iter().all(|it| it.heading != added.heading));
            return is_new.then(|| Self::new(&self.path, now, None, new));
        }
        let bytes = now.match_indices(old.as_str()).find_map(|(start, _)| {
            let rest = &now[start + old.len()..];
            let end = now.len() - rest.len() + rest.find('\n').map_or(rest.len(), |at| at + 1);
            let cuts =
                |it: &Definition| [start, end].iter().any(|&at| it.bytes.start < at && at < it.bytes.end);
            (now[start + old.len()..end].trim().is_empty() && !known.iter().any(cuts)).then_some(start..end)
        })?;
        Some(Self::new(&self.path, now, Some(bytes), new))
    }

    /// The library as it would be. Faults in the changed file are at [`file_name`](Self::file_name).
    pub fn tried_on(&self, library: &Library) -> Library {
        let mut library = library.clone();
        library.insert(&self.path, SourceFile::new(self.file_name(), self.after.clone(), Author::User));
        library
    }

    pub fn file_name(&self) -> &str {
        &self.path
    }
}

/// What two writers made of `base`, together. Where both changed the same lines ours stand, and theirs follow
/// as a comment. What both added at one place is all kept.
pub fn merge(base: &str, ours: &str, theirs: &str) -> String {
    let line_end = if theirs.contains("\r\n") { "\r\n" } else { "\n" };
    let [base, ours, theirs] =
        [base, ours, theirs].map(|text| text.lines().flat_map(|line| [line, "\n"]).collect::<String>());
    let (merge, mut merged) = (TextMerge::from_lines(&*base, &*ours, &*theirs), String::new());
    for region in merge.regions() {
        let ours = region.ours_range().filter_map(|line| merge.ours_line(line));
        let theirs = region.theirs_range().filter_map(|line| merge.theirs_line(line));
        if region.resolution() == MergeResolution::Theirs {
            merged.extend(theirs);
        } else if !region.is_conflict() {
            merged.extend(ours);
        } else if region.base_range().is_empty() {
            merged.extend(theirs.chain(ours));
        } else {
            merged.extend(ours.chain(["  ", CLASH, "\n"]).chain(theirs.flat_map(|line| ["  # ", line])));
        }
    }
    merged.replace('\n', line_end)
}

impl Project {
    /// Saves a revision, merged with whatever another program has written to its file since it was seen.
    pub fn revise(&mut self, revision: &Revision) -> Result<&Library, ProjectError> {
        let (store, name) = (self.store.clone(), format!("{LEXICONS}/{}", revision.path));
        let turn = begin(&store)?;
        let found = self.lexicons_under(&revision.path)?.into_iter().find(|(path, _)| *path == revision.path);
        let (_, on_disk) = found.unwrap_or_default();
        let Revision { path, before, after, .. } = revision;
        let text = if on_disk == *before { after.clone() } else { merge(before, after, &on_disk) };
        turn.write(&name, &text)?;
        self.take_file(path.clone(), text);
        Ok(self.library())
    }
}
