//! What the workers on one text share: the readings of the tokens that any of them has met.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Translator;
use super::clitics::SharedClitics;
use super::parsed_reading::Role;
use super::reading::TokenReadings;
use crate::text::{Text, TokenKind};

/// Past these, what is remembered is dropped, so that memory stays constant over any text.
const MOST_TOKENS: usize = 64_000;
const MOST_GENERATED: usize = 1_400_000;
const LEAST_GENERATED_A_WORKER: usize = 150_000;
const SHARDS: usize = 32;

/// Makes workers that spare each other the analysis of words. Cloning is cheap.
#[derive(Clone)]
pub struct Crew<'t> {
    pub(super) translator: &'t Translator,
    known: Arc<Mutex<Arc<KnownTokens<'t>>>>,
}

impl Translator {
    /// For translating one text on several threads.
    pub fn crew(&self) -> Crew<'_> {
        Crew { translator: self, known: Arc::default() }
    }
}

impl<'t> Crew<'t> {
    /// A set that is not full. A full one lasts until each worker has let go of it.
    pub(super) fn known_tokens(&self) -> Arc<KnownTokens<'t>> {
        let mut known = locked(&self.known);
        if known.is_full() {
            *known = Arc::default();
        }
        known.clone()
    }

    /// How many choices and offers each worker's generator may hold.
    pub(super) fn generated_a_worker(&self) -> usize {
        (MOST_GENERATED / rayon::current_num_threads()).max(LEAST_GENERATED_A_WORKER)
    }
}

type Shard<'t> = FxHashMap<(Text, Option<Role>), Arc<TokenReadings<'t>>>;

/// It only grows, so an address in it names one part for as long as it lasts.
#[derive(Default)]
pub(super) struct KnownTokens<'t> {
    shards: [Mutex<Shard<'t>>; SHARDS],
    count: AtomicUsize,
    clitics: SharedClitics<'t>,
}

impl<'t> KnownTokens<'t> {
    pub fn is_full(&self) -> bool {
        self.count.load(Ordering::Relaxed) > MOST_TOKENS
    }

    /// The role is that which the parser gave the token, if there is a parser.
    pub fn read(
        &self,
        translator: &'t Translator,
        typed: &str,
        kind: TokenKind,
        role: Option<Role>,
    ) -> Arc<TokenReadings<'t>> {
        let (shard, key) =
            (&self.shards[FxBuildHasher.hash_one(typed) as usize % SHARDS], (typed.into(), role));
        if let Some(known) = locked(shard).get(&key) {
            return known.clone();
        }
        let readings = match translator.parser().zip(role) {
            Some((parser, role)) => translator.read_parsed(parser, typed, kind, role),
            None => translator.read_token(typed, kind, &self.clitics),
        };
        self.count.fetch_add(1, Ordering::Relaxed);
        locked(shard).entry(key).or_insert(readings.into()).clone()
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
