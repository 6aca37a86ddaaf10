//! The engine's behaviour, on tiny pairs held in memory and on the shipped one. One binary keeps builds quick.

mod arabic_forms;
mod candidates;
mod chhattisgarhi;
mod darija;
mod diagnostics;
mod dictionary;
mod documents;
mod english;
mod hindi_forms;
mod learning;
mod morphology;
mod parsing;
mod post_editing;
mod properties;
mod revising;
mod rules;
mod sandhi;
mod steering;
mod strategies;
mod support;
mod tamil_forms;
mod trace;
mod training;
mod treebank;
mod why_not;
