//! Names, chunks and clauses, read off a dependency tree as `language.ron` describes them. See `docs/parsing.md`.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::text::Text;

/// A word of a tree.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub form: &'a str,
    pub pos: &'a str,
    pub fine: &'a str,
    pub relation: &'a str,
    /// `None` for a root.
    pub head: Option<usize>,
}

/// Relations, tags and spellings, all of which a word must have: `"case =of"`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
struct Selector(Vec<Text>);

impl From<String> for Selector {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(Text::from).collect())
    }
}

impl Node<'_> {
    fn is_any(&self, selectors: &[Selector]) -> bool {
        let has = |term: &Text| {
            [self.relation, self.pos, self.fine].contains(&term.as_str())
                || term.strip_prefix('=').is_some_and(|form| form.eq_ignore_ascii_case(self.form))
        };
        selectors.iter().any(|selector| selector.0.iter().all(has))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StructureRules {
    names: Vec<ChunkRule>,
    chunks: Vec<ChunkRule>,
    /// What a clause's head is, or else has as a dependent.
    predicates: Vec<Selector>,
    predicates_with: Vec<Selector>,
    clauses: Vec<ClauseRule>,
    /// The words that join a clause to the one above it.
    connectives: Vec<Selector>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ChunkRule {
    label: Text,
    heads: Vec<Selector>,
    /// The dependents that it takes in, by the side of their own heads on which they stand.
    before: Vec<Selector>,
    after: Vec<Selector>,
    /// Those that it takes in only between other words.
    inside: Vec<Selector>,
    /// Whether neighbours that hang from one word are one chunk.
    joins_sisters: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct ClauseRule {
    kind: ClauseKind,
    heads: Vec<Selector>,
    /// If there are any, the head needs one of them as a dependent.
    #[serde(default)]
    with: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all(serialize = "kebab-case"))]
pub enum ClauseKind {
    Main,
    Coordinate,
    Noun,
    Relative,
    Adverbial,
}

impl ClauseKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Coordinate => "coordinate",
            Self::Noun => "noun",
            Self::Relative => "relative",
            Self::Adverbial => "adverbial",
        }
    }
}

/// Its numbers are indexes into the words that it was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Structure {
    pub names: Vec<Chunk>,
    pub chunks: Vec<Chunk>,
    /// Each before those under it, and otherwise in the order of their heads.
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Chunk {
    pub label: Text,
    pub tokens: Range<usize>,
    pub head: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Clause {
    pub kind: ClauseKind,
    pub head: usize,
    /// An index into [`Structure::clauses`].
    pub parent: Option<usize>,
    /// Less those of the clauses under it.
    pub tokens: Vec<usize>,
    pub connectives: Vec<usize>,
}

impl Structure {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn clause_of(&self, token: usize) -> Option<usize> {
        self.clauses.iter().position(|clause| clause.tokens.binary_search(&token).is_ok())
    }

    /// A clause, then the one that it is in, and so on.
    pub fn ancestry(&self, clause: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(clause), |&clause| self.clauses[clause].parent)
    }
}

fn ancestry(words: &[Node], word: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(word), |&word| words[word].head)
}

impl StructureRules {
    /// The words must form a tree, or several.
    pub fn apply(&self, words: &[Node]) -> Structure {
        let mut from_the_top: Vec<_> = (0..words.len()).collect();
        from_the_top.sort_by_cached_key(|&word| ancestry(words, word).count());
        Structure {
            names: chunks(&self.names, words, &from_the_top),
            chunks: chunks(&self.chunks, words, &from_the_top),
            clauses: if self.clauses.is_empty() { Vec::new() } else { self.clauses(words) },
        }
    }

    fn clauses(&self, words: &[Node]) -> Vec<Clause> {
        let mut clauses: Vec<Clause> = Vec::new();
        for head in 0..words.len() {
            let clause = |kind| Clause { kind, head, parent: None, tokens: vec![], connectives: vec![] };
            clauses.extend(self.kind(words, head).map(clause));
        }
        let heads: Vec<_> = clauses.iter().map(|clause| clause.head).collect();
        clauses.sort_by_cached_key(|clause| {
            let mut path: Vec<_> = ancestry(words, clause.head).filter(|word| heads.contains(word)).collect();
            path.reverse();
            path
        });
        let heads: Vec<_> = clauses.iter().map(|clause| clause.head).collect();
        let owner =
            |word| ancestry(words, word).find_map(|above| heads.iter().position(|&head| head == above));
        for (word, node) in words.iter().enumerate() {
            let Some(clause) = owner(word).map(|index| &mut clauses[index]) else { continue };
            clause.tokens.push(word);
            if word == clause.head {
                clause.parent = node.head.and_then(owner);
            }
        }
        for clause in clauses.iter_mut().filter(|clause| clause.parent.is_some()) {
            let opening = clause.tokens.iter().copied().take_while(|&word| word < clause.head);
            clause.connectives = opening.filter(|&word| words[word].is_any(&self.connectives)).collect();
        }
        clauses
    }

    fn kind(&self, words: &[Node], head: usize) -> Option<ClauseKind> {
        if words[head].head.is_none() {
            return Some(ClauseKind::Main);
        }
        let has =
            |wanted: &[Selector]| words.iter().any(|word| word.head == Some(head) && word.is_any(wanted));
        let fits =
            |rule: &&ClauseRule| words[head].is_any(&rule.heads) && (rule.with.is_empty() || has(&rule.with));
        let rule = self.clauses.iter().find(fits)?;
        (words[head].is_any(&self.predicates) || has(&self.predicates_with)).then_some(rule.kind)
    }
}

fn chunks(rules: &[ChunkRule], words: &[Node], from_the_top: &[usize]) -> Vec<Chunk> {
    let (mut found, mut is_taken) = (Vec::new(), vec![false; words.len()]);
    for &head in from_the_top {
        if let Some(rule) = rules.iter().find(|rule| !is_taken[head] && words[head].is_any(&rule.heads)) {
            let tokens = rule.extent(words, head, &is_taken);
            is_taken[tokens.clone()].fill(true);
            found.push((rule, Chunk { label: rule.label.clone(), tokens, head }));
        }
    }
    found.sort_by_key(|(_, chunk)| chunk.head);
    found.dedup_by(|(rule, next), (_, chunk)| {
        let are_one = rule.joins_sisters
            && (&chunk.label, chunk.tokens.end) == (&next.label, next.tokens.start)
            && words[chunk.head].head.is_some_and(|head| words[next.head].head == Some(head));
        if are_one {
            (chunk.tokens.end, chunk.head) = (next.tokens.end, next.head);
        }
        are_one
    });
    found.into_iter().map(|(_, chunk)| chunk).collect()
}

impl ChunkRule {
    fn extent(&self, words: &[Node], head: usize, is_taken: &[bool]) -> Range<usize> {
        let may_end_it = |word: usize| {
            let side = if Some(word) < words[word].head { &self.before } else { &self.after };
            words[word].is_any(side)
        };
        let belongs = |&word: &usize| {
            let is_let_in =
                |&link: &usize| link != head && (may_end_it(link) || words[link].is_any(&self.inside));
            !is_taken[word] && ancestry(words, word).find(|link| !is_let_in(link)) == Some(head)
        };
        let start = (0..head).rev().take_while(belongs).last().unwrap_or(head);
        let mut extent = start..(head + 1..words.len()).take_while(belongs).last().unwrap_or(head) + 1;
        loop {
            let is_loose = |word: usize| {
                word != head
                    && !(may_end_it(word) && words[word].head.is_some_and(|own| extent.contains(&own)))
            };
            if is_loose(extent.start) {
                extent.start += 1;
            } else if is_loose(extent.end - 1) {
                extent.end -= 1;
            } else {
                return extent;
            }
        }
    }
}
