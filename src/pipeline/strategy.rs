//! Strategies: which of the one engine's resources a translation may use.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::grammar::rules::Rule;

/// Which of the engine's resources a translation may use. [`meaning`](Self::meaning) describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Strategy {
    #[default]
    Hybrid,
    Rules,
    Direct,
    Statistical,
    Example,
    Factored,
    TwoStep,
}

impl Strategy {
    pub const ALL: [Self; 7] = [
        Self::Hybrid,
        Self::Rules,
        Self::Direct,
        Self::Statistical,
        Self::Example,
        Self::Factored,
        Self::TwoStep,
    ];

    /// As `--strategy` spells it, and as [`FromStr`] reads it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hybrid => "hybrid",
            Self::Rules => "rules",
            Self::Direct => "direct",
            Self::Statistical => "statistical",
            Self::Factored => "factored",
            Self::TwoStep => "two-step",
            Self::Example => "example",
        }
    }

    pub fn title(self) -> String {
        let (first, rest) = self.name().split_at(1);
        first.to_ascii_uppercase() + rest
    }

    /// What it uses, in one line.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Hybrid => "Rules, dictionary and all that was learned from corpora",
            Self::Rules => "Rules, dictionary and language model; nothing learned from parallel text",
            Self::Direct => "Word-by-word look-up, then rearrangement by tags alone",
            Self::Statistical => "Learned phrases and their order; no rules or dictionary",
            Self::Factored => "As hybrid, with lemmas and their morphology ranked apart as well",
            Self::TwoStep => "First the lemmas and their order, in a middle language; then their endings",
            Self::Example => {
                "The nearest match in the memory, with what differs translated again; else as hybrid"
            }
        }
    }

    /// The least percentage at which a match in the memory is adapted, if any is.
    pub fn adapts_from(self) -> Option<u8> {
        match self {
            Self::Hybrid => Some(70),
            Self::Example => Some(50),
            _ => None,
        }
    }

    /// The strategy whose weights it takes. Without a memory, the two are the same.
    pub fn weighed_as(self) -> Self {
        if self == Self::Example { Self::Hybrid } else { self }
    }

    /// Whether words are analysed and looked up in the dictionary.
    pub(super) fn uses_dictionary(self) -> bool {
        self != Self::Statistical
    }

    pub(super) fn uses_multiword_entries(self) -> bool {
        !matches!(self, Self::Direct | Self::Statistical)
    }

    pub(super) fn uses_rule(self, rule: &Rule) -> bool {
        match self {
            Self::Hybrid | Self::Rules | Self::Example | Self::Factored | Self::TwoStep => true,
            Self::Direct => rule.pattern.tests_tags_alone(),
            Self::Statistical => false,
        }
    }

    pub fn uses_learned_options(self) -> bool {
        !matches!(self, Self::Rules | Self::Direct)
    }

    /// Whether it is only there for a target language that has factor models.
    pub fn needs_factors(self) -> bool {
        matches!(self, Self::Factored | Self::TwoStep)
    }

    /// Whether learned phrases may change places, there being no rules to order them.
    pub(super) fn swaps_phrases(self) -> bool {
        self == Self::Statistical
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|strategy| strategy.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("choose one of: {}", Self::ALL.map(Self::name).join(", ")))
    }
}
