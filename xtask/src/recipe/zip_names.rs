//! The names in a zip. Windows writes them in the system's code page, and does not say which that is.

use std::{
    collections::BTreeSet,
    io::{Read, Seek},
};

use anyhow::Result;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use perennial_site::problem;
use zip::ZipArchive;

use crate::{progress::note, publish::kinds};

/// The zip format's own, which the zip library decodes.
const WESTERN: &str = "cp437";
/// Western, Japanese, Russian, Simplified and Traditional Chinese, and Korean Windows.
const CODE_PAGES: [&str; 6] = [WESTERN, "shift_jis", "cp866", "gbk", "big5", "euc-kr"];
/// How much of the game's text is searched for its files' names.
const MOST_TEXT_BYTES: u64 = 32 << 20;
const MOST_WORDS: usize = 50;
/// With fewer distinct words than this, the detector is often wrong.
const LEAST_WORDS_TO_DETECT: usize = 4;

struct Name {
    bytes: Vec<u8>,
    as_western: String,
}

/// Each entry's name. Without a `code_page`, it is the one under which the game's own text has the names,
/// or else the one that they plainly read as.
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
    if let Some((encoding, names)) = detected(&names).and_then(|it| Some((it.name(), decoded(&names, it.name())?))) {
        note(format_args!("Reading its file names as {encoding}; --zip-encoding chooses another code page"));
        return Ok(names);
    }
    let example = names.iter().position(|name| str::from_utf8(&name.bytes).is_err()).unwrap_or_default();
    let choices: Vec<_> =
        readings.iter().map(|(label, names)| format!("\n    {label:10} {:.80}", names[example])).collect();
    Err(problem(
        "its file names are not in UTF-8, and it does not say which code page they are in",
        format!("pass --zip-encoding with the one that reads right:{}", choices.concat()),
    ))
}

/// The code page that the names' own letters suggest, if there are enough of them. The detector knows the
/// web's encodings, of which only some are used in zips.
fn detected(names: &[Name]) -> Option<&'static Encoding> {
    let words = names.iter().flat_map(|name| name.bytes.split(|byte| byte.is_ascii_digit() || b"/.".contains(byte)));
    // A lone accent is Western, and with the letter after it can pass for an Asian character.
    let is_foreign = |word: &&[u8]| {
        str::from_utf8(word).is_err() && word.windows(2).any(|pair| pair.iter().all(|it| !it.is_ascii()))
    };
    let words: BTreeSet<_> = words.filter(is_foreign).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&Vec::from_iter(words.iter().copied()).join(&b'\n'), true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    let is_code_page = CODE_PAGES.iter().any(|label| Encoding::for_label(label.as_bytes()) == Some(guess));
    (is_code_page && words.len() >= LEAST_WORDS_TO_DETECT).then_some(guess)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(words: &[u8]) -> Option<&'static Encoding> {
        let name = |word: &[u8]| Name { bytes: [b"img/", word, b".png"].concat(), as_western: String::new() };
        detected(&Vec::from_iter(words.split(|byte| *byte == b' ').map(name)))
    }

    #[test]
    fn enough_names_tell_their_code_page_and_a_few_or_western_ones_do_not() {
        for (label, words) in [
            ("shift_jis", "勇者 タイトル 敵 背景 効果音 マップ 戦闘 魔王 宝箱"),
            ("cp866", "Герой фон меню Уровень враг"),
            ("gbk", "地图 背景 角色 音效 敌人"),
            ("big5", "地圖 背景 角色 音效 開始遊戲 敵人"),
            ("euc-kr", "지도 배경 캐릭터 효과음 시작"),
        ] {
            let encoding = Encoding::for_label(label.as_bytes()).unwrap();
            assert_eq!(detect(&encoding.encode(words).0), Some(encoding), "{label}");
            assert_eq!(detect(&encoding.encode(words.split(' ').next().unwrap()).0), None, "{label}");
        }
        assert_eq!(detect(b"M\x81nze T\x81r Gr\x94\xe1e h\x82ros ni\xa4o B\x84r Schl\x81ssel"), None);
    }
}
