//! The files on other hosts that one page, style sheet or script loads.

use std::collections::BTreeSet;

use url::Url;

use super::{document, one_file, scan::Scan};
use crate::parse::{edit::SourceText, script::stack_bytes};

/// `path` tells the file's kind. `from` is its own address, if it came from another host too.
pub fn loaded_by(path: &str, bytes: Vec<u8>, from: Option<&Url>) -> BTreeSet<Url> {
    let Some(scanner) = document::scanner(path, "") else { return BTreeSet::new() };
    let scan = || {
        let rules = one_file::rules();
        let mut scan = Scan::new(&rules, path);
        scan.base = from.cloned().unwrap_or(scan.base);
        scanner(&mut scan, &SourceText::new(bytes));
        scan.found.outside.iter().filter_map(|url| url.parse().ok()).collect()
    };
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(stack_bytes()).spawn_scoped(scope, scan);
        parser.expect("a thread can be started").join().expect("scanning does not panic")
    })
}
