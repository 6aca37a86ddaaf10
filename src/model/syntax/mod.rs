//! A tagger and dependency parser for any language with a treebank. See `docs/parsing.md`.

mod binary;
pub(crate) mod clues;
pub(crate) mod matrix;
pub(crate) mod network;
mod projective;

pub(crate) use binary::Contents;
pub use binary::Unreadable;
use clues::{Classes, clues, normal};
use matrix::{Matrix, softmax, vectorised};
use network::{Network, Packing, Part, Pass};

use crate::grammar::UNIVERSAL_TAGS;
use crate::text::{MAX_SENTENCE_TOKENS, Text};

/// Every model's first relations: that of the root, and the one that says nothing.
pub const FIXED_RELATIONS: [&str; 2] = ["root", "dep"];
const ROOT: u16 = 0;
const UNSPECIFIED: u16 = 1;
/// Finding a tree takes cubic time, so a longer sentence is parsed in pieces.
const MAX_WORDS: usize = MAX_SENTENCE_TOKENS + 50;
/// More would push what the network computes out of the processor's cache.
const WORDS_AT_ONCE: usize = 256;

/// Added to the score of what is given. It is more than the network's own scores differ by.
const CERTAINTY: f32 = 1000.0;

/// All that the tagger says of a word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag {
    pub pos: Text,
    /// The treebank's own tag, such as a Penn tag.
    pub fine: Text,
    /// As CoNLL-U writes them.
    pub features: Text,
    /// Only an auxiliary has one, since short forms of different auxiliaries can be spelled alike.
    pub lemma: Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParsedWord {
    /// An index into [`SyntaxModel::tags`].
    pub tag: u16,
    /// The probability of its part of speech.
    pub confidence: f32,
    /// `None` for the root.
    pub head: Option<usize>,
    /// An index into [`SyntaxModel::relations`].
    pub relation: u16,
}

/// What is known of a word before it is parsed. A name that the model lacks is passed over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given<'a> {
    pub word: usize,
    pub pos: Option<&'a str>,
    pub fine: Option<&'a str>,
    /// The root heads itself.
    pub head: Option<usize>,
    pub relation: Option<&'a str>,
}

impl Given<'_> {
    fn fits(&self, words: usize) -> bool {
        self.word.max(self.head.unwrap_or(0)) < words
    }
}

pub struct SyntaxModel {
    /// In order, so that those of one part of speech stand together.
    tags: Vec<Tag>,
    relations: Vec<Text>,
    network: Network,
    tables: binary::Tables,
}

impl SyntaxModel {
    /// An embedded model, whose checksum is not verified.
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, Unreadable> {
        binary::read(bytes.into()).ok_or(Unreadable)
    }

    /// A model from a file, whose checksum is verified.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Unreadable> {
        binary::read(bytes.into()).ok_or(Unreadable)
    }

    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    pub fn relations(&self) -> &[Text] {
        &self.relations
    }

    pub fn tag(&self, word: &ParsedWord) -> &Tag {
        &self.tags[usize::from(word.tag)]
    }

    pub fn relation(&self, word: &ParsedWord) -> &str {
        &self.relations[usize::from(word.relation)]
    }

    /// Whether the trainer's list of headwords had this one.
    pub fn has_headword(&self, lemma: &str, pos: &str) -> bool {
        let classes = self.classes(Classes::key(&normal(lemma)));
        UNIVERSAL_TAGS.iter().position(|&tag| tag == pos).is_some_and(|tag| classes.is_listed_as(tag))
    }

    /// One tree over all the words, with no crossing arcs.
    pub fn parse(&self, words: &[&str]) -> Vec<ParsedWord> {
        self.parse_given(words, &[])
    }

    /// The best such tree that has what is given. Of arcs that cross or loop, those given later stand.
    pub fn parse_given(&self, words: &[&str], given: &[Given]) -> Vec<ParsedWord> {
        let mut parsed: Vec<ParsedWord> = Vec::with_capacity(words.len());
        for piece in words.chunks(MAX_WORDS) {
            let (start, root) = (parsed.len(), parsed.iter().position(|word| word.head.is_none()));
            let given = if start == 0 { given } else { &[] };
            parsed.extend(self.parse_together(&[piece], given).swap_remove(0).into_iter().map(
                |word| match (word.head, root) {
                    (None, Some(_)) => ParsedWord { head: root, relation: UNSPECIFIED, ..word },
                    (head, _) => ParsedWord { head: head.map(|head| start + head), ..word },
                },
            ));
        }
        parsed
    }

    /// What [`Self::parse`] gives for each sentence, none of them empty, but sooner, since the network's weights are read once for many words.
    pub fn parse_all(&self, sentences: &[&[&str]]) -> Vec<Vec<ParsedWord>> {
        let mut longest_first: Vec<usize> = (0..sentences.len()).collect();
        longest_first.sort_by_key(|&index| std::cmp::Reverse(sentences[index].len()));
        let (mut parses, mut rest) = (vec![Vec::new(); sentences.len()], &longest_first[..]);
        while let Some(&first) = rest.first() {
            let count = (WORDS_AT_ONCE / sentences[first].len().max(1)).clamp(1, rest.len());
            let group;
            (group, rest) = rest.split_at(count);
            if group.len() == 1 {
                parses[first] = self.parse(sentences[first]);
                continue;
            }
            let words: Vec<_> = group.iter().map(|&index| sentences[index]).collect();
            group
                .iter()
                .zip(self.parse_together(&words, &[]))
                .for_each(|(&index, parse)| parses[index] = parse);
        }
        parses
    }

    fn classes(&self, key: u64) -> Classes {
        Classes(self.tables.get(key).unwrap_or_default())
    }

    fn embed(&self, words: &[&str], places: &[usize], input: &mut Matrix) {
        for (&word, clues) in places.iter().zip(clues(words, |key| self.classes(key))) {
            let rows: smallvec::SmallVec<[u32; 16]> =
                clues.into_iter().filter_map(|clue| self.tables.get(clue)).collect();
            vectorised(
                #[inline(always)]
                || {
                    for &row in &rows {
                        self.tables.add_embedding(row, input.row_mut(word));
                    }
                },
            );
        }
    }

    /// The longest must come first. What is given is of each.
    fn parse_together(&self, sentences: &[&[&str]], given: &[Given]) -> Vec<Vec<ParsedWord>> {
        let packing = Packing::new(&sentences.iter().map(|words| words.len()).collect::<Vec<_>>());
        let rows: Vec<_> = (0..sentences.len()).map(|sentence| packing.rows_of(sentence)).collect();
        let mut input = Matrix::zeros(packing.words(), self.network.shape.embedding.into());
        sentences.iter().zip(&rows).for_each(|(words, rows)| self.embed(words, rows, &mut input));
        let mut pass = self.network.run(input, &packing, |_| ());
        let heads: Vec<_> = rows.iter().map(|rows| best_heads(&pass, rows, given)).collect();
        let mut head_rows = vec![0; packing.words()];
        for (rows, heads) in rows.iter().zip(&heads) {
            rows.iter().zip(heads).for_each(|(&row, &head)| head_rows[row] = rows[head]);
        }
        let mut relations = self.network.part(Part::Relations).apply(&pass.arcs(&head_rows));
        let label = |(rows, heads): (&Vec<_>, &Vec<_>)| {
            self.label(rows, heads, given, &mut pass.tags, &mut relations)
        };
        rows.iter().zip(&heads).map(label).collect()
    }

    /// Picks the tags and relations of one sentence, from its rows of their scores.
    fn label(
        &self,
        rows: &[usize],
        heads: &[usize],
        given: &[Given],
        tags: &mut Matrix,
        relations: &mut Matrix,
    ) -> Vec<ParsedWord> {
        for given in given.iter().filter(|given| given.fits(rows.len())) {
            for (score, tag) in tags.row_mut(rows[given.word]).iter_mut().zip(&self.tags) {
                let fits =
                    [(given.pos, &tag.pos), (given.fine, &tag.fine)].map(|(given, own)| given == Some(own));
                *score += CERTAINTY * f32::from(2 * u8::from(fits[0]) + u8::from(fits[1]));
            }
            let relation = self.relations.iter().position(|name| given.relation == Some(name));
            if let Some(relation) =
                relation.filter(|_| given.head.is_none_or(|head| head == heads[given.word]))
            {
                relations.row_mut(rows[given.word])[relation] += CERTAINTY;
            }
        }
        let parsed = |(word, &head): (usize, &usize)| {
            let (tag, confidence) = self.choose_tag(&mut tags.row_mut(rows[word])[..self.tags.len()]);
            let head = Some(head).filter(|&head| head != word);
            let others = &relations.row(rows[word])[UNSPECIFIED.into()..self.relations.len()];
            let relation = head.map_or(ROOT, |_| UNSPECIFIED + best(others.iter().copied()) as u16);
            ParsedWord { tag, confidence, head, relation }
        };
        heads.iter().enumerate().map(parsed).collect()
    }

    /// The best tag of the likeliest part of speech, and the probability of that part of speech.
    fn choose_tag(&self, scores: &mut [f32]) -> (u16, f32) {
        softmax(scores);
        let likely: smallvec::SmallVec<[usize; 16]> =
            (0..scores.len()).filter(|&tag| scores[tag] > 0.002).collect();
        let groups = likely.chunk_by(|&a, &b| self.tags[a].pos == self.tags[b].pos).map(|group| {
            let probabilities = || group.iter().map(|&tag| scores[tag]);
            (group[best(probabilities())] as u16, probabilities().sum::<f32>())
        });
        groups.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}

fn best_heads(pass: &Pass, rows: &[usize], given: &[Given]) -> Vec<usize> {
    let mut arcs = pass.arc_scores(rows);
    for (rank, given) in (1_u16..).zip(given.iter().filter(|given| given.fits(rows.len()))) {
        given.head.inspect(|&head| arcs.row_mut(given.word)[head] += CERTAINTY * f32::from(rank));
    }
    projective::best_tree(&arcs)
}

/// The position of the highest score.
fn best(scores: impl Iterator<Item = f32>) -> usize {
    scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(position, _)| position)
}
