use crate::scratch::Scratch;

#[test]
fn completions_name_the_commands() {
    assert!(Scratch::new().ok(&["completions", "bash"]).stdout.contains("completions"));
}

#[test]
fn wrong_usage_exits_with_2() {
    assert_eq!(Scratch::new().run(&["freeze"]).code, Some(2));
}
