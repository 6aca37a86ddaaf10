//! Lists the lexicons and models for embedding, so that the binary works from any folder.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let mut code = String::new();
    for (name, kind, include, folder) in
        [("LEXICONS", "str", "include_str", "lexicons"), ("MODELS", "[u8]", "include_bytes", "assets/models")]
    {
        println!("cargo::rerun-if-changed={folder}");
        let mut files = Vec::new();
        list(&root.join(folder), "", &mut files)?;
        files.sort();
        let _ = writeln!(code, "pub(super) static {name}: &[(&str, &{kind})] = &[");
        for file in files {
            let _ = writeln!(
                code,
                "({file:?}, {include}!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/\", {file:?}))),"
            );
        }
        code += "];\n";
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("embedded.rs"), code)
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else if !name.starts_with('.') && !name.ends_with(".md") {
            files.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
