//! A damaged model in a project is an error that names it.

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::write::GzEncoder;
use tarjuma::model::lm::LanguageModel;
use tarjuma::project::Data;

use crate::english::{HINDI, TAMIL, URDU};

#[test]
fn each_kind_of_model_is_verified() {
    let shipped = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/models");
    let project = tempfile::tempdir().unwrap();
    let folder = project.path().join("assets/models");
    fs::create_dir_all(&folder).unwrap();
    let mut kinds = Vec::new();
    for entry in fs::read_dir(shipped).unwrap().flatten() {
        let name = entry.file_name().into_string().unwrap();
        let (owner, kind) = name.split_once('.').unwrap();
        let pairs = [&HINDI, &URDU, &TAMIL].map(|translator| translator.pair());
        let pair =
            pairs.into_iter().find(|pair| pair.name == owner || pair.name.split('-').any(|it| it == owner));
        // Weights are text, and have a test beside their reader.
        let Some(pair) = pair.filter(|_| kind != "weights" && !kinds.contains(&kind.to_owned())) else {
            continue;
        };
        kinds.push(kind.to_owned());
        let load = |bytes: &[u8]| {
            fs::write(folder.join(&name), bytes).unwrap();
            let loaded = match kind {
                "tagger" => Data::Embedded.tagger_model(owner, Some(project.path())).map(drop),
                _ => Data::Embedded.models(pair, Some(project.path())).map(drop),
            };
            loaded.map_err(|error| assert!(error.to_string().contains(&name), "{error}")).is_ok()
        };
        let mut bytes = fs::read(entry.path()).unwrap();
        for byte in [0, 8, 17, bytes.len() / 2, bytes.len() - 1] {
            assert!(!load(&bytes[..byte]), "{name} cut at {byte}");
            bytes[byte] ^= 1;
            assert!(!load(&bytes), "{name} changed at {byte}");
            bytes[byte] ^= 1;
        }
        assert!(load(&bytes), "{name}");
        fs::remove_file(folder.join(&name)).unwrap();
    }
    assert!(kinds.len() >= 8, "{kinds:?}");
}

#[test]
fn a_gzipped_arpa_file_is_read_as_far_as_its_checksum() {
    let mut zipped = GzEncoder::new(Vec::new(), flate2::Compression::none());
    zipped.write_all(b"\\data\\\nngram 1=2\n\\1-grams:\n-1 <s>\n-1.5 </s>\n\\end\\\n").unwrap();
    let (mut bytes, folder) = (zipped.finish().unwrap(), tempfile::tempdir().unwrap());
    let open = |bytes: &[u8]| {
        fs::write(folder.path().join("a.arpa.gz"), bytes).unwrap();
        LanguageModel::open(&folder.path().join("a.arpa.gz"))
    };
    assert!(open(&bytes).is_ok());
    let digit = memchr::memmem::find(&bytes, b"5 </s>").unwrap();
    bytes[digit] = b'7';
    assert!(open(&bytes).unwrap_err().to_string().contains("checksum"));
}
