//! Tagging a language that has no treebank, by the vote of three weak taggers.

use crate::grammar::tag_sets::UniversalTag;
use crate::grammar::{Inventory, Language, Pos};
use crate::model::clue_weights::ClueWeights;
use crate::model::options::SourceKey;
use crate::text::{TokenKind, tokenise};

const LONGEST_SUFFIX: usize = 4;

/// A tagger's belief in each tag. It adds up to 1, or to 0 if the tagger abstains.
pub type Beliefs = [f32; UniversalTag::COUNT];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voter {
    /// The morphology's readings of the word alone.
    Lexicon,
    /// A classifier over the word and its neighbours.
    Statistical,
    /// A classifier over the word's last letters.
    Suffix,
}

impl Voter {
    pub const ALL: [Self; 3] = [Self::Lexicon, Self::Statistical, Self::Suffix];

    pub fn name(self) -> &'static str {
        ["lexicon", "statistical", "suffix"][self as usize]
    }

    /// Only the statistical tagger sees the context, and the suffix tagger is for when the others do not know.
    fn votes(self) -> f32 {
        [1.0, 2.0, 0.5][self as usize]
    }

    /// What a classifier sees of the word at `position`. The words are in their loose spellings.
    pub fn clues(self, words: &[&str], position: usize) -> Vec<SourceKey> {
        let at = |offset: isize| {
            position.checked_add_signed(offset).and_then(|at| words.get(at)).map_or("", |word| word)
        };
        let ending = |word: &str, letters: usize| {
            SourceKey::token(&word[word.char_indices().nth_back(letters - 1).map_or(0, |(byte, _)| byte)..])
        };
        let word = |offset| SourceKey::token(at(offset));
        let clues = match self {
            Self::Lexicon => Vec::new(),
            Self::Statistical => (-2..=2)
                .map(word)
                .chain([word(-1).then(word(0)), word(0).then(word(1)), word(0).then(ending(at(-1), 1))])
                .chain([ending(at(-1), 2), ending(at(1), 2)])
                .collect(),
            Self::Suffix => (1..=LONGEST_SUFFIX).map(|letters| ending(at(0), letters)).collect(),
        };
        let numbered = [SourceKey::default()].into_iter().chain(clues).enumerate();
        numbered.map(|(index, clue)| SourceKey::token(self.name()).variant(index).then(clue)).collect()
    }
}

/// The tags that a word can have by the word lists, the likeliest first. Figures and signs need no list.
pub fn listed_tags(language: &Language, inventory: &Inventory, word: &str) -> Vec<UniversalTag> {
    let map = &language.manifest.voting_tagger.lexicon_tags;
    let unlisted = match tokenise(word).next().map(|token| token.kind) {
        Some(TokenKind::Number) => Pos::NUMBER,
        Some(TokenKind::Punctuation) => Pos::PUNCTUATION,
        Some(TokenKind::Symbol) => Pos::SYMBOL,
        _ => Pos::OTHER,
    };
    if unlisted != Pos::OTHER {
        return map.universal(inventory.pos_name(unlisted), word);
    }
    let mut readings = language.analyse(word, None);
    readings.sort_by_key(|it| (!it.is_exact, it.lexeme.pos.is_content(), it.affix_count));
    let mut tags = Vec::new();
    for tag in
        readings.iter().flat_map(|it| map.universal(inventory.pos_name(it.lexeme.pos), &it.lexeme.lemma))
    {
        if !tags.contains(&tag) {
            tags.push(tag);
        }
    }
    tags
}

/// Each voter's beliefs about one word, in the order of [`Voter::ALL`].
pub struct Ballot([Beliefs; Voter::ALL.len()]);

impl Ballot {
    /// A voter that abstains is taken to say `NOUN`, the commonest tag of an unknown word.
    pub fn choice_of(&self, voter: Voter) -> UniversalTag {
        likeliest(&self.0[voter as usize])
    }

    pub fn winner(&self) -> UniversalTag {
        likeliest(&std::array::from_fn(|tag| {
            Voter::ALL.iter().map(|&it| it.votes() * self.0[it as usize][tag]).sum()
        }))
    }
}

fn likeliest(beliefs: &Beliefs) -> UniversalTag {
    let believed = UniversalTag::all().filter(|tag| beliefs[tag.index()] > 0.0);
    let best = believed.max_by(|a, b| beliefs[a.index()].total_cmp(&beliefs[b.index()]));
    best.or_else(|| UniversalTag::named("NOUN")).unwrap_or_default()
}

/// A ballot for each word of a sentence.
pub fn vote(language: &Language, inventory: &Inventory, model: &ClueWeights, forms: &[&str]) -> Vec<Ballot> {
    let loose: Vec<_> = forms.iter().map(|form| language.folding().loose(form)).collect();
    let loose: Vec<&str> = loose.iter().map(|word| word.as_str()).collect();
    let beliefs = |voter: Voter, position: usize| {
        let mut beliefs = Beliefs::default();
        if voter == Voter::Lexicon {
            for (rank, tag) in listed_tags(language, inventory, forms[position]).into_iter().enumerate() {
                beliefs[tag.index()] = 1.0 / (rank + 2) as f32;
            }
        } else {
            let clues = voter.clues(&loose, position);
            beliefs = std::array::from_fn(|tag| {
                10_f32.powf(clues.iter().map(|clue| model.get(clue.variant(tag))).sum())
            });
        }
        let all = beliefs.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        beliefs.map(|belief| belief / all)
    };
    (0..forms.len()).map(|position| Ballot(Voter::ALL.map(|voter| beliefs(voter, position)))).collect()
}
