//! `tarjuma tag`: parts of speech by the vote of three taggers, as CoNLL-U.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::PathBuf;

use super::context::Context;
use super::stream::{Line, answer_lines};
use crate::formats::conllu::{self, Sentence, Word};
use crate::formats::input::Input;
use crate::pipeline::vote::{Ballot, Voter, vote};
use crate::text::tokenise;

#[derive(clap::Args)]
pub struct Args {
    /// A language, such as urd
    language: String,
    /// Text, in which a line end ends a sentence [default: standard input]
    file: Option<PathBuf>,
    /// The input is CoNLL-U; print how often each tagger, and their vote, has its tags
    #[arg(long)]
    score: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let input = Input::open(args.file.as_deref())?;
    let inflector = context.inflector(&args.language)?;
    let language = inflector.language();
    let model =
        &**Box::leak(Box::new(context.data().tagger_model(&language.code, context.project_folder())?));
    let ballots = move |forms: &[&str]| vote(language, inflector.inventory(), model, forms);
    if args.score {
        return score(input, ballots);
    }
    answer_lines(input, &mut io::stdout().lock(), move || {
        move |line: Line, out: &mut String| {
            let (mut all_tokens, mut tokens) = (tokenise(line.text).peekable(), Vec::new());
            while language.manifest.next_sentence(line.text, &mut all_tokens, &mut tokens) {
                let forms: Vec<_> = tokens.iter().map(|token| token.span.of(line.text)).collect();
                let words = forms.iter().zip(ballots(&forms)).map(|(form, ballot)| tagged(form, &ballot));
                write!(out, "{}", Sentence { words: words.collect(), asides: Vec::new() })?;
            }
            Ok(())
        }
    })
}

fn tagged(form: &str, ballot: &Ballot) -> Word {
    let choices = Voter::ALL.map(|voter| format!("{}={}", voter.name(), ballot.choice_of(voter).name()));
    Word {
        // A cell cannot hold a tab, which an inline tag may.
        form: form.replace(['\t', '\r'], " ").into(),
        pos: ballot.winner().name().into(),
        misc: choices.join("|").into(),
        ..Default::default()
    }
}

fn score(input: Input, ballots: impl Fn(&[&str]) -> Vec<Ballot>) -> anyhow::Result<()> {
    let (mut words, mut right) = (0, [0; Voter::ALL.len() + 1]);
    for given in conllu::read(input) {
        let given = given?;
        for (word, ballot) in given.words.iter().zip(ballots(&given.forms())) {
            let choices =
                Voter::ALL.map(|voter| ballot.choice_of(voter)).into_iter().chain([ballot.winner()]);
            right
                .iter_mut()
                .zip(choices)
                .for_each(|(right, tag)| *right += usize::from(word.pos == tag.name()));
            words += 1;
        }
    }
    let names = Voter::ALL.map(Voter::name).into_iter().chain(["vote"]);
    let shares = names
        .zip(right)
        .map(|(name, right)| format!("{name} {:.2}", 100.0 * right as f64 / words.max(1) as f64));
    Ok(writeln!(io::stdout(), "{words} words, {}", shares.collect::<Vec<_>>().join(", "))?)
}
