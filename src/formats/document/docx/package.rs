//! Finding a document's parts through its relationships, since their names are free.

use rustc_hash::FxHashSet;

use crate::formats::archive::Archive;
use crate::formats::document::DocumentError;
use crate::formats::xml::Xml;

/// The kinds of part that we change, after the main one, in the order that their text is shown.
const KINDS: [&str; 7] = ["footnotes", "endnotes", "header", "footer", "comments", "styles", "numbering"];

/// The entries that hold text or styles, the main one first.
pub(super) fn parts(name: &str, archive: &mut Archive) -> Result<Vec<String>, DocumentError> {
    let main = related(name, archive, "")?.into_iter().find(|(kind, _)| kind == "officeDocument");
    let is_ours = |entry: &String| !["xl/", "ppt/"].iter().any(|folder| entry.starts_with(folder));
    let Some(main) = main.map(|(_, entry)| entry).filter(is_ours) else {
        return Err(DocumentError::unusable(
            name,
            "this zip file holds no Word document; save it again as DOCX",
        ));
    };
    let (related, mut parts) = (related(name, archive, &main)?, vec![main]);
    for (_, entry) in KINDS.iter().flat_map(|wanted| related.iter().filter(move |(kind, _)| kind == wanted)) {
        parts.push(entry.clone());
    }
    let mut seen = FxHashSet::default();
    parts.retain(|entry| seen.insert(entry.clone()));
    Ok(parts)
}

pub(super) fn xml(name: &str, archive: &mut Archive, entry: &str) -> Result<Xml, DocumentError> {
    Ok(Xml::from_reader(format!("{name}/{entry}"), archive.read(entry)?.as_slice())?)
}

/// The kind and entry of each part that `entry` refers to, and that exists.
fn related(name: &str, archive: &mut Archive, entry: &str) -> Result<Vec<(String, String)>, DocumentError> {
    let (folder, file) = entry.split_at(entry.rfind('/').map_or(0, |slash| slash + 1));
    let Some(list) = archive.find(&format!("{folder}_rels/{file}.rels")) else { return Ok(Vec::new()) };
    let root = xml(name, archive, &list)?.root()?;
    let related = root.all("Relationship").filter_map(|relationship| {
        let kind = relationship.attribute("Type")?.rsplit('/').next()?;
        let target =
            relationship.attribute("Target").filter(|_| kind == "officeDocument" || KINDS.contains(&kind))?;
        let mut path = Vec::new();
        for step in folder.split('/').filter(|_| !target.starts_with('/')).chain(target.split('/')) {
            match step {
                "" | "." => {}
                ".." => drop(path.pop()),
                _ => path.push(step),
            }
        }
        Some((kind.into(), archive.find(&path.join("/"))?))
    });
    Ok(related.collect())
}
