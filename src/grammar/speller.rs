//! Weighted letter substitutions, which respell a word or carry it into another script.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::{Diagnostic, Problem, SourceFile, notation, table};
use crate::text::{Folding, Text};

/// Costs are counted in these steps, so that they can be ordered exactly.
const STEPS_IN_ONE: f32 = 100.0;
const UNREACHABLE: u32 = u32::MAX / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Anywhere,
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
struct Substitution {
    from: Text,
    to: Text,
    place: Place,
    cost: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Speller {
    /// In order of their first byte.
    substitutions: Vec<Substitution>,
    /// Whether a letter may also stay as it is, at no cost.
    keeps_letters: bool,
}

#[derive(Clone, Copy)]
struct Step<'a> {
    to: &'a str,
    next_byte: usize,
    cost: u32,
}

impl Speller {
    /// A speller whose only spelling of a word is the word.
    pub fn keeping_letters() -> Self {
        Self { substitutions: Vec::new(), keeps_letters: true }
    }

    /// From a table of `from`, `to`, `place` and `cost`.
    pub fn read(
        file: &SourceFile,
        folding: &Folding,
        keeps_letters: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut substitutions = Vec::new();
        table::read(file, ["from", "to", "place", "cost"], 1, diagnostics, |[from, to, place, cost], _| {
            let place = match place.to_lowercase().as_str() {
                "" => Place::Anywhere,
                "start" => Place::Start,
                "middle" => Place::Middle,
                "end" => Place::End,
                _ => {
                    return Err(Problem::new(
                        place,
                        format!("`{place}` is not a place"),
                        "write start, middle, end or nothing",
                    ));
                }
            };
            let cost = if cost.is_empty() { 0.0 } else { notation::number(cost)?.abs() };
            let from = folding.plain(&from.to_lowercase());
            if !from.is_empty() {
                substitutions.push(Substitution {
                    from,
                    to: to.into(),
                    place,
                    cost: (cost * STEPS_IN_ONE) as u32,
                });
            }
            Ok(())
        });
        substitutions.sort_by_key(|change| change.from.as_bytes().first().copied());
        Self { substitutions, keeps_letters }
    }

    /// The spellings of a word with their costs, cheapest first. The same spelling can come twice.
    pub fn spellings<'a>(&'a self, word: &'a str) -> impl Iterator<Item = (Text, f32)> {
        let mut steps: Vec<SmallVec<[Step; 4]>> = vec![SmallVec::new(); word.len()];
        let mut cheapest_rest = vec![UNREACHABLE; word.len() + 1];
        cheapest_rest[word.len()] = 0;
        for (byte, letter) in word.char_indices().rev() {
            let kept = Step {
                to: &word[byte..byte + letter.len_utf8()],
                next_byte: byte + letter.len_utf8(),
                cost: 0,
            };
            let all = self.keeps_letters.then_some(kept).into_iter().chain(self.steps_at(word, byte));
            steps[byte] = all.filter(|step| cheapest_rest[step.next_byte] < UNREACHABLE).collect();
            let through = steps[byte].iter().map(|step| step.cost + cheapest_rest[step.next_byte]);
            cheapest_rest[byte] = through.min().unwrap_or(UNREACHABLE);
        }
        // A* with an exact estimate. Ties go to the longest, so each spelling is finished before the next is begun.
        let mut open = BinaryHeap::from([(Reverse(cheapest_rest[0]), 0, Text::default())]);
        std::iter::from_fn(move || {
            loop {
                let (Reverse(total), byte, written) = open.pop()?;
                let Some(onward) = steps.get(byte) else {
                    return Some((written, total as f32 / STEPS_IN_ONE));
                };
                for step in onward {
                    let total = total - cheapest_rest[byte] + step.cost + cheapest_rest[step.next_byte];
                    open.push((Reverse(total), step.next_byte, written.clone() + step.to));
                }
            }
        })
    }

    fn steps_at<'a>(&'a self, word: &'a str, byte: usize) -> impl Iterator<Item = Step<'a>> {
        let rest = &word[byte..];
        let first = rest.as_bytes().first();
        let start = self.substitutions.partition_point(|change| change.from.as_bytes().first() < first);
        let alike = self.substitutions[start..]
            .iter()
            .take_while(move |change| change.from.as_bytes().first() == first);
        alike.filter(move |change| rest.starts_with(change.from.as_str())).filter_map(move |change| {
            let (at_start, at_end) = (byte == 0, rest.len() == change.from.len());
            let fits = match change.place {
                Place::Anywhere => true,
                Place::Start => at_start,
                Place::Middle => !at_start && !at_end,
                Place::End => at_end,
            };
            fits.then_some(Step { to: &change.to, next_byte: byte + change.from.len(), cost: change.cost })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grammar::Author;

    #[test]
    fn spellings_come_cheapest_first_and_obey_their_place() {
        let file = SourceFile::new(
            "t",
            "from\tto\tplace\tcost\nk\tK\nk\tQ\t\t1\na\tA\na\t\tmiddle\t0.5\n",
            Author::User,
        );
        let speller = Speller::read(&file, &Folding::new(Default::default()), false, &mut Vec::new());
        let spelled: Vec<_> = speller.spellings("kaa").map(|(text, cost)| format!("{text} {cost}")).collect();
        assert_eq!(spelled, ["KAA 0", "KA 0.5", "QAA 1", "QA 1.5"]);
        assert_eq!(speller.spellings("kz").count(), 0);
    }
}
