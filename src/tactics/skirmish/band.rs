//! One side's squads in a fight, each in a lane of a vector, so that they look and walk together.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::Squad;
use crate::tactics::Place;

pub const LANES: usize = 8;
/// How much further than its sight a squad sees.
const LOOKOUT: f32 = 0.7;

/// A bit for each squad.
pub type Members = u8;

/// It holds the squads' places and idle times for the length of the fight. Their own are not kept up.
pub struct Band<'s, 'a, S: Simd> {
    simd: S,
    pub squads: &'s mut [Squad<'a>],
    pub alive: Members,
    x: f32x8<S>,
    y: f32x8<S>,
    idle: f32x8<S>,
    speed: f32x8<S>,
    reach: f32x8<S>,
    sight: f32x8<S>,
    traits: i32x8<S>,
}

/// What each squad would do in a step, if no foe died before its turn.
struct Intents<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
    foes: [i32; LANES],
    /// Those that get within reach of their foes, and how much of the step they have left then.
    strikers: Members,
    times: [f32; LANES],
}

impl<'s, 'a, S: Simd> Band<'s, 'a, S> {
    #[inline(always)]
    pub fn new(simd: S, squads: &'s mut [Squad<'a>]) -> Self {
        let (mut columns, mut traits, mut alive) = ([[0.0; LANES]; 6], [0; LANES], 0);
        for (lane, &Squad { profile, at: Place { x, y }, idle, hp, .. }) in (0..LANES).zip(&*squads) {
            for (column, figure) in columns.iter_mut().zip([x, y, idle, profile.speed, profile.reach, profile.sight]) {
                column[lane] = figure;
            }
            traits[lane] = profile.traits.bits() as i32;
            alive |= Members::from(hp > 0.0) << lane;
        }
        let [x, y, idle, speed, reach, sight] = columns.map(|column| f32x8::load_array(simd, column));
        let traits = i32x8::load_array(simd, traits);
        Self { simd, squads, alive, x, y, idle, speed, reach, sight: sight + LOOKOUT, traits }
    }

    /// Has some squads walk and fight for a step, one after the other. `strength` tells how many units each strikes with.
    #[inline(always)]
    pub fn act(
        &mut self,
        mut waiting: Members,
        foes: &mut Self,
        goal: Option<usize>,
        strength: impl Fn(usize, &Squad) -> f32,
    ) {
        while waiting != 0 {
            let Intents { x, y, foes: picked, strikers, times } = self.intend(foes, goal);
            let (mut strikers, mut done) = (strikers & waiting, waiting);
            while strikers != 0 {
                let lane = strikers.trailing_zeros() as usize;
                let (squad, index) = (&mut self.squads[lane], picked[lane] as usize);
                squad.strike(strength(lane, squad), &mut foes.squads[index], times[lane]);
                self.alive &= !(Members::from(squad.hp <= 0.0) << lane);
                if foes.squads[index].hp <= 0.0 && foes.alive >> index & 1 != 0 {
                    // The later squads must look again.
                    foes.alive ^= 1 << index;
                    done &= strikers ^ (strikers - 1);
                    break;
                }
                strikers &= strikers - 1;
            }
            let is_done = mask32x8::from_bitmask(self.simd, done.into());
            (self.x, self.y) = (is_done.select(x, self.x), is_done.select(y, self.y));
            self.idle = is_done.select((self.idle - 1.0).max(0.0), self.idle);
            waiting ^= done;
        }
    }

    /// A squad walks at the nearest foe that it can see and hit. With none it makes for `goal`, or else for the bridge.
    #[inline(always)]
    fn intend(&self, foes: &Self, goal: Option<usize>) -> Intents<S> {
        let (simd, first) = (self.simd, goal.unwrap_or(0));
        let splat = |value| f32x8::splat(simd, value);
        let (mut picked, mut least) =
            (i32x8::splat(simd, goal.map_or(-1, |goal| goal as i32)), self.sight * self.sight);
        let [mut foe_x, mut foe_y, mut radius] =
            [splat(foes.x[first]), splat(foes.y[first]), splat(foes.squads[first].profile.radius)];
        let mut unseen = foes.alive;
        while unseen != 0 {
            let index = unseen.trailing_zeros() as usize;
            unseen &= unseen - 1;
            let (x, y, profile) = (splat(foes.x[index]), splat(foes.y[index]), foes.squads[index].profile);
            let distance = (self.x - x) * (self.x - x) + (self.y - y) * (self.y - y);
            let (layer, blindness) = profile.exposure();
            let can_hit = (self.traits & (layer | blindness).bits() as i32).simd_eq(layer.bits() as i32);
            let is_nearer = distance.simd_lt(least) & can_hit;
            (picked, least) =
                (is_nearer.select(i32x8::splat(simd, index as i32), picked), is_nearer.select(distance, least));
            (foe_x, foe_y) = (is_nearer.select(x, foe_x), is_nearer.select(y, foe_y));
            radius = is_nearer.select(splat(profile.radius), radius);
        }

        let (time, across, along) = (splat(1.0) - self.idle, foe_x - self.x, foe_y - self.y);
        let (distance, stride) = ((across * across + along * along).sqrt(), self.speed * time);
        let gap = distance - self.reach - radius;
        let (acts, has_foe, is_short) = (time.simd_gt(0.0), picked.simd_ge(0), gap.simd_gt(0.0));
        let (closes_in, share) = (acts & has_foe & is_short, gap.min(stride) / distance);
        Intents {
            x: closes_in.select(self.x + across * share, self.x),
            y: closes_in.select(self.y + along * share, (acts & !has_foe).select(self.y + stride, self.y)),
            foes: picked.to_array(),
            strikers: (acts & has_foe & !(is_short & stride.simd_lt(gap))).to_bitmask() as Members,
            times: is_short.select(time - gap / self.speed, time).to_array(),
        }
    }
}
