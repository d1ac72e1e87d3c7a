//! Which of two versions is the newer: by their numbers, and by their dates where numbers do not tell.

use std::{cmp::Reverse, collections::VecDeque};

use jiff::{Timestamp, tz::TimeZone};

use super::Version;
use crate::git::TagVersion;

/// Puts the newest first. Years such as `v2016`, numbers such as `v2` and words such as `demo` each have an order of
/// their own, and the three are merged by date.
pub fn sort(versions: &mut Vec<Version>) {
    versions.sort_by_cached_key(|version| {
        Reverse((number(version), has_place(version), moment(version), version.name.clone()))
    });
    let [mut words, mut numbers, mut years] = [(); 3].map(|()| VecDeque::new());
    for version in versions.drain(..) {
        match number(&version) {
            Some(number) if number.is_date() => years.push_back(version),
            Some(_) => numbers.push_back(version),
            None => words.push_back(version),
        }
    }
    // Within one day, the order in which things were frozen means little. The last of equals is taken.
    let day = |version: &Version| {
        moment(version).filter(|_| has_place(version)).map(|moment| moment.to_zoned_datetime(TimeZone::UTC).date())
    };
    let mut kinds = [words, numbers, years];
    while let Some(kind) = kinds.iter_mut().filter(|kind| !kind.is_empty()).max_by_key(|kind| day(&kind[0])) {
        versions.extend(kind.pop_front());
    }
}

/// `v1` may hold 1.4, which is newer than the 1.3.1 in `v1.3`. A name that disagrees with its tag was chosen, and decides.
fn number(version: &Version) -> Option<TagVersion> {
    let named = version.named_number()?;
    Some(version.number().filter(|number| number.starts_with(&named)).unwrap_or(named))
}

/// An export that has neither a number nor a date of its own comes last.
fn has_place(version: &Version) -> bool {
    version.export.is_none() || version.dated || version.named_number().is_some()
}

fn moment(version: &Version) -> Option<Timestamp> {
    version.date.parse().ok()
}
