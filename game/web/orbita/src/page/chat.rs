//! The chat, where the game's own notes to the player go too.

use orbita::peer::News;
use shell::room_link::{self, Shared};
use shell::{Fallible, dom};
use web_sys::{Element, HtmlInputElement};

const MOST_LINES: u32 = 30;

#[derive(Clone)]
pub struct Chat {
    pub field: HtmlInputElement,
    log: Element,
}

impl Chat {
    pub fn find() -> Fallible<Self> {
        Ok(Self { field: dom::element("say")?, log: dom::element("log")? })
    }

    /// Hands what was typed to `send`, and keeps it in the field if that refuses it.
    pub fn submit(&self, send: impl FnOnce(&str) -> bool) -> Fallible {
        let text = self.field.value();
        if !text.trim().is_empty() && !send(&text) {
            return self.note("Not sent. Wait a moment, then try again.");
        }
        self.field.set_value("");
        self.field.blur()
    }

    pub fn tell(&self, news: &News) -> Fallible {
        match news {
            News::Said(name, text) => self.add("said", name, text),
            News::Arrived(name) => self.add("note", name, "has joined"),
            News::Left(name) => self.add("note", name, "has left"),
        }
    }

    pub fn invite(&self) -> Fallible {
        let chat = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let told = match room_link::share().await {
                Shared::Offered => Ok(()),
                Shared::Copied => chat.note("Link copied. Send it to a friend."),
                Shared::ByHand(link) => chat.add("link", "Send this link to a friend:", &link),
            };
            told.ok();
        });
        Ok(())
    }

    pub fn note(&self, text: &str) -> Fallible {
        self.add("note", "", text)
    }

    pub fn clear(&self) {
        self.log.set_text_content(None);
    }

    fn add(&self, kind: &str, name: &str, text: &str) -> Fallible {
        let line = dom::append(&self.log, "p", "")?;
        line.set_class_name(kind);
        dom::append(&line, "b", name)?;
        line.append_with_str_1(" ")?;
        dom::append(&line, "bdi", text)?;
        let oldest = self.log.first_element_child().filter(|_| self.log.child_element_count() > MOST_LINES);
        oldest.iter().for_each(Element::remove);
        self.log.set_scroll_top(self.log.scroll_height());
        Ok(())
    }
}
