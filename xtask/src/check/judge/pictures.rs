//! Where the version's picture parts from its original's, at every visit, and not because either varies anyway.

use super::{Judge, Side};
use crate::check::picture::{Picture, Squares};

/// Fewer are less than one letter.
const FEWEST_SQUARES: usize = 3;
/// What moves by itself may also be this many squares from where it was seen.
const REACH_OF_NOISE: u32 = 3;
/// Beside so many squares that vary, one may fall the same way at every visit by chance.
const NOISE_PER_SQUARE: usize = 10;

impl Judge<'_> {
    pub(super) fn picture_difference(&self, original: &Side, at: usize) -> Option<Squares> {
        let screens = || [original, &self.version].into_iter().flat_map(|side| &side.visits).map(|it| &it.screens[at]);
        // The two copies have different ports.
        if screens().any(|screen| screen.shows_its_server) {
            return None;
        }
        let [theirs, ours] = [original, &self.version].map(|side| distinct_pictures(side, at));
        let mut pairs = theirs.iter().flat_map(|theirs| ours.iter().map(move |ours| theirs.differences_from(ours)));
        let mut always = pairs.next()?;
        screens()
            .flat_map(|screen| &screen.page.real_time_boxes)
            .for_each(|it| always.remove_around(&Squares::within(*it), 1));
        while always.count() >= FEWEST_SQUARES
            && let Some(squares) = pairs.next()
        {
            always.keep_only(&squares);
        }
        if always.count() < FEWEST_SQUARES {
            return None;
        }
        let mut noise = Squares::default();
        for pictures in [&theirs, &ours] {
            pictures.iter().skip(1).for_each(|other| noise.add(pictures[0].differences_from(other)));
        }
        always.remove_around(&noise, REACH_OF_NOISE);
        (always.count() >= FEWEST_SQUARES + noise.count() / NOISE_PER_SQUARE).then_some(always)
    }
}

fn distinct_pictures<'a>(side: &'a Side, at: usize) -> Vec<&'a Picture> {
    let mut pictures: Vec<_> = side.visits.iter().filter_map(|visit| visit.screens[at].picture.as_ref()).collect();
    pictures.dedup();
    pictures
}
