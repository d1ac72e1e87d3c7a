//! A very large script, less the code that adapting has no business with. A syntax tree takes some 25 times
//! the size of its text, and nearly all of a large script is data or compiled code.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::AhoCorasick;

use super::punctuation::{Mark, Punctuation};

/// Smaller scripts are parsed whole.
pub const SMALLEST_BYTES: usize = 8 << 20;
/// Each place that a visitor of scripts looks for holds one of these.
const WORDS: &str = "import from location eval Function setTimeout setInterval serviceWorker define addEventListener skipWaiting \
                     registerRoute precache createHandlerBoundToURL onfetch oninstall revision shared initial Reflect sourceMappingURL \
                     pushState replaceState history[ require fetch Worker URL importScripts addModule register .open .src";
/// Shorter stretches stay, so that the code around a word is whole.
const SHORTEST_BLANK_BYTES: usize = 512;

/// Brackets and separators, of which each takes up to 300 bytes in a syntax tree.
const MOST_MARKS: usize = 2_000_000;

pub fn fits_in_memory(text: &str) -> bool {
    text.len() < SMALLEST_BYTES || Punctuation::of(text).nth(MOST_MARKS).is_none()
}

/// Where each of the words starts, in order.
pub fn places(text: &str) -> Vec<usize> {
    static FINDER: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(WORDS.split(' ')).expect("a few words fit"));
    FINDER.find_iter(text).map(|word| word.start()).collect()
}

/// `text` with spaces in place of long stretches that hold none of the words, and every other byte where it was.
/// Only what no syntax depends on goes: all of a block or list, or statements and items from the middle of one.
pub fn of(text: &str) -> String {
    let mut blanks = Blanks { words: places(text), ranges: Vec::new() };
    let mut groups = vec![Group::default()];
    for (at, mark) in Punctuation::of(text) {
        let is_top = groups.len() == 1;
        let group = groups.last_mut().expect("the top level is never closed");
        match mark {
            Mark::Open { holds_a_list } => {
                groups.push(Group { start: at, is_fixed: !holds_a_list, ..Group::default() })
            }
            Mark::Close if is_top => {}
            Mark::Close => {
                group.end(&mut blanks);
                if !group.is_fixed {
                    blanks.add(group.start..at - 1, b' ');
                }
                groups.pop();
            }
            _ if group.is_fixed => {}
            Mark::Comma => group.items.reach(at, b' ', &mut blanks),
            Mark::StatementEnd { is_whole } => {
                std::mem::take(&mut group.items).end(b' ', &mut blanks);
                if is_whole {
                    group.statements.reach(at, b';', &mut blanks);
                }
            }
        }
    }
    groups[0].end(&mut blanks);

    let mut outline = text.as_bytes().to_vec();
    for (range, first) in blanks.ranges {
        outline[range.clone()].fill(b' ');
        outline[range.start] = first;
    }
    String::from_utf8(outline).expect("blanks start and end at ASCII")
}

/// A pair of brackets, or the whole script.
#[derive(Default)]
struct Group {
    start: usize,
    /// Arguments and conditions mean something by their position.
    is_fixed: bool,
    items: Run,
    statements: Run,
}

impl Group {
    fn end(&mut self, blanks: &mut Blanks) {
        self.items.end(b' ', blanks);
        self.statements.end(b';', blanks);
    }
}

/// The stretch without a word from one separator to a later one.
#[derive(Default)]
struct Run(Option<Range<usize>>);

impl Run {
    fn reach(&mut self, separator_end: usize, first: u8, blanks: &mut Blanks) {
        match &mut self.0 {
            Some(run) if !blanks.has_word(&(run.end..separator_end)) => run.end = separator_end,
            _ => {
                self.end(first, blanks);
                self.0 = Some(separator_end..separator_end);
            }
        }
    }

    fn end(&mut self, first: u8, blanks: &mut Blanks) {
        self.0.take().into_iter().for_each(|run| blanks.add(run, first));
    }
}

struct Blanks {
    /// Where the words start, in order.
    words: Vec<usize>,
    /// Each with the byte that it starts with. One that holds another comes after it.
    ranges: Vec<(Range<usize>, u8)>,
}

impl Blanks {
    fn has_word(&self, range: &Range<usize>) -> bool {
        self.words.get(self.words.partition_point(|&word| word < range.start)).is_some_and(|word| range.contains(word))
    }

    fn add(&mut self, range: Range<usize>, first: u8) {
        if range.len() >= SHORTEST_BLANK_BYTES && !self.has_word(&range) {
            while self.ranges.pop_if(|(inner, _)| range.start <= inner.start && inner.end <= range.end).is_some() {}
            self.ranges.push((range, first));
        }
    }
}

#[cfg(test)]
mod tests {
    use oxc_allocator::Allocator;
    use oxc_parser::Parser;
    use oxc_span::SourceType;
    use proptest::{
        prelude::*,
        test_runner::{Config, RngSeed},
    };

    use super::*;

    /// `@` stands for more statements, and `#` for a list of items.
    const STATEMENTS: [&str; 13] = [
        "if (a) b(); else if (c) d = /[/;}]/g; else { @ }\n",
        "do a++; while (a / 2 / b);",
        "function f(a, b) { @ }",
        "var t = `;}${ [#] }${`{`}`;",
        "var o = { a: [#], 'é;': \"\\\"}\", c() { @ }, d: 1 }\n",
        "switch (a) { case 1: @ case 2: @ default: return /'/ }",
        "for (a = 0, b = 1; a < b; a++) c(a, [#]);",
        "try { @ } catch { @ } finally { @ }",
        "/* ; } ' */ // ; ] `\n",
        "{ class A { a = 1; b = [#]; c() { @ } } }",
        "if (a) /[(]/.test(b);",
        "a = b++ / c, d = e[0] / f, g = [#];",
        "import('/kept.js');",
    ];

    fn script() -> impl Strategy<Value = String> {
        let statements = |inner: BoxedStrategy<String>| {
            let one = (prop::sample::select(&STATEMENTS[..]), inner, 0..300_usize);
            let fill = |(form, inner, items): (&str, String, usize)| {
                form.replace('#', &"1, [2], ".repeat(items)).replace('@', &inner)
            };
            prop::collection::vec(one.prop_map(fill), 0..5).prop_map(|all| all.concat()).boxed()
        };
        statements(statements(statements(Just(String::new()).boxed())))
    }

    fn parses(text: &str) -> bool {
        let text = format!("function all() {{ {text} }}");
        Parser::new(&Allocator::default(), &text, SourceType::cjs()).parse().diagnostics.is_empty()
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(150) })]
        #[test]
        fn an_outline_parses_and_has_each_word_where_it_was(script in script()) {
            let (outline, places) = (of(&script), |text: &str| Vec::from_iter(text.match_indices("import('/kept.js')").map(|(at, _)| at)));
            prop_assert!(parses(&script) && parses(&outline));
            prop_assert_eq!(places(&outline), places(&script));
        }
    }

    #[test]
    fn little_is_left_of_data_and_of_compiled_code() {
        for (start, part, end) in [
            ("f([import('/a.js'),", "{x:1,y:[2]},", "0])"),
            ("(function(){import('/a.js');", "function a(b){return b|0}", "})()"),
            ("import '/a.js'\n", "const a = f(1)\n", ""),
            ("import '/a.js';", "a[1]=2;", ""),
        ] {
            let outline = of(&format!("{start}{}{end}", part.repeat(1000)));
            assert!(outline.starts_with(start) && outline.replace([' ', '\n'], "").len() < 100, "{part}");
        }
    }
}
