//! The ways in which the two-step strategy can be run.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Variant {
    /// A lattice of several word orders goes into the first step, and not one order.
    Reorderings,
    /// The first step may use learned phrases with gaps.
    Gaps,
    /// The first step passes on a lattice of middle-language strings, and not its best alone.
    Lattice,
    /// A classifier inflects in the second step, and not the language model.
    Classifier,
}

impl Variant {
    pub const ALL: [Self; 4] = [Self::Reorderings, Self::Gaps, Self::Lattice, Self::Classifier];

    pub fn name(self) -> &'static str {
        match self {
            Self::Reorderings => "reorderings",
            Self::Gaps => "gaps",
            Self::Lattice => "lattice",
            Self::Classifier => "classifier",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Variant>")]
pub struct Variants([bool; Variant::ALL.len()]);

impl Variants {
    pub fn has(self, variant: Variant) -> bool {
        self.0[variant as usize]
    }
}

impl Default for Variants {
    fn default() -> Self {
        vec![Variant::Lattice].into()
    }
}

impl From<Vec<Variant>> for Variants {
    fn from(chosen: Vec<Variant>) -> Self {
        Self(Variant::ALL.map(|variant| chosen.contains(&variant)))
    }
}

const NONE: &str = "none";

impl fmt::Display for Variants {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = Variant::ALL.into_iter().filter(|&it| self.has(it)).map(Variant::name).collect();
        if names.is_empty() { f.pad(NONE) } else { f.pad(&names.join(",")) }
    }
}

impl FromStr for Variants {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let named = |name: &str| {
            let known = Variant::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(name));
            known.ok_or_else(|| {
                format!("write {NONE}, or any of: {}", Variant::ALL.map(Variant::name).join(","))
            })
        };
        let names = list.split(',').map(str::trim).filter(|name| !name.eq_ignore_ascii_case(NONE));
        names.map(named).collect::<Result<Vec<_>, _>>().map(Self::from)
    }
}
