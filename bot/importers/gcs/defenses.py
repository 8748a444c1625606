"""A character's shield and the armor behind it, which GCS gives as one total of DR."""

from bot.importers.documents import ImportOptions, Reading, dig, objects, positive, text
from bot.importers.gcs import worn_armor
from bot.importers.gcs.coverage import ALL, coverage
from bot.importers.gcs.force_screens import PERHAPS, Screen, is_called_a_screen, screens_in
from bot.importers.gcs.hit_locations import places_of
from bot.importers.gcs.rows import Row, Sheet
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.shields import KINDS, AnyShield
from bot.rules.values.refusal import Refusal, refuse_options

DEFAULT_KIND = "semi-ablative"  # what GURPS itself makes of a force screen
POOL_KIND = "video-game"


def protects(row: Row) -> bool:
    if row.section in {"skill", "spell"}:
        return False
    return bool(row.places_covered) or row.has_dr_switched_off or row.is_resistance or is_called_a_screen(row)


def defenses(sheet: Sheet, options: ImportOptions, reading: Reading, *, living: bool) -> tuple[AnyShield, Armor]:
    places = places_of(sheet.document, reading)
    totals = worn_armor.totals_of(places)
    worn_armor.take_out_stowed_gear(totals, sheet, reading)
    screens = screens_in(sheet.in_use, places[0].ids, options.dr)
    chosen = next((screen for screen in screens if _is_the_shield(screen, options)), None)
    shield = _shield(chosen, options, reading)
    for screen in screens:
        if screen is chosen:
            for place, total in totals:
                worn_armor.take_out(total, screen.part_of(place.ids))
        else:
            _set_aside(screen, totals, reading)
    screen_rows = {screen.row for screen in screens}
    worn_armor.apply_written_limits(totals, [row for row in sheet.in_use if row not in screen_rows], reading)
    semi_ablative = chosen.row if chosen and shield.kind == "semi-ablative" else None
    worn_armor.note_unruled_modifiers(sheet.in_use, totals, semi_ablative, reading)
    worn_armor.note_limits(totals, reading)
    by_place = [(place, worn_armor.protection_from(total, place.innate)) for place, total in totals]
    worn = worn_armor.unit_armor(by_place, reading, living=living)
    if options.dr and not chosen and worn:
        reading.inferred.append("the shield is on top of the armor, as nothing on the sheet looks like it")
    if not options.dr:
        _note_pools(sheet, reading)
    return shield, worn


def _is_the_shield(screen: Screen, options: ImportOptions) -> bool:
    if options.kind and "dr" not in KINDS[options.kind].editable:
        return False
    if options.kind or options.dr:
        return bool(screen.dr or options.dr)
    return bool(screen.sure and screen.dr and (screen.stops_nearly_all or screen.limit_variant))


def _shield(screen: Screen | None, options: ImportOptions, reading: Reading) -> AnyShield:
    dr = options.dr or (screen.dr if screen else None)
    kind = options.kind or ("unshielded" if not dr else POOL_KIND if screen and screen.is_pool else DEFAULT_KIND)
    if "dr" not in KINDS[kind].editable:
        refuse_options(f"the kind is {kind}", dr=options.dr)
        return KINDS[kind].model_validate({})
    if not dr:
        raise Refusal("dr_needed", kind=kind)
    fields: dict[str, object] = {"dr": dr}
    if screen:
        moved = ", taken out of the armor" if screen.in_torso else ""
        reading.inferred.append(f"a {_described(screen)}, from {screen.row.name}{moved}")
        takes_variants = "variants" in KINDS[kind].editable
        if takes_variants:
            fields["variants"] = screen.variants
        _note_variants(screen, takes_variants, reading)
    if not options.kind:
        reading.inferred.append(f"the kind, {kind}; the kind option picks another")
    return KINDS[kind].model_validate(fields)


def _described(screen: Screen) -> str:
    if not screen.dr:
        return "force screen"
    return f"{screen.dr}-point force screen" if screen.is_pool else f"DR {screen.dr} force screen"


def _note_variants(screen: Screen, kept: bool, reading: Reading) -> None:
    if kept and screen.limit_variant:
        reading.inferred.append(f"the {screen.limit_variant} variant, for its limit to {screen.limit}")
    elif screen.limit != ALL:
        reading.left_out.append(f"{screen.row.name}: its limit to {screen.limit}, so the shield stops everything")
    others = [variant for variant in screen.variants if variant != screen.limit_variant]
    if others and not kept:
        reading.left_out.append(f"{screen.row.name}: this kind of shield cannot be {', '.join(others)}")


def _set_aside(screen: Screen, totals: worn_armor.Totals, reading: Reading) -> None:
    """Count a screen that is not the shield as armor, as far as the sheet has counted it, and note that."""
    name = screen.row.name
    what = _described(screen)
    has_a_rule = bool(coverage(screen.limit).families)
    if screen.limit != ALL:
        for place, total in totals:
            if part := screen.part_of(place.ids):
                worn_armor.take_out(total, part)
                total[screen.limit] += max(part.values()) if has_a_rule else 0
    against = "" if screen.limit == ALL else f" against {screen.limit}"
    if not screen.dr:
        reading.left_out.append(f"{name}: a force screen with no DR given; the dr option sets one")
    elif not screen.sure:
        fate = "stays in the armor" if screen.in_torso else "is not counted"
        reading.left_out.append(f"{name}: it may be a {what}, and {fate}; the kind option makes it the shield")
    elif not screen.in_torso or not has_a_rule:
        reading.left_out.append(f"{name}: its {what}{against} is not counted")
    elif against:
        reading.inferred.append(f"{name}: its {what} counts as armor{against}")
    else:
        reading.left_out.append(f"{name}: its {what} stays in the armor")


def _note_pools(sheet: Sheet, reading: Reading) -> None:
    """Note any attribute that looks like a shield, since some tables track one beside HP."""
    definitions = {text(each.get("id")): each for each in objects(dig(sheet.document, "settings", "attributes"))}
    for key, attribute in sheet.attributes.items():
        name = text(dig(definitions, key, "full_name") or dig(definitions, key, "name")) or key.replace("_", " ")
        if PERHAPS.search(name) and (points := positive(dig(attribute, "calc", "value"))):
            reading.left_out.append(f"{name}: an attribute of {points}; the dr option makes a shield of it")
