//! Wanted words that never reached the search, and unwanted ones that it could not avoid.

use std::ops::Range;

use super::{Cause, Comparison, Fix, Loss, Odd, hull, overlap, rules_to_edit};
use crate::grammar::morphology::Analysis;
use crate::grammar::rules::{Change, Output};
use crate::grammar::{EntryFields, FeatureSet, Location, Pair};
use crate::pipeline::Trace;
use crate::pipeline::near_misses::NearMiss;
use crate::pipeline::nearest::{compared_words, likeness};
use crate::pipeline::steering::{Amendment, Pin, Pinned};
use crate::pipeline::trace::{EntryRef, Origin, TargetWord};

/// Two words this alike are taken for forms of one.
const SAME_STEM: f32 = 0.6;
/// How many tokens on each side of a misplaced word a draft of a rule takes in.
const NEIGHBOURS: usize = 2;

pub(super) struct Inquiry<'a> {
    pub pair: &'a Pair,
    pub trace: &'a Trace,
    pub near: &'a Comparison<'a>,
    pub offered: &'a [(Range<usize>, Location)],
    pub near_misses: &'a [NearMiss],
}

/// A word that is wanted and not there.
pub(super) struct Missing<'a> {
    pub odd: &'a Odd<'a>,
    pub analyses: Vec<Analysis>,
}

/// A word that is there and not wanted.
pub(super) type Surplus<'a> = (&'a Odd<'a>, &'a TargetWord);

impl<'a> Inquiry<'a> {
    /// Each kind of cause has its turn at all the missing words, the surest kind first.
    pub fn losses(&self) -> Vec<Loss> {
        let mut missing: Vec<_> = self.near.missing.iter().map(|odd| self.analysed(odd)).collect();
        let mut surplus: Vec<_> =
            self.near.surplus.iter().filter_map(|odd| Some((odd, self.near.word_of(odd)?))).collect();
        let mut losses = Vec::from_iter(self.misplaced(&mut missing, &mut surplus));
        for cause in
            [Self::other_form, Self::unused_entry, Self::other_tag, Self::unfired_rule, Self::no_such_form]
        {
            missing.retain(|word| {
                let Some(loss) = cause(self, word, &surplus) else { return true };
                surplus.retain(|(_, word)| {
                    word.origin == Origin::Inserted
                        || !overlap(&word.tokens, &loss.tokens)
                        || matches!(loss.cause, Cause::NotInserted)
                });
                losses.push(loss);
                false
            });
        }
        losses.extend(self.missing_entries(&missing, &mut surplus));
        surplus.dedup_by_key(|(_, word)| std::ptr::from_ref(*word));
        losses.extend(surplus.into_iter().map(|surplus| self.surplus(surplus)));
        losses
    }

    fn loss(&self, tokens: &Range<usize>, word: &Missing, cause: Cause, fixes: Vec<Fix>) -> Loss {
        Loss::new(self.trace, tokens.clone(), word.odd.text, cause, fixes)
    }

    /// Names the nearest miss among the rules with such an output, at these tokens if there are any.
    fn with_miss(&self, mut loss: Loss, helps: impl Fn(&Output) -> bool) -> Loss {
        let is_apt = |miss: &&NearMiss| {
            let rule = self.pair.transfer.iter().find(|rule| rule.location == miss.rule.location);
            (loss.tokens.is_empty() || miss.tokens.iter().any(|tokens| overlap(tokens, &loss.tokens)))
                && rule.is_some_and(|rule| rule.outputs.iter().any(&helps))
        };
        loss.near_miss = self.near_misses.iter().find(is_apt).cloned();
        loss.fixes.splice(..0, loss.near_miss.iter().map(|miss| Fix::EditRule(miss.rule.clone())));
        loss
    }

    fn is_form_of(&self, word: &Missing, lemmas: &str) -> bool {
        let folding = self.pair.target.folding();
        compared_words(lemmas, folding).any(|(_, lemma)| {
            lemma == word.odd.loose || word.analyses.iter().any(|it| it.lexeme.key == folding.key(&lemma))
        })
    }

    /// Whether an entry has a word, and no other that is unwanted.
    fn gives(&self, entry: &EntryFields, word: &Missing) -> bool {
        let is_wanted =
            |part: &str| self.near.missing.iter().any(|odd| self.is_form_of(&self.analysed(odd), part));
        self.is_form_of(word, &entry.target)
            && self
                .pair
                .dictionary
                .find(entry)
                .is_some_and(|it| it.target.words.iter().all(|it| is_wanted(&it.lemma)))
    }

    fn analysed(&self, odd: &'a Odd) -> Missing<'a> {
        Missing { odd, analyses: self.pair.target.analyse(odd.text, None) }
    }

    /// The tokens that did not come out as wanted: those behind surplus words, and those that gave none.
    fn open_tokens<'s>(&'s self, surplus: &'s [Surplus]) -> impl Iterator<Item = usize> + 's {
        let words = &self.near.candidate.words;
        let gave_none = |token: &usize| {
            words.iter().all(|it| it.origin == Origin::Inserted || !it.tokens.contains(token))
        };
        surplus
            .iter()
            .flat_map(|(_, word)| word.tokens.clone())
            .chain((0..self.trace.tokens.len()).filter(gave_none))
    }

    fn misplaced(&self, missing: &mut Vec<Missing>, surplus: &mut Vec<Surplus<'a>>) -> Option<Loss> {
        let mut moved = Vec::new();
        missing.retain(|word| {
            let twin = surplus.iter().position(|(odd, _)| odd.loose == word.odd.loose);
            moved.extend(twin.map(|twin| surplus.remove(twin)));
            twin.is_none()
        });
        let tokens = moved.iter().map(|(_, word)| word.tokens.clone()).reduce(hull)?;
        let reorders = |output: &Output| !output.pieces.iter().filter_map(|piece| piece.element).is_sorted();
        let mut fixes =
            rules_to_edit(self.pair, moved[0].1.rules.iter(), |rule| rule.outputs.iter().any(reorders));
        fixes.push(Fix::DraftRule(tokens.start.saturating_sub(NEIGHBOURS)..tokens.end + NEIGHBOURS));
        let wanted = moved.iter().map(|(odd, _)| odd.text).collect::<Vec<_>>().join(" ");
        Some(self.with_miss(Loss::new(self.trace, tokens, &wanted, Cause::WordOrder, fixes), reorders))
    }

    fn other_form(&self, word: &Missing, surplus: &[Surplus]) -> Option<Loss> {
        let (odd, written) = surplus.iter().find(|(_, it)| self.is_form_of(word, &it.lemma))?;
        let inventory = &self.pair.inventory;
        let has = |feature: &&str| written.features.split('|').any(|own| own == *feature);
        let lacking = |analysis: &Analysis| {
            let all = inventory.describe(&analysis.features.without(analysis.lexeme.features.present()));
            all.split('|').filter(|feature| !has(feature)).map(String::from).collect::<Vec<_>>()
        };
        let is_its = |it: &&Analysis| {
            written.lemma.split(' ').any(|lemma| self.pair.target.folding().key(lemma) == it.lexeme.key)
        };
        let analysis = word.analyses.iter().filter(is_its).min_by_key(|it| lacking(it).len())?;
        let needed = lacking(analysis);
        let name = |feature: &str| feature.split('=').next().map(String::from);
        let asked =
            written.features.split('|').filter(|own| needed.iter().any(|other| name(other) == name(own)));
        let cause = Cause::OtherForm {
            written: odd.text.into(),
            asked: asked.collect::<Vec<_>>().join(" "),
            needed: needed.join(" "),
        };
        let at_fault: FeatureSet =
            needed.iter().filter_map(|it| inventory.find_feature(&name(it)?)).collect();
        let decides = |change: &Change| match *change {
            Change::Set { feature, .. } | Change::Copy { to: feature, .. } => at_fault.contains(feature),
            Change::Agree { features, .. } => !features.intersection(at_fault).is_empty(),
            Change::Attach { .. } => false,
        };
        let mut fixes = rules_to_edit(self.pair, written.rules.iter(), |rule| {
            rule.outputs.iter().flat_map(changes).any(decides)
        });
        fixes.extend([Fix::DraftRule(written.tokens.clone()), paradigm(written)]);
        let sets_it = |change: &Change| match *change {
            Change::Set { feature, value } => needed.contains(&format!(
                "{}={}",
                inventory.feature_name(feature),
                inventory.value_name(feature, value)
            )),
            _ => false,
        };
        let helps = |output: &Output| changes(output).any(sets_it);
        Some(self.with_miss(self.loss(&written.tokens, word, cause, fixes), helps))
    }

    fn no_such_form(&self, word: &Missing, surplus: &[Surplus]) -> Option<Loss> {
        let is_like = |(odd, written): &&Surplus| {
            written.entry.is_some()
                && word.analyses.is_empty()
                && likeness(&odd.loose, &word.odd.loose) >= SAME_STEM
        };
        let (odd, written) = surplus.iter().find(is_like)?;
        let cause = Cause::NoSuchForm { written: odd.text.into(), lemma: written.lemma.clone() };
        let entry = self.entry(&written.tokens, std::slice::from_ref(word));
        Some(self.loss(&written.tokens, word, cause, vec![paradigm(written), Fix::Enter(entry)]))
    }

    /// An entry of one of a token's readings gives the word.
    fn unused_entry(&self, word: &Missing, surplus: &[Surplus]) -> Option<Loss> {
        let gives = |entry: &&EntryRef| self.gives(&entry.fields, word);
        let (token, reading, entry) = self.open_tokens(surplus).find_map(|token| {
            let mut readings = self.trace.tokens[token].readings.iter();
            readings.find_map(|reading| Some((token, reading, reading.senses.iter().find(gives)?)))
        })?;
        let (tokens, candidate) = (token..token + 1, self.near.candidate);
        let pin = Fix::Pin(Pin { word: self.trace.word_ref(token), to: Pinned::Sense(entry.fields.clone()) });
        let is_offered =
            self.offered.iter().any(|(at, place)| at.contains(&token) && *place == entry.location);
        let deleted = candidate.deletions.iter().find(|it| it.tokens.contains(&token)).map(|it| &it.rule);
        let written = candidate.words.iter().find(|it| it.tokens.contains(&token) && it.reading.is_some());
        let replaced =
            written.filter(|it| it.entry.is_none() && it.learned.is_none()).and_then(|it| it.rules.last());
        let (cause, fixes) = if !reading.is_kept {
            (Cause::ReadingNotChosen { lemma: reading.lemma.clone(), pos: reading.pos.clone() }, vec![pin])
        } else if let Some(rule) = replaced.or(deleted.filter(|_| written.is_none())) {
            (
                Cause::Overwritten(rule.clone()),
                vec![Fix::SwitchOff(rule.clone()), Fix::EditRule(rule.clone())],
            )
        } else if is_offered {
            let (written, needed) =
                (String::new(), word.analyses.first().map(|it| self.pair.inventory.describe(&it.features)));
            let cause = Cause::OtherForm {
                written,
                asked: String::new(),
                needed: needed.unwrap_or_default().replace('|', " "),
            };
            (cause, vec![pin, Fix::DraftRule(tokens.clone())])
        } else {
            (Cause::SenseNotChosen(entry.clone().into()), vec![pin, Fix::Enter(entry.fields.clone())])
        };
        Some(self.loss(&tokens, word, cause, fixes))
    }

    /// A parsed word has only one reading, but the dictionary may give the word under another tag.
    fn other_tag(&self, word: &Missing, surplus: &[Surplus]) -> Option<Loss> {
        let mut parsed = self.open_tokens(surplus).filter(|&token| self.trace.tokens[token].syntax.is_some());
        let (token, entry) = parsed.find_map(|token| {
            let analyses = self.pair.source.analyse(&self.trace.typed(token).to_lowercase(), None);
            let mut senses =
                analyses.iter().flat_map(|it| self.pair.dictionary.senses(&it.lexeme.lemma, it.lexeme.pos));
            senses.find(|entry| self.gives(&entry.fields, word)).map(|entry| (token, entry))
        })?;
        let pos = self.pair.inventory.pos_name(entry.pos);
        let amendment = Amendment { pos: Some(pos.into()), ..Amendment::of(self.trace.word_ref(token)) };
        let cause = Cause::ReadingNotChosen { lemma: entry.lemma.to_string(), pos: pos.into() };
        Some(self.loss(&(token..token + 1), word, cause, vec![Fix::Amend(amendment)]))
    }

    fn unfired_rule(&self, word: &Missing, _: &[Surplus]) -> Option<Loss> {
        let writes = |output: &Output| {
            output
                .pieces
                .iter()
                .flat_map(|piece| &piece.target)
                .any(|it| self.is_form_of(word, &it.phrase.text()))
        };
        let mut loss = self.with_miss(self.loss(&(0..0), word, Cause::NotInserted, Vec::new()), writes);
        loss.tokens = loss.near_miss.as_ref()?.tokens.iter().cloned().reduce(hull)?;
        loss.fixes.push(Fix::DraftRule(loss.tokens.clone()));
        Some(loss)
    }

    fn surplus(&self, (_, word): Surplus) -> Loss {
        let rule = word.rules.first().filter(|_| word.origin == Origin::Inserted);
        let fixes = match rule {
            Some(rule) => vec![Fix::EditRule(rule.clone()), Fix::SwitchOff(rule.clone())],
            None => vec![Fix::DraftRule(word.tokens.clone())],
        };
        let cause = Cause::Surplus { written: word.form.clone(), rule: rule.cloned() };
        Loss::new(self.trace, word.tokens.clone(), "", cause, fixes)
    }
}

fn changes(output: &Output) -> impl Iterator<Item = &Change> {
    output.pieces.iter().flat_map(|piece| &piece.changes)
}

fn paradigm(word: &TargetWord) -> Fix {
    Fix::EditParadigm { lemma: word.lemma.clone(), pos: word.pos.clone() }
}
