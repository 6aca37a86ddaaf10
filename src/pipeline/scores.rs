//! The features of a candidate's one log-linear score.

use std::ops::{AddAssign, Index, IndexMut, RangeInclusive};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    LanguageModel,
    Unseen,
    Words,
    Letters,
    Sense,
    Multiword,
    Reading,
    Rule,
    Form,
    Reinflected,
    Disagreement,
    Unchanged,
    Guessed,
    StandIn,
    Unknown,
    Spelling,
    Unlike,
    Phrases,
    PhraseTokens,
    PhraseCopies,
    Forward,
    Backward,
    LexicalForward,
    LexicalBackward,
    Rare,
    Unconfirmed,
    InDomain,
    Overruled,
    LearnedLemmas,
    LemmaForward,
    LemmaBackward,
    Confirmed,
    Reworded,
    Sounded,
    Revisions,
    RevisionOdds,
    RevisionLetters,
    Lemmas,
    Tags,
    Morphemes,
    Endings,
    Refitted,
    Gaps,
    Order,
    Distance,
}

struct About {
    component: Component,
    name: &'static str,
    default_weight: f32,
    /// What tuning may set the weight to. What a linguist writes must keep its sense whatever a corpus says.
    bounds: RangeInclusive<f32>,
    meaning: &'static str,
}

const FREE: RangeInclusive<f32> = -20.0..=20.0;
const FAVOURED: RangeInclusive<f32> = 0.0..=20.0;
const OBEYED: RangeInclusive<f32> = 1.0..=20.0;

const fn about(
    component: Component,
    name: &'static str,
    default_weight: f32,
    bounds: RangeInclusive<f32>,
    meaning: &'static str,
) -> About {
    About { component, name, default_weight, bounds, meaning }
}

#[rustfmt::skip]
static COMPONENTS: [About; Component::COUNT] = {
    use Component::*;
    [
        about(LanguageModel, "lm", 1.0, 1.0..=1.0, "log10 probability under the language model"),
        about(Unseen, "unseen", -1.0, -20.0..=0.0, "words that the language model has never seen"),
        about(Words, "words", 0.5, FREE, "words written"),
        about(Letters, "letters", 0.1, FREE, "letters written"),
        about(Sense, "sense", 2.0, OBEYED, "log10 of the weights of the entries used"),
        about(Multiword, "multiword", 2.0, OBEYED, "source words beyond the first that multiword entries cover"),
        about(Reading, "reading", 1.5, OBEYED, "how far the readings used are behind the tagger's choice"),
        about(Rule, "rule", 1.0, 1.4..=20.0, "weights of the rule alternatives taken"),
        about(Form, "form", 1.0, 0.5..=20.0, "how far the forms used are behind the usual ones"),
        about(Reinflected, "reinflected", -0.3, -0.4..=0.0, "words that agreement inflects otherwise than the source"),
        about(Disagreement, "disagreement", -2.5, -20.0..=-2.5, "words that keep their source inflection against a rule"),
        about(Unchanged, "unchanged", 0.0, FREE, "words of the target language written as they were"),
        about(Guessed, "guessed", 0.0, -20.0..=1.5, "words whose stem was guessed"),
        about(StandIn, "stand-in", -3.0, -20.0..=-3.0, "words whose form could not be generated"),
        about(Unknown, "unknown", 0.0, -20.0..=1.0, "unknown words that were copied or transliterated"),
        about(Spelling, "spelling", 1.5, FAVOURED, "log10 probability of the transliterations"),
        about(Unlike, "unlike", 0.0, FREE, "how unlike their sources the lemmas used are spelled, from 0 to 1 each"),
        about(Phrases, "phrases", 0.0, FREE, "learned phrases used"),
        about(PhraseTokens, "phrase-tokens", 0.0, FREE, "source words that learned phrases cover"),
        about(PhraseCopies, "phrase-copies", 0.0, FREE, "source words that learned phrases leave as they were"),
        about(Forward, "forward", 1.0, FAVOURED, "log10 probability of the phrases, given their sources"),
        about(Backward, "backward", 0.7, FAVOURED, "log10 probability of the sources, given their phrases"),
        about(LexicalForward, "lexical-forward", 0.3, FAVOURED, "the forward probability, word by word"),
        about(LexicalBackward, "lexical-backward", 0.3, FAVOURED, "the backward probability, word by word"),
        about(Rare, "rare", -0.5, -20.0..=0.0, "one over the count of each learned option"),
        about(Unconfirmed, "unconfirmed", -0.5, -20.0..=-0.5, "content words that learned phrases translate otherwise than the dictionary"),
        about(InDomain, "in-domain", 5.0, FAVOURED, "how like its corpus the rest of the sentence is, for each word of a phrase"),
        about(Overruled, "overruled", -2.0, -20.0..=-2.0, "words that rules shaped and a phrase from another kind of text replaced"),
        about(LearnedLemmas, "learned-lemmas", -1.0, FREE, "lemmas that only parallel text gives"),
        about(LemmaForward, "lemma-forward", 0.7, FAVOURED, "log10 probability of the lemmas in parallel text, given their sources"),
        about(LemmaBackward, "lemma-backward", 0.7, FAVOURED, "log10 probability of the sources, given their learned lemmas"),
        about(Confirmed, "confirmed", 10.0, 10.0..=10.0, "how far your confirmed segments favour the words used"),
        about(Reworded, "reworded", 1.0, 1.0..=1.0, "letters by which rewordings bring it nearer to your confirmed segments"),
        about(Sounded, "sounded", -1.0, -20.0..=3.0, "words of names that are transliterated, though the dictionary has them as common words"),
        about(Revisions, "revisions", 0.0, FREE, "learned revisions of the draft"),
        about(RevisionOdds, "revision-odds", 4.0, OBEYED, "log10 odds of the revisions against the draft, in their contexts"),
        about(RevisionLetters, "revision-letters", 0.0, FREE, "letters that the revisions add"),
        about(Lemmas, "lemmas", 0.2, FAVOURED, "log10 probability under the language model over lemmas"),
        about(Tags, "tags", 0.2, FAVOURED, "log10 probability under the language model over tags"),
        about(Morphemes, "morphemes", 0.4, FAVOURED, "log10 probability under the language model over morphemes"),
        about(Endings, "endings", 2.0, OBEYED, "what the classifier makes of the endings, on a log10 scale"),
        about(Refitted, "refitted", -1.5, -20.0..=0.0, "words of learned phrases that the second step gave another ending"),
        about(Gaps, "gaps", -0.5, FREE, "blocks that fill the gaps of learned phrases"),
        about(Order, "order", 1.0, FAVOURED, "log10 odds of the phrases that changed places doing so"),
        about(Distance, "distance", -0.3, -20.0..=0.0, "source words in phrases that changed places"),
    ]
};

impl Component {
    pub const COUNT: usize = Self::Distance as usize + 1;

    pub fn all() -> impl Iterator<Item = Self> {
        COMPONENTS.iter().map(|about| about.component)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|component| component.name() == name)
    }

    pub fn name(self) -> &'static str {
        COMPONENTS[self as usize].name
    }

    /// The weights that tuning may give it.
    pub fn bounds(self) -> RangeInclusive<f32> {
        COMPONENTS[self as usize].bounds.clone()
    }

    pub fn meaning(self) -> &'static str {
        COMPONENTS[self as usize].meaning
    }
}

/// A number for each component: a candidate's values, or their weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores([f32; Component::COUNT]);

impl Default for Scores {
    fn default() -> Self {
        Self([0.0; Component::COUNT])
    }
}

impl Scores {
    pub fn default_weights() -> Self {
        Self(std::array::from_fn(|index| COMPONENTS[index].default_weight))
    }

    pub fn only(component: Component, value: f32) -> Self {
        let mut scores = Self::default();
        scores[component] = value;
        scores
    }

    pub fn dot(&self, weights: &Self) -> f32 {
        self.0.iter().zip(&weights.0).map(|(value, weight)| value * weight).sum()
    }
}

impl Index<Component> for Scores {
    type Output = f32;

    fn index(&self, component: Component) -> &f32 {
        &self.0[component as usize]
    }
}

impl IndexMut<Component> for Scores {
    fn index_mut(&mut self, component: Component) -> &mut f32 {
        &mut self.0[component as usize]
    }
}

impl AddAssign<&Self> for Scores {
    fn add_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, value)| *sum += value);
    }
}
