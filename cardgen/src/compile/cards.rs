use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::schema::{Card, Formation};
use super::{formation, reactions};
use crate::rows::{CardFlags, CardKind, CardRow, Member, Territory, Traits};
use crate::{CardId, Mt, Point, Ticks};

/// The most units that one card may put down.
const MOST_MEMBERS: i32 = 30;

pub(super) fn card(builder: &mut Builder, card: &Card) -> Checked<CardId> {
    let members = members(builder, card)?;
    check_members(builder, card.kind, &members)?;
    let repeats = card.repeats_last.as_ref();
    require(
        repeats.is_none() || (members.is_empty() && card.reactions.is_empty()),
        "repeats_last: leaves room for nothing else",
    )?;
    let row = CardRow {
        game_id: card.id,
        line_width: match card.formation {
            Some(Formation::Line { width_mt, .. }) => width_mt.mt(),
            _ => Mt::ZERO,
        },
        name: builder.name()?,
        members: builder.add_all(members)?,
        reactions: reactions::compile(builder, &card.reactions, reactions::Holder::Card)?,
        elixir: card.elixir.0 as u16,
        extra_levels: repeats.map_or(0, |repeat| repeat.extra_levels.0 as u16),
        fallback: CardId::NONE,
        variant_of: CardId::NONE,
        kind: card.kind,
        territory: card.territory.unwrap_or(match card.kind {
            CardKind::Troop => Territory::Unguarded,
            CardKind::Building => Territory::OwnHalf,
            CardKind::Spell => Territory::Anywhere,
        }),
        rarity: card.rarity,
        flags: chosen([
            (card.dealt_late, CardFlags::DEALT_LATE),
            (repeats.is_some(), CardFlags::REPEATS_LAST),
            (matches!(card.formation, Some(Formation::Listed { unmirrored: true, .. })), CardFlags::UNMIRRORED),
        ]),
    };
    builder.add(row)
}

/// Adds a card's cheaper variant, once all the cards have their rows.
pub(super) fn fallback(builder: &mut Builder, card: &Card) -> Checked<CardId> {
    let Some(fallback) = &card.fallback else { return Ok(CardId::NONE) };
    require(fallback.elixir.0 < card.elixir.0, "fallback: must cost less than the card")?;
    let members = [Member { offset: Point::ZERO, unit: builder.unit(&fallback.unit)?, wait: Ticks::ZERO }];
    check_members(builder, card.kind, &members)?;
    let index = builder.tables.cards.iter().position(|row| row.game_id == card.id).unwrap_or_default();
    let row = CardRow {
        members: builder.add_all(members)?,
        line_width: Mt::ZERO,
        elixir: fallback.elixir.0 as u16,
        variant_of: CardId(index as u16),
        ..builder.tables.cards[index]
    };
    let variant = builder.add(row)?;
    builder.tables.cards.to_mut()[index].fallback = variant;
    Ok(variant)
}

fn check_members(builder: &Builder, kind: CardKind, members: &[Member]) -> Checked<()> {
    let tables = &builder.tables;
    let surfaced = |member: &Member| &tables[tables[member.unit].surfaces_as.get().unwrap_or(member.unit)];
    let buildings = members.iter().filter(|member| surfaced(member).is(Traits::BUILDING)).count();
    match kind {
        CardKind::Troop => require(!members.is_empty() && buildings == 0, "units: a troop card puts down troops"),
        CardKind::Building => require(members.len() == 1 && buildings == 1, "units: this card needs one building"),
        CardKind::Spell => require(members.is_empty(), "units: a spell has reactions, not units"),
    }
}

fn members(builder: &mut Builder, card: &Card) -> Checked<Vec<Member>> {
    let counts: Vec<i32> = card.units.iter().map(|squad| squad.count.0).collect();
    require(counts.iter().sum::<i32>() <= MOST_MEMBERS, "units: a card puts down at most 30")?;
    let mut offsets = formation::offsets(card.formation.as_ref(), &counts)?.into_iter();
    let mut members = Vec::new();
    for squad in &card.units {
        let unit = builder.unit(&squad.unit)?;
        for offset in offsets.by_ref().take(squad.count.0 as usize) {
            let wait = Ticks(card.stagger_ms.ticks().0 * members.len() as i16);
            members.push(Member { offset, unit, wait });
        }
    }
    Ok(members)
}
