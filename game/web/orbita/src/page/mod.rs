//! The HTML around the canvas. `data-screen` on `<body>` tells the styles which part of it to show.

mod chat;
mod hud;
mod leaders;
mod start;

use orbita::client::Hint;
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
    hint: Element,
    headline: Element,
    detail: Element,
}

impl Page {
    pub fn find() -> Fallible<Self> {
        let (hint, headline, detail) = (dom::element("hint")?, dom::element("headline")?, dom::element("detail")?);
        Ok(Self { start: Start::find()?, chat: Chat::find()?, hud: Hud::find()?, hint, headline, detail })
    }

    pub fn show_start(&self) -> Fallible {
        mark("start", None)?;
        self.start.show()
    }

    pub fn show_hint(&self, hint: Option<Hint>) -> Fallible {
        let words = match hint {
            None => "",
            Some(Hint::Approach(_)) => "Stars give you speed. Follow the gold arrow.",
            Some(Hint::Graze) => "Skim past the star, along its gold dust. Red dots mean that you will burn.",
            Some(Hint::Escape) => "You are burning! Steer straight out.",
            Some(Hint::Hold) => "A slingshot! Steer the way you are flying to keep the speed.",
        };
        dom::set_text(&self.hint, words);
        self.hint.class_list().toggle_with_force("alarm", hint == Some(Hint::Escape)).map(drop)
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
