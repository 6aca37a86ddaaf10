//! Writing an ARPA file.

use std::io::{self, Write};

use super::BackoffModel;

pub fn write(model: &BackoffModel, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\\data\\")?;
    for (order, ngrams) in (1..).zip(&model.ngrams) {
        writeln!(out, "ngram {order}={}", ngrams.len())?;
    }
    let mut number = zmij::Buffer::new();
    for (order, ngrams) in (1..).zip(&model.ngrams) {
        writeln!(out, "\n\\{order}-grams:")?;
        let mut context = Vec::new();
        for siblings in ngrams.chunk_by(|a, b| a.context == b.context) {
            context.clear();
            spell_context(model, order, siblings[0].context, &mut context);
            for ngram in siblings {
                out.write_all(number.format(ngram.log10).as_bytes())?;
                out.write_all(&context)?;
                out.write_all(model.words[ngram.word as usize].as_bytes())?;
                if order < model.ngrams.len() {
                    out.write_all(b"\t")?;
                    out.write_all(number.format(ngram.backoff).as_bytes())?;
                }
                out.write_all(b"\n")?;
            }
        }
    }
    writeln!(out, "\n\\end\\")
}

/// Appends what stands between the probability and the last word of an n-gram of this order.
fn spell_context(model: &BackoffModel, order: usize, context: u32, text: &mut Vec<u8>) {
    if order == 1 {
        return text.push(b'\t');
    }
    let ngram = model.ngrams[order - 2][context as usize];
    spell_context(model, order - 1, ngram.context, text);
    text.extend_from_slice(model.words[ngram.word as usize].as_bytes());
    text.push(b' ');
}
