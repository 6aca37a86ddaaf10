//! The first files of a pair that is not built in.

use std::path::Path;

use super::{Data, Project, ProjectError};

const LANGUAGE_FILES: [(&str, &str); 3] = [
    ("language.ron", include_str!("skeleton/language.ron")),
    ("morphology.morph", include_str!("skeleton/morphology.morph")),
    ("words/user.tsv", include_str!("skeleton/words.tsv")),
];
const PAIR_FILES: [(&str, &str); 3] = [
    ("pair.ron", include_str!("skeleton/pair.ron")),
    ("dictionary/user.tsv", include_str!("skeleton/dictionary.tsv")),
    ("transfer/user.rules", include_str!("skeleton/transfer.rules")),
];

impl Project {
    /// Makes a project that holds a small working pair. A language that is built in is used as it is.
    pub fn create_for_new_pair(folder: &Path, pair: &str, data: Data) -> Result<Self, ProjectError> {
        let is_code = |code: &str| {
            !code.is_empty() && code.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        let codes = pair
            .split_once('-')
            .filter(|&(source, target)| is_code(source) && is_code(target) && source != target);
        let (source, target) = codes.ok_or_else(|| ProjectError::PairName(pair.into()))?;
        let library = data.library()?;
        let mut files = Vec::new();
        for (path, text) in PAIR_FILES {
            files.push((
                format!("pairs/{pair}/{path}"),
                text.replace("$SOURCE", source).replace("$TARGET", target),
            ));
        }
        for code in [source, target].into_iter().filter(|code| !library.languages().contains(code)) {
            for (path, text) in LANGUAGE_FILES {
                files.push((format!("languages/{code}/{path}"), text.replace("$LANGUAGE", code)));
            }
        }
        Self::create_with(folder, pair, data, &files)
    }
}
