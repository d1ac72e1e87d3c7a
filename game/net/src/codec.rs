//! Messages as bytes, in postcard's format: integers are varints, and fields carry no names.

use serde::{Serialize, de::DeserializeOwned};

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every sequence in a message knows its length")
}

/// `None` unless `bytes` are exactly one message. Its numbers, floats above all, are still the sender's word.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Some(message),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_message_decodes() {
        let message = (7u32, -300i32, "Íñigo".to_owned());
        let bytes = encode(&message);
        let read = decode::<(u32, i32, String)>;
        assert_eq!(read(&bytes), Some(message));
        assert!((0..bytes.len()).all(|length| read(&bytes[..length]).is_none()));
        assert_eq!(read(&[&bytes[..], &[0]].concat()), None);
    }

    #[test]
    fn a_claimed_length_reserves_no_memory() {
        assert_eq!(decode::<Vec<u64>>(&encode(&(u64::MAX / 16))), None);
    }
}
