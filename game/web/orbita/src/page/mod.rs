//! The HTML around the canvas. `data-screen` on `<body>` tells the styles which part of it to show.

mod chat;
mod hud;
mod leaders;
mod start;

use shell::{Fallible, dom};
use web_sys::Element;

use crate::session::Session;
use chat::Chat;
use hud::Hud;
use start::Start;

pub struct Page {
    pub start: Start,
    pub chat: Chat,
    hud: Hud,
    headline: Element,
    detail: Element,
}

impl Page {
    pub fn find() -> Fallible<Self> {
        let (headline, detail) = (dom::element("headline")?, dom::element("detail")?);
        Ok(Self { start: Start::find()?, chat: Chat::find()?, hud: Hud::find()?, headline, detail })
    }

    pub fn show_start(&self) -> Fallible {
        mark("start", None)?;
        self.start.show()
    }

    pub fn show_session(&mut self, now: f64, session: &mut Session) -> Fallible {
        session.news.drain(..).try_for_each(|news| self.chat.tell(&news))?;
        let Some(hindrance) = session.hindrance(now) else {
            self.hud.show(now, session)?;
            return mark("playing", Some(session).filter(|it| it.peer.roster().is_present(it.peer.id())).as_deref());
        };
        let (headline, detail) = hindrance.words();
        dom::set_text(&self.headline, headline);
        dom::set_text(&self.detail, &detail);
        mark("waiting", None)
    }
}

fn mark(screen: &str, seated: Option<&Session>) -> Fallible {
    let peer = seated.map(|session| &session.peer);
    dom::mark_body("data-screen", Some(screen))?;
    dom::mark_body("data-role", peer.map(|peer| if peer.is_host() { "host" } else { "guest" }))?;
    dom::mark_body("data-players", peer.map(|peer| peer.roster().present().count().to_string()).as_deref())
}
