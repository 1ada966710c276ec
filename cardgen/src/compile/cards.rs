use super::builder::{Builder, chosen};
use super::error::{Checked, require};
use super::schema::{Card, Figure, Formation, Squad, Variant};
use super::{formation, reactions};
use crate::rows::{CardFlags, CardKind, CardRow, Form, Member, Territory, Traits};
use crate::{CardId, Mt, Point, Ticks, UnitKind};

/// The most units that one card may put down.
const MOST_MEMBERS: i32 = 30;

pub(super) fn card(builder: &mut Builder, card: &Card) -> Checked<CardId> {
    let row = row(builder, card)?;
    builder.add(row)
}

/// Adds a card's cheaper variant and its forms, once all the cards have their rows.
pub(super) fn variants(builder: &mut Builder, card: &Card) -> Checked<()> {
    let index = builder.tables.cards.iter().position(|row| row.game_id == card.id).unwrap_or_default();
    let mut base = builder.tables.cards[index];
    let mut add = |variant: &Card, form, cycles| {
        let row = row(builder, variant)?;
        require(form != Form::Hero || row.button_holder != UnitKind::NONE, "needs a unit with a `button`")?;
        builder.add(CardRow { variant_of: CardId(index as u16), form, cycles, ..row })
    };
    if let Some(fallback) = &card.fallback {
        require(fallback.elixir.0 < card.elixir.0, "fallback: must cost less than the card")?;
        let units = vec![Squad { unit: fallback.unit.clone(), count: Figure(1), apart_mt: None }];
        base.fallback = add(&Card { elixir: fallback.elixir, units, formation: None, ..card.clone() }, Form::Base, 0)?;
    }
    for (form, written, id) in
        [(Form::Evolution, &card.evolution, &mut base.evolution), (Form::Hero, &card.hero, &mut base.hero)]
    {
        let Some(written) = written else { continue };
        let cycles = written.cycles.map_or(0, |cycles| cycles.0 as u16);
        let added = in_form(card, form, written).and_then(|variant| add(&variant, form, cycles));
        *id = added.map_err(|cause| format!("{form}: {cause}"))?;
    }
    builder.tables.cards.to_mut()[index] = base;
    Ok(())
}

fn in_form(card: &Card, form: Form, variant: &Variant) -> Checked<Card> {
    require(variant.cycles.is_some() == (form == Form::Evolution), "an evolution, and no hero, has `cycles`")?;
    require(card.fallback.is_none(), "this card is already several")?;
    require(variant.unit.is_none() || variant.units.is_none(), "has `unit` or `units`, not both")?;
    require(variant.unit.is_none() || !card.units.is_empty(), "unit: the card has none to replace")?;
    let (variant, card) = (variant.clone(), card.clone());
    let replaced = |squad: Squad| Squad { unit: variant.unit.clone().unwrap_or(squad.unit), ..squad };
    Ok(Card {
        units: variant.units.unwrap_or_else(|| card.units.into_iter().map(replaced).collect()),
        formation: variant.formation.or(card.formation),
        reactions: variant.reactions.unwrap_or(card.reactions),
        ..card
    })
}

fn row(builder: &mut Builder, card: &Card) -> Checked<CardRow> {
    let earlier = builder.named();
    let members = members(builder, card)?;
    check_members(builder, card.kind, &members)?;
    let repeats = card.repeats_last.as_ref();
    require(
        repeats.is_none() || (members.is_empty() && card.reactions.is_empty()),
        "repeats_last: leaves room for nothing else",
    )?;
    let reactions = reactions::compile(builder, &card.reactions, reactions::Holder::Card)?;
    let button_holder = builder.units_made_since(earlier).find(|&kind| builder.tables[kind].button.uses > 0);
    Ok(CardRow {
        game_id: card.id,
        margin: match card.formation {
            Some(Formation::Line { margin_tiles, .. }) => Mt(margin_tiles.0 * Mt::TILE.0),
            _ => Mt::ZERO,
        },
        name: builder.name()?,
        members: builder.add_all(members)?,
        reactions,
        elixir: card.elixir.0 as u16,
        extra_levels: repeats.map_or(0, |repeat| repeat.extra_levels.0 as u16),
        fallback: CardId::NONE,
        variant_of: CardId::NONE,
        evolution: CardId::NONE,
        hero: CardId::NONE,
        cycles: 0,
        button_holder: button_holder.unwrap_or(UnitKind::NONE),
        form: Form::Base,
        padding: 0,
        kind: card.kind,
        territory: card.territory.unwrap_or(match card.kind {
            CardKind::Troop | CardKind::Building => Territory::Unguarded,
            CardKind::Spell => Territory::Anywhere,
        }),
        rarity: card.rarity,
        flags: chosen([
            (card.dealt_late, CardFlags::DEALT_LATE),
            (repeats.is_some(), CardFlags::REPEATS_LAST),
            (matches!(card.formation, Some(Formation::Listed { unmirrored: true, .. })), CardFlags::UNMIRRORED),
            (matches!(card.formation, Some(Formation::Line { whole_rows: true, .. })), CardFlags::WHOLE_ROWS),
            (card.centred, CardFlags::CENTRED),
        ]),
    })
}

fn check_members(builder: &Builder, kind: CardKind, members: &[Member]) -> Checked<()> {
    let tables = &builder.tables;
    let is_building =
        |member: &Member| tables[tables[member.unit].surfaces_as.get().unwrap_or(member.unit)].is(Traits::BUILDING);
    let buildings = members.iter().filter(|member| is_building(member)).count();
    match kind {
        CardKind::Troop => require(!members.is_empty() && buildings == 0, "units: a troop card puts down troops"),
        CardKind::Building => {
            require(buildings == 1 && is_building(&members[0]), "units: this card needs one building, and that first")
        }
        CardKind::Spell => require(members.is_empty(), "units: a spell has reactions, not units"),
    }
}

fn members(builder: &mut Builder, card: &Card) -> Checked<Vec<Member>> {
    let total: i32 = card.units.iter().map(|squad| squad.count.0).sum();
    require(total <= MOST_MEMBERS, "units: a card puts down at most 30")?;
    let in_formation = card.units.iter().filter(|squad| squad.apart_mt.is_none());
    let counts: Vec<i32> = in_formation.map(|squad| squad.count.0).collect();
    let mut offsets = formation::offsets(card.formation.as_ref(), &counts)?.into_iter();
    let mut members = Vec::new();
    for squad in &card.units {
        let (unit, apart) = (builder.unit(&squad.unit)?, squad.apart_mt.map(|[x, y]| Point::new(x.0, y.0)));
        for offset in (0..squad.count.0).filter_map(|_| apart.or_else(|| offsets.next())) {
            let wait = Ticks(card.stagger_ms.ticks().0 * members.len() as i16);
            members.push(Member { offset, unit, wait });
        }
    }
    Ok(members)
}
