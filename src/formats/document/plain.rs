//! Plain text, a paragraph a line.

use super::content::Content;
use super::decode::{decode, lines};
use super::template::TemplateBuilder;
use super::{DocumentError, Parsed};

pub(super) fn read(name: &str, bytes: &[u8]) -> Result<Parsed, DocumentError> {
    let (file, mut template) = (decode(name, bytes, None)?, TemplateBuilder::default());
    for line in lines(&file.text) {
        template.add(Content::plain(line.of(&file.text)), line, |events, splice| {
            splice.write(events, |text| text.replace(['\r', '\n'], " ").into())
        });
    }
    Ok(template.finish(file))
}
