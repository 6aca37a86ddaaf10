//! Reading what a tagger and parser learn from: treebanks, plain text and a list of headwords.

use std::collections::BTreeMap;
use std::path::Path;

use super::SyntaxError;
use super::clusters::Company;
use crate::formats::conllu::{self, Head, Sentence};
use crate::formats::input::Input;
use crate::grammar::{Language, SyntaxTraining, UNIVERSAL_TAGS};
use crate::model::syntax::clues::{Classes, normal};
use crate::text::tokenise;
use crate::train::corpora::{corpus_name, entries, files};
use crate::train::progress::Progress;

/// The file of a folder that has this name, less its extensions.
fn open(folder: &Path, name: &str) -> Result<Input, SyntaxError> {
    let file = files(folder)?.into_iter().find(|file| corpus_name(file) == name);
    Ok(Input::open(Some(&file.ok_or_else(|| SyntaxError::Missing(folder.join(name)))?))?)
}

/// The sentences that have a whole tree, with their features as the settings want them.
pub fn treebank(corpora: &Path, language: &Language, name: &str) -> Result<Vec<Sentence>, SyntaxError> {
    let input = open(&corpora.join("treebanks").join(&*language.code), name)?;
    let mut sentences = conllu::read(input).collect::<Result<Vec<_>, _>>()?;
    sentences.retain(|sentence| {
        sentence.words.iter().all(|word| word.head != Head::Unknown && !word.pos.is_empty())
    });
    let SyntaxTraining { dropped_features, renamed_features, .. } = &language.manifest.syntax;
    for word in sentences.iter_mut().flat_map(|sentence| &mut sentence.words) {
        let is_kept = |pair: &&str| dropped_features.iter().all(|name| pair.split('=').next() != Some(name));
        let renamed = |pair| renamed_features.get(pair).map_or(pair, String::as_str);
        word.features =
            word.features.split('|').filter(is_kept).map(renamed).collect::<Vec<_>>().join("|").into();
    }
    Ok(sentences)
}

/// The classes of each spelling, by its key.
pub fn classes(
    corpora: &Path,
    language: &Language,
    sentences: &[Sentence],
    progress: &Progress,
) -> Result<BTreeMap<u64, Classes>, SyntaxError> {
    let mut classes = headwords(corpora, language)?;
    let mut company = Company::default();
    sentences.iter().for_each(|sentence| company.add(sentence.forms().into_iter()));
    let mut seen = rustc_hash::FxHashSet::default();
    let from_it = format!("{}-", language.code);
    for pair in entries(corpora)?.into_iter().filter(|pair| corpus_name(pair).starts_with(&from_it)) {
        for file in files(&pair.join("parallel"))? {
            if language.manifest.syntax.skip.contains(&corpus_name(&file)) {
                continue;
            }
            progress.check()?;
            for line in Input::open(Some(&file))? {
                let line = line?;
                let text = line.split('\t').next().unwrap_or_default();
                if seen.insert(Classes::key(text)) {
                    let mut tokens = tokenise(text).collect();
                    language.manifest.cut_words(text, &mut tokens);
                    company.add(tokens.iter().map(|token| token.span.of(text)));
                }
            }
        }
    }
    for (word, cluster) in company.clusters(progress)? {
        let known = classes.entry(Classes::key(&word)).or_default();
        *known = known.in_cluster(cluster);
    }
    Ok(classes)
}

/// Rows of a headword, its category and perhaps a count. Rows of other categories are passed over.
fn headwords(corpora: &Path, language: &Language) -> Result<BTreeMap<u64, Classes>, SyntaxError> {
    let settings = &language.manifest.syntax;
    let Some(name) = &settings.headwords else { return Ok(BTreeMap::new()) };
    let mut counts: BTreeMap<u64, Vec<(u32, usize)>> = BTreeMap::new();
    for line in open(&corpora.join("reference").join(&*language.code), name)? {
        let line = line?;
        let mut cells = line.split('\t').map(str::trim);
        let (Some(word), Some(category)) = (cells.next(), cells.next()) else { continue };
        let category = settings.headword_tags.get(category).map_or(category, String::as_str);
        if let Some(tag) = UNIVERSAL_TAGS
            .iter()
            .position(|&tag| tag == category)
            .filter(|_| word.chars().all(char::is_alphabetic))
        {
            let count = cells.next().and_then(|count| count.parse().ok()).unwrap_or(0);
            counts.entry(Classes::key(&normal(word))).or_default().push((count, tag));
        }
    }
    let classes = |tags: Vec<(u32, usize)>| {
        let listed = tags.iter().fold(Classes::default(), |classes, &(_, tag)| classes.listed_as(tag));
        let all: u64 = tags.iter().map(|&(count, _)| u64::from(count)).sum();
        let usual = tags.iter().find(|&&(count, _)| tags.len() > 1 && 3 * u64::from(count) > 2 * all);
        usual.map_or(listed, |&(_, tag)| listed.usually(tag))
    };
    Ok(counts.into_iter().map(|(key, tags)| (key, classes(tags))).collect())
}
