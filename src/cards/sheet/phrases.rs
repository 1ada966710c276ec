//! Words for the rows that name no other record and do not change with level.

use crate::rows::{
    Ages, Blows, Centre, Figures, Filter, Layers, MachineRow, Pick, Query, Reaction, Shape, Site, StatusFlags,
    StatusRow, Timer, Trigger,
};
use crate::{Hp, Ms, Mt, StatusKind, Tables, Ticks};

pub const TARGET: &str = "its target";

pub fn tiles(length: Mt) -> String {
    if length == Mt::TILE { "1 tile".to_owned() } else { format!("{} tiles", length.tiles()) }
}

fn seconds(time: Ms) -> f64 {
    f64::from(time.0) / 1000.0
}

/// When a reaction goes off.
pub fn trigger(reaction: &Reaction, tables: &Tables) -> String {
    let (threshold, time) = (reaction.threshold, Ticks(reaction.threshold).seconds());
    let mut clauses = vec![match reaction.trigger {
        Trigger::Played => "when played".to_owned(),
        Trigger::Arrived => "on arrival".to_owned(),
        Trigger::Age => ages(reaction.ages),
        Trigger::Created => "when created".to_owned(),
        Trigger::Timer | Trigger::Income => timer(reaction.timer),
        Trigger::Attacked => "on each attack".to_owned(),
        Trigger::Hurt => format!("when hit by {}", blows(reaction.blows)),
        Trigger::Weakened => format!("at {threshold}% of its hit points"),
        Trigger::Interrupted => "when stunned or hooked".to_owned(),
        Trigger::Idle => format!("after {time} s without attacking"),
        Trigger::Strolled => format!("after walking for {time} s"),
        Trigger::Ability => "when its ability acts".to_owned(),
        Trigger::Pressed => "on the button".to_owned(),
        Trigger::Died => "on death".to_owned(),
        Trigger::Below => format!("under {threshold}% of its hit points"),
        Trigger::Threatened => format!("while shots in flight would take it under {threshold}% of its hit points"),
        Trigger::Swung => "as it begins an attack".to_owned(),
        Trigger::Killed => "on each kill".to_owned(),
        Trigger::Charged => "once charged".to_owned(),
        Trigger::ShieldBroken => "when its shield breaks".to_owned(),
        Trigger::Pulsed => "on each pulse".to_owned(),
        Trigger::Ended => "when it runs out".to_owned(),
        Trigger::TroopDied => "when another troop dies".to_owned(),
    }];
    let bounded = |ends: [u16; 2]| match ends {
        [0, u16::MAX] => None,
        [least, most] if least == most => Some(least.to_string()),
        [least, 255] => Some(format!("{least} or more")),
        [least, most] => Some(format!("{least} to {most}")),
    };
    clauses.extend((!reaction.gate.is_plain).then(|| match reaction.gate_count {
        [1, u16::MAX] => format!("for {}", whom(&reaction.gate, TARGET)),
        ends => format!("if the {} number {}", whom(&reaction.gate, TARGET), bounded(ends).unwrap_or_default()),
    }));
    let name = |status: StatusKind| &tables[tables[status].name];
    clauses.extend(reaction.gate.carrying.get().map(|status| format!("among those that it gave {}", name(status))));
    clauses.extend(reaction.only_while.get().map(|status| format!("while it has {}", name(status))));
    clauses.extend(reaction.unless.get().map(|status| format!("unless it has {}", name(status))));
    let (x, y) = reaction.offset.tiles();
    clauses.extend(match reaction.site {
        Site::Here => None,
        Site::Other => Some("at its target".to_owned()),
        Site::Behind => Some(format!("{} behind that unit", tiles(Mt(reaction.offset.y)))),
        Site::Offset | Site::Shifted | Site::Zigzag => Some(format!("{x} tiles to the side and {y} forward")),
        Site::Ahead if y < 0.0 => Some(format!("{} tiles behind it", -y)),
        Site::Ahead => Some(format!("{y} tiles ahead")),
        Site::Across => Some(format!("{y} tiles forward at x = {x}")),
        Site::Mirrored => Some("in the other lane".to_owned()),
    });
    clauses.extend(bounded(reaction.own_count).map(|count| format!("if its count is {count}")));
    clauses.extend(bounded(reaction.victim_count).map(|count| format!("if it reaches {count}")));
    let (delay, cooldown) = (reaction.delay.seconds(), reaction.cooldown.seconds());
    clauses.extend((cooldown > 0.0).then(|| format!("at most once in {cooldown} s")));
    clauses.extend((delay > 0.0).then(|| format!("after {delay} s")));
    clauses.join(", ")
}

fn ages(Ages { first, every, times, times_a_count }: Ages) -> String {
    let (first, every) = (first.seconds(), seconds(every));
    match (times, times_a_count) {
        (1, 0) => format!("at {first} s"),
        (_, 0) => format!("{times} times, every {every} s from {first} s"),
        _ => format!("{times} times plus its maker's count, every {every} s from {first} s"),
    }
}

fn timer(Timer { start, gap, pause, wave, .. }: Timer) -> String {
    let [start, gap, pause] = [start, gap, pause].map(seconds);
    match wave {
        0 | 1 => format!("every {pause} s from {start} s"),
        _ => format!("in waves of {wave}, {gap} s apart, with {pause} s between waves, from {start} s"),
    }
}

fn blows(blows: Blows) -> String {
    let kinds = [
        (Blows::STRIKE, "a strike"),
        (Blows::GROUND_STRIKE, "a ground troop's strike"),
        (Blows::SHOT, "a shot"),
        (Blows::ANY, "anything"),
    ];
    kinds.iter().filter(|(kind, _)| blows.contains(*kind)).map(|&(_, words)| words).collect::<Vec<_>>().join(" or ")
}

/// Whom a query reaches. `other` is what to call the other party.
pub fn whom(query: &Query, other: &str) -> String {
    let radius = tiles(query.radius);
    let place = match query.shape {
        Shape::Itself => return "itself".to_owned(),
        Shape::Target if query.hitpoints[0] > Hp::ZERO => {
            return format!(
                "{other} if that has {} to {} hit points at level 1",
                query.hitpoints[0], query.hitpoints[1]
            );
        }
        Shape::Target if query.filter.contains(Filter::NO_COPIES) => return format!("{other} unless a copy"),
        Shape::Target if query.radius == Mt::ZERO => return other.to_owned(),
        Shape::Target => return format!("{other} if within {radius}"),
        Shape::Anywhere => "anywhere".to_owned(),
        Shape::ItsTarget if query.filter.contains(Filter::NO_BUILDINGS) => {
            return format!("its target, if a troop within {radius}");
        }
        Shape::ItsTarget => return format!("its target, if within {radius}"),
        Shape::Box => format!("in a box of {} by {} tiles", 2.0 * query.radius.tiles(), 2.0 * query.depth.tiles()),
        Shape::Tether => format!("within {radius} of the line to its partner"),
        _ if query.centre == Centre::Attacker => format!("within {radius} of itself"),
        _ => format!("within {radius}"),
    };
    let pick = match query.pick {
        Pick::All => String::new(),
        Pick::Nearest | Pick::NearestFittest | Pick::NearestEdge => format!("the nearest {} of the ", query.count),
        Pick::MostHitpoints | Pick::Toughest => format!("the toughest {} of the ", query.count),
    };
    let layer = match query.layers {
        Layers::Both => "",
        Layers::Ground => "ground ",
        Layers::Air => "air ",
    };
    let who = match (query.filter.contains(Filter::FRIENDS), query.filter.contains(Filter::NO_BUILDINGS)) {
        _ if query.filter.contains(Filter::KIN) => "others of its group",
        (true, true) => "friendly troops",
        (true, false) => "friends",
        (false, true) => "enemy troops",
        (false, false) => "enemies",
    };
    let towers = if query.filter.contains(Filter::NO_TOWERS) { " but crown towers" } else { "" };
    let once = if query.filter.contains(Filter::ONCE) { ", each once" } else { "" };
    format!("{pick}{layer}{who}{towers} {place}{once}")
}

pub fn machine(machine: &MachineRow) -> String {
    let band = |near: Mt, far: Mt| format!("{} to {} tiles away", near.tiles(), far.tiles());
    let does = match machine.figures() {
        Figures::Dash(row) => {
            let goes = if row.flight > Ticks::ZERO { "leaps" } else { "dashes unharmed" };
            format!("{goes} at a target {}, after {} s", band(row.least_gap, row.within), seconds(row.wind_up))
        }
        Figures::Hook(row) => {
            format!("throws a hook at a target {}, after {} s", band(row.beyond, row.within), seconds(row.wind_up))
        }
        Figures::Sidearm(row) => format!("has a second weapon for enemies {}", band(row.least_gap, row.most_gap)),
        Figures::Chain(row) => {
            format!("dashes to up to {} enemies in turn, each within {}", row.dashes, tiles(row.within))
        }
        Figures::Rush(row) => format!("charges {} forward once deployed", tiles(row.distance)),
        Figures::Snipe(row) => {
            format!("aims {} shots at enemies in its lane, {} or more away", row.shots, tiles(row.least))
        }
        Figures::Hurl(row) => {
            format!("aims at a target {}, at most once in {} s", band(row.least_gap, row.most_gap), seconds(row.rest))
        }
        Figures::Swoop(row) if row.stay == Ticks::NEVER => {
            "flies at the enemy troop with the fewest full hit points".to_owned()
        }
        Figures::Swoop(row) => format!(
            "flies at the enemy troop with the fewest full hit points, and back on its death or after {} s",
            row.stay.seconds()
        ),
        Figures::Whirl(row) => {
            format!("runs for {} s from one enemy to the next, each within {}", row.whirl.seconds(), tiles(row.within))
        }
        Figures::Magazine(row) => {
            format!("holds {} shots, and regains one in {} s of rest", row.charges, seconds(row.recharge))
        }
        Figures::Cook(_) => "serves the friendly troop with the most hit points, sooner while idle".to_owned(),
        Figures::Hide(row) => format!("hides under ground after {} s without a fight", seconds(row.sinking)),
    };
    format!("ability: {does}")
}

/// What a status does to its carrier's speeds and freedom.
pub fn effects_of(status: &StatusRow) -> Vec<String> {
    let rates = status.rates.iter().zip(["speed", "hit speed", "spawn speed"]).filter(|(percent, _)| **percent != 100);
    let flags = [
        (StatusFlags::STUNS, "stuns"),
        (StatusFlags::HOLDS, "stops attacks and walking"),
        (StatusFlags::FIXATES, "no new target"),
        (StatusFlags::INVISIBLE, "cannot be targeted"),
        (StatusFlags::GROUNDS, "grounds flyers"),
        (StatusFlags::PINS, "not moved by contact"),
        (StatusFlags::HALTS, "stops walking"),
        (StatusFlags::ABSENT, "out of all reach"),
        (StatusFlags::BODILESS, "has no body"),
        (StatusFlags::LIFTS, "counts as in the air"),
        (StatusFlags::UNDYING, "cannot die"),
        (StatusFlags::TAUNTS, "must target its giver"),
        (StatusFlags::PRESERVES, "stops its lifetime"),
        (StatusFlags::ANCHORS, "not pulled or pushed"),
        (StatusFlags::DEFLECTS, "deflects shots"),
        (StatusFlags::BRACES, "not moved by enemies"),
        (StatusFlags::STACKS, "stacks"),
        (StatusFlags::TROOPS_ONLY, "on troops only"),
        (StatusFlags::SUSTAINED, "runs out only after its giver's death"),
        (StatusFlags::BOUND, "ends with its giver's death"),
        (StatusFlags::REFUNDS, "a death gives the button's elixir back"),
    ];
    let flags = flags.iter().filter(|(flag, _)| status.flags.contains(*flag)).map(|&(_, words)| words.to_owned());
    let all: Vec<_> = rates.map(|(percent, speed)| format!("{percent}% {speed}")).chain(flags).collect();
    if all.is_empty() { all } else { vec![all.join(", ")] }
}
