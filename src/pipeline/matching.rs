//! Matching a pattern against a run of words.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use super::reading::Part;
use crate::grammar::Roles;
use crate::grammar::pattern::{Context, Element, Facts, Looks, MAX_ELEMENTS, Pattern};

/// Optional elements that fit the same words multiply the ways to match. Past this many steps, a match fails.
const MAX_STEPS: u32 = 50_000;

pub(super) trait HasFacts: Copy {
    fn facts(&self) -> &Facts;
    fn roles(&self) -> &Roles;

    fn depends_on(&self, _head: &Self) -> bool {
        false
    }
}

impl HasFacts for &Part<'_> {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn roles(&self) -> &Roles {
        &self.roles
    }
}

/// A sentence with one stretch swapped for an alternative, without copying either.
#[derive(Clone, Copy)]
pub(super) struct View<'a, T> {
    pub before: &'a [T],
    pub middle: &'a [T],
    pub after: &'a [T],
}

impl<'a, T> View<'a, T> {
    pub fn whole(words: &'a [T]) -> Self {
        Self { before: words, middle: &[], after: &[] }
    }

    pub fn len(&self) -> usize {
        self.before.len() + self.middle.len() + self.after.len()
    }

    #[inline]
    pub fn get(&self, position: usize) -> Option<&'a T> {
        self.before.get(position).or_else(|| {
            let position = position - self.before.len();
            self.middle.get(position).or_else(|| self.after.get(position - self.middle.len()))
        })
    }

    #[inline]
    pub fn words(&self) -> impl Iterator<Item = &'a T> + use<'a, T> {
        self.before.iter().chain(self.middle).chain(self.after)
    }

    pub fn range(&self, range: Range<usize>) -> impl Iterator<Item = &'a T> {
        range.filter_map(|position| self.get(position))
    }
}

impl<T: HasFacts> View<'_, T> {
    /// The roles of the word at a position and of its two neighbours.
    #[inline]
    pub fn roles_around<'r>(&'r self, position: usize, beyond: &'r Roles) -> [&'r Roles; 3] {
        [position.wrapping_sub(1), position, position + 1]
            .map(|position| self.get(position).map_or(beyond, T::roles))
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Capture {
    start: u16,
    end: u16,
}

/// The words that each element of a pattern took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Captures([Capture; MAX_ELEMENTS]);

impl Captures {
    pub fn of(&self, element: usize) -> Range<usize> {
        self.0[element].start.into()..self.0[element].end.into()
    }

    pub fn set(&mut self, element: usize, words: Range<usize>) {
        self.0[element] = Capture { start: words.start as u16, end: words.end as u16 };
    }
}

/// The end of the longest match of a flat pattern that starts at `start`, and what it captured.
#[inline]
pub(super) fn match_at<T: HasFacts>(
    pattern: &Pattern,
    view: &View<T>,
    start: usize,
) -> Option<(usize, Captures)> {
    // Nearly every attempt fails on its first word.
    if let Some(Element::Words { test, least: 1.., .. }) = pattern.elements.first()
        && !test.holds(view.get(start)?.facts())
    {
        return None;
    }
    let (matcher, mut captures, mut found) =
        (Matcher { pattern, view, steps: Cell::new(0) }, Captures::default(), start);
    let matched = matcher.run(&pattern.elements, start, false, &mut captures, &mut |end, captures| {
        found = end;
        matcher.contexts(&pattern.contexts, &(start..end), captures)
    });
    matched.then_some((found, captures))
}

/// Whether a pattern's contexts hold around words that have matched.
pub(super) fn contexts_hold<T: HasFacts>(
    pattern: &Pattern,
    view: &View<T>,
    words: &Range<usize>,
    captures: &mut Captures,
) -> bool {
    Matcher { pattern, view, steps: Cell::new(0) }.contexts(&pattern.contexts, words, captures)
}

struct Matcher<'a, T> {
    pattern: &'a Pattern,
    view: &'a View<'a, T>,
    steps: Cell<u32>,
}

impl<T: HasFacts> Matcher<'_, T> {
    fn may_step(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) < MAX_STEPS
    }

    /// Matches `elements` from a boundary between words, backtracking until `then` is content.
    fn run(
        &self,
        elements: &[Element],
        boundary: usize,
        backwards: bool,
        captures: &mut Captures,
        then: &mut dyn FnMut(usize, &mut Captures) -> bool,
    ) -> bool {
        let Some((element, rest)) = elements.split_first() else { return then(boundary, captures) };
        let Element::Words { test, least, most, index } = element else {
            let edge = if backwards { 0 } else { self.view.len() };
            return boundary == edge && self.run(rest, boundary, backwards, captures, then);
        };
        let word = |taken: usize| {
            if backwards {
                self.view.get(boundary.checked_sub(taken + 1)?)
            } else {
                self.view.get(boundary + taken)
            }
        };
        let longest =
            (0..*most).take_while(|&taken| word(taken).is_some_and(|word| test.holds(word.facts()))).count();
        (*least..=longest).rev().any(|taken| {
            let next = if backwards { boundary - taken } else { boundary + taken };
            captures.set(*index, boundary.min(next)..boundary.max(next));
            self.may_step() && self.run(rest, next, backwards, captures, then)
        })
    }

    fn contexts(&self, contexts: &[Context], words: &Range<usize>, captures: &mut Captures) -> bool {
        let Some((context, rest)) = contexts.split_first() else { return self.sameness_holds(captures) };
        if context.wanted {
            return self
                .context(context, words, captures, &mut |captures| self.contexts(rest, words, captures));
        }
        let is_there = self
            .context(context, words, &mut captures.clone(), &mut |captures| self.sameness_holds(captures));
        !is_there && self.may_step() && self.contexts(rest, words, captures)
    }

    fn context(
        &self,
        context: &Context,
        words: &Range<usize>,
        captures: &mut Captures,
        then: &mut dyn FnMut(&mut Captures) -> bool,
    ) -> bool {
        let Context { elements, looks, .. } = context;
        match (looks, &self.pattern.elements[0]) {
            (Looks::Back, _) => self.run(elements, words.start, true, captures, &mut |_, found| then(found)),
            (Looks::Ahead, _) => self.run(elements, words.end, false, captures, &mut |_, found| then(found)),
            (_, Element::Words { index, .. }) if self.pattern.is_tree => {
                self.follow(elements, *looks, captures.of(*index), captures, then)
            }
            _ => self.follow(elements, *looks, words.clone(), captures, then),
        }
    }

    /// Matches `elements` along arcs of the tree, starting from any of `words`.
    fn follow(
        &self,
        elements: &[Element],
        looks: Looks,
        words: Range<usize>,
        captures: &mut Captures,
        then: &mut dyn FnMut(&mut Captures) -> bool,
    ) -> bool {
        let Some((Element::Words { test, index, .. }, rest)) = elements.split_first() else {
            return then(captures);
        };
        let from: SmallVec<[T; 2]> = self.view.range(words.clone()).copied().collect();
        self.view.words().enumerate().any(|(position, other)| {
            let is_linked =
                |word: &T| if looks == Looks::Up { word.depends_on(other) } else { other.depends_on(word) };
            from.iter().any(is_linked) && !words.contains(&position) && test.holds(other.facts()) && {
                captures.set(*index, position..position + 1);
                self.may_step() && self.follow(rest, looks, position..position + 1, captures, then)
            }
        })
    }

    fn sameness_holds(&self, captures: &Captures) -> bool {
        self.pattern.sameness.iter().all(|sameness| {
            let [own, other] = sameness.elements.map(|element| captures.of(element));
            let Some(other) = self.view.range(other).next() else { return true };
            let other = other.facts().features.only(sameness.features);
            self.view
                .range(own)
                .all(|word| (word.facts().features.only(sameness.features) == other) == sameness.wanted)
        })
    }
}
