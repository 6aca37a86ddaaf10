//! How readily a pair learns. The values were chosen by `tarjuma replay` on the tuning sets.

use std::ops::Range;

use super::forecast::Clues;
use crate::grammar::Pair;

pub(super) struct Temper {
    /// A post-edit that keeps this much of the draft corrects it, where one that keeps less is a fresh translation.
    pub close: Range<f32>,
    /// Those of the forecast, before any segment has tested it.
    pub first_weights: Clues,
    /// What a lemma earns for its share of the sightings, if it is the engine's own or is forecast to beat that.
    pub for_share: f32,
}

impl Temper {
    pub fn of(pair: &Pair) -> &'static Self {
        if pair.lender().is_some() { &CLOSE_PAIR } else { &DISTANT_PAIR }
    }
}

static DISTANT_PAIR: Temper = Temper {
    close: 0.7..0.9,
    first_weights: [-0.2, 0.76, -0.95, -0.07, 0.1, 0.18, 0.25, 0.45, 0.12],
    for_share: 0.15,
};

/// The draft is oftener right, and even a fresh translation is much like it.
static CLOSE_PAIR: Temper = Temper {
    close: 0.8..0.95,
    first_weights: [-0.55, 0.2, -0.4, 0.03, 0.05, 0.05, 0.35, 0.75, 0.1],
    for_share: 0.0,
};
