//! All that a translator has learned from confirmed segments, and how it learns more.

use std::hash::BuildHasher;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::forecast::Habits;
use super::lesson::{Lesson, Rendering, Stretch};
use super::temper::Temper;
use super::usage::UsageIndex;
use crate::model::options::SourceKey;
use crate::pipeline::{Strategy, Translator};
use crate::text::TaggedText;

/// Only the latest count, which bounds both memory and the time that a project takes to open.
const MAX_LESSONS: usize = 2048;
/// Learning copies one chapter, and shares the rest with the translators that are still at work. The index of usage
/// has a bit for each of its lessons.
const CHAPTER_LESSONS: usize = u32::BITS as usize;
/// How many confirmed segments it takes to halve the freshness of one.
const HALF_LIFE: f32 = 14.0;

/// For each key: a lesson of the chapter, and a place in its list.
type Index = FxHashMap<SourceKey, SmallVec<[[u16; 2]; 2]>>;

#[derive(Clone, Default)]
struct Chapter {
    lessons: Vec<Arc<Lesson>>,
    terms: Index,
    stretches: Index,
    usage: UsageIndex,
}

/// The oldest first. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Lessons {
    chapters: Vec<Arc<Chapter>>,
    /// Every segment that was last given, those too old to count included.
    given: Arc<FxHashSet<u64>>,
    pub(super) habits: Habits,
}

/// A time that something was met.
pub(super) struct Sighting<'a, T> {
    pub lesson: &'a Lesson,
    /// How many segments have been confirmed since.
    pub age: usize,
    pub seen: &'a T,
}

impl Chapter {
    fn push(&mut self, lesson: Arc<Lesson>) {
        let number = self.lessons.len() as u16;
        for (place, (key, _)) in (0..).zip(&lesson.terms) {
            self.terms.entry(*key).or_default().push([number, place]);
        }
        for (place, (key, _)) in (0..=u16::MAX).zip(&lesson.stretches) {
            self.stretches.entry(*key).or_default().push([number, place]);
        }
        self.usage.add(number, &lesson.usage);
        self.lessons.push(lesson);
    }
}

impl Lessons {
    pub fn is_empty(&self) -> bool {
        self.chapters.is_empty()
    }

    /// The latest first.
    pub(super) fn of_term(&self, key: SourceKey) -> impl Iterator<Item = Sighting<'_, Rendering>> {
        self.sightings(key, |chapter| &chapter.terms, |lesson| &lesson.terms)
    }

    pub(super) fn of_stretch(&self, key: SourceKey) -> impl Iterator<Item = Sighting<'_, Stretch>> {
        self.sightings(key, |chapter| &chapter.stretches, |lesson| &lesson.stretches)
    }

    /// Each chapter's index with its lessons, the latest chapter first.
    pub(super) fn usage(&self) -> impl Iterator<Item = (&UsageIndex, &[Arc<Lesson>])> {
        self.chapters.iter().rev().map(|chapter| (&chapter.usage, &chapter.lessons[..]))
    }

    /// The zero of the digits that the translator last used in a correction, or twice running.
    pub(super) fn zero(&self) -> Option<char> {
        let latest_first = self.chapters.iter().flat_map(|chapter| &chapter.lessons).rev();
        let mut later = None;
        latest_first.filter(|lesson| lesson.zero.is_some()).find_map(|lesson| {
            let is_repeated = std::mem::replace(&mut later, lesson.zero) == lesson.zero;
            lesson.zero.filter(|_| is_repeated || lesson.closeness > 0.0)
        })
    }

    fn sightings<'a, T: 'a>(
        &'a self,
        key: SourceKey,
        index: fn(&Chapter) -> &Index,
        list: fn(&Lesson) -> &[(SourceKey, T)],
    ) -> impl Iterator<Item = Sighting<'a, T>> {
        let mut since = 0;
        self.chapters.iter().rev().flat_map(move |chapter| {
            since += chapter.lessons.len();
            let since_first = since - 1;
            index(chapter).get(&key).into_iter().flatten().rev().map(move |place| {
                let [number, place] = place.map(usize::from);
                let lesson = &chapter.lessons[number];
                Sighting { lesson, age: since_first - number, seen: &list(lesson)[place].1 }
            })
        })
    }

    fn push(&mut self, lesson: Lesson, temper: &Temper) {
        self.habits = self.habits_after(&lesson, temper);
        if self.chapters.last().is_none_or(|last| last.lessons.len() == CHAPTER_LESSONS) {
            self.chapters.push(Arc::default());
        }
        if let Some(last) = self.chapters.last_mut() {
            Arc::make_mut(last).push(lesson.into());
        }
        if self.chapters.iter().map(|chapter| chapter.lessons.len()).sum::<usize>() > MAX_LESSONS {
            self.chapters.remove(0);
        }
    }

    fn retain(&mut self, is_kept: impl Fn(&Lesson) -> bool) {
        for chapter in self.chapters.iter_mut().filter(|it| !it.lessons.iter().all(|lesson| is_kept(lesson)))
        {
            let mut kept = Chapter::default();
            chapter.lessons.iter().filter(|lesson| is_kept(lesson)).for_each(|it| kept.push(it.clone()));
            *chapter = kept.into();
        }
        self.chapters.retain(|chapter| !chapter.lessons.is_empty());
    }
}

impl Translator {
    /// The translator that has learned from just these confirmed segments, each a source and its translation,
    /// with or without typed tags. Only those that are new to it take time, and they count as the latest.
    pub fn having_learned(&self, confirmed: &[(&str, &str)]) -> Self {
        let (mut lessons, mut given, mut new) = (self.lessons.clone(), FxHashSet::default(), Vec::new());
        for texts in confirmed {
            let id = FxBuildHasher.hash_one(texts);
            new.extend((given.insert(id) && !lessons.given.contains(&id)).then_some((id, texts)));
        }
        lessons.retain(|lesson| given.contains(&lesson.id));
        lessons.given = given.into();
        let (untaught, new) = (self.untaught(), &new[new.len().saturating_sub(MAX_LESSONS)..]);
        // A worker gets faster as it goes, so each thread has one long run.
        let runs = new.par_chunks(new.len().div_ceil(rayon::current_num_threads()).max(CHAPTER_LESSONS));
        let learn = |run: &[(u64, &(&str, &str))]| {
            let mut worker = untaught.worker();
            let lesson = |&(id, (source, target)): &(u64, &(&str, &str))| {
                let [source, target] = [source, target].map(|typed| TaggedText::parse(typed));
                Lesson::new(id, source.text(), target.text(), &mut worker)
            };
            run.iter().map(lesson).collect::<Vec<_>>()
        };
        runs.flat_map_iter(learn)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|lesson| lessons.push(lesson, Temper::of(self.pair())));
        self.with_lessons(lessons)
    }

    /// The translator that has learned from one more segment of plain text.
    pub fn having_learned_also(&self, source: &str, target: &str) -> Self {
        let (mut lessons, id) = (self.lessons.clone(), FxBuildHasher.hash_one((source, target)));
        lessons.push(Lesson::new(id, source, target, &mut self.untaught().worker()), Temper::of(self.pair()));
        self.with_lessons(lessons)
    }

    /// Post-edits are always set beside the default strategy's draft, so that they teach the same whenever they are read.
    pub(super) fn untaught(&self) -> Self {
        self.with_lessons(Lessons::default()).with_strategy(Strategy::default())
    }

    pub(super) fn lessons_in_use(&self) -> Option<&Lessons> {
        let applies = self.strategy().uses_learned_options() && self.strategy().uses_dictionary();
        Some(&self.lessons).filter(|lessons| applies && !lessons.is_empty())
    }
}

impl<T> Sighting<'_, T> {
    pub fn freshness(&self, floor: f32) -> f32 {
        freshness(self.age, floor)
    }
}

/// From `floor` to 1. What was confirmed lately is likelier to be from the same text.
pub(super) fn freshness(age: usize, floor: f32) -> f32 {
    floor + (1.0 - floor) * 0.5_f32.powf(age as f32 / HALF_LIFE)
}
