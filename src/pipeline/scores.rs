//! The features of a candidate's one log-linear score.

use std::ops::{AddAssign, Index, IndexMut};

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
}

struct About {
    component: Component,
    name: &'static str,
    default_weight: f32,
    meaning: &'static str,
}

const fn about(
    component: Component,
    name: &'static str,
    default_weight: f32,
    meaning: &'static str,
) -> About {
    About { component, name, default_weight, meaning }
}

const COMPONENTS: [About; 14] = [
    about(Component::LanguageModel, "lm", 1.0, "log10 probability under the language model"),
    about(Component::Unseen, "unseen", -1.0, "words that the language model has never seen"),
    about(Component::Words, "words", 0.5, "words written"),
    about(Component::Letters, "letters", 0.1, "letters written"),
    about(Component::Sense, "sense", 2.0, "log10 of the weights of the entries used"),
    about(
        Component::Multiword,
        "multiword",
        2.0,
        "source words beyond the first that multiword entries cover",
    ),
    about(Component::Reading, "reading", 1.5, "how far the readings used are behind the tagger's choice"),
    about(Component::Rule, "rule", 1.0, "weights of the rule alternatives taken"),
    about(Component::Form, "form", 1.0, "how far the forms used are behind the usual ones"),
    about(
        Component::Reinflected,
        "reinflected",
        -0.3,
        "words that agreement inflects otherwise than the source",
    ),
    about(
        Component::Disagreement,
        "disagreement",
        -2.5,
        "words that keep their source inflection against a rule",
    ),
    about(Component::Unchanged, "unchanged", 0.0, "source words written as they were"),
    about(Component::Guessed, "guessed", 0.0, "words whose stem was guessed"),
    about(Component::StandIn, "stand-in", -3.0, "words whose form could not be generated"),
];

impl Component {
    pub const COUNT: usize = COMPONENTS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        COMPONENTS.iter().map(|about| about.component)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|component| component.name() == name)
    }

    pub fn name(self) -> &'static str {
        COMPONENTS[self as usize].name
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
        Self(COMPONENTS.map(|about| about.default_weight))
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
