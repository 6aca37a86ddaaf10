//! Reading a morphology file: its letter sets, slots, joins, paradigms and clitics.

use rustc_hash::FxHashMap;

use super::affixes::MAX_CHAINS;
use super::budget::Budgets;
use super::joins::{Join, Joins};
use super::overlay::overlaid;
use super::paradigm::{MAX_SLOTS, Paradigm, Row, Slot, StemName};
use super::shape::{LetterSets, Scope};
use super::{AgreementShift, Clitic, Leaning, Morphology};
use crate::grammar::features::MAX_FEATURES;
use crate::grammar::notation::{Block, Words};
use crate::grammar::pattern::parse_values;
use crate::grammar::{Diagnostic, Feature, Features, Inventory, Parsed, Problem, SourceFile, ValueSet};
use crate::text::{Folding, Text};

const MAX_JOINS_A_LINE: usize = 5000;
const MAX_ROWS: usize = 5000;

/// A row as written, before a template says on which side of the stem its slot stands.
struct WrittenRow {
    form: Text,
    row: Row,
}

pub(super) struct Parser<'a> {
    pub morphology: Morphology,
    pub inventory: &'a mut Inventory,
    pub letter_sets: LetterSets,
    slots: FxHashMap<Text, Vec<WrittenRow>>,
    joins: FxHashMap<Text, Joins>,
    budgets: Budgets,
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

fn base_stem(inventory: &mut Inventory) -> Vec<StemName> {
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

    fn paradigm(&mut self, name: &str, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
        let mut paradigm = Paradigm { name: name.into(), ..Default::default() };
        for line in &block.body {
            line.parse(diagnostics, |words| self.paradigm_line(words, &mut paradigm));
        }
        if paradigm.stems.is_empty() {
            paradigm.stems = base_stem(self.inventory);
        }
        let rows = || paradigm.slots.iter().flat_map(|slot| &slot.rows);
        let mut stems = rows().map(|row| row.features.get(Feature::STEM)).filter(|stem| stem.is_some());
        if let Some(stem) = stems.find(|&stem| paradigm.stems.iter().all(|known| known.name != stem)) {
            let stem = self.inventory.value_name(Feature::STEM, stem);
            let problem =
                Problem::new(name, format!("a slot uses the stem `{stem}`"), "add it to the stems line");
            diagnostics.push(block.head.diagnostic(problem));
        }
        paradigm.features = rows().fold(paradigm.features, |all, row| all.union(row.present));
        let values = |feature| {
            rows()
                .map(|row| row.features.get(feature))
                .filter(|value| value.is_some())
                .fold(Default::default(), ValueSet::with)
        };
        paradigm.values = paradigm.features.iter().map(|feature| (feature, values(feature))).collect();
        self.morphology.paradigms.push(paradigm);
    }

    fn paradigm_line(&mut self, words: &mut Words, paradigm: &mut Paradigm) -> Parsed<()> {
        if words.keyword("template") {
            *paradigm = self.template(words, paradigm.clone())?;
        } else if words.keyword("stems") {
            while !words.is_empty() {
                let name = self.inventory.value(Feature::STEM, words.word("a stem's name")?)?;
                let like =
                    words.sign("=").then(|| self.declared_stem(words.word("a stem's name")?, paradigm));
                paradigm.stems.push(StemName { name, like: like.transpose()? });
            }
        } else if words.keyword("default") {
            paradigm.defaults = self.inventory.parse_features(words.free_text())?;
        } else if words.keyword("borrow") {
            paradigm.borrows.extend(words.list("a paradigm")?.into_iter().map(Text::from));
        } else if words.keyword("prefix-joins") {
            paradigm.prefix_joins = self.named_joins(words)?;
        } else if words.keyword("suffix-joins") {
            paradigm.suffix_joins = self.named_joins(words)?;
        } else {
            return Err(
                words.unknown_keyword("template, stems, default, borrow, prefix-joins or suffix-joins")
            );
        }
        Ok(())
    }

    pub(super) fn declared_stem(&self, name: &str, paradigm: &Paradigm) -> Parsed<crate::grammar::Value> {
        let value = self.inventory.find_value(Feature::STEM, name);
        value.filter(|&value| paradigm.stems.iter().any(|stem| stem.name == value)).ok_or_else(|| {
            let message = format!("the paradigm `{}` has no stem `{name}`", paradigm.name);
            Problem::new(name, message, "name it first on the paradigm's stems line")
        })
    }

    fn named_joins(&mut self, words: &mut Words) -> Parsed<Joins> {
        let mut all = Joins::default();
        for name in words.list("a name")? {
            let Joins(joins) = self.joins.get(name).ok_or_else(|| undefined("joins", name))?;
            self.budgets.rows_and_joins.spend(joins.len(), name)?;
            all.0.extend_from_slice(joins);
        }
        Ok(all)
    }

    /// `conjunction? person STEM person object?`: a slot named on both sides holds circumfixes.
    fn template(&mut self, words: &mut Words, mut paradigm: Paradigm) -> Parsed<Paradigm> {
        let whole = words.clone();
        let mut sides = vec![Vec::new()];
        while !words.is_empty() {
            match (words.word("a slot")?, sides.last_mut()) {
                ("STEM", _) | (_, None) => sides.push(Vec::new()),
                (name, Some(side)) => side.push((name, words.sign("?"))),
            }
        }
        let [before, after] = &sides[..] else {
            return Err(
                whole.problem("a template needs STEM once", "write it like: template prefix? STEM ending")
            );
        };
        paradigm.slots.clear();
        let has = |side: &[(&str, bool)], name| side.iter().any(|(known, _)| *known == name);
        for &(name, is_optional) in before.iter().chain(after) {
            if paradigm.slots.len() <= MAX_SLOTS && paradigm.slots.iter().all(|slot| slot.name != name) {
                paradigm.slots.push(self.slot(name, is_optional, has(before, name), has(after, name))?);
            }
        }
        let index = |(name, _): &(&str, bool)| paradigm.slots.iter().position(|slot| slot.name == name);
        paradigm.prefix_slots = before.iter().rev().filter_map(index).collect();
        paradigm.suffix_slots = after.iter().filter_map(index).collect();
        let chains = |order: &[usize], count: fn(&Slot) -> usize| {
            order.iter().fold(1_usize, |chains, &slot| chains.saturating_mul(count(&paradigm.slots[slot])))
        };
        let most = chains(&paradigm.prefix_slots, |slot| slot.prefixes.len())
            .max(chains(&paradigm.suffix_slots, |slot| slot.suffixes.len()));
        if paradigm.slots.len().max(before.len()).max(after.len()) > MAX_SLOTS || most > MAX_CHAINS {
            let message =
                format!("a template can have {MAX_SLOTS} slots and {MAX_CHAINS} runs of affixes a side");
            return Err(whole.problem(message, "split the paradigm"));
        }
        self.budgets.affix_runs.spend(most, words.since(&whole))?;
        Ok(paradigm)
    }

    fn slot(&mut self, name: &str, is_optional: bool, is_prefix: bool, is_suffix: bool) -> Parsed<Slot> {
        let none = || vec![Text::default()];
        let mut slot = Slot { name: name.into(), prefixes: none(), suffixes: none(), rows: Vec::new() };
        let too_large = || Problem::new(name, format!("the slot `{name}` has too many forms"), "split it");
        let spelling = |known: &mut Vec<Text>, form: &str| {
            let index = known.iter().position(|known| known == form).unwrap_or(known.len());
            known.resize(known.len().max(index + 1), form.into());
            u8::try_from(index).map_err(|_| too_large())
        };
        let written = self.slots.get(name).ok_or_else(|| undefined("slot", name))?;
        self.budgets.rows_and_joins.spend(written.len(), name)?;
        if is_optional && written.iter().all(|written| !written.form.is_empty()) {
            slot.rows.push(Row::default());
        }
        for WrittenRow { form, row } in written {
            // Folding has turned `…` into three dots.
            let (prefix, suffix) = match form.split_once("...") {
                Some(halves) if is_prefix && is_suffix => halves,
                None if form.is_empty() || !is_suffix => (form.as_str(), ""),
                None if !is_prefix => ("", form.as_str()),
                _ => {
                    let message = format!("`{form}` does not fit where the template puts `{name}`");
                    return Err(Problem::new(
                        name,
                        message,
                        "a slot on both sides of STEM needs forms like pre…post",
                    ));
                }
            };
            slot.rows.push(Row {
                prefix: spelling(&mut slot.prefixes, prefix)?,
                suffix: spelling(&mut slot.suffixes, suffix)?,
                trigger: row.trigger.filter(|_| is_optional && !form.is_empty()),
                ..row.clone()
            });
        }
        if slot.rows.len() > MAX_ROWS { Err(too_large()) } else { Ok(slot) }
    }
}

pub(super) fn undefined(kind: &str, name: &str) -> Problem {
    Problem::new(
        name,
        format!("there is no {kind} `{name}`"),
        format!("write `{kind} {name}` above this line"),
    )
}
