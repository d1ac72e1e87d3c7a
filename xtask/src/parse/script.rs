//! A script's syntax tree, made within the stack and the memory that there are.

use std::sync::LazyLock;

use anyhow::Result;
use indicatif::HumanBytes;
use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use perennial_site::problem;

use super::{outline, punctuation::Punctuation, syntax::DEEPEST_NESTING};
use crate::address_space;

/// Address space, not memory: a parser touches only what the nesting of its input needs.
const LARGEST_STACK_BYTES: usize = 256 << 20;
const STACK_BYTES_PER_BRACKET: usize = LARGEST_STACK_BYTES / DEEPEST_NESTING;
/// Under a limit on address space, the stack takes one part in this many.
const PARTS_OF_A_LIMIT: u64 = 8;
const MOST_PARSERS: usize = 4;
/// The most that one word or sign takes in a syntax tree.
const TREE_BYTES_PER_TOKEN: usize = 100;
/// The most that a visitor keeps of one place that it looks for.
const BYTES_PER_PLACE: usize = 500;
/// A larger file is parsed while no other is, so that memory does not grow with the number of cores.
pub const LARGEST_IN_PARALLEL_BYTES: u64 = 4 << 20;

static LIMIT: LazyLock<Option<u64>> = LazyLock::new(address_space::limit);

#[derive(Debug)]
pub enum Unparsed {
    /// The cause, which lies in the script.
    Unreadable(String),
    /// With more memory it could be read, so no result may be made without it.
    LacksMemory,
}

/// Runs `work`, and what it does in parallel, on threads whose stacks are large enough for [`read`].
pub fn on_parser_threads<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let threads = if LIMIT.is_some() { 1 } else { rayon::current_num_threads().min(MOST_PARSERS) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(stack_bytes()).build();
    let refused = |cause| {
        problem(
            format!("cannot start a thread to read the game's scripts: {cause}"),
            "raise the limits on memory and on processes, which `ulimit -v` and `ulimit -u` show",
        )
    };
    pool.map_err(refused)?.install(work)
}

pub fn stack_bytes() -> usize {
    LIMIT.map_or(LARGEST_STACK_BYTES, |limit| (limit / PARTS_OF_A_LIMIT).min(LARGEST_STACK_BYTES as u64) as usize)
}

/// The error for a file that gave [`Unparsed::LacksMemory`].
pub fn lack_of_memory(path: &str) -> anyhow::Error {
    let limit = HumanBytes(LIMIT.unwrap_or_default());
    problem(
        format!("{path} has too much code to read within this process's limit of {limit} of memory"),
        "raise the limit, which `ulimit -v` shows, or move the script's data to a .json file",
    )
}

/// What `visit` makes of the tree of `text`. Of a very large script it sees the [`outline`].
pub fn read<T>(text: &str, visit: impl FnOnce(&Program) -> T) -> Result<T, Unparsed> {
    read_as(SourceType::unambiguous(), text, visit)
}

pub fn read_as<T>(kind: SourceType, text: &str, visit: impl FnOnce(&Program) -> T) -> Result<T, Unparsed> {
    match nesting(text) {
        depth if depth > DEEPEST_NESTING => {
            return Err(Unparsed::Unreadable(format!("its script nests more than {DEEPEST_NESTING} deep")));
        }
        depth if depth * STACK_BYTES_PER_BRACKET > stack_bytes() => return Err(Unparsed::LacksMemory),
        _ => {}
    }
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let outline = (text.len() >= outline::SMALLEST_BYTES).then(|| outline::of(text));
    let mut cause = "its script has too much code; split it".to_owned();
    // An outline is made without a parser, so the script itself has the last word where it fits.
    for code in outline.as_deref().into_iter().chain([text]).filter(|code| outline::fits_in_memory(code)) {
        let allocator = allocator_for(code)?;
        let parsed = Parser::new(&allocator, code, kind).with_options(options).parse();
        if !parsed.panicked {
            return Ok(visit(&parsed.program));
        }
        let first = parsed.diagnostics.iter().next().map(|error| error.to_string()).unwrap_or_default();
        cause = format!("its script does not parse ({first})");
    }
    Err(Unparsed::Unreadable(cause))
}

/// The parser panics when memory runs out, so under a limit the room is looked for first.
fn allocator_for(code: &str) -> Result<Allocator, Unparsed> {
    let needed =
        || Punctuation::of(code).tokens() * TREE_BYTES_PER_TOKEN + outline::places(code).len() * BYTES_PER_PLACE;
    if LIMIT.is_some() && !address_space::has_room_for(needed() + code.len()) {
        return Err(Unparsed::LacksMemory);
    }
    Ok(Allocator::default())
}

/// Brackets in strings count too, so each closing one undoes two.
fn nesting(text: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for byte in text.bytes() {
        match byte {
            b'(' | b'[' | b'{' => (depth, deepest) = (depth + 1, deepest.max(depth + 1)),
            b')' | b']' | b'}' => depth = depth.saturating_sub(2),
            _ => {}
        }
    }
    deepest
}
