//! Reading the `paradigm` blocks of a morphology file.

use super::affixes::MAX_CHAINS;
use super::joins::Joins;
use super::paradigm::{MAX_SLOTS, Paradigm, Row, Slot, StemName};
use super::parse::{MAX_ROWS, Parser, WrittenRow, base_stem, undefined};
use crate::grammar::notation::{Block, Words};
use crate::grammar::{Diagnostic, Feature, Parsed, Problem, Value, ValueSet};
use crate::text::Text;

impl Parser<'_> {
    pub(super) fn paradigm(&mut self, name: &str, block: &Block, diagnostics: &mut Vec<Diagnostic>) {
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

    pub(super) fn declared_stem(&self, name: &str, paradigm: &Paradigm) -> Parsed<Value> {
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
