//! The names in a zip. Windows writes them in the system's code page, and does not say which that is.

use std::{
    collections::BTreeSet,
    io::{Read, Seek},
};

use anyhow::Result;
use encoding_rs::Encoding;
use perennial_site::problem;
use zip::ZipArchive;

use crate::publish::kinds;

/// The zip format's own, which the zip library decodes.
const WESTERN: &str = "cp437";
/// Western, Japanese, Russian, Simplified and Traditional Chinese, and Korean Windows.
const CODE_PAGES: [&str; 6] = [WESTERN, "shift_jis", "cp866", "gbk", "big5", "euc-kr"];
/// How much of the game's text is searched for its files' names.
const MOST_TEXT_BYTES: u64 = 32 << 20;
const MOST_WORDS: usize = 50;

struct Name {
    bytes: Vec<u8>,
    as_western: String,
}

/// Each entry's name. Without a `code_page`, it is the one under which the game's own text has the names.
pub fn read(zip: &mut ZipArchive<impl Read + Seek>, code_page: Option<&str>) -> Result<Vec<String>> {
    let name = |index| {
        let entry = zip.by_index_data(index)?;
        Ok(Name { bytes: entry.name_raw().into(), as_western: entry.name()?.to_string() })
    };
    let names: Vec<_> = (0..zip.len()).map(name).collect::<Result<_>>()?;
    if let Some(label) = code_page {
        return decoded(&names, label).ok_or_else(|| {
            problem(
                format!("its names are not in a code page called {label:?}"),
                format!("try one of {}", CODE_PAGES.join(", ")),
            )
        });
    }
    if let Some(names) = decoded(&names, "utf-8") {
        return Ok(names);
    }
    let readings: Vec<_> = CODE_PAGES.iter().filter_map(|label| Some((label, decoded(&names, label)?))).collect();
    let text = text_of(zip, &names);
    let mentioned = |names: &[String]| {
        let words: BTreeSet<_> =
            names.iter().flat_map(|name| name.split(['/', '\\', '.'])).filter(|word| !word.is_ascii()).collect();
        words.into_iter().take(MOST_WORDS).filter(|word| text.contains(word)).count()
    };
    let mut scored: Vec<_> = readings.iter().map(|(_, names)| (mentioned(names), names)).collect();
    scored.sort();
    scored.dedup();
    if let [.., (second, _), (best, names)] = scored[..]
        && best > second
    {
        return Ok(names.clone());
    }
    let example = names.iter().position(|name| str::from_utf8(&name.bytes).is_err()).unwrap_or_default();
    let choices: Vec<_> =
        readings.iter().map(|(label, names)| format!("\n    {label:10} {:.80}", names[example])).collect();
    Err(problem(
        "its file names are not in UTF-8, and it does not say which code page they are in",
        format!("pass --zip-encoding with the one that reads right:{}", choices.concat()),
    ))
}

/// Names that are UTF-8 are taken as such, since one zip may hold both kinds.
fn decoded(names: &[Name], label: &str) -> Option<Vec<String>> {
    let label = label.trim().to_ascii_lowercase().replace("cp932", "shift_jis").replace("cp936", "gbk");
    let encoding = if label == WESTERN { None } else { Some(Encoding::for_label(label.as_bytes())?) };
    let decode = |Name { bytes, as_western }: &Name| match (str::from_utf8(bytes), encoding) {
        (Ok(name), _) => Some(name.to_owned()),
        (_, Some(encoding)) => Some(encoding.decode_without_bom_handling_and_without_replacement(bytes)?.into_owned()),
        (_, None) => Some(as_western.clone()),
    };
    names.iter().map(decode).collect()
}

/// An entry that cannot be read is reported when it is unpacked.
fn text_of(zip: &mut ZipArchive<impl Read + Seek>, names: &[Name]) -> String {
    let mut bytes = Vec::new();
    let is_text = |name: &str| kinds::can_name_files(name) && crate::files::extension(name) != "wasm";
    for (index, _) in names.iter().enumerate().filter(|(_, name)| is_text(&name.as_western)) {
        if let Ok(entry) = zip.by_index(index) {
            let _ = entry.take(MOST_TEXT_BYTES - bytes.len() as u64).read_to_end(&mut bytes);
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
