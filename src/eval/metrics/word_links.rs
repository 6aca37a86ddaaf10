//! METEOR's alignment: as many links between equal words as can be, crossing as little as can be.

use super::tokens::Symbol;

/// How many pairs of links one stage may compare. The search is exponential, but sentences seldom reach this.
const SEARCH_BUDGET: usize = 1 << 20;

/// The places of two matched words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub hypothesis: usize,
    pub reference: usize,
}

impl Link {
    pub fn is_followed_by(self, next: Self) -> bool {
        next == Self { hypothesis: self.hypothesis + 1, reference: self.reference + 1 }
    }

    fn crosses(self, other: Self) -> bool {
        (self.hypothesis < other.hypothesis) != (self.reference < other.reference)
    }
}

/// A word that is not linked yet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FreeWord {
    pub symbol: Symbol,
    pub place: usize,
}

/// Adds the links of one stage to those of the stages before it.
pub fn add_links(links: &mut Vec<Link>, mut reference: Vec<FreeWord>, mut hypothesis: Vec<FreeWord>) {
    let end = |words: &[FreeWord]| words.last().map_or(1, |word| word.place + 1) as f64;
    let slope = end(&reference) / end(&hypothesis);
    reference.sort_unstable();
    hypothesis.sort_unstable();

    // Uncrossing two links of the same word never adds a crossing, so each word's links run in
    // order, and there is a choice only where one line has the word more often than the other.
    let mut choices = Vec::new();
    for hypothesis in hypothesis.chunk_by(|left, right| left.symbol == right.symbol) {
        let symbol = hypothesis[0].symbol;
        let reference = &reference[reference.partition_point(|word| word.symbol < symbol)..];
        let reference = &reference[..reference.partition_point(|word| word.symbol == symbol)];
        let occurrences =
            (0..reference.len().min(hypothesis.len())).map(|nth| Choice { reference, hypothesis, nth });
        if reference.len() == hypothesis.len() {
            links.extend(occurrences.map(|choice| choice.link(0)));
        } else {
            choices.extend(occurrences);
        }
    }
    let mut search = Search { links, budget: SEARCH_BUDGET, best: None };
    search.extend(&choices, 0, 0);
    match search.best {
        Some(best) => *links = best.links,
        None => links.extend(nearest_the_diagonal(&choices, slope)),
    }
}

/// Which partner to give the `nth` occurrence of a word in the line that has fewer of it.
struct Choice<'a> {
    reference: &'a [FreeWord],
    hypothesis: &'a [FreeWord],
    nth: usize,
}

impl Choice<'_> {
    /// The link made when `skipped` occurrences in the other line have been passed over.
    fn link(&self, skipped: usize) -> Link {
        let place = |own: &[FreeWord], other: &[FreeWord]| {
            own[self.nth + if own.len() > other.len() { skipped } else { 0 }].place
        };
        Link {
            hypothesis: place(self.hypothesis, self.reference),
            reference: place(self.reference, self.hypothesis),
        }
    }

    /// The values open to `skipped`, given its value in the choice before this one.
    fn options(&self, skipped: usize) -> std::ops::Range<usize> {
        (if self.nth == 0 { 0 } else { skipped })..self.reference.len().abs_diff(self.hypothesis.len()) + 1
    }
}

/// For lines too long to search.
fn nearest_the_diagonal(choices: &[Choice], slope: f64) -> impl Iterator<Item = Link> {
    let offset = move |link: Link| (link.hypothesis as f64 * slope - link.reference as f64).abs();
    choices.iter().scan(0, move |skipped, choice| {
        let options = choice.options(*skipped);
        *skipped = options.start;
        while *skipped + 1 < options.end && offset(choice.link(*skipped + 1)) < offset(choice.link(*skipped))
        {
            *skipped += 1;
        }
        Some(choice.link(*skipped))
    })
}

struct Solution {
    crossings: usize,
    links: Vec<Link>,
}

/// Branch and bound, trying first the link that crosses fewest and then one that continues a chunk.
struct Search<'a> {
    links: &'a mut Vec<Link>,
    budget: usize,
    best: Option<Solution>,
}

impl Search<'_> {
    fn extend(&mut self, choices: &[Choice], skipped: usize, crossings: usize) {
        let Some((choice, later)) = choices.split_first() else {
            self.best = Some(Solution { crossings, links: self.links.clone() });
            return;
        };
        let options = choice.options(skipped);
        self.budget = self.budget.saturating_sub(options.len() * (self.links.len() + 1));
        if self.budget == 0 {
            return;
        }
        let mut ranked: Vec<_> = options
            .map(|skipped| {
                let link = choice.link(skipped);
                let added = self.links.iter().filter(|other| other.crosses(link)).count();
                let touches = |other: &Link| other.is_followed_by(link) || link.is_followed_by(*other);
                (crossings + added, !self.links.iter().any(touches), skipped)
            })
            .collect();
        ranked.sort_unstable();
        for (crossings, _, skipped) in ranked {
            if self.best.as_ref().is_some_and(|best| best.crossings <= crossings) {
                break;
            }
            self.links.push(choice.link(skipped));
            self.extend(later, skipped, crossings);
            self.links.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn rank(links: &[Link]) -> (Reverse<usize>, usize) {
        let crossings = links.iter().map(|link| links.iter().filter(|other| other.crosses(*link)).count());
        (Reverse(links.len()), crossings.sum())
    }

    fn best_of_all(reference: &[Symbol], hypothesis: &[Symbol], links: &[Link]) -> (Reverse<usize>, usize) {
        let Some((word, earlier)) = hypothesis.split_last() else { return rank(links) };
        (0..reference.len())
            .filter(|&at| reference[at] == *word && links.iter().all(|link| link.reference != at))
            .map(|at| [links, &[Link { hypothesis: earlier.len(), reference: at }]].concat())
            .map(|more| best_of_all(reference, earlier, &more))
            .fold(best_of_all(reference, earlier, links), Ord::min)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_alignment_is_larger_or_crosses_less(reference in vec(0..3u32, 0..9), hypothesis in vec(0..4u32, 0..9)) {
            let free = |line: &[Symbol]| (0..).zip(line).map(|(place, &symbol)| FreeWord { symbol, place }).collect();
            let mut links = Vec::new();
            add_links(&mut links, free(&reference), free(&hypothesis));
            prop_assert_eq!(rank(&links), best_of_all(&reference, &hypothesis, &[]));
        }
    }
}
