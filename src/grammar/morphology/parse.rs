//! Reading a morphology file: its letter sets, slots, joins and clitics.

use rustc_hash::FxHashMap;

use super::budget::Budgets;
use super::joins::{Join, Joins};
use super::overlay::overlaid;
use super::paradigm::{Paradigm, Row, StemName};
use super::shape::{LetterSets, Scope};
use super::{AgreementShift, Clitic, Leaning, Morphology};
use crate::grammar::features::MAX_FEATURES;
use crate::grammar::notation::{Block, Words};
use crate::grammar::pattern::parse_values;
use crate::grammar::{Diagnostic, Feature, Features, Inventory, Parsed, Problem, SourceFile};
use crate::text::{Folding, Text};

const MAX_JOINS_A_LINE: usize = 5000;
pub(super) const MAX_ROWS: usize = 5000;

/// A row as written, before a template says on which side of the stem its slot stands.
pub(super) struct WrittenRow {
    pub form: Text,
    pub row: Row,
}

pub(super) struct Parser<'a> {
    pub morphology: Morphology,
    pub inventory: &'a mut Inventory,
    pub letter_sets: LetterSets,
    pub slots: FxHashMap<Text, Vec<WrittenRow>>,
    pub joins: FxHashMap<Text, Joins>,
    pub budgets: Budgets,
}

impl Morphology {
    /// Each later file is laid over the first. With no file, no word of the language inflects.
    pub fn parse(
        files: &[&SourceFile],
        folding: Folding,
        inventory: &mut Inventory,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let invariable =
            Paradigm { name: "invariable".into(), stems: base_stem(inventory), ..Default::default() };
        let morphology = Self {
            folding,
            paradigms: vec![invariable],
            classes: Vec::new(),
            clitics: Vec::new(),
            leaning: Vec::new(),
            word_joins: Joins::default(),
            sandhi: Vec::new(),
            shifts: Vec::new(),
            internal: [Feature::STEM].into_iter().collect(),
            affixes: Default::default(),
            readings: Default::default(),
            writings: Default::default(),
        };
        let mut parser = Parser {
            morphology,
            inventory,
            letter_sets: Default::default(),
            slots: Default::default(),
            joins: Default::default(),
            budgets: Default::default(),
        };
        for block in overlaid(files) {
            parser.block(&block, diagnostics);
        }
        parser.morphology.word_joins = parser.joins.remove("words").unwrap_or_default();
        parser.morphology
    }
}

pub(super) fn base_stem(inventory: &mut Inventory) -> Vec<StemName> {
    vec![StemName { name: inventory.value(Feature::STEM, "base").unwrap_or_default(), like: None }]
}

impl Parser<'_> {
    fn block(&mut self, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let head = block.head.words();
        let Some(kind) = ["slot", "joins", "sandhi", "paradigm", "class"]
            .into_iter()
            .find(|kind| head.clone().keyword(kind))
        else {
            if block.head.parse(diagnostics, |words| self.statement(words)).is_some() {
                let stray = |line: &crate::grammar::notation::Line| {
                    line.diagnostic(
                        line.words().problem("this line belongs to no block", "move it to the left margin"),
                    )
                };
                diagnostics.extend(block.body.iter().map(stray));
            }
            return;
        };
        let name = block.head.parse(diagnostics, |words| {
            let name = words.word("").and_then(|_| words.word("a name"))?;
            self.budgets.paradigms_and_classes.spend(matches!(kind, "paradigm" | "class").into(), name)?;
            Ok(name)
        });
        let Some(name) = name else { return };
        match kind {
            "slot" => {
                let rows =
                    block.body.iter().filter_map(|line| line.parse(diagnostics, |words| self.rows(words)));
                let rows = rows.flatten().collect();
                self.slots.insert(name.into(), rows);
            }
            "joins" => {
                let joins =
                    block.body.iter().filter_map(|line| line.parse(diagnostics, |words| self.join(words)));
                let joins = Joins(joins.flatten().collect());
                self.joins.insert(name.into(), joins);
            }
            "sandhi" => self.sandhi(block, diagnostics),
            "paradigm" => self.paradigm(name, block, diagnostics),
            _ => self.class(name, block, diagnostics),
        }
    }

    fn statement(&mut self, words: &mut Words) -> Parsed<()> {
        let folding = &self.morphology.folding;
        if words.keyword("letters") {
            let name = words.word("a name")?;
            words.expect_sign("=", "write letters vowel = a i u")?;
            let letters = words.list("a letter")?.concat();
            self.letter_sets.insert(name.into(), folding.lemma(&letters).chars().collect());
        } else if words.keyword("internal") {
            for name in words.list("a feature")? {
                self.morphology.internal = self.morphology.internal.with(self.inventory.feature(name)?);
            }
        } else if words.keyword("clitic") {
            let (feature, value) = self.inventory.parse_assignment(words)?;
            words.expect_sign("->", "write clitic Feature=Value -> lemma POS")?;
            let lemma = folding.lemma(words.word("a lemma")?);
            let pos = self.inventory.pos(words.word("a part of speech")?)?;
            self.morphology.clitics.push(Clitic { feature, value, lemma, pos });
        } else if words.keyword("leans") {
            let form = words.word("a word")?;
            let alone = if words.keyword("alone") { words.word("its spelling alone")? } else { form };
            self.morphology.leaning.push(Leaning { form: folding.lemma(form), alone: alone.into() });
        } else if words.keyword("agree") {
            let mut when = Vec::new();
            while !words.sign("->") {
                let feature = self.inventory.feature(words.word("a feature, or ->")?)?;
                when.push((feature, parse_values(words, feature, self.inventory)?));
            }
            let then = self.inventory.parse_features(words.free_text())?;
            self.morphology.shifts.push(AgreementShift { when, then });
        } else {
            return Err(words.unknown_keyword(
                "letters, internal, slot, joins, sandhi, paradigm, class, clitic, leans or agree",
            ));
        }
        Ok(())
    }

    /// `form|variant Feature=A|B weight -1` gives a row for each spelling and each value.
    fn rows(&mut self, words: &mut Words) -> Parsed<Vec<WrittenRow>> {
        let forms = words.alternatives("a form, or - for none")?;
        let (mut features, mut count, mut weight, mut trigger) = (Vec::new(), 1, 0.0, None);
        while !words.is_empty() {
            if words.keyword("weight") {
                weight = words.number()?;
                continue;
            }
            let feature = self.inventory.feature(words.word("a feature")?)?;
            words.expect_sign("=", "write features like Number=Plur")?;
            let values = words.alternatives("a value")?.into_iter();
            let values =
                values.map(|name| self.inventory.value(feature, name)).collect::<Parsed<Vec<_>>>()?;
            count *= values.len();
            if count > MAX_ROWS || features.len() == MAX_FEATURES {
                return Err(
                    words.problem("this row has too many combinations of values", "leave some features out")
                );
            }
            features.push((feature, values));
            trigger = trigger.or((feature != Feature::STEM).then_some(feature));
        }
        self.budgets.rows_and_joins.spend(count * forms.len(), forms[0])?;
        let mut bundles = vec![Features::default()];
        for (feature, values) in features {
            let with = |value| {
                bundles.iter().map(move |&(mut bundle)| {
                    bundle.set(feature, value);
                    bundle
                })
            };
            bundles = values.into_iter().flat_map(with).collect();
        }
        let mut rows = Vec::new();
        for (index, form) in forms.into_iter().enumerate() {
            let form = self.morphology.folding.lemma(if form == "-" { "" } else { form });
            rows.extend(bundles.iter().map(|&features| WrittenRow {
                form: form.clone(),
                row: Row {
                    features,
                    present: features.present(),
                    trigger,
                    weight,
                    is_variant: index > 0,
                    ..Default::default()
                },
            }));
        }
        Ok(rows)
    }

    pub(super) fn join(&mut self, words: &mut Words) -> Parsed<Vec<Join>> {
        const REMEDY: &str = "write left + right -> result, with spaces around the signs";
        let whole = words.clone();
        let mut scope = Scope::new(&self.letter_sets, &self.morphology.folding);
        let left = scope.declare(if words.starts_with("+") { "" } else { words.word("letters")? })?;
        words.expect_sign("+", REMEDY)?;
        let right = scope.declare(if words.starts_with("->") { "" } else { words.word("letters")? })?;
        words.expect_sign("->", REMEDY)?;
        let result = scope.template(words.word("the result, or - for nothing")?)?;
        let count = scope.spellings().filter(|&count| count <= MAX_JOINS_A_LINE).ok_or_else(|| {
            whole.problem("a join's variables need small letter sets", "write them like {v:vowel}")
        })?;
        self.budgets.rows_and_joins.spend(count, words.since(&whole))?;
        let spelled = scope.spell_out([&left, &right, &result]);
        Ok(spelled.into_iter().map(|[left, right, result]| Join { left, right, result }).collect())
    }
}

pub(super) fn undefined(kind: &str, name: &str) -> Problem {
    Problem::new(
        name,
        format!("there is no {kind} `{name}`"),
        format!("write `{kind} {name}` above this line"),
    )
}
