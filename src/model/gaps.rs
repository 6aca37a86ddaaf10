//! The shapes of phrases with gaps. They are stored as any learned options are, with a mark for each gap.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::options::SourceKey;

/// What a translation has in place of its source's first gap, and of its second.
pub const GAP_MARKS: [&str; 2] = ["[1]", "[2]"];
const MAX_GAP_TOKENS: usize = 5;
const MAX_OWN_TOKENS: usize = 3;
/// The most tokens in a phrase with its gaps.
pub const MAX_SHAPE_TOKENS: usize = 2 * MAX_GAP_TOKENS + MAX_OWN_TOKENS;

/// Some tokens of a sentence, of which one or two runs are gaps.
#[derive(Clone, Debug)]
pub struct Shape {
    pub whole: Range<usize>,
    pub gaps: SmallVec<[Range<usize>; 2]>,
}

impl Shape {
    pub fn own_tokens(&self) -> impl Iterator<Item = usize> {
        self.whole.clone().filter(|token| self.gaps.iter().all(|gap| !gap.contains(token)))
    }

    pub fn key(&self, token_key: impl Fn(usize) -> SourceKey) -> SourceKey {
        let keys =
            self.whole.clone().filter_map(|token| match self.gaps.iter().find(|it| it.contains(&token)) {
                Some(gap) => (gap.start == token).then(|| SourceKey::token(GAP_MARKS[0])),
                None => Some(token_key(token)),
            });
        keys.reduce(SourceKey::then).unwrap_or_default()
    }
}

/// Visits each shape in a sentence: a run of own tokens with a gap on either side or both, or two runs around a gap.
pub fn shapes(
    tokens: usize,
    may_own: impl Fn(usize) -> bool,
    may_fill: impl Fn(&Range<usize>) -> bool,
    mut visit: impl FnMut(Shape),
) {
    let runs_from = |start: usize, most: usize| {
        let length = (start..tokens).take(most).take_while(|&token| may_own(token)).count();
        (1..=length).map(move |length| start..start + length)
    };
    for own in (0..tokens).flat_map(|start| runs_from(start, MAX_OWN_TOKENS)) {
        let before = (own.start.saturating_sub(MAX_GAP_TOKENS)..own.start).map(|start| start..own.start);
        let before: SmallVec<[_; MAX_GAP_TOKENS]> = before.filter(&may_fill).collect();
        for gap in &before {
            visit(Shape { whole: gap.start..own.end, gaps: smallvec![gap.clone()] });
        }
        let after = (own.end + 1..=tokens.min(own.end + MAX_GAP_TOKENS)).map(|end| own.end..end);
        for gap in after.filter(&may_fill) {
            for end in
                [gap.end].into_iter().chain(runs_from(gap.end, MAX_OWN_TOKENS - own.len()).map(|it| it.end))
            {
                visit(Shape { whole: own.start..end, gaps: smallvec![gap.clone()] });
            }
            for first in &before {
                visit(Shape { whole: first.start..gap.end, gaps: smallvec![first.clone(), gap.clone()] });
            }
        }
    }
}
