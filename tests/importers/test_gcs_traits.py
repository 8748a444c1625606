import pytest

from tests.fight import Fight
from tests.importers.sheets import imported
from tests.uploads import trait

OFF = {"disabled": True}


@pytest.mark.parametrize(
    ("traits", "read"),
    [
        ([trait("High Pain Threshold", reference="B59")], "High Pain Threshold"),
        ([trait("Orc", children=[trait("Low Pain Threshold (Racial)")])], "Low Pain Threshold"),
        ([trait("Hard to Kill", levels=2), trait("Hard to Subdue", levels="3")], "Hard to Kill 2, Hard to Subdue 3"),
        ([trait("Hard to Kill 2"), trait("Advantage: Hard To Kill", levels=1)], "Hard to Kill 3"),
        ([trait("Hard to Kill", can_level=True)], ""),
        ([trait("No Brain"), trait("No Vitals")], "No Brain, No Vitals"),
        ([trait("Injury Tolerance", "No Blood", "No Vitals", {"name": "No Brain"} | OFF)], "No Vitals"),
        ([trait("Injury Tolerance (No Blood, No Brain)")], "No Brain"),
        ([trait("Injury Tolerance", notes="No brain (nothing to hit).  No vitals")], "No Brain, No Vitals"),
        ([trait("Injury Tolerance", {"name": "Parts", "notes": "No Vitals"})], "No Vitals"),
        ([trait("Ghoul", notes="Includes Injury Tolerance (No Blood, No Vitals)")], "No Vitals"),
        ([trait("High Pain Threshold", **OFF), trait("Orc", children=[trait("No Brain")], **OFF)], ""),
        ([trait("Affliction (Low Pain Threshold)"), trait("Ally", notes="Has Injury Tolerance (No Brain)")], ""),
        ([trait("Infravision", reference="B60,P87"), trait("Loner", reference="B142")], ""),
    ],
)
def test_traits_that_have_rules_are_read_however_the_sheet_says_them(traits, read):
    unit, notes = imported(traits=traits)
    assert (str(unit.traits), notes) == (read, "")


def test_an_imported_high_pain_threshold_has_no_shock():
    fight = Fight(imported(traits=[trait("High Pain Threshold")], torso=0)[0])
    assert fight.wound("3 cr").injury == 3
    assert not fight.unit.status


@pytest.mark.parametrize(
    ("traits", "read", "said"),
    [
        ([trait("Injury Tolerance", "No Head", "No Neck")], "No Brain", "no rule for No Head, No Neck"),
        ([trait("Injury Tolerance (No Eyes, Unbreakable Bones)")], "", "no rule for Injury Tolerance (No Eyes, Unb"),
        ([trait("Injury Tolerance", "Sin Cerebro")], "", "no rule for Sin Cerebro"),
        ([trait("Very Fit"), trait("Easy to Kill"), trait("Fitting In")], "", "no rule for Very Fit, Easy to Kill"),
        ([trait("Resistant", "Metabolic Hazards", "Immunity")], "", "no rule for Resistant"),
        ([trait("Tough", features=[{"type": "conditional_modifier", "situation": "to HT rolls"}])], "", "for Tough"),
        ([trait("Negated High Pain Threshold")], "", "no rule for Negated High Pain Threshold"),
        ([trait("High Pain Threshold", "Only when berserk")], "High Pain Threshold", "no rule for Only when berserk"),
        ([trait("High Pain Threshold"), trait("Low Pain Threshold")], "", "both a high and a low pain threshold"),
        ([trait("伤害耐受", "无生命", reference="B60")], "", "could not read which body"),
        ([trait("Tolerancia a las Heridas", reference="P52, B60")], "", "could not read which body"),
        ([trait("Injury Tolerance")], "", "could not read which body"),
        ([trait("Duro de Matar", reference="B58", levels=2)], "", "Duro de Matar: it has the page of Hard to Kill"),
    ],
)
def test_what_has_no_rule_or_cannot_be_read_is_named(traits, read, said):
    unit, notes = imported(traits=traits)
    assert (unit.body, str(unit.traits)) == ("living", read)
    assert said in notes
