//! The names of parts of speech, features and values.

use super::{Feature, Features, MAX_CATEGORIES, MAX_FEATURES, MAX_VALUES, Pos, UNIVERSAL_TAGS, Value};
use crate::grammar::notation::Words;
use crate::grammar::{Parsed, Problem};
use crate::text::Text;

#[derive(Clone, Debug)]
struct NamedFeature {
    name: Text,
    values: Vec<Text>,
}

/// The names of a pair's parts of speech, features and values. Names match in any letter case, and are shown
/// as first typed. It only grows, so numbers given out stay valid in a clone that an edit extends.
#[derive(Clone, Debug)]
pub struct Inventory {
    categories: Vec<Text>,
    features: Vec<NamedFeature>,
}

impl Default for Inventory {
    fn default() -> Self {
        let stem = NamedFeature { name: "stem".into(), values: Vec::new() };
        Self { categories: UNIVERSAL_TAGS.map(Text::from).into(), features: vec![stem] }
    }
}

fn position(names: &[Text], name: &str) -> Option<usize> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name))
}

fn intern(names: &mut Vec<Text>, name: &str, limit: usize, what: &str) -> Parsed<u8> {
    let index = position(names, name).unwrap_or(names.len());
    if index == limit {
        return Err(too_many(name, limit, what));
    }
    if index == names.len() {
        names.push(name.into());
    }
    Ok(index as u8)
}

fn too_many(name: &str, limit: usize, what: &str) -> Problem {
    Problem::new(
        name,
        format!("`{name}` is past the limit of {limit} {what}"),
        "check its spelling, or use fewer",
    )
}

impl Inventory {
    pub fn pos(&mut self, name: &str) -> Parsed<Pos> {
        intern(&mut self.categories, name, MAX_CATEGORIES, "parts of speech").map(Pos)
    }

    pub fn feature(&mut self, name: &str) -> Parsed<Feature> {
        if let Some(feature) = self.find_feature(name) {
            return Ok(feature);
        }
        if self.features.len() == MAX_FEATURES {
            return Err(too_many(name, MAX_FEATURES - 1, "features"));
        }
        self.features.push(NamedFeature { name: name.into(), values: Vec::new() });
        Ok(Feature(self.features.len() as u8 - 1))
    }

    pub fn value(&mut self, feature: Feature, name: &str) -> Parsed<Value> {
        let values = &mut self.features[feature.0 as usize].values;
        intern(values, name, MAX_VALUES, "values of one feature").map(|index| Value(index + 1))
    }

    pub fn find_pos(&self, name: &str) -> Option<Pos> {
        position(&self.categories, name).map(|index| Pos(index as u8))
    }

    pub fn find_feature(&self, name: &str) -> Option<Feature> {
        self.features
            .iter()
            .position(|known| known.name.eq_ignore_ascii_case(name))
            .map(|index| Feature(index as u8))
    }

    pub fn find_value(&self, feature: Feature, name: &str) -> Option<Value> {
        position(&self.features[feature.0 as usize].values, name).map(|index| Value(index as u8 + 1))
    }

    /// The value of one feature that has the name of this value of another.
    pub fn namesake(&self, from: Feature, value: Value, to: Feature) -> Value {
        if from == to || !value.is_some() {
            value
        } else {
            self.find_value(to, self.value_name(from, value)).unwrap_or_default()
        }
    }

    /// Gives `to` every value that `from` has, so that any can be copied across.
    pub(in crate::grammar) fn share_values(&mut self, from: Feature, to: Feature) -> Parsed<()> {
        self.features[from.0 as usize]
            .values
            .clone()
            .iter()
            .try_for_each(|name| self.value(to, name).map(drop))
    }

    pub fn pos_name(&self, pos: Pos) -> &str {
        &self.categories[pos.0 as usize]
    }

    pub fn pos_names(&self) -> impl Iterator<Item = &str> {
        self.categories.iter().map(Text::as_str)
    }

    /// The name of each feature, with those of its values.
    pub fn feature_values(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
        self.features.iter().map(|feature| (feature.name.as_str(), feature.values.iter().map(Text::as_str)))
    }

    pub fn feature_name(&self, feature: Feature) -> &str {
        &self.features[feature.0 as usize].name
    }

    pub fn value_name(&self, feature: Feature, value: Value) -> &str {
        value
            .0
            .checked_sub(1)
            .map_or("none", |index| &self.features[feature.0 as usize].values[index as usize])
    }

    /// Reads `Case=Nom|Number=Sing`, with bars, spaces or commas between the pairs. `_` is no features.
    pub fn parse_features(&mut self, text: &str) -> Parsed<Features> {
        let mut features = Features::default();
        let mut words = Words::new(if text == "_" { "" } else { text });
        while !words.is_empty() {
            let (feature, value) = self.parse_assignment(&mut words)?;
            features.set(feature, value);
            let _ = words.sign("|") || words.sign(",");
        }
        Ok(features)
    }

    pub(in crate::grammar) fn parse_assignment(&mut self, words: &mut Words) -> Parsed<(Feature, Value)> {
        let name = words.word("a feature")?;
        if !words.sign("=") {
            return Err(Problem::new(
                name,
                format!("`{name}` has no value"),
                "write features like Number=Plur",
            ));
        }
        let feature = self.feature(name)?;
        Ok((feature, self.value(feature, words.word("a value")?)?))
    }

    /// Features as CoNLL-U writes them: `Case=Nom|Number=Sing`, in alphabetical order.
    pub fn describe(&self, features: &Features) -> String {
        let mut shown: Vec<_> =
            features.present().iter().filter(|&feature| feature != Feature::STEM).collect();
        shown.sort_by_cached_key(|&feature| self.feature_name(feature).to_lowercase());
        let pair = |&feature: &Feature| {
            format!("{}={}", self.feature_name(feature), self.value_name(feature, features.get(feature)))
        };
        shown.iter().map(pair).collect::<Vec<_>>().join("|")
    }
}
