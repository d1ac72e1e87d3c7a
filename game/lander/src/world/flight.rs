//! What moves, what it meets, and what comes of that. A seat is an index into the world's pilots.

use super::{
    Body, Calibre, Fate, Fault, FlashKind, Lander, Phase, Rocket, World,
    physics::{self, Ball, Touch},
    terrain::{way, wrap},
};
use crate::{PlayerId, Vec2, tuning::*};

impl World {
    pub(super) fn launch(&mut self, seat: usize, calibre: Calibre) {
        let (owner, is_open_season) = (self.pilots[seat].id, self.phase == Phase::Flight);
        if let Some(lander) = self.flying_mut(seat).filter(|lander| is_open_season && lander.can_fire(calibre)) {
            let mut body = lander.fire(calibre);
            body.position.x = wrap(body.position.x);
            self.rockets.push(Rocket { body, calibre, owner, steps_left: ROCKET_LIFE });
            self.flash(FlashKind::Launch(calibre), owner, body.position);
        }
    }

    /// Landers are held still outside the flight, and rockets then harm nobody.
    pub(super) fn fly(&mut self) {
        let is_aloft = |&seat: &usize| self.phase == Phase::Flight && self.pilots[seat].flying().is_some();
        let seats: Vec<usize> = (0..self.pilots.len()).filter(is_aloft).collect();
        let landers = seats.iter().filter_map(|&seat| self.pilots[seat].flying()).map(lander_ball);
        let mut balls: Vec<Ball> = landers.chain(self.rockets.iter().map(rocket_ball)).collect();

        // Landers are judged as they were on arriving, before the bounce.
        let mut struck = vec![false; self.rockets.len()];
        for touch in physics::step(&self.terrain, &mut balls) {
            match touch {
                Touch::Ground(ball) if ball < seats.len() => self.touch_down(seats[ball]),
                Touch::Balls(one, other) if other < seats.len() => self.bump(seats[one], seats[other]),
                Touch::Balls(one, other) if one < seats.len() => struck[other - seats.len()] = true,
                _ => {}
            }
        }
        for (&seat, ball) in seats.iter().zip(&balls) {
            if let Some(lander) = self.flying_mut(seat) {
                lander.body = under_the_ceiling(ball.body);
                lander.work();
            }
        }
        for (index, mut rocket) in std::mem::take(&mut self.rockets).into_iter().enumerate() {
            rocket.body = balls[seats.len() + index].body;
            rocket.steps_left = rocket.steps_left.saturating_sub(1);
            if struck[index] || self.trips_fuse(&rocket, &seats) {
                self.explode(&rocket, &seats);
            } else if rocket.steps_left > 0 && rocket.body.position.y > self.terrain.height_at(rocket.body.position.x) {
                self.rockets.push(rocket);
            }
        }
    }

    fn touch_down(&mut self, seat: usize) {
        let Some(lander) = self.pilots[seat].flying() else { return };
        let fault = Fault::ALL.into_iter().find(|&fault| lander.has(fault, &self.terrain));
        if fault.is_none() {
            let points = self.terrain.nearest_pad(lander.body.position).points;
            self.pilots[seat].award(points);
        }
        self.seal(seat, fault.map_or(Fate::Landed, Fate::Crashed));
    }

    fn bump(&mut self, one: usize, other: usize) {
        let Some((first, second)) = self.pilots[one].flying().zip(self.pilots[other].flying()) else { return };
        let apart = way(first.body.position, second.body.position);
        let speed = (first.body.velocity - second.body.velocity).dot(apart.normalize_or_zero());
        if speed > HARMLESS_BUMP_SPEED {
            self.flash(FlashKind::Bump, self.pilots[one].id, first.body.position + apart / 2.0);
            self.harm(one, speed * BUMP_DAMAGE, self.pilots[other].id);
            self.harm(other, speed * BUMP_DAMAGE, self.pilots[one].id);
        }
    }

    fn trips_fuse(&self, rocket: &Rocket, seats: &[usize]) -> bool {
        let rivals = seats.iter().map(|&seat| &self.pilots[seat]).filter(|pilot| pilot.id != rocket.owner);
        let mut ways = rivals.filter_map(|pilot| Some(way(rocket.body.position, pilot.flying()?.body.position)));
        ways.any(|way| way.length() - LANDER_RADIUS < rocket.calibre.weapon().fuse)
    }

    fn explode(&mut self, rocket: &Rocket, seats: &[usize]) {
        let weapon = rocket.calibre.weapon();
        self.flash(FlashKind::Blast(rocket.calibre), rocket.owner, rocket.body.position);
        for &seat in seats {
            let Some(lander) = self.flying_mut(seat) else { continue };
            let away = way(rocket.body.position, lander.body.position);
            let share_of_reach = (away.length() - LANDER_RADIUS).max(0.0) / weapon.reach;
            if share_of_reach <= 1.0 {
                let strength = 1.0 - share_of_reach / 2.0;
                lander.body.velocity += away.normalize_or_zero() * weapon.shove * strength;
                self.harm(seat, weapon.damage * strength, rocket.owner);
            }
        }
    }

    fn harm(&mut self, seat: usize, damage: f32, culprit: PlayerId) {
        let Some(lander) = self.flying_mut(seat) else { return };
        lander.health = lander.health.saturating_sub(damage as u8);
        if lander.health == 0 {
            self.seal(seat, Fate::Wrecked(culprit));
        }
    }

    /// The lander keeps its last speeds, so that the instruments show what went wrong.
    fn seal(&mut self, seat: usize, fate: Fate) {
        let Some(lander) = self.flying_mut(seat) else { return };
        let (position, has_landed) = (lander.body.position, fate == Fate::Landed);
        lander.fate = Some(fate);
        lander.health *= u8::from(has_landed);
        self.flash(if has_landed { FlashKind::Landing } else { FlashKind::Wreck }, self.pilots[seat].id, position);
    }

    fn flying_mut(&mut self, seat: usize) -> Option<&mut Lander> {
        self.pilots[seat].lander.as_mut().filter(|lander| lander.fate.is_none())
    }
}

fn lander_ball(lander: &Lander) -> Ball {
    let thrust = lander.nose() * (lander.power() * FULL_THRUST);
    Ball { body: lander.body, radius: LANDER_RADIUS, mass: LANDER_MASS, bounce: LANDER_BOUNCE, thrust }
}

fn rocket_ball(rocket: &Rocket) -> Ball {
    let Weapon { radius, mass, .. } = *rocket.calibre.weapon();
    Ball { body: rocket.body, radius, mass, bounce: ROCKET_BOUNCE, thrust: Vec2::ZERO }
}

fn under_the_ceiling(mut body: Body) -> Body {
    if body.position.y > WORLD_SIZE - LANDER_RADIUS {
        body.position.y = WORLD_SIZE - LANDER_RADIUS;
        body.velocity.y = body.velocity.y.min(0.0);
    }
    body
}
