//! Eisner's algorithm: the best tree with one root and no crossing arcs, so that every phrase is unbroken.

use super::matrix::Matrix;

/// Scores of spans, by the word at their head's end and then the word at the other. Each is kept transposed too,
/// so that every search runs along rows.
struct Chart {
    words: usize,
    by_head: Vec<f32>,
    by_end: Vec<f32>,
}

impl Chart {
    fn new(words: usize) -> Self {
        Self { words, by_head: vec![0.0; words * words], by_end: vec![0.0; words * words] }
    }

    fn set(&mut self, head: usize, end: usize, score: f32) {
        self.by_head[head * self.words + end] = score;
        self.by_end[end * self.words + head] = score;
    }

    fn headed_by(&self, head: usize) -> &[f32] {
        &self.by_head[head * self.words..][..self.words]
    }

    fn ending_at(&self, end: usize) -> &[f32] {
        &self.by_end[end * self.words..][..self.words]
    }
}

/// Two runs of scores, whose sums are the ways of splitting a span from `first` on.
struct Splits<'a> {
    first: usize,
    sides: [&'a [f32]; 2],
}

impl Splits<'_> {
    fn sums(&self) -> impl Iterator<Item = f32> {
        self.sides[0].iter().zip(self.sides[1]).map(|(a, b)| a + b)
    }

    fn score(&self) -> f32 {
        // `f32::max` looks out for NaN, at three times the cost.
        self.sums().fold(f32::MIN, |best, sum| if sum > best { sum } else { best })
    }

    fn best(&self) -> usize {
        self.first + super::best(self.sums())
    }
}

/// The last word of the left half, under an arc between `left` and `right`.
fn under_arc(complete: &Chart, left: usize, right: usize) -> Splits<'_> {
    Splits {
        first: left,
        sides: [&complete.headed_by(left)[left..right], &complete.headed_by(right)[left + 1..=right]],
    }
}

/// The outermost dependent of `head`, whose phrase reaches `end`.
fn outermost<'a>(complete: &'a Chart, arcs: &'a Chart, head: usize, end: usize) -> Splits<'a> {
    let words = if head < end { head + 1..end + 1 } else { end..head };
    Splits {
        first: words.start,
        sides: [&arcs.headed_by(head)[words.clone()], &complete.ending_at(end)[words]],
    }
}

/// The head of each word, from a row of scores for each. The root heads itself.
pub fn best_tree(scores: &Matrix) -> Vec<usize> {
    let words = scores.rows();
    let (mut complete, mut arcs) = (Chart::new(words), Chart::new(words));
    for length in 1..words {
        for (left, right) in (0..).zip(length..words) {
            let inside = under_arc(&complete, left, right).score();
            for (head, end) in [(left, right), (right, left)] {
                arcs.set(head, end, inside + scores.row(end)[head]);
                complete.set(head, end, outermost(&complete, &arcs, head, end).score());
            }
        }
    }
    let as_root =
        |word| scores.row(word)[word] + complete.headed_by(word)[0] + complete.headed_by(word)[words - 1];
    let root = super::best((0..words).map(as_root));
    let mut heads = vec![root; words];
    let mut spans = vec![(root, 0), (root, words.saturating_sub(1))];
    while let Some((head, end)) = spans.pop() {
        if head != end {
            let dependent = outermost(&complete, &arcs, head, end).best();
            heads[dependent] = head;
            let (left, right) = (head.min(dependent), head.max(dependent));
            let split = under_arc(&complete, left, right).best();
            spans.extend([(dependent, end), (left, split), (right, split + 1)]);
        }
    }
    heads
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_projective_tree(heads: &[usize]) -> bool {
        let descends =
            |word, from| std::iter::successors(Some(word), |&w| Some(heads[w])).take(9).any(|w| w == from);
        let words = || 0..heads.len();
        words().any(|root| heads[root] == root && words().all(|word| descends(word, root)))
            && words()
                .all(|word| (word.min(heads[word])..word.max(heads[word])).all(|w| descends(w, heads[word])))
    }

    #[test]
    fn no_projective_tree_scores_higher() {
        let mut random = fastrand::Rng::with_seed(1);
        for words in (1..=5_usize).cycle().take(40) {
            let mut scores = Matrix::zeros(words, words);
            scores.values_mut().fill_with(|| random.i8(..).into());
            let total = |heads: &[usize]| (0..words).map(|word| scores.row(word)[heads[word]]).sum::<f32>();
            let decode = |code: usize| {
                (0..words as u32).map(|word| code / words.pow(word) % words).collect::<Vec<_>>()
            };
            let all = (0..words.pow(words as u32)).map(decode).filter(|heads| is_projective_tree(heads));
            let found = best_tree(&scores);
            assert!(is_projective_tree(&found));
            assert_eq!(total(&found), all.map(|heads| total(&heads)).fold(f32::MIN, f32::max));
        }
    }
}
