use super::builder::Builder;
use super::error::{Checked, require};
use super::schema::Card;
use super::{effects, formation};
use crate::rows::{CardKind, CardRow, Member, Traits, Trigger};
use crate::{CardId, Ticks};

/// The most units that one card may put down.
const MOST_MEMBERS: i32 = 30;

pub(super) fn card(builder: &mut Builder, card: &Card) -> Checked<CardId> {
    let members = members(builder, card)?;
    let buildings = members.iter().filter(|member| builder.tables[member.unit].is(Traits::BUILDING)).count();
    match card.kind {
        CardKind::Troop => require(!members.is_empty() && buildings == 0, "units: a troop card puts down troops")?,
        CardKind::Building => require(members.len() == 1 && buildings == 1, "units: this card needs one building")?,
        CardKind::Spell => require(members.is_empty(), "units: a spell has reactions, not units")?,
    }
    let row = CardRow {
        game_id: card.id,
        name: builder.name()?,
        members: builder.add_all(members)?,
        reactions: effects::reactions(builder, &card.reactions, &[Trigger::Played])?,
        elixir: card.elixir.0 as u16,
        kind: card.kind,
        rarity: card.rarity,
        spare: 0,
    };
    builder.add(row)
}

fn members(builder: &mut Builder, card: &Card) -> Checked<Vec<Member>> {
    let counts: Vec<i32> = card.units.iter().map(|squad| squad.count.0).collect();
    require(counts.iter().sum::<i32>() <= MOST_MEMBERS, "units: a card puts down at most 30")?;
    let mut offsets = formation::offsets(card.formation.as_ref(), &counts)?.into_iter();
    let mut members = Vec::new();
    for squad in &card.units {
        let unit = builder.unit(&squad.unit)?;
        for offset in offsets.by_ref().take(squad.count.0 as usize) {
            members.push(Member { offset, unit, wait: Ticks(card.stagger_ms.ticks().0 * members.len() as i16) });
        }
    }
    Ok(members)
}
