//! `tarjuma align`: which words of each sentence translate which.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::bail;
use unicode_normalization::UnicodeNormalization;

use super::context::{Context, warn};
use crate::formats::input::Input;
use crate::grammar::Pair;
use crate::text::Text;
use crate::train::align::{Evidence, Lemmatiser, Link, SentencePair, Word, align};
use crate::train::progress::Progress;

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
    for links in align(&corpus, &evidence, &Progress::default())? {
        writeln!(output, "{}", links.iter().map(Link::to_string).collect::<Vec<_>>().join(" "))?;
    }
    Ok(output.flush()?)
}

/// A blank line is an empty pair, so that the output keeps in step. Further columns are ignored.
fn read(mut input: Input) -> anyhow::Result<Vec<SentencePair>> {
    let word = |form: &str| Word::plain(&form.nfc().collect::<Text>());
    let words = |text: &str| text.split_ascii_whitespace().map(word).collect();
    let (mut corpus, mut line) = (Vec::new(), String::new());
    while input.read_line(&mut line)? {
        let mut columns = line.split('\t');
        corpus.push(match (columns.next(), columns.next()) {
            (Some(source), Some(target)) => SentencePair { source: words(source), target: words(target) },
            _ if line.trim().is_empty() => SentencePair::default(),
            _ => bail!(
                "{}:{}: this line has no tab; write the source, a tab and the target",
                input.name(),
                input.line_number()
            ),
        });
    }
    Ok(corpus)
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

    #[test]
    fn a_line_with_no_tab_is_named() {
        let error = read(Input::from_reader("pairs.tsv", "a\tb\nc ||| d\n".as_bytes())).unwrap_err();
        assert!(error.to_string().starts_with("pairs.tsv:2: this line has no tab"));
    }
}
