//! Which of a player's saves a failure comes from.

use anyhow::Result;

/// The fewest of `saves` without which the game works, or `None` if it fails from an empty profile too.
/// All of them together are known to fail.
pub fn harmful<'a>(
    saves: &[&'a String],
    fails: &mut impl FnMut(&[&String]) -> Result<bool>,
) -> Result<Option<Vec<&'a String>>> {
    let found = narrow(saves, fails)?;
    let rest: Vec<_> = saves.iter().copied().filter(|save| !found.contains(save)).collect();
    if !fails(&rest)? {
        return Ok(Some(found));
    }
    Ok((!rest.is_empty() && !fails(&[])?).then(|| saves.to_vec()))
}

/// By halves.
fn narrow<'a>(saves: &[&'a String], fails: &mut impl FnMut(&[&String]) -> Result<bool>) -> Result<Vec<&'a String>> {
    let (first, second) = saves.split_at(saves.len() / 2);
    let mut found = Vec::new();
    for half in [first, second].into_iter().filter(|_| saves.len() > 1) {
        if fails(half)? {
            found.extend(narrow(half, fails)?);
        }
    }
    Ok(if found.is_empty() { saves.to_vec() } else { found })
}
