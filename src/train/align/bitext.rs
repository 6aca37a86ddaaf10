//! A corpus as numbers. Arrays of two hold the source side and then the target side.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Link, SentencePair, Word};
use crate::text::Text;

pub const SOURCE: usize = 0;
pub const TARGET: usize = 1;

/// Longer sentences are cut along the diagonal, so that time grows only with their length.
pub const MAX_PIECE_WORDS: usize = 160;
/// A link cannot name a later word.
const MAX_SENTENCE_WORDS: usize = 1 << u16::BITS;

/// A word belongs to one class at each level, and each level divides the classes of the one before.
pub const LEVELS: usize = 4;
/// Stems that are about as frequent as each other: rare words tend to translate rare words.
const BAND: usize = 0;
/// Lemmas that begin alike, which covers the suffixes that a morphology does not.
pub const STEM: usize = 1;
pub const LEMMA: usize = 2;
pub const FORM: usize = 3;
const STEM_LETTERS: usize = 4;

/// So many of the commonest stems, less one, each learn where the alignment goes after them.
pub const JUMP_CLASSES: usize = 64;

#[derive(Clone, Copy)]
pub struct Token {
    pub classes: [u32; LEVELS],
    pub jump_class: u8,
}

/// A weight on a link within a piece.
#[derive(Clone, Copy)]
pub struct Cell {
    positions: [u8; 2],
    pub weight: f32,
}

impl Cell {
    pub fn new(positions: [usize; 2], weight: f32) -> Self {
        Self { positions: positions.map(|position| position as u8), weight }
    }

    pub fn positions(self) -> [usize; 2] {
        self.positions.map(usize::from)
    }
}

/// A sentence pair, or a part of a very long one. Neither side is empty.
pub struct Piece {
    pub pair: usize,
    first: Link,
    tokens: [Range<usize>; 2],
}

impl Piece {
    /// A link of this piece as a link of its sentence pair.
    pub fn place(&self, link: Link) -> Link {
        Link { source: self.first.source + link.source, target: self.first.target + link.target }
    }
}

pub struct Side<'a> {
    tokens: Vec<Token>,
    /// The word of each class at the [`FORM`] level.
    pub forms: Vec<&'a Word>,
    /// How many tokens each class of each level has.
    pub counts: [Vec<u32>; LEVELS],
    lemmas: FxHashMap<Text, Token>,
}

pub struct Bitext<'a> {
    pub sides: [Side<'a>; 2],
    pub pieces: Vec<Piece>,
    /// For each dictionary entry whose lemmas the corpus has, a token of each.
    pub entries: Vec<[Token; 2]>,
}

impl<'a> Bitext<'a> {
    pub fn new(corpus: &'a [SentencePair], dictionary: &[(Text, Text)]) -> Self {
        let usable = |words: &'a [Word]| &words[..words.len().min(MAX_SENTENCE_WORDS)];
        let sentences: Vec<_> =
            corpus.iter().map(|pair| [usable(&pair.source), usable(&pair.target)]).collect();
        let read = |side: usize| Side::new(sentences.iter().flat_map(|sentences| sentences[side]));
        let sides: [_; 2] = rayon::join(|| read(SOURCE), || read(TARGET)).into();

        let (mut pieces, mut starts) = (Vec::new(), [0; 2]);
        for (pair, sentences) in sentences.iter().enumerate() {
            let lengths = sentences.map(<[Word]>::len);
            let parts = lengths[SOURCE].max(lengths[TARGET]).div_ceil(MAX_PIECE_WORDS);
            let cut = |side: usize, part| lengths[side] * part / parts;
            let pair_pieces = (0..parts).map(|part| Piece {
                pair,
                first: Link { source: cut(SOURCE, part) as u16, target: cut(TARGET, part) as u16 },
                tokens: [SOURCE, TARGET]
                    .map(|side| starts[side] + cut(side, part)..starts[side] + cut(side, part + 1)),
            });
            pieces.extend(pair_pieces.filter(|piece| !piece.tokens.iter().any(Range::is_empty)));
            starts = [SOURCE, TARGET].map(|side| starts[side] + lengths[side]);
        }

        let token = |side: usize, lemma: &Text| sides[side].lemmas.get(&lemma.to_lowercase()).copied();
        let entries = dictionary
            .iter()
            .filter_map(|(source, target)| Some([token(SOURCE, source)?, token(TARGET, target)?]))
            .collect();
        Self { sides, pieces, entries }
    }

    pub fn words(&self, piece: &Piece) -> [&[Token]; 2] {
        [SOURCE, TARGET].map(|side| &self.sides[side].tokens[piece.tokens[side].clone()])
    }
}

impl<'a> Side<'a> {
    fn new(words: impl Iterator<Item = &'a Word>) -> Self {
        let (forms, form_of_token) = number(words);
        let (lemmas, lemma_of_form) = number(forms.iter().map(|word| word.lemma.to_lowercase()));
        let (stems, stem_of_lemma) =
            number(lemmas.iter().map(|lemma| lemma.chars().take(STEM_LETTERS).collect::<Text>()));
        let stem_of_form = |form: u32| stem_of_lemma[lemma_of_form[form as usize] as usize];
        let stem_counts = tally(form_of_token.iter().map(|&form| stem_of_form(form)));

        let mut commonest: Vec<_> = (0..stems.len()).collect();
        commonest.sort_by_key(|&stem| std::cmp::Reverse(stem_counts[stem]));
        let mut jump_classes = vec![0; stems.len()];
        (1..JUMP_CLASSES as u8).zip(commonest).for_each(|(class, stem)| jump_classes[stem] = class);

        let token = |form: u32| {
            let stem = stem_of_form(form);
            let mut classes = [form; LEVELS];
            classes[BAND] = stem_counts[stem as usize].ilog2();
            classes[STEM] = stem;
            classes[LEMMA] = lemma_of_form[form as usize];
            Token { classes, jump_class: jump_classes[stem as usize] }
        };
        let tokens: Vec<_> = form_of_token.into_iter().map(token).collect();
        Self {
            counts: std::array::from_fn(|level| tally(tokens.iter().map(|token| token.classes[level]))),
            lemmas: (0..)
                .zip(&lemma_of_form)
                .map(|(form, &lemma)| (lemmas[lemma as usize].clone(), token(form)))
                .collect(),
            tokens,
            forms,
        }
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// How many tokens share this one's class.
    pub fn frequency(&self, token: &Token, level: usize) -> u32 {
        self.counts[level][token.classes[level] as usize]
    }
}

/// The distinct items in order of appearance, and each item's place among them.
fn number<T: Clone + Eq + Hash>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<u32>) {
    let (mut distinct, mut places) = (Vec::new(), FxHashMap::default());
    let place = |item| {
        *places.entry(item).or_insert_with_key(|item: &T| {
            distinct.push(item.clone());
            distinct.len() as u32 - 1
        })
    };
    let numbers = items.map(place).collect();
    (distinct, numbers)
}

fn tally(classes: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut counts = Vec::new();
    for class in classes.map(|class| class as usize) {
        counts.resize(counts.len().max(class + 1), 0);
        counts[class] += 1;
    }
    counts
}
