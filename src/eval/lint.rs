//! Lines that are well formed, and yet can never do their work.

use rustc_hash::FxHashMap;

use super::check::is_own_rule;
use crate::grammar::pattern::Obstacle;
use crate::grammar::rules::{Change, Rule};
use crate::grammar::{Diagnostic, Entry, Feature, Features, Inventory, Location, Pair, PhraseWord, ValueSet};
use crate::pipeline::{Parser, Translator};

#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub faults: Vec<Diagnostic>,
    /// What may be meant as it is.
    pub notes: Vec<Diagnostic>,
}

/// Finds entries that cannot be generated or chosen, and rules that can never fire.
pub fn lint(translator: &Translator) -> Findings {
    let (pair, has_parser) = (translator.pair(), translator.models().syntax.is_some());
    let mut findings = Findings::default();
    for entry in pair.dictionary.entries() {
        findings.examine_entry(entry, pair, has_parser);
    }
    let mut words = Words { values: lexical_values(translator), has_tree: has_parser };
    for rule in pair.tagger.iter().chain(&pair.transfer) {
        match rule.pattern.obstacle(&|feature| words.values_of(feature), words.has_tree) {
            Some(obstacle) if is_own_rule(pair, rule) => {
                let lead = format!("the rule `{}` can never fire", rule.name);
                findings.faults.push(explain(obstacle, &lead, rule.location.clone(), &pair.inventory));
            }
            Some(_) => {}
            None => words.add_writings(rule, &pair.inventory),
        }
    }
    findings
}

impl Findings {
    fn examine_entry(&mut self, entry: &Entry, pair: &Pair, has_tree: bool) {
        let (morphology, inventory) = (&pair.target.morphology, &pair.inventory);
        let name = || format!("the entry {} → {}", entry.fields.source, entry.fields.target);
        let at = |message, remedy: &str| diagnostic(pair.dictionary.location(entry), message, remedy);
        if let Some(obstacle) =
            entry.when.as_ref().and_then(|when| when.obstacle(&|_| ValueSet::ANY, has_tree))
        {
            let lead = format!("{} can never be chosen", name());
            self.faults.push(explain(obstacle, &lead, pair.dictionary.location(entry), inventory));
        }
        for word in &entry.target.words {
            let PhraseWord { lemma, pos: Some(pos), features } = word else { continue };
            let given =
                if std::ptr::eq(word, entry.target.head()) { entry.features } else { Features::default() };
            let wanted = features.as_ref().map_or(given, |own| given.overlaid(own));
            let lexeme = pair.target.lexeme(lemma, *pos, &wanted);
            if morphology.generate(&lexeme, &wanted).is_empty()
                && !morphology.all_forms(&lexeme).iter().any(|form| form.features.agrees_with(&wanted))
            {
                let asked = inventory.describe(&wanted.overlaid(&lexeme.features));
                let with = if asked.is_empty() { asked } else { format!(" with {asked}") };
                let message = format!("{} cannot be generated: {lemma} has no form{with}", name());
                self.faults.push(at(
                    message,
                    "correct the features, or give the word the class or stem that it needs",
                ));
            } else if entry.is_own()
                && lexeme.location.is_none()
                && morphology.class_name(&lexeme).is_empty()
                && morphology.has_class_for(*pos)
            {
                let message =
                    format!("{} never inflects: no {} class fits {lemma}", name(), inventory.pos_name(*pos));
                self.notes
                    .push(at(message, "write the lemma, or put the word in a word list if it never changes"));
            }
        }
    }
}

/// What the words of a sentence can have, as far as the rules have run.
struct Words {
    values: FxHashMap<Feature, ValueSet>,
    has_tree: bool,
}

impl Words {
    fn values_of(&self, feature: Feature) -> ValueSet {
        self.values.get(&feature).copied().unwrap_or_default()
    }

    fn add_writings(&mut self, rule: &Rule, inventory: &Inventory) {
        for change in rule.outputs.iter().flat_map(|output| &output.pieces).flat_map(|piece| &piece.changes) {
            match *change {
                Change::Set { feature, value } => {
                    self.values.insert(feature, self.values_of(feature).with(value));
                }
                Change::Copy { to, from, .. } => {
                    let copied = self.values_of(from).iter().map(|value| inventory.namesake(from, value, to));
                    self.values.insert(to, copied.fold(self.values_of(to), ValueSet::with));
                }
                Change::Attach { .. } => self.has_tree = true,
                Change::Agree { .. } => {}
            }
        }
    }
}

/// The values that morphologies, word lists, entries and the parser name.
fn lexical_values(translator: &Translator) -> FxHashMap<Feature, ValueSet> {
    let (all, mut lexical) = (&translator.pair().inventory, translator.pair().lexical_inventory.clone());
    if let Some(model) = &translator.models().syntax {
        // The parser gives some features only if a rule names them.
        all.feature_values().for_each(|(name, _)| drop(lexical.feature(name)));
        Parser::new(model.clone(), &mut lexical);
    }
    let numbered = lexical.feature_values().filter_map(|(name, values)| {
        let feature = all.find_feature(name)?;
        let values = values.filter_map(|value| all.find_value(feature, value));
        Some((feature, values.fold(ValueSet::default(), ValueSet::with)))
    });
    numbered.collect()
}

fn explain(obstacle: Obstacle, lead: &str, location: Location, inventory: &Inventory) -> Diagnostic {
    let (cause, remedy) = match obstacle {
        Obstacle::Contradiction => (
            "no word can pass all the tests in one of its brackets".into(),
            "join alternatives with | or `or`",
        ),
        Obstacle::Lacks(feature, value) => {
            let name = inventory.feature_name(feature);
            let asked = value.map_or_else(
                || format!("the {name} that it asks for"),
                |value| format!("{name}={}", inventory.value_name(feature, value)),
            );
            (format!("no word has {asked}"), "check its spelling, or set it in an earlier rule")
        }
        Obstacle::NoTree => (
            "it needs a tree, and nothing before it builds one".into(),
            "use `match`, `after` and `before`, or set `head=` in an earlier rule",
        ),
    };
    diagnostic(location, format!("{lead}: {cause}"), remedy)
}

fn diagnostic(location: Location, message: String, remedy: &str) -> Diagnostic {
    Diagnostic { location, column: 1, message, remedy: remedy.into() }
}
