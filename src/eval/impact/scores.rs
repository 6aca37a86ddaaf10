//! How near the cases are to their references, now and before each edit.

use rustc_hash::FxHashMap;

use super::{Baseline, Case, Impact, Kind};
use crate::eval::metrics::{ChrfReference, ChrfStats};

/// Scores from 0 to 100 are counted in this many equal bands.
pub const BANDS: usize = 10;

/// The chrF++ of the cases of one kind that have a reference.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub kind: Kind,
    /// How many now score in each band.
    pub bands: [usize; BANDS],
    /// Of them all together: before the first edit, and then after each.
    pub history: Vec<f64>,
}

impl Series {
    /// `None` if no such case has been translated. The `impacts` lead up to the baseline.
    pub fn of(kind: Kind, cases: &[Case], baseline: &Baseline, impacts: &[&Impact]) -> Option<Self> {
        let score = |case| {
            let (found, Case { source, reference, .. }) = (baseline.translation(case)?, case);
            let reference = reference.as_deref()?;
            Some((&**source, reference, ChrfReference::new(reference).stats(found)))
        };
        let mut scored: Vec<(&str, &str, ChrfStats)> =
            cases.iter().filter(|case| case.kind == kind).filter_map(score).collect();
        let total =
            |scored: &[(&str, &str, ChrfStats)]| scored.iter().map(|it| it.2).sum::<ChrfStats>().score();
        let (mut bands, mut history) = ([0; BANDS], vec![total(&scored)]);
        for (.., stats) in &scored {
            bands[((stats.score() / 100.0 * BANDS as f64) as usize).min(BANDS - 1)] += 1;
        }
        for impact in impacts.iter().rev() {
            let changes = impact.changes.iter().filter(|change| change.case.kind == kind);
            let earlier: FxHashMap<&str, &str> = changes.map(|it| (&*it.case.source, &*it.before)).collect();
            for (source, reference, stats) in &mut scored {
                if let Some(text) = earlier.get(*source) {
                    *stats = ChrfReference::new(reference).stats(text);
                }
            }
            history.push(total(&scored));
        }
        history.reverse();
        (!scored.is_empty()).then_some(Self { kind, bands, history })
    }
}
