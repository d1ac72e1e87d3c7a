//! A client's frames to the signalling relay, one a line. Each reply is one that NIP-01 knows.

use crate::Target;

pub const TARGET: Target = Target { name: "relay", seeds, run };

fn seeds() -> Vec<Vec<u8>> {
    let (key, signature) = ("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798", "ab".repeat(64));
    let filter = format!(r##"{{"ids":["{key}"],"authors":["{key}"],"kinds":[20001],"#x":["a"],"since":1,"until":9}}"##);
    let event = format!(r#""pubkey":"{key}","created_at":5,"kind":20001,"tags":[["x","a"]],"content":"é\n""#);
    let frames = format!(
        "[\"REQ\",\"a\",{filter}]\n[\"EVENT\",{{\"id\":\"{key}\",{event},\"sig\":\"{signature}\"}}]\n[\"CLOSE\",\"a\"]"
    );
    vec![frames.into()]
}

fn run(input: &[u8]) {
    for reply in perennial_site::relay_replies(String::from_utf8_lossy(input).lines()) {
        assert!(matches!(reply[0].as_str(), Some("OK" | "EOSE" | "CLOSED" | "NOTICE")), "{reply}");
        assert!(reply[0] != "OK" || reply[2] == false, "an event with no true signature was accepted");
    }
}
