use serde::{Deserialize, Serialize};

use super::{Body, Calibre};
use crate::{PlayerId, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rocket {
    pub body: Body,
    pub calibre: Calibre,
    pub owner: PlayerId,
    pub steps_left: Step,
}
