//! Groups of units.

use super::names::{BUILT_IN_PLACES, Meaning, advice};
use super::{Compiler, all, intern};
use crate::Tile;
use crate::script::parse::Word;
use crate::script::parse::syntax::{Base, Figure, Filter, Units};
use crate::script::program::{Anchor, Group, GroupId, Origin, Whose};
use crate::tactics::Features;

/// The tiles within which a unit is `near`.
const NEAR: f32 = 4.0;
const THREAT: &str = "threat";
/// The traits that no unit has together.
const OPPOSITES: [(&str, &[&str]); 5] = [
    ("air", &["ground", "building"]),
    ("melee", &["ranged"]),
    ("tank", &["swarm"]),
    ("building", &["troop", "melee", "tank", "swarm", "raider"]),
    ("tower", &["air", "troop", "building", "melee", "ranged", "tank", "swarm", "raider"]),
];

impl Compiler<'_> {
    pub(super) fn group(&mut self, units: &Units, has_threat: bool) -> Option<GroupId> {
        let base = match &units.base {
            Base::Side(whose) => Some(Group::of(*whose)),
            Base::Named(name) => self.named_group(name),
        };
        let mut group = base.clone().unwrap_or_else(|| Group::of(Whose::Enemy));
        let is_named = matches!(units.base, Base::Named(_));
        all(units.filters.iter().map(|filter| self.narrow(&mut group, filter, &units.phrase))).and(base)?;
        if !group.features.contains(Features::TOWER) {
            group.features |= Features::NO_TOWER;
        } else if is_named && group.features.contains(Features::NO_TOWER) {
            return self
                .refuse(&units.phrase, format!("no unit matches {}: the group has no towers", units.phrase.quoted()));
        }
        if let Some(cause) = why_empty(&group) {
            return self.refuse(&units.phrase, format!("no unit matches {}: {cause}", units.phrase.quoted()));
        }
        let id = GroupId(intern(&mut self.program.groups, group));
        if !has_threat && self.involves(id, |group| group.origin == Origin::Threat) {
            return self.refuse(&units.phrase, "there is a threat only after \"answer ... with\", and not in odds");
        }
        Some(id)
    }

    /// Whether something holds for a group, or for one that it is near or targets.
    pub(super) fn involves(&self, id: GroupId, holds: fn(&Group) -> bool) -> bool {
        let group = &self.program.groups[usize::from(id.0)];
        holds(group) || group.others().any(|other| self.involves(other, holds))
    }

    fn is_group(&self, name: &Word) -> bool {
        self.groups.has(name) || self.pushes.has(name) || name.is(THREAT)
    }

    fn group_names(&self) -> impl Iterator<Item = &str> {
        self.groups.spellings().chain(self.pushes.spellings()).chain([THREAT])
    }

    fn named_group(&mut self, name: &Word) -> Option<Group> {
        match (self.groups.look_up(name), self.pushes.peek(name)) {
            (Some(Meaning::Later), _) => {
                self.refuse(name, format!("the group {} must be defined above this line", name.quoted()))
            }
            (Some(group), _) => Some(self.program.groups[usize::from(group.known()?.0)].clone()),
            (None, Some(push)) => Some(Group { origin: Origin::Push(push.known()?), ..Group::of(Whose::Mine) }),
            (None, None) if name.is(THREAT) => Some(Group { origin: Origin::Threat, ..Group::of(Whose::Enemy) }),
            (None, None) => {
                let is_filter = Features::named(&name.text).is_some() || self.catalog.find(&name.text).is_some();
                let advice = if is_filter {
                    "put \"my\" or \"enemy\" before a card or a trait".to_owned()
                } else {
                    advice(name, self.group_names().chain(["my", "enemy"]), "define it with \"group\"")
                };
                self.refuse(name, format!("no group is called {}; {advice}", name.quoted()))
            }
        }
    }

    fn narrow(&mut self, group: &mut Group, filter: &Filter, phrase: &Word) -> Option<()> {
        match filter {
            Filter::Trait(features) => group.features |= *features,
            Filter::Cards(names) => {
                self.refuse_ambiguity(names);
                let mut cards = all(names.iter().map(|name| self.card_among_traits(name)))?;
                cards.retain(|card| group.cards.is_empty() || group.cards.contains(card));
                if cards.is_empty() {
                    return self.refuse(&names[0], "a unit comes from one card; put \"or\" between cards");
                }
                if group.whose == Whose::Mine {
                    all(names.iter().map(|name| self.own_card(name)))?;
                }
                group.card_features = cards.iter().fold(Features::NONE, |all, &card| all | Features::of_card(card));
                group.cards = cards;
            }
            Filter::Unanswered if group.whose == Whose::Mine => {
                return self.refuse(phrase, "only the enemy's units can be unanswered");
            }
            Filter::Unanswered => group.is_unanswered = true,
            Filter::King => (group.is_king, group.features) = (true, group.features | Features::TOWER),
            Filter::Targeting(_) if group.targets.is_some() => {
                return self.refuse(phrase, "units have only one target");
            }
            Filter::Targeting(targets) => {
                let id = self.simple_group(targets, "target it")?;
                if self.program.groups[usize::from(id.0)].whose == group.whose {
                    return self.refuse(&targets.phrase, "units target only the other side's");
                }
                group.targets = Some(id);
            }
            Filter::InLane => group.is_in_lane = true,
            Filter::Above(y) => group.band.start = group.band.start.max(self.length(*y, "y")?),
            Filter::Below(y) => group.band.end = group.band.end.min(self.length(*y, "y")?),
            Filter::Near(_, name) if group.near.is_some() => {
                return self.refuse(name, "units can be near only one thing");
            }
            Filter::Near(tiles, name) => {
                let tiles = tiles.map_or(Some(NEAR), |tiles| self.length(tiles, "a distance"));
                group.near = Some((self.anchor(name)?, tiles?));
            }
        }
        Some(())
    }

    pub(super) fn length(&mut self, figure: Figure, what: &str) -> Option<f32> {
        Some(self.within(figure, 0.0..=Tile::ROWS as f64, what)? as f32)
    }

    fn anchor(&mut self, name: &Word) -> Option<Anchor> {
        if let Some(site) = self.find_site(name) {
            return site.known().map(Anchor::Site);
        }
        if !self.is_group(name) {
            let known = self.places.spellings().chain(BUILT_IN_PLACES.map(|(name, _)| name)).chain(self.group_names());
            let advice = advice(name, known, "define it");
            return self.refuse(name, format!("no place or group is called {}; {advice}", name.quoted()));
        }
        let units = Units { phrase: name.clone(), base: Base::Named(name.clone()), filters: Vec::new() };
        self.simple_group(&units, "be near it").map(Anchor::Group)
    }

    /// A group that is not told by another. Each link of such a chain would multiply the work by the number of units.
    fn simple_group(&mut self, units: &Units, relation: &str) -> Option<GroupId> {
        let id = self.group(units, true)?;
        if self.program.groups[usize::from(id.0)].others().next().is_some() {
            let (phrase, cause) = (&units.phrase, "is itself near a group, or targets one");
            return self.refuse(phrase, format!("{} {cause}, so nothing can {relation}", phrase.quoted()));
        }
        Some(id)
    }
}

fn why_empty(group: &Group) -> Option<String> {
    let has = |name: &str| Features::named(name).is_some_and(|features| group.features.contains(features));
    let clash = |&(one, others): &(&str, &[&str])| {
        others.iter().find(|other| has(one) && has(other)).map(|other| format!("none is both {one:?} and {other:?}"))
    };
    let is_thin =
        group.band.is_empty().then(|| format!("none is above {} and below {}", group.band.start, group.band.end));
    OPPOSITES.iter().find_map(clash).or(is_thin)
}
