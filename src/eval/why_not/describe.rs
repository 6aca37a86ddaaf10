//! A diagnosis in words, for the window and the command line. `quote` sets off what is in another language.

use super::{Cause, Fix, Loss};
use crate::pipeline::Component;
use crate::pipeline::steering::Pinned;

impl Cause {
    pub fn title(&self) -> &'static str {
        match self {
            Self::MissingEntry => "Missing entry",
            Self::NotInserted => "Not inserted",
            Self::ReadingNotChosen { .. } => "Reading not chosen",
            Self::SenseNotChosen(_) => "Sense not chosen",
            Self::Rule { instead, .. } if !instead.is_empty() => "Rule order",
            Self::Rule { .. } | Self::Overwritten(_) => "Rule in the way",
            Self::WordOrder => "Word order",
            Self::OtherForm { .. } | Self::NoSuchForm { .. } => "Form not generated",
            Self::Surplus { .. } => "Word too many",
            Self::Corrected { .. } => "Corrected away",
            Self::Outscored { .. } => "Outscored",
        }
    }
}

impl Loss {
    pub fn describe(&self, quote: impl Fn(&str) -> String) -> String {
        let [source, wanted] = [&self.source, &self.wanted].map(|text| quote(text));
        let cause = match &self.cause {
            Cause::MissingEntry => format!("No entry translates {source} as {wanted}."),
            Cause::NotInserted => format!("No source word gives {wanted}, and no rule inserted it."),
            Cause::ReadingNotChosen { lemma, pos } => {
                format!(
                    "{wanted} needs {source} to be read as {} {pos}, which the tagger did not choose.",
                    quote(lemma)
                )
            }
            Cause::SenseNotChosen(entry) if entry.fields.when.is_empty() => {
                format!(
                    "An entry gives {wanted} for {source}, but a longer one, one with a condition or one of yours shut it out."
                )
            }
            Cause::SenseNotChosen(entry) => {
                format!("An entry gives {wanted} for {source}, but only when {}.", quote(&entry.fields.when))
            }
            Cause::Rule { rule, instead, gives } => {
                let others: Vec<_> = instead.iter().map(|rule| quote(&rule.name)).collect();
                let others = if others.is_empty() {
                    String::new()
                } else {
                    format!(" keeps {} from firing", others.join(", "))
                };
                let action = if others.is_empty() { format!(" rewrites {source}") } else { others };
                format!(
                    "The rule {}{action}. Without it the translation is {}",
                    quote(&rule.name),
                    quote(gives)
                )
            }
            Cause::Overwritten(rule) => {
                format!(
                    "An entry gives {wanted} for {source}, but the rule {} deletes or replaces the word.",
                    quote(&rule.name)
                )
            }
            Cause::WordOrder => format!("No rule puts {wanted} in that place."),
            Cause::OtherForm { written, needed, .. } if written.is_empty() || needed.is_empty() => {
                format!(
                    "An entry for {source} has the lemma of {wanted}, but was not given that form {needed}"
                )
                .trim_end()
                .to_owned()
                    + "."
            }
            Cause::OtherForm { written, asked, needed } => {
                let asked = if asked.is_empty() {
                    "no rule sets that".into()
                } else {
                    format!("the rules ask for {asked}")
                };
                format!("{wanted} needs {needed}, but {asked}, which gives {}.", quote(written))
            }
            Cause::NoSuchForm { written, lemma } => {
                format!(
                    "The paradigm of {} gives {}, and has no form {wanted}.",
                    quote(lemma),
                    quote(written)
                )
            }
            Cause::Surplus { written, rule: Some(rule) } => {
                format!("The rule {} inserts {}.", quote(&rule.name), quote(written))
            }
            Cause::Surplus { written, rule: None } => {
                format!("{source} gives {}, and no rule deletes it.", quote(written))
            }
            Cause::Corrected { after } => {
                format!("The search chose {wanted}, but the last pass changed it to {}.", quote(after))
            }
            Cause::Outscored { margin, features } => {
                let subject = if self.wanted.is_empty() {
                    "A nearer translation".into()
                } else {
                    format!("A translation with {wanted}")
                };
                let feature = |(name, lead): &(&str, f32)| {
                    format!("{name} by {lead:.1} ({})", Component::named(name).map_or("", Component::meaning))
                };
                match features.iter().map(feature).collect::<Vec<_>>().join("; ") {
                    _ if *margin < 0.0 => format!(
                        "{subject} scores {:.1} more in the end, but the search dropped it early.",
                        -margin
                    ),
                    features if features.is_empty() => format!("{subject} is made, but loses a tie."),
                    features => {
                        format!("{subject} is made, but scores {margin:.1} less. It is behind on {features}.")
                    }
                }
            }
        };
        let miss = self.near_miss.iter().map(|miss| {
            format!(" The rule {} came near: it {}.", quote(&miss.rule.name), miss.obstacle.describe(&quote))
        });
        [cause].into_iter().chain(miss).collect()
    }
}

impl Fix {
    pub fn describe(&self, quote: impl Fn(&str) -> String) -> String {
        match self {
            Self::Enter(entry) => {
                format!("Enter {} → {} as yours", quote(&entry.source), quote(&entry.target))
            }
            Self::Ban(learned) => format!("Ban {} → {}", quote(&learned.source), quote(&learned.target)),
            Self::Pin(pin) => match &pin.to {
                Pinned::Sense(sense) => format!("Pin {} to {}", quote(&pin.word.word), quote(&sense.target)),
                Pinned::Reading { lemma, pos, .. } => {
                    format!("Pin {} to {} {pos}", quote(&pin.word.word), quote(lemma))
                }
            },
            Self::Amend(amendment) => {
                format!(
                    "Tag {} as {}",
                    quote(&amendment.word.word),
                    amendment.pos.as_deref().unwrap_or_default()
                )
            }
            Self::SwitchOff(rule) => format!("Try without {}", quote(&rule.name)),
            Self::EditRule(rule) => format!("Edit the rule {}", quote(&rule.name)),
            Self::EditParadigm { lemma, .. } => format!("Edit the paradigm of {}", quote(lemma)),
            Self::DraftRule(_) => "Draft a rule".into(),
        }
    }
}
