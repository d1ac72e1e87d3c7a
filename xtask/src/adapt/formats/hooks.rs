//! The calls to the runtime that go into a script. `site/runtime/address/hooks.js` defines what they call.

use std::ops::Range;

use crate::parse::edit::Edit;

pub const HOOKS: &str = "__perennial";
/// The same object, reached with no variable. Inside `with`, a game's own object may answer for every variable.
pub const HOOKS_WITHOUT_VARIABLE: &str = "0..__perennial";
/// Starts an edited file, for a scope with no runtime, such as a worklet. Each hook stands for its last argument.
pub const IDLE_HOOKS: &str = concat!(
    r#"typeof __perennial>"u"&&"#,
    "(globalThis.__perennial=Number.prototype.__perennial=new Proxy({},{get:()=>(...all)=>all.pop()}));"
);

/// Its mark comes first, because the text of an arrow function may end with this bracket.
const CLOSING: &str = "/*~*/)";

/// Puts the expression at `at` last in the arguments of the call that `opening` starts.
pub fn wrap(opening: &str, at: Range<usize>) -> [Edit; 2] {
    [insert(at.start, opening), Edit::insert(at.end, CLOSING)]
}

/// A comment follows the text and gives its length. By that the runtime takes it out of a function's text again.
pub fn insert(at: usize, text: &str) -> Edit {
    Edit::insert(at, format!("{text}/*~{}*/", text.encode_utf16().count()))
}

/// Turns the `.` at `dot` into `?.`. Its comment also has the `.` that comes back.
pub fn make_optional(dot: Range<usize>) -> Edit {
    Edit { range: dot, text: "?./*~2.*/".into() }
}
