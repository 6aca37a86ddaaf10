//! The words of a target text, each analysed once.

use rustc_hash::FxHashMap;

use crate::grammar::morphology::Analysis;
use crate::grammar::{Features, Language, Pos};
use crate::model::options::SourceKey;
use crate::text::{Text, TokenKind, WritingSystem};

/// A word of the target text, whatever its optional marks.
#[derive(Debug)]
pub struct TargetType {
    /// Its commonest spelling.
    pub written: Text,
    pub loose: Text,
    pub key: SourceKey,
    pub kind: TokenKind,
    pub is_own_script: bool,
    pub is_negative: bool,
    /// The listed words that it can be a form of, the likeliest first.
    pub readings: Vec<TargetReading>,
    /// For a word that no list has, the other words of the text that it may be a form of, the commonest first.
    pub guesses: Vec<(Text, Pos)>,
}

#[derive(Debug)]
pub struct TargetReading {
    pub lemma: Text,
    pub pos: Pos,
    pub features: Features,
}

#[derive(Default)]
pub(super) struct Vocabulary {
    types: Vec<TargetType>,
    by_plain_spelling: FxHashMap<Text, u32>,
    spelling_counts: FxHashMap<Text, u32>,
}

impl Vocabulary {
    pub fn add(&mut self, word: &str, kind: TokenKind, language: &Language) -> u32 {
        let index = *self.by_plain_spelling.entry(language.folding().plain(word)).or_insert_with(|| {
            self.types.push(TargetType::new(word, kind, language));
            self.types.len() as u32 - 1
        });
        let (spelling, known) = (language.folding().lemma(word), &mut self.types[index as usize]);
        let count =
            *self.spelling_counts.entry(spelling.clone()).and_modify(|count| *count += 1).or_insert(1);
        if self.spelling_counts.get(&known.written).is_none_or(|&commonest| count > commonest) {
            known.written = spelling;
        }
        index
    }

    pub fn finish(mut self, language: &Language) -> Vec<TargetType> {
        for word in self.types.iter_mut().filter(|word| word.is_own_script && word.readings.is_empty()) {
            let guesses = language.morphology.guess(&word.written).into_iter();
            word.guesses = guesses.map(|guess| (guess.lexeme.lemma.clone(), guess.lexeme.pos)).collect();
            word.guesses
                .retain(|(lemma, _)| *lemma != word.written && self.spelling_counts.contains_key(lemma));
            word.guesses.sort_by_key(|(lemma, pos)| {
                (std::cmp::Reverse(self.spelling_counts[lemma]), lemma.clone(), *pos)
            });
            word.guesses.dedup();
        }
        self.types
    }
}

impl TargetType {
    pub fn new(word: &str, kind: TokenKind, language: &Language) -> Self {
        let mut analyses = language.analyse(word, None);
        analyses.sort_by(|a, b| {
            b.is_exact
                .cmp(&a.is_exact)
                .then(a.affix_count.cmp(&b.affix_count))
                .then(b.weight.total_cmp(&a.weight))
        });
        let is_negative = match analyses.first() {
            Some(likeliest) => {
                language.is_negative(likeliest.lexeme.key, likeliest.lexeme.pos, &likeliest.features)
            }
            None => language.is_negative(language.folding().key(word), Pos::OTHER, &Default::default()),
        };
        let reading = |analysis: &Analysis| TargetReading {
            lemma: analysis.lexeme.lemma.clone(),
            pos: analysis.lexeme.pos,
            features: analysis.features,
        };
        let loose = language.folding().loose(word);
        Self {
            written: language.folding().lemma(word),
            key: SourceKey::token(&loose),
            loose,
            is_own_script: WritingSystem::of(word) == Some(language.manifest.script),
            kind,
            is_negative,
            readings: analyses.iter().filter(|analysis| analysis.is_exact).map(reading).collect(),
            guesses: Vec::new(),
        }
    }

    pub fn likeliest_pos(&self) -> Option<Pos> {
        self.readings.first().map(|reading| reading.pos)
    }

    pub fn is_numeral(&self) -> bool {
        self.likeliest_pos() == Some(Pos::NUMBER)
    }

    /// Whether it can be a listed word of a closed class.
    pub fn is_function_word(&self) -> bool {
        self.readings.iter().any(|reading| !reading.pos.is_content())
    }

    pub fn is_form_of(&self, lemma: &str) -> bool {
        self.readings.iter().any(|reading| reading.lemma == lemma)
    }
}
