//! From a lexeme and features to forms.

use smallvec::SmallVec;

use super::paradigm::{Combination, MAX_RIVALS, Row};
use super::{Lexeme, Morphology};
use crate::grammar::{Feature, FeatureSet, Features, Value};
use crate::text::Text;

/// The cost of each step down a list of stems, such as a noun's several plurals.
const LATER_STEM: f32 = -0.5;

#[derive(Clone, Debug)]
pub struct Form {
    pub text: Text,
    /// What its affixes and its lexeme say.
    pub features: Features,
    /// 0 for the usual form, and less for the others.
    pub weight: f32,
}

impl Morphology {
    /// The forms that show the most of `wanted`, the usual one first. What is not asked for takes the
    /// paradigm's default, or else is left open, which can give several forms.
    pub fn generate(&self, lexeme: &Lexeme, wanted: &Features) -> SmallVec<[Form; 2]> {
        let paradigm = self.paradigm(lexeme.paradigm);
        let asked = wanted.overlaid(&lexeme.features);
        let asked = asked.only(asked.present().intersection(paradigm.features));
        let asked_for = asked.present();
        let shown = |combination: &Combination| combination.present.intersection(asked_for).len();
        let combinations = self.writings.get((lexeme.paradigm, asked), |all| {
            let is_written = |_, row: &Row| {
                !row.is_variant && row.trigger.is_none_or(|feature| asked_for.contains(feature))
            };
            paradigm.combinations(&paradigm.defaults.overlaid(&asked), is_written, |combination| {
                all.push(combination.clone())
            });
            all.sort_by_key(|combination| std::cmp::Reverse(shown(combination)));
        });
        let mut forms: SmallVec<[Form; 2]> = SmallVec::new();
        for equals in combinations.chunk_by(|a, b| shown(a) == shown(b)) {
            for form in
                equals.iter().flat_map(|combination| self.forms_of(lexeme, combination)).take(MAX_RIVALS)
            {
                match forms.iter_mut().find(|known| known.text == form.text) {
                    Some(known) if known.weight < form.weight => *known = form,
                    Some(_) => {}
                    None => forms.push(form),
                }
            }
            if !forms.is_empty() {
                break;
            }
        }
        forms.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let best = forms.first().map_or(0.0, |form| form.weight);
        forms.iter_mut().for_each(|form| form.weight -= best);
        forms
    }

    /// Every form that analyses as exactly these features, with or without those that are only ever read.
    pub fn spellings(&self, lexeme: &Lexeme, features: &Features, with_variants: bool) -> Vec<Form> {
        self.forms_open_in(lexeme, features, FeatureSet::default(), with_variants)
    }

    /// As [`spellings`](Self::spellings), but with any values or none for the `open` features.
    pub fn forms_open_in(
        &self,
        lexeme: &Lexeme,
        features: &Features,
        open: FeatureSet,
        with_variants: bool,
    ) -> Vec<Form> {
        let (features, free) = (features.without(open), open.with(Feature::STEM));
        let (mut forms, shown) = (Vec::new(), features.present().union(self.internal).union(free));
        self.paradigm(lexeme.paradigm).combinations(
            &features.overlaid(&lexeme.features),
            |_, row| (with_variants || !row.is_variant) && row.present.without(shown).is_empty(),
            |combination| forms.extend(self.forms_of(lexeme, combination)),
        );
        forms.retain(|form| form.features.without(free) == features);
        forms.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        forms
    }

    /// The lexeme's table of forms, without those of its optional slots.
    pub fn all_forms(&self, lexeme: &Lexeme) -> Vec<Form> {
        let mut forms = Vec::new();
        self.paradigm(lexeme.paradigm).combinations(
            &lexeme.features,
            |_, row| !row.is_variant && row.trigger.is_none(),
            |combination| forms.extend(self.forms_of(lexeme, combination)),
        );
        forms
    }

    fn forms_of(&self, lexeme: &Lexeme, combination: &Combination) -> impl Iterator<Item = Form> {
        let paradigm = self.paradigm(lexeme.paradigm);
        let name: Value = paradigm.stem_of(&combination.features);
        let stems = lexeme.stems.iter().filter(move |stem| stem.names.contains(name));
        stems.enumerate().map(move |(rank, stem)| Form {
            text: paradigm.assemble(&stem.text, &combination.choice, |_| true),
            features: combination.features.overlaid(&lexeme.features).without(self.internal),
            weight: combination.weight + LATER_STEM * rank as f32,
        })
    }
}
