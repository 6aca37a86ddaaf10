//! Telling a translation from a coincidence, after Johnson and others (2007).

pub(super) struct Significance {
    ln_factorials: Vec<f64>,
}

impl Significance {
    pub fn among(sentences: usize) -> Self {
        let sums = (0..=sentences).scan(0.0, |sum, n| {
            *sum += (n.max(1) as f64).ln();
            Some(*sum)
        });
        Self { ln_factorials: sums.collect() }
    }

    /// Minus the log of the chance that two things seen so often meet so often, by the leading term of Fisher's
    /// exact test. The unit is the score of two things that are each seen once, together.
    pub fn of(&self, together: u32, source: u32, target: u32) -> f32 {
        let sentences = self.ln_factorials.len() - 1;
        let [source, target] = [source, target].map(|count| (count.max(together) as usize).min(sentences));
        let together =
            (together as usize).clamp((source + target).saturating_sub(sentences), source.min(target));
        if together * sentences < source * target {
            return 0.0;
        }
        let ln_choose =
            |n: usize, k: usize| self.ln_factorials[n] - self.ln_factorials[k] - self.ln_factorials[n - k];
        let ln_chance = ln_choose(source, together) + ln_choose(sentences - source, target - together)
            - ln_choose(sentences, target);
        (-ln_chance / (sentences.max(2) as f64).ln()) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_single_meeting_of_common_things_is_chance() {
        let significance = Significance::among(10_000);
        assert!((significance.of(1, 1, 1) - 1.0).abs() < 1e-4);
        assert!(significance.of(1, 40, 30) < 0.3);
        assert!(significance.of(5, 40, 30) > 1.5);
        assert_eq!(significance.of(1, 5000, 5000), 0.0);
    }
}
