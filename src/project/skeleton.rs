//! The first files of a pair that is not built in.

use std::path::Path;

use super::{Data, Project, ProjectError};
use crate::text::WritingSystem;

const LANGUAGE_FILES: [(&str, &str); 3] = [
    ("language.ron", include_str!("skeleton/language.ron")),
    ("morphology.morph", include_str!("skeleton/morphology.morph")),
    ("words/user.tsv", include_str!("skeleton/words.tsv")),
];
const PAIR_FILES: [(&str, &str); 4] = [
    ("pair.ron", include_str!("skeleton/pair.ron")),
    ("dictionary/user.tsv", include_str!("skeleton/dictionary.tsv")),
    ("transfer/user.rules", include_str!("skeleton/transfer.rules")),
    ("tests.tsv", include_str!("skeleton/tests.tsv")),
];

#[derive(Clone, Debug)]
pub struct NewPair {
    /// Two language codes with a hyphen between.
    pub name: String,
    /// Of the source and the target. A language that is built in keeps its own.
    pub scripts: [WritingSystem; 2],
}

impl From<&str> for NewPair {
    fn from(name: &str) -> Self {
        Self { name: name.into(), scripts: [WritingSystem::LATIN; 2] }
    }
}

impl NewPair {
    pub fn codes(&self) -> Result<[&str; 2], ProjectError> {
        let is_code = |code: &str| {
            !code.is_empty() && code.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        let codes = self.name.split_once('-');
        let codes = codes.filter(|&(source, target)| is_code(source) && is_code(target) && source != target);
        codes.map(Into::into).ok_or_else(|| ProjectError::PairName(self.name.clone()))
    }
}

impl Project {
    /// Makes a project that holds a small working pair. A language that is built in is used as it is.
    pub fn create_for_new_pair(
        folder: &Path,
        pair: impl Into<NewPair>,
        data: Data,
    ) -> Result<Self, ProjectError> {
        let (pair, library, mut files) = (pair.into(), data.library()?, Vec::new());
        let [source, target] = pair.codes()?;
        for (path, text) in PAIR_FILES {
            let text = text.replace("$SOURCE", source).replace("$TARGET", target);
            files.push((format!("pairs/{}/{path}", pair.name), text));
        }
        let languages = [source, target].into_iter().zip(pair.scripts);
        for (code, script) in languages.filter(|(code, _)| !library.languages().contains(code)) {
            let name = isolang::Language::from_639_3(code).map_or(code, |known| known.to_name());
            for (path, text) in LANGUAGE_FILES {
                let text = text.replace("$NAME", name).replace("$SCRIPT", &script.to_string());
                let text = text.replace("$DIRECTION", &format!("{:?}", script.direction()));
                files.push((format!("languages/{code}/{path}"), text));
            }
        }
        Self::create_with(folder, &pair.name, data, &files)
    }
}
