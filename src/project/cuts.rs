//! Joining two segments, and cutting one in two.

use super::Segment;
use super::documents::segment_of;
use crate::formats::document::Document;
use crate::text::TaggedText;

impl Segment {
    /// Whether the next segment is of the same paragraph, or loose like this one.
    pub fn can_join(&self, next: &Self) -> bool {
        self.sheet == next.sheet && self.place.map(|at| at.paragraph) == next.place.map(|at| at.paragraph)
    }

    /// This and the next as one, which must be confirmed again. A document's segments need its `original`.
    pub fn joined(&self, next: &Self, original: Option<&Document>) -> Option<Self> {
        let mut joined = self.can_join(next).then(|| self.clone())?;
        let mut texts = [self, next].map(|half| half.translation.clone());
        if let Some((first, second)) = self.place.zip(next.place) {
            let mut file = original?.clone();
            let read = (file.resegment(&[first, second]) && file.merge(0)).then(|| &file.segments()[0])?;
            for (text, from) in texts.iter_mut().zip([first, second]) {
                let carry =
                    |text: &str| file.carry_tags(from, &TaggedText::parse(text), read.place).to_string();
                *text = text.as_deref().map(carry);
            }
            (joined.place, joined.source) = (Some(read.place), read.source.to_string());
        } else {
            joined.source.extend([next.before.as_deref().unwrap_or(" "), &next.source]);
        }
        joined.draft(texts.into_iter().flatten().reduce(|first, second| format!("{first} {second}")));
        joined.suggested = None;
        joined.add_note(&next.note);
        next.rivals.iter().for_each(|rival| joined.add_rival(rival));
        Some(joined)
    }

    /// The halves on either side of a byte of the source. The first keeps any translation, to be confirmed again.
    pub fn cut(&self, byte: usize, original: Option<&Document>) -> Option<[Self; 2]> {
        let (before, after) = self.source.split_at_checked(byte)?;
        let (mut first, mut second) = (self.clone(), Self::new(after.trim_start()));
        if let Some(place) = self.place {
            let mut file = original?.clone();
            let is_cut = file.resegment(&[place]) && file.split(0, TaggedText::parse(before).text().len());
            let [one, two] = file.segments().first_chunk().filter(|_| is_cut)?;
            // Tags that now belong to the second half are dropped, and its words stay for the user to move.
            let carry = |text: &str| file.carry_tags(place, &TaggedText::parse(text), one.place).to_string();
            first.translation = self.translation.as_deref().map(carry);
            (first.place, first.source) = (Some(one.place), one.source.to_string());
            second = segment_of(two);
            second.sheet = self.sheet.clone();
        } else {
            first.source = before.trim_end().into();
            second.before =
                Some(self.source[first.source.len()..self.source.len() - second.source.len()].into());
        }
        (first.confirmed, first.reviewed, first.suggested) = (false, false, None);
        (!first.source.is_empty() && !second.source.is_empty()).then_some([first, second])
    }
}
