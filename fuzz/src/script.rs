//! Several frames as one input, each with a byte that says where it goes.

const SEPARATOR: &[u8] = b"\xf5\xf6\xf7";
/// More than this only makes a run slower.
const MOST_FRAMES: usize = 16;

pub type Frame = (u8, Vec<u8>);

pub fn read(mut input: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    let frames = std::iter::from_fn(move || {
        let (&route, rest) = input.split_first()?;
        let end = rest.windows(SEPARATOR.len()).position(|window| window == SEPARATOR).unwrap_or(rest.len());
        input = rest.get(end + SEPARATOR.len()..).unwrap_or_default();
        Some((route, &rest[..end]))
    });
    frames.take(MOST_FRAMES)
}

/// Recorded traffic, as inputs of a few frames each.
pub fn seeds(traffic: &[Frame]) -> Vec<Vec<u8>> {
    let write = |(route, bytes): &Frame| [&[*route], &bytes[..], SEPARATOR].concat();
    traffic.chunks(3).map(|frames| frames.iter().flat_map(write).collect()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_seed_reads_as_the_frames_that_it_was_made_of() {
        let traffic = [(0, b"one".to_vec()), (7, Vec::new()), (1, vec![0xf5])];
        let seeds = super::seeds(&traffic);
        assert_eq!(Vec::from_iter(super::read(&seeds[0]).map(|(route, bytes)| (route, bytes.to_vec()))), traffic);
    }
}
