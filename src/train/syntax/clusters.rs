//! Classes of words that keep the same company, by the exchange algorithm of Kneser and Ney (1993).

use rustc_hash::FxHashMap;

use crate::model::syntax::clues::normal;
use crate::text::Text;
use crate::train::progress::{Cancelled, Progress};

const CLUSTERS: usize = 256;
const LEAST_COUNT: u32 = 3;
const ROUNDS: usize = 5;
/// Stands for the edges of a sentence.
const EDGE: u32 = 0;

/// Counts of words and of pairs of neighbours.
#[derive(Default)]
pub struct Company {
    ids: FxHashMap<Text, u32>,
    pairs: FxHashMap<[u32; 2], u32>,
}

#[derive(Clone, Default)]
struct Word {
    count: u32,
    /// Those before it and those after it, with their counts.
    neighbours: [Vec<(u32, u32)>; 2],
    /// 0 holds the edges and the rare words, which never move.
    cluster: usize,
}

impl Company {
    pub fn add<'a>(&mut self, sentence: impl Iterator<Item = &'a str>) {
        let mut previous = EDGE;
        for word in sentence {
            let next = self.ids.len() as u32 + 1;
            let id = *self.ids.entry(normal(word)).or_insert(next);
            if id != previous {
                *self.pairs.entry([previous, id]).or_default() += 1;
            }
            previous = id;
        }
        *self.pairs.entry([previous, EDGE]).or_default() += 1;
    }

    /// The cluster, from 1, of each word that is common enough to have one.
    pub fn clusters(self, progress: &Progress) -> Result<Vec<(Text, u16)>, Cancelled> {
        let mut words = vec![Word::default(); self.ids.len() + 1];
        for (&[first, second], &count) in &self.pairs {
            words[second as usize].count += count;
            words[second as usize].neighbours[0].push((first, count));
            words[first as usize].neighbours[1].push((second, count));
        }
        let mut common: Vec<_> = (1..words.len()).filter(|&id| words[id].count >= LEAST_COUNT).collect();
        common.sort_by_key(|&id| std::cmp::Reverse(words[id].count));
        (1..CLUSTERS).zip(&common).for_each(|(cluster, &id)| words[id].cluster = cluster);
        let mut counts = Counts::new();
        for (&pair, &count) in &self.pairs {
            let [first, second] = pair.map(|id| words[id as usize].cluster);
            counts.add(first, second, count.into());
        }
        for round in 0..ROUNDS {
            progress.advance(round, ROUNDS)?;
            for &id in &common {
                let sides = words[id].neighbours.each_ref().map(|neighbours| {
                    let mut by_cluster = [0; CLUSTERS];
                    neighbours.iter().for_each(|&(other, count)| {
                        by_cluster[words[other as usize].cluster] += i64::from(count)
                    });
                    by_cluster.into_iter().enumerate().filter(|&(_, count)| count > 0).collect()
                });
                counts.shift(words[id].cluster, &sides, -1);
                words[id].cluster = counts.best_cluster(&sides);
                counts.shift(words[id].cluster, &sides, 1);
            }
        }
        let clustered = self.ids.into_iter().map(|(word, id)| (word, words[id as usize].cluster as u16));
        Ok(clustered.filter(|&(_, cluster)| cluster > 0).collect())
    }
}

/// The clusters before a word and after it, with their counts.
type Sides = [Vec<(usize, i64)>; 2];

struct Counts {
    /// For each side, by the neighbour's cluster and then the word's.
    pairs: [Vec<[i64; CLUSTERS]>; 2],
    sizes: [i64; CLUSTERS],
    /// `n ln n` for small counts.
    entropies: Vec<f64>,
}

fn entropy(count: i64) -> f64 {
    count as f64 * (count.max(1) as f64).ln()
}

impl Counts {
    fn new() -> Self {
        let pairs = [(); 2].map(|()| vec![[0; CLUSTERS]; CLUSTERS]);
        Self { pairs, sizes: [0; CLUSTERS], entropies: (0..1 << 16).map(entropy).collect() }
    }

    fn add(&mut self, first: usize, second: usize, count: i64) {
        self.pairs[0][first][second] += count;
        self.pairs[1][second][first] += count;
        self.sizes[second] += count;
    }

    fn shift(&mut self, cluster: usize, [before, after]: &Sides, sign: i64) {
        before.iter().for_each(|&(other, count)| self.add(other, cluster, sign * count));
        after.iter().for_each(|&(other, count)| {
            self.add(cluster, other, sign * count);
            self.sizes[other] -= sign * count;
        });
    }

    /// Where a word that is in no cluster makes the text likeliest.
    fn best_cluster(&self, sides: &Sides) -> usize {
        let of = |count: i64| self.entropies.get(count as usize).copied().unwrap_or_else(|| entropy(count));
        let total: i64 = sides[0].iter().map(|(_, count)| count).sum();
        let mut gains = self.sizes.map(|size| 2.0 * (of(size) - of(size + total)));
        for (side, pairs) in sides.iter().zip(&self.pairs) {
            for &(other, count) in side {
                gains
                    .iter_mut()
                    .zip(&pairs[other])
                    .for_each(|(gain, &known)| *gain += of(known + count) - of(known));
            }
        }
        (1..CLUSTERS).max_by(|&a, &b| gains[a].total_cmp(&gains[b])).unwrap_or(1)
    }
}
