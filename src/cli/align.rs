//! `tarjuma align`: which words of each sentence translate which.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use super::context::{Context, warn};
use super::progress::{Log, with_bar};
use crate::formats::input::{Input, InputError};
use crate::formats::parallel;
use crate::grammar::Pair;
use crate::text::Text;
use crate::train::align::{Evidence, Lemmatiser, Link, SentencePair, Word, align};

#[derive(clap::Args)]
pub struct Args {
    /// Source TAB target, with spaces between the words [default: standard input]
    file: Option<PathBuf>,
    /// Use the lemmas and the dictionary of this pair, such as ary-arb
    #[arg(long)]
    pair: Option<String>,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<()> {
    let compile = |name: &String| anyhow::Ok(Pair::compile(&context.library()?, name)?);
    let pair = args.pair.as_ref().map(compile).transpose()?;
    let mut corpus = read(Input::open(args.file.as_deref())?)?;
    let mut evidence = Evidence::default();
    if let Some(pair) = &pair {
        warn(&pair.diagnostics);
        let (mut source, mut target) =
            (Lemmatiser::new(&pair.source, pair.lender()), Lemmatiser::new(&pair.target, None));
        for sentences in &mut corpus {
            sentences.source = source.words(sentences.source.iter().map(|word| &word.form));
            sentences.target = target.words(sentences.target.iter().map(|word| &word.form));
        }
        evidence = Evidence::from_pair(pair);
    }
    let mut output = BufWriter::new(std::io::stdout().lock());
    for links in with_bar(Log::Nothing, |progress| align(&corpus, &evidence, progress))? {
        writeln!(output, "{}", links.iter().map(Link::to_string).collect::<Vec<_>>().join(" "))?;
    }
    Ok(output.flush()?)
}

fn read(input: Input) -> Result<Vec<SentencePair>, InputError> {
    let word = |form: &str| Word::plain(&form.nfc().collect::<Text>());
    let words = |text: &str| text.split_ascii_whitespace().map(word).collect();
    let sentences =
        |[source, target]: [String; 2]| SentencePair { source: words(&source), target: words(&target) };
    parallel::read(input).map(|pair| pair.map(sentences)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_is_a_pair_however_the_file_was_saved() {
        let corpus =
            read(Input::from_reader("saved", "\u{feff}a\u{301}  b\tc\tnote\r\n\r\n\td".as_bytes())).unwrap();
        let lengths: Vec<_> = corpus.iter().map(|pair| (pair.source.len(), pair.target.len())).collect();
        assert_eq!(lengths, [(2, 1), (0, 0), (0, 1)]);
        assert_eq!(corpus[0].source[0].form, "\u{e1}");
    }
}
