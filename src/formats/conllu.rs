//! CoNLL-U, the format of Universal Dependencies treebanks.

use std::fmt;

use super::input::{Input, InputError};
use crate::text::Text;

#[derive(Debug, thiserror::Error)]
pub enum ConlluError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{name}:{line}: {fault}")]
    Malformed { name: String, line: usize, fault: String },
}

/// A cell that the file leaves as `_` is empty, except for the form.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub form: Text,
    pub lemma: Text,
    pub pos: Text,
    /// The treebank's own tag.
    pub fine: Text,
    pub features: Text,
    pub head: Head,
    pub relation: Text,
    pub misc: Text,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Head {
    #[default]
    Unknown,
    Root,
    /// An index into the sentence's words.
    Word(usize),
}

/// A line that is kept as it is: a comment, or a token that spans several words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aside {
    pub before_word: usize,
    pub line: String,
}

/// The basic tree alone: enhanced dependencies and their empty nodes are not kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    pub asides: Vec<Aside>,
    pub words: Vec<Word>,
}

impl Sentence {
    pub fn forms(&self) -> Vec<&str> {
        self.words.iter().map(|word| word.form.as_str()).collect()
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        let aside = || Aside { before_word: self.words.len(), line: line.into() };
        if line.starts_with('#') {
            self.asides.push(aside());
            return Ok(());
        }
        let cells: Vec<_> = line.split('\t').map(str::trim).collect();
        let [id, form, lemma, pos, fine, features, head, relation, _, misc] = cells[..] else {
            return Err(format!("this line has {} cells; CoNLL-U has ten, parted by tabs", cells.len()));
        };
        let number = self.words.len() + 1;
        if id.contains('-') {
            self.asides.push(aside());
        } else if id.parse() == Ok(number) {
            let head = match head.parse::<usize>() {
                Ok(number) => number.checked_sub(1).map_or(Head::Root, Head::Word),
                Err(_) if matches!(head, "_" | "") => Head::Unknown,
                Err(_) => return Err(format!("`{head}` is not a head; write a word's number, 0 or _")),
            };
            let [lemma, pos, fine, features, relation, misc] = [lemma, pos, fine, features, relation, misc]
                .map(|cell| if cell == "_" { "" } else { cell }.into());
            self.words.push(Word { form: form.into(), lemma, pos, fine, features, head, relation, misc });
        } else if !id.contains('.') {
            return Err(format!(
                "expected word {number}, not `{id}`; number words from 1, and end a sentence with a blank line"
            ));
        }
        Ok(())
    }
}

/// Ends with the blank line.
impl fmt::Display for Sentence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut asides = self.asides.iter().peekable();
        for (index, word) in self.words.iter().enumerate() {
            while let Some(aside) = asides.next_if(|aside| aside.before_word <= index) {
                writeln!(out, "{}", aside.line)?;
            }
            let head = match word.head {
                Head::Unknown => Text::default(),
                Head::Root => "0".into(),
                Head::Word(head) => compact_str::format_compact!("{}", head + 1),
            };
            write!(out, "{}", index + 1)?;
            let Word { form, lemma, pos, fine, features, relation, misc, .. } = word;
            for cell in [form, lemma, pos, fine, features, &head, relation, &Text::default(), misc] {
                out.write_str("\t")?;
                out.write_str(if cell.is_empty() { "_" } else { cell })?;
            }
            writeln!(out)?;
        }
        asides.try_for_each(|aside| writeln!(out, "{}", aside.line))?;
        writeln!(out)
    }
}

/// The sentences of an input, one at a time.
pub fn read(mut input: Input) -> impl Iterator<Item = Result<Sentence, ConlluError>> {
    std::iter::from_fn(move || next_sentence(&mut input).transpose())
}

fn next_sentence(input: &mut Input) -> Result<Option<Sentence>, ConlluError> {
    let (mut sentence, mut line, mut word_lines) = (Sentence::default(), String::new(), Vec::new());
    let malformed =
        |input: &Input, line, fault| ConlluError::Malformed { name: input.name().into(), line, fault };
    while input.read_line(&mut line)? {
        if !line.trim().is_empty() {
            sentence.add(&line).map_err(|fault| malformed(input, input.line_number(), fault))?;
            word_lines.resize(sentence.words.len(), input.line_number());
        } else if !sentence.words.is_empty() {
            break;
        }
    }
    let is_astray = |word: &Word| matches!(word.head, Head::Word(head) if head >= sentence.words.len());
    if let Some(word) = sentence.words.iter().position(is_astray) {
        return Err(malformed(
            input,
            word_lines[word],
            "this head is past the sentence's last word; correct it".into(),
        ));
    }
    Ok(Some(sentence).filter(|sentence| !sentence.words.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "# text = I'm\n1-2\tI'm\t_\t_\t_\t_\t_\t_\t_\t_\n1\tI\tI\tPRON\tPRP\tCase=Nom\t2\tnsubj\t_\t_\n\
                        2\t'm\tbe\tAUX\tVBP\t_\t0\troot\t_\tSpaceAfter=No\n\n1\t_\t_\t_\t_\t_\t_\t_\t_\t_\n\n";

    fn rewritten(text: &str) -> Result<String, ConlluError> {
        let input = Input::from_reader("test", std::io::Cursor::new(text.to_owned()));
        read(input).map(|sentence| Ok(sentence?.to_string())).collect()
    }

    #[test]
    fn a_file_is_written_as_it_was_read_however_it_was_saved() {
        let untidy =
            format!("\u{feff}\n{}", TEXT.replace("\n\n", "\n \n\n").trim_end().replace('\n', "\r\n"));
        for text in [TEXT, &untidy] {
            assert_eq!(rewritten(text).unwrap(), TEXT);
        }
    }

    #[test]
    fn faults_name_their_line() {
        for (from, to, fault) in [
            ("\tPRP", "", "test:3: this line has 9 cells"),
            ("\t2\tnsubj", "\t7\tnsubj", "test:3: this head is past"),
            ("\t0\t", "\tx\t", "test:4: `x` is not a head"),
            ("No\n\n", "No\n", "test:5: expected word 3"),
        ] {
            let message = rewritten(&TEXT.replace(from, to)).unwrap_err().to_string();
            assert!(message.starts_with(fault), "{message}");
        }
    }
}
