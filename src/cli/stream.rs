//! Answering the lines of an input on all cores, in order and in constant memory.

use std::io::Write;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Context;

use crate::formats::input::Input;

/// Batches start at one line, so that the first is out at once, and grow to this.
const BATCH_BYTES: usize = 4 << 10;
/// Enough that the other threads keep busy while one has a slow batch.
const WAITING_BATCHES_A_THREAD: usize = 8;
/// That of a main thread, on which the engine otherwise runs.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    /// For the first of some lines that one thread is to answer, all of them.
    pub batch: Option<&'a [String]>,
}

struct Batch {
    first_number: usize,
    lines: Vec<String>,
    reply: SyncSender<Answer>,
}

/// The output for some lines, and what stopped the next.
struct Answer {
    text: String,
    outcome: anyhow::Result<()>,
}

/// Each thread calls `start` once, for a function that appends the answer to one line. On a bad line,
/// the answers before it are written and the error is returned.
///
/// The threads are never joined: after a failure, one may be waiting for input that never comes.
pub fn answer_lines<F>(
    input: Input,
    out: &mut impl Write,
    start: impl Fn() -> F + Send + Sync + 'static,
) -> anyhow::Result<()>
where
    F: FnMut(Line, &mut String) -> anyhow::Result<()>,
{
    let threads = rayon::current_num_threads();
    let (send_batch, batches) = sync_channel(threads);
    let (send_reply, replies) = sync_channel(threads * WAITING_BATCHES_A_THREAD);
    let shared = Arc::new((Mutex::new(batches), start, input.name().to_owned()));
    for shared in std::iter::repeat_n(shared, threads) {
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let (batches, start, name) = &*shared;
            work(batches, start(), name);
        })?;
    }
    thread::Builder::new().spawn(move || read(input, &send_batch, &send_reply))?;
    for reply in replies {
        let answer: Answer = reply.recv().context("a worker thread failed")?;
        out.write_all(answer.text.as_bytes())?;
        out.flush()?;
        answer.outcome?;
    }
    Ok(())
}

/// Ends at the end of the input, or when nobody takes its batches any more.
fn read(mut input: Input, batches: &SyncSender<Batch>, replies: &SyncSender<Receiver<Answer>>) -> Option<()> {
    let next_reply = || {
        let (reply, receiver) = sync_channel(1);
        replies.send(receiver).ok().map(|()| reply)
    };
    let mut wanted_bytes = 1;
    loop {
        let (first_number, mut lines, mut bytes) = (input.line_number() + 1, Vec::new(), 0);
        let mut end = None;
        while end.is_none() && (bytes == 0 || (bytes < wanted_bytes && input.has_line_ready())) {
            match input.next() {
                Some(Ok(line)) => {
                    bytes += line.len() + 1;
                    lines.push(line);
                }
                Some(Err(error)) => end = Some(Err(error.into())),
                None => end = Some(Ok(())),
            }
        }
        wanted_bytes = BATCH_BYTES.min(2 * bytes);
        batches.send(Batch { first_number, lines, reply: next_reply()? }).ok()?;
        if let Some(outcome) = end {
            return next_reply()?.send(Answer { text: String::new(), outcome }).ok();
        }
    }
}

fn work(
    batches: &Mutex<Receiver<Batch>>,
    mut answer: impl FnMut(Line, &mut String) -> anyhow::Result<()>,
    name: &str,
) {
    let next = || batches.lock().ok()?.recv().ok();
    while let Some(Batch { first_number, lines, reply }) = next() {
        let mut text = String::new();
        let outcome = (first_number..).zip(&lines).try_for_each(|(number, line)| {
            let batch = (number == first_number).then_some(&lines[..]);
            answer(Line { number, text: line, batch }, &mut text).with_context(|| format!("{name}:{number}"))
        });
        // The writer has gone if an earlier line failed.
        let _ = reply.send(Answer { text, outcome });
    }
    // Freeing its caches would only take a core from the threads that are still at work.
    std::mem::forget(answer);
}
