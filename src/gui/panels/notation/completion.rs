//! What may be typed next in a rule or a morphology.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::code::lines;
use crate::grammar::Pair;
use crate::grammar::outline::{Piece, pieces};
use crate::grammar::pattern::Origin;
use crate::project::notation::{Listed, Section};

/// By the kind of block, what its lines start with. The empty kind stands for the left margin.
const RULE_LINES: &[(&str, &str)] = &[
    ("", "rule set group words"),
    ("rule", "match tree write example offers note after before under with not weight off"),
];
const FORM_LINES: &[(&str, &str)] = &[
    ("", "slot paradigm class joins letters internal clitic leans agree sandhi"),
    ("paradigm", "template stems default borrow prefix-joins suffix-joins"),
    ("class", "pos paradigm features when given guess shape"),
];
const RULE_WORDS: &str = "after before under with not or start end nothing weight";
const FORM_WORDS: &str = "STEM weight alone";
const TESTS: [&str; 6] = ["lemma=", "form=", "pos=", "in=", "origin=", "head="];

/// The names that one section's definitions can use.
#[derive(Default)]
pub struct Vocabulary {
    is_rules: bool,
    pub categories: Vec<String>,
    /// By feature, group or test.
    values: FxHashMap<String, Vec<String>>,
    /// Of slots, joins and paradigms.
    blocks: Vec<String>,
}

impl Vocabulary {
    pub fn new(section: Section, pair: &Pair, listed: &[Listed]) -> Self {
        let (inventory, own) = (&pair.inventory, || listed.iter().filter(|it| it.section == section));
        let names = |kind| own().filter(move |it| it.heading.kind == kind).map(|it| it.heading.name.clone());
        let categories: Vec<_> = inventory.pos_names().map(String::from).collect();
        let mut values: FxHashMap<_, Vec<_>> = inventory
            .feature_values()
            .map(|(feature, values)| (feature.to_owned(), values.map(String::from).collect()))
            .collect();
        if section.is_rules() {
            values.extend(names("group").map(|group| (group, Vec::new())));
            values.values_mut().for_each(|values| values.extend(["none".into(), "any".into()]));
            values.insert("in".into(), names("set").collect());
            values.insert("pos".into(), categories.clone());
            values.insert("origin".into(), Origin::all().map(|origin| origin.name().into()).collect());
        }
        let blocks = ["slot", "joins", "paradigm"].into_iter().flat_map(names).collect();
        Self { is_rules: section.is_rules(), categories, values, blocks }
    }

    fn grammar(&self) -> (&'static [(&'static str, &'static str)], &'static str) {
        if self.is_rules { (RULE_LINES, RULE_WORDS) } else { (FORM_LINES, FORM_WORDS) }
    }

    pub fn is_keyword(&self, word: &str) -> bool {
        let (lines, words) = self.grammar();
        lines
            .iter()
            .map(|(_, starts)| *starts)
            .chain([words])
            .flat_map(str::split_whitespace)
            .any(|it| it == word)
    }
}

/// The word that ends at the caret, and what it may become. A word that is whole already is left alone.
pub fn completions(text: &str, caret: usize, vocabulary: &Vocabulary) -> (Range<usize>, Vec<String>) {
    let above = || lines(&text[..caret]);
    let (start, line) = above().last().unwrap_or_default();
    let mut before: Vec<_> = pieces(line).into_iter().map(|(bytes, piece)| (&line[bytes], piece)).collect();
    let typed = match before.last() {
        Some(&(word, Piece::Word)) if line.ends_with(word) => before.pop().map_or("", |_| word),
        Some(("=" | "|", _)) if line.ends_with(['=', '|']) => "",
        _ => return (caret..caret, Vec::new()),
    };
    let kind = above().filter(|(at, _)| *at < start).filter_map(|(_, line)| line.split(' ').next());
    let kind = kind.filter(|word| !word.is_empty() && !word.starts_with('#')).last().unwrap_or_default();
    let kind = if line.starts_with(char::is_whitespace) { kind } else { "" };
    let (starts, words) = vocabulary.grammar();
    let elements = text
        .split('(')
        .rev()
        .skip(1)
        .filter_map(|it| it.rsplit(|c: char| !c.is_alphanumeric() && c != '-').next());
    let elements = elements.filter(|name| !name.is_empty()).map(String::from);
    let features = || vocabulary.values.keys().map(|name| format!("{name}="));
    let is_in_brackets = line.rfind('(') > line.rfind(')');
    let mut offers: Vec<String> = match (tested(&before), before.first()) {
        (Some(name), _) => {
            let named = elements.filter(|_| !["in", "origin", "pos", "lemma", "form"].contains(&name));
            vocabulary.values.get(name).into_iter().flatten().cloned().chain(named).collect()
        }
        (None, None) => starts
            .iter()
            .filter(|(own, _)| *own == kind)
            .flat_map(|(_, all)| all.split(' '))
            .map(String::from)
            .collect(),
        _ if kind.is_empty() => Vec::new(),
        _ if is_in_brackets => {
            vocabulary.categories.iter().cloned().chain(features()).chain(TESTS.map(String::from)).collect()
        }
        _ if vocabulary.is_rules => words.split(' ').map(String::from).chain(elements).collect(),
        (_, Some(("pos", _))) => vocabulary.categories.clone(),
        (_, Some(("template" | "paradigm" | "prefix-joins" | "suffix-joins", _))) => {
            vocabulary.blocks.iter().cloned().chain(["STEM".into()]).collect()
        }
        _ => features().chain(["weight".into()]).collect(),
    };
    offers.retain(|offer| offer.to_lowercase().starts_with(&typed.to_lowercase()));
    if offers.iter().any(|offer| offer == typed) {
        offers.clear();
    }
    offers.sort();
    offers.dedup();
    (caret - typed.len()..caret, offers)
}

/// The feature or test whose value comes next, after `Name=` or `Name=A|`.
fn tested<'t>(mut before: &[(&'t str, Piece)]) -> Option<&'t str> {
    loop {
        match before {
            [.., (name, _), ("!", _), ("=", _)] | [.., (name, _), ("=", _)] => return Some(name),
            [rest @ .., _, ("|", _)] => before = rest,
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_offered_depends_on_the_place() {
        let values =
            [("Number".to_owned(), vec!["Plur".to_owned(), "Sing".to_owned()])].into_iter().collect();
        let vocabulary =
            Vocabulary { is_rules: true, categories: vec!["NOUN".into()], values, blocks: Vec::new() };
        let offered = |text: &str| completions(text, text.len(), &vocabulary).1.join(" ");
        assert_eq!(offered("ru"), "rule");
        assert_eq!(offered("rule a\n  w"), "weight with write");
        assert_eq!(offered("rule a\n  match thing(n"), "NOUN Number=");
        assert_eq!(offered("rule a\n  match (Number!=Sing|"), "Plur Sing");
        assert_eq!(offered("rule a\n  match thing(NOUN)\n  write th"), "thing");
        for done in ["rule a\n  match thing(NOUN", "rule a\n  note n", "rule a\n  match (\"n", "rule n"] {
            assert_eq!(offered(done), "");
        }
    }
}
